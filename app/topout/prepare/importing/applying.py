"""Putting what was imported into an editor's file or a climb, as one step to undo."""

from collections.abc import Mapping, Sequence

from topout.prepare.importing.creature import Imported
from topout.prepare.importing.saving import with_characters
from topout.prepare.importing.updating import namesake, updated
from topout.prepare.parts import Version
from topout.storage.draft import Draft
from topout_rules import Table
from topout_rules.core.fields import Kind, Values
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.key_values import read_table
from topout_rules.names import unused
from topout_rules.play.arrivals import Arrivals
from topout_rules.play.roster import AddClimber, AddFoe, Edit
from topout_rules.scene.party import sheet_of


def draft_with(now: Version, creatures: Sequence[Imported]) -> Draft:
    """As with any edit, updating a climber from a party's file changes a copy in the scene."""
    characters = [creature for creature in creatures if creature.kind == "climber"]
    climbers = [climber.name for climber in now.scene.climbers]
    borrowed = climbers[: len(climbers) - now.draft.count("climber")]
    needs_a_copy = any(namesake(character, borrowed) is not None for character in characters)
    draft, _ = with_characters(now.draft.with_party_written_out(now.scene) if needs_a_copy else now.draft, characters)
    names = [foe.name for foe in now.scene.foes]
    for foe in (creature for creature in creatures if creature.kind == "foe"):
        names.append(unused(foe.name, names))
        draft = draft.added("foe", foe.table() | {"name": names[-1]})
    return draft


def arrivals_of(table: Table, creatures: Sequence[Imported]) -> Arrivals:
    """An update sets only what changed, so wounds, conditions and places stay."""

    def read(kind: Kind, values: Mapping[str, object]) -> Values:
        return read_table(fields_of(table.rules, kind), values)

    climbers = list(table.climbers)
    steps: list[AddClimber | AddFoe | Edit] = []
    for creature in creatures:
        if creature.kind == "foe":
            steps.append(AddFoe(read("foe", creature.table())))
        elif (place := namesake(creature, (climber.name for climber in climbers))) is None:
            steps.append(AddClimber(read("climber", creature.table())))
        else:
            sheet = sheet_of(table.rules, climbers[place])
            changed = {key: value for key, value in updated(sheet, creature).table.items() if sheet.get(key) != value}
            steps += [Edit(climbers[place].id, read("climber", changed))] if changed else []
    return Arrivals(tuple(steps))
