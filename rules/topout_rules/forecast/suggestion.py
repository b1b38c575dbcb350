"""A change that would mend a scene, and the two ways to make it: in play, and in its file."""

from collections.abc import Mapping

from msgspec import Struct

from topout_rules.core.fields import Kind
from topout_rules.core.state import Scene
from topout_rules.core.table import Command, Table
from topout_rules.engine.settling import carry_out
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.writing import as_toml
from topout_rules.forecast.plan import state_of
from topout_rules.language.verbs import parse
from topout_rules.play.ropework import FixRope
from topout_rules.play.roster import Edit
from topout_rules.play.rulings import EditHouse, EditScene, SetDefence
from topout_rules.play.script import Script
from topout_rules.play.wall_edits import AddSection, EditSection


class TableEdit(Struct, frozen=True):
    kind: Kind
    """"scene" (the file's top), "house", "section" or "foe"."""
    index: int | None
    """Which section or foe, from 0."""
    values: dict[str, object]
    """As the file would hold them."""
    inserts: bool = False
    """The values are a new table, which goes in at that index."""


class Suggestion(Struct, frozen=True):
    text: str
    """What to change, and what that costs."""
    commands: tuple[str, ...]
    rounds: int
    """The median, once it is changed."""

    @property
    def command(self) -> Command:
        """All of its commands, as one step."""
        return Script(self.commands)

    @property
    def typed(self) -> str:
        """That step as one line, for the save."""
        return "; ".join(self.commands)

    def edits(self, scene: Scene) -> list[TableEdit]:
        """The same change to the scene's file, to be made in order. Not for a climb in progress."""
        table, edits = Table(state_of(scene)), []
        for line in self.commands:
            command = parse(table, line)[0]
            carry_out(table, command)
            edits.append(_edit_for(table, command))
        return edits


def _edit_for(table: Table, command: Command) -> TableEdit:
    """`table` is as the command has left it."""

    def edit(kind: Kind, index: int | None, values: Mapping[str, object], inserts: bool = False) -> TableEdit:
        fields = fields_of(table.rules, kind)
        return TableEdit(kind, index, {key: as_toml(fields[key], value) for key, value in values.items()}, inserts)

    match command:
        case FixRope(height):
            return edit("scene", None, {"rope": height})
        case SetDefence():
            return edit("scene", None, {"defences": table.state.defences})
        case EditScene(values):
            return edit("scene", None, values)
        case EditHouse(values):
            return edit("house", None, values)
        case EditSection(index, values):
            return edit("section", index, values)
        case AddSection(values, at):
            return edit("section", at, values, inserts=True)
        case Edit(who, values):
            return edit("foe", table.foe_ids.index(who), values)
    raise ValueError(f"{command} is no change to a scene's file")
