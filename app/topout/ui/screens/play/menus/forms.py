"""Forms over the things in play."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from topout.ui.screens.play.requests import FillIn, Situation
from topout_rules.core.fields import Field, Kind, Values, by_key
from topout_rules.core.table import Command
from topout_rules.fields.catalogue import fields_for, fields_of
from topout_rules.fields.key_values import read_change, read_values
from topout_rules.fields.writing import as_typed, texts_of
from topout_rules.play.roster import Edit, SetInitiative

_CHANGED_IN_PLAY = ("height", "damage", "conditions")
"""After a climber's main stats, these are what a GM most often overrules."""


def edit_form(now: Situation, title: str, kind: Kind, thing: object, command: Callable[[Values], Command]) -> FillIn:
    """A sign adjusts a quantity: "+5" for HP is five more."""
    fields = [
        replace(field, read=partial(read_change, field, thing=thing)) if field.is_quantity else field
        for field in fields_for(now.table.rules, kind, "play")
    ]
    if kind == "climber":
        fields = [replace(field, main=True) if field.key in _CHANGED_IN_PLAY else field for field in fields]
        fields.sort(key=lambda field: not field.main)
    return _form(title, fields, thing, command)


def new_form(now: Situation, kind: Kind, blank: object, command: Callable[[Values], Command]) -> FillIn:
    """The first field starts empty, and must be answered."""
    fields = fields_for(now.table.rules, kind, "play")
    form, first = _form(f"New {kind}", fields, blank, command), fields[0].key
    return replace(form, texts={**form.texts, first: ""}, required=(first,))


def _form(title: str, fields: list[Field], thing: object, command: Callable[[Values], Command]) -> FillIn:
    return FillIn(title, fields, texts_of(thing, fields), lambda changed: command(read_values(by_key(fields), changed)))


def creature_form(now: Situation, who: int) -> FillIn:
    creature = now.table[who]
    return edit_form(now, creature.name, creature.kind, creature, partial(Edit, who))


def initiative_form(now: Situation) -> FillIn:
    table, field = now.table, fields_of(now.table.rules, "climber")["initiative"]
    creatures = [*table.climbers, *table.foes]
    fields = [replace(field, key=str(creature.id), label=creature.name) for creature in creatures]
    texts = {str(one.id): "" if one.initiative is None else as_typed(field, one.initiative) for one in creatures}

    def command(changed: dict[str, str]) -> Command:
        return SetInitiative(tuple((int(who), field.read(text)) for who, text in changed.items()))

    return FillIn("Initiative", fields, texts, command)
