"""The fields of each of the scene editor's forms, and the text that they start with."""

from collections.abc import Sequence

from topout.prepare.forms import Values, form_fields
from topout.prepare.hazard_edits import hazard_place, is_built_in
from topout.storage.draft import Draft
from topout_rules import Creature, Scene
from topout_rules.core.fields import Field, Kind, with_values
from topout_rules.core.registry import rules_called
from topout_rules.core.state import Effect, Hazard
from topout_rules.core.wall import Section
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.creatures import blank_creature, placed
from topout_rules.fields.key_values import read_table
from topout_rules.fields.writing import texts_of

Start = tuple[tuple[Field, ...], dict[str, str]]


def for_new(kind: Kind, scene: Scene, given: Values) -> Start:
    """With the defaults, but for what is `given`. A name or a length has none."""
    rules = rules_called(scene.rules)
    if kind == "hazard":
        return _for_hazard(scene, Hazard(""), named=True, with_effect=True)
    fields = form_fields(rules, kind)
    if kind == "section":
        return fields, texts_of(Section(0), fields[1:])
    return fields, texts_of(_creature(kind, scene, given), fields)


def for_part(kind: Kind, index: int, scene: Scene, draft: Draft) -> Start:
    if kind == "hazard":
        # A built-in hazard keeps its name and effects here. Several effects are for the file.
        hazard = scene.hazards[index]
        own, place = not is_built_in(scene, hazard.name), hazard_place(draft, hazard.name)
        in_parts = place is not None and "effect" in draft.table("hazard", place)
        return _for_hazard(scene, hazard, named=own, with_effect=own and not in_parts)
    things: dict[str, Sequence[object]] = {
        "scene": [scene],
        "house": [scene.house],
        "section": scene.wall.sections,
        "climber": scene.climbers,
        "foe": scene.foes,
    }
    fields = form_fields(rules_called(scene.rules), kind)
    return fields, texts_of(things[kind][index], fields)


def stock_foes(scene: Scene) -> list[tuple[Values, Creature]]:
    """Each one's table, and the foe that it makes. Chasers start where the party does, and the rest at its goal."""
    start, goal = ("top", 0) if scene.goal == "bottom" else (0, "top")
    tables = [
        {**foe, "height": start if foe.get("chases") else goal}
        for foe in rules_called(scene.rules).require_foes().stock
    ]
    return [(table, placed(_creature("foe", scene, table), scene.wall)) for table in tables]


def _creature(kind: Kind, scene: Scene, given: Values) -> Creature:
    rules = rules_called(scene.rules)
    fields = fields_of(rules, kind)
    values = read_table(fields, given)
    return with_values(blank_creature(rules, kind, scene.start if kind == "climber" else 0.0), fields, values)


def _for_hazard(scene: Scene, hazard: Hazard, named: bool, with_effect: bool) -> Start:
    rules = rules_called(scene.rules)
    own = tuple(field for field in form_fields(rules, "hazard") if named or field.key != "name")
    of_effect = form_fields(rules, "effect") if with_effect else ()
    texts = texts_of(hazard, own) | texts_of(hazard.effects[0] if hazard.effects else Effect(), of_effect)
    return own + of_effect, texts
