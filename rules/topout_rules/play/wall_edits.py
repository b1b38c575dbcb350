"""Changing the wall while people are on it. Everyone stays with the rock that they are on."""

from collections.abc import Callable, Iterable, Mapping

from topout_rules import limits
from topout_rules.core.creatures import Cue
from topout_rules.core.fields import Values, with_values
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Said
from topout_rules.core.state import Event
from topout_rules.core.table import Command, Table
from topout_rules.core.units import snap
from topout_rules.core.wall import DOWN, Section, Wall
from topout_rules.engine.causes import height_of
from topout_rules.engine.edit_words import announce, used_here
from topout_rules.engine.moves import tell_moves
from topout_rules.engine.ways import leave_ended_ways
from topout_rules.fields.catalogue import fields_of
from topout_rules.language.arguments import RENAMED, SECTION, first_settings, moved_to, place, settings
from topout_rules.language.line import Line, Typed
from topout_rules.language.verbs import verb
from topout_rules.play.roster import moved
from topout_rules.refusal import Refusal

NewSections = list[tuple[int | None, Section]]
"""The sections of the new wall, each with its place in the old one."""


class AddSection(Command, frozen=True, tag="AddSection"):
    is_edit = True

    values: Values
    at: int | None = None
    """Its place from the ground; on top by default."""

    def perform(self, table: Table) -> None:
        plan, values = _plan(table), used_here(table, "section", self.values)
        if len(plan) >= limits.SECTIONS:
            raise Refusal(f"The wall already has {limits.SECTIONS} sections, which is the limit.")
        at = len(plan) if self.at is None else self.at
        section = with_values(Section(1), fields_of(table.rules, "section"), values)
        plan.insert(at, (None, section))
        sentence = f"The wall gains {table.length(section.length)} at {section.slope}, as section {at + 1}."
        table.record(Said(sentence))
        _rebuild(table, plan)


class EditSection(Command, frozen=True, tag="EditSection"):
    is_edit = True

    index: int
    values: Values

    def perform(self, table: Table) -> None:
        plan, before, values = _plan(table), table.wall.sections[self.index], used_here(table, "section", self.values)
        if announce(table, f"{table.wall.label(self.index)} changes", "section", before, values):
            plan[self.index] = (self.index, with_values(before, fields_of(table.rules, "section"), values))
            _rebuild(table, plan)


class RemoveSection(Command, frozen=True, tag="RemoveSection"):
    is_edit = True

    index: int

    def perform(self, table: Table) -> None:
        plan = _plan(table)
        if len(plan) == 1:
            raise Refusal("This is the wall's only section. Add another first.")
        del plan[self.index]
        table.record(Said(f"{table.wall.label(self.index)} is taken out of the wall."))
        _rebuild(table, plan)


class MoveSection(Command, frozen=True, tag="MoveSection"):
    is_edit = True

    index: int
    to: int

    def perform(self, table: Table) -> None:
        if self.index != self.to:
            table.record(Said(f"{table.wall.label(self.index)} moves to place {self.to + 1} from the ground."))
            _rebuild(table, moved(_plan(table), self.index, self.to))


def replace_sections(table: Table, sections: Iterable[Section]) -> None:
    """Each takes the place of the one that is there."""
    _rebuild(table, list(enumerate(sections)))


def _plan(table: Table) -> NewSections:
    return list(enumerate(table.wall.sections))


def _rebuild(table: Table, plan: NewSections) -> None:
    old, new = table.wall, Wall.of((section for _, section in plan), table.wall.unit)
    places = {was: now for now, (was, _) in enumerate(plan) if was is not None}

    def new_height(height: float) -> float:
        if height in (0, old.top):
            return new.top if height else 0.0
        was = old.index_at(height, DOWN)
        if was not in places:
            return new.edges[was]
        foot, head = new.edges[places[was] : places[was] + 2]
        return head if height == old.edges[was + 1] else min(head, snap(foot + height - old.edges[was]))

    hazards = tuple(
        hazard if hazard.section is None else replace(hazard, section=places[hazard.section])
        for hazard in table.state.hazards
        if hazard.section is None or hazard.section in places
    )
    rope = None if table.rope is None else new_height(table.rope)
    table.state = replace(table.state, wall=new, rope=rope, hazards=hazards)
    _move_events(table, places, new_height)
    table.refresh()
    _move_creatures(table, new_height)
    leave_ended_ways(table)


def _move_creatures(table: Table, new_height: Callable[[float], float]) -> None:
    everybody = list(table.creatures.values())
    for before in everybody:
        piton = None if before.piton is None else new_height(before.piton)
        table.change(before.id, height=new_height(before.height), piton=piton)
        if before.foe and before.foe.appears and before.foe.appears.height is not None:
            table.change_foe(before.id, appears=Cue(height=new_height(before.foe.appears.height)))
    tell_moves(table, everybody)


def _move_events(table: Table, places: Mapping[int, int], new_height: Callable[[float], float]) -> None:
    """One whose section is gone can no longer come."""

    def moved_event(event: Event) -> Event:
        if (height := height_of(event)) is not None:
            event = replace(event, when=replace(event.when, height=new_height(height)))
        if event.section is None:
            return event
        return replace(event, section=places.get(event.section), spent=event.spent or event.section not in places)

    written = table.state.as_written
    sections = tuple((label, None if index is None else places.get(index)) for label, index in written.sections)
    events = tuple(map(moved_event, table.state.events))
    table.state = replace(table.state, events=events, as_written=replace(written, sections=sections))


def _add_section(line: Line, at: int | None = None, values: Typed = ()) -> AddSection:
    if "length" not in (given := line.changes("section", values)):
        raise Refusal("A section needs a length, as in: add section length 8 angle 75")
    return AddSection(given, at)


def _set_section(line: Line, index: int, values: Typed) -> EditSection:
    return EditSection(index, line.changes("section", values, line.table.wall.sections[index]))


ROCK_KEYS = ("dc", "tn", "angle", "holds", "conditions", "skill")
_AT = replace(place("at", lambda line: (len(line.table.wall.sections) + 1, None)), after=("at",), otherwise="top")
_TO = moved_to(place("to", lambda line: (len(line.table.wall.sections), line.values["index"])))

verb(
    "set section",
    (SECTION, settings("section", *ROCK_KEYS)),
    _set_section,
    "Change a section",
    rank=81,
    title="Change the rock",
    words="change {index}: {values}",
)
verb(
    "rename section",
    (SECTION, RENAMED),
    lambda line, index, name: EditSection(index, {"name": name}),
    "Rename a section",
    rank=82,
)
verb("add section", (_AT, first_settings("section", "length", *ROCK_KEYS)), _add_section, "Add a section", rank=83)
verb("remove section", (SECTION,), RemoveSection, "Remove a section", rank=84)
verb("move section", (SECTION, _TO), MoveSection, "Reorder the wall", rank=85)
