"""Changing the wall and its ways while people are on it. Everyone stays with the rock that they are on."""

from collections.abc import Callable, Mapping, Sequence

from topout_rules.core import (
    DOWN,
    Command,
    Cue,
    Event,
    Refusal,
    Ruling,
    Said,
    Section,
    Table,
    Values,
    Wall,
    Way,
    fold,
    limits,
    listed,
    replace,
    shown,
    snap,
    with_values,
)
from topout_rules.engine import announce, height_of, leave_ended_ways, require_room, tell_moves, used_here
from topout_rules.fields import fields_of
from topout_rules.language import (
    NEW_NAME,
    SECTION,
    Line,
    Name,
    Typed,
    first_settings,
    moved_to,
    place,
    set_and_rename,
    settings,
    verb,
)
from topout_rules.play.roster import moved

NewSections = list[tuple[int | None, Section]]
"""The sections of the new wall, each with its place in the old one."""


class AddSection(Ruling, frozen=True, tag="AddSection"):
    values: Values
    at: int | None = None
    """Its place from the ground; on top by default."""

    def perform(self, table: Table) -> None:
        plan, values = _plan(table), used_here(table, "section", self.values)
        require_room(len(plan), limits.SECTIONS, "sections", "The wall already has")
        at = len(plan) if self.at is None else self.at
        section = with_values(Section(1), fields_of(table.rules, "section"), values)
        plan.insert(at, (None, section))
        table.record(Said(f"The wall gains {table.length(section.length)} at {section.slope}, as section {at + 1}."))
        _rebuild(table, plan)


class EditSection(Ruling, frozen=True, tag="EditSection"):
    index: int
    values: Values

    def perform(self, table: Table) -> None:
        plan, before, values = _plan(table), table.wall.sections[self.index], used_here(table, "section", self.values)
        if announce(table, f"{table.wall.label(self.index)} changes", "section", before, values):
            plan[self.index] = (self.index, with_values(before, fields_of(table.rules, "section"), values))
            _rebuild(table, plan)


class RemoveSection(Ruling, frozen=True, tag="RemoveSection"):
    index: int

    def perform(self, table: Table) -> None:
        plan = _plan(table)
        if len(plan) == 1:
            raise Refusal("This is the wall's only section. Add another first.")
        del plan[self.index]
        table.record(Said(f"{table.wall.label(self.index)} is taken out of the wall."))
        _rebuild(table, plan)


class MoveSection(Ruling, frozen=True, tag="MoveSection"):
    index: int
    to: int

    def perform(self, table: Table) -> None:
        if self.index != self.to:
            table.record(Said(f"{table.wall.label(self.index)} moves to place {self.to + 1} from the ground."))
            _rebuild(table, moved(_plan(table), self.index, self.to))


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


ROCK_KEYS = ("dc", "tn", "angle", "holds", "conditions", "skill", "fail")
_AT = replace(place("at", lambda line: (len(line.table.wall.sections) + 1, None)), after=("at",), otherwise="top")
_TO = moved_to(place("to", lambda line: (len(line.table.wall.sections), line.values["index"])))

set_and_rename(
    [SECTION],
    settings("section", *ROCK_KEYS),
    _set_section,
    "Change a section",
    title="Change the rock",
    words="change {index}: {values}",
)
verb("add section", (_AT, first_settings("section", "length", *ROCK_KEYS)), _add_section, "Add a section", rank=83)
verb("remove section", (SECTION,), RemoveSection, "Remove a section", rank=84)
verb("move section", (SECTION, _TO), MoveSection, "Reorder the wall", rank=85)


class AddWay(Ruling, frozen=True, tag="AddWay"):
    section: int
    values: Values

    def perform(self, table: Table) -> None:
        section, label = table.wall.sections[self.section], table.wall.label(self.section)
        way = with_values(Way(""), fields_of(table.rules, "way"), used_here(table, "way", self.values))
        way = replace(way, name=_as_spelt(table, way.name))
        if section.way_called(way.name):
            raise Refusal(f"{label} already has a way called {shown(way.name)}.")
        require_room(len(section.ways), limits.WAYS, "ways", f"{label} already has")
        table.record(Said(f"{label} gains a way: {way.name}."))
        ways = section.ways or _rock_as_a_way(table, self.section, way.name)
        _put_ways(table, {self.section: (*ways, way)})


def _rock_as_a_way(table: Table, index: int, taken: str) -> tuple[Way]:
    """A first way is added beside the rock that was there, which nobody leaves."""
    names = (table.wall.sections[index].name, "The wall", "The rock")
    name = _as_spelt(table, next(name for name in names if name and fold(name) != fold(taken)))
    foot, head = table.wall.edges[index : index + 2]
    for creature in list(table.creatures.values()):
        if foot < creature.height < head and table.on_wall(creature):
            table.change(creature.id, way=name)
    return (Way(name),)


class EditWay(Ruling, frozen=True, tag="EditWay"):
    way: str
    values: dict[int, Values]
    """By section, since a sign adjusts what each one has."""

    def perform(self, table: Table) -> None:
        sections, fields, ways = table.wall.sections, fields_of(table.rules, "way"), {}
        for index, given in self.values.items():
            values, before = used_here(table, "way", given), sections[index].way_called(self.way)
            if "name" in values:
                values["name"] = self._rename(table, index, str(values["name"]))
            announce(table, f"{self.way} changes on {table.wall.label(index)}", "way", before, values)
            ways[index] = [with_values(way, fields, values) if way is before else way for way in sections[index].ways]
        _put_ways(table, ways)

    def _rename(self, table: Table, index: int, typed: str) -> str:
        """Those who are on it follow its new name, and so do its events."""
        everywhere, written = len(self.values) == len(_sections_with(table, self.way)), table.state.as_written
        name = typed if everywhere and fold(typed) == fold(self.way) else _as_spelt(table, typed)
        if name != self.way and table.wall.sections[index].way_called(name):
            raise Refusal(f"{table.wall.label(index)} already has a way called {shown(name)}.")
        for creature in list(table.creatures.values()):
            if creature.way == self.way and table.section_of(creature) == index:
                table.change(creature.id, way=name)
        events = (
            replace(one, way=name) if one.way == self.way and (everywhere or one.section == index) else one
            for one in table.state.events
        )
        ways = tuple((was, name if everywhere and now == self.way else now) for was, now in written.ways)
        table.state = replace(table.state, events=tuple(events), as_written=replace(written, ways=ways))
        return name


class RemoveWay(Ruling, frozen=True, tag="RemoveWay"):
    way: str
    sections: tuple[int, ...]

    def perform(self, table: Table) -> None:
        table.record(Said(f"{self.way} is no longer a way on {listed(map(table.wall.label, self.sections))}."))
        sections = table.wall.sections
        _put_ways(table, {at: [way for way in sections[at].ways if way.name != self.way] for at in self.sections})


def _put_ways(table: Table, ways: Mapping[int, Sequence[Way]]) -> None:
    """In place of those that these sections have."""
    _rebuild(
        table, [(at, replace(one, ways=tuple(ways.get(at, one.ways)))) for at, one in enumerate(table.wall.sections)]
    )


def _sections_with(table: Table, way: str) -> tuple[int, ...]:
    return tuple(index for index, section in enumerate(table.wall.sections) if section.way_called(way))


def _as_spelt(table: Table, name: str) -> str:
    """As the wall spells it, if another section has this way."""
    return next((known for known in table.wall.way_names if fold(known) == fold(name)), name)


def _add_way(line: Line, name: str, index: int | None = None, values: Typed = ()) -> AddWay:
    if index is None and len(line.table.wall.sections) > 1:
        raise Refusal("Say which section it is on, as in: add way Ivy on section 2 angle 75")
    return AddWay(index or 0, {"name": name, **line.changes("way", values)})


def _meant(line: Line, way: str, index: int | None = None) -> tuple[int, ...]:
    """All the sections that it is on, unless one is named."""
    if index is not None and not line.table.wall.sections[index].way_called(way):
        raise Refusal(f"{line.table.wall.label(index)} has no way called {shown(way)}.")
    return _sections_with(line.table, way) if index is None else (index,)


def _set_way(line: Line, way: str, values: Typed, index: int | None = None) -> EditWay:
    sections = {place: line.table.wall.sections[place] for place in _meant(line, way, index)}
    return EditWay(
        way, {at: line.changes("way", values, one.along(one.way_called(way))) for at, one in sections.items()}
    )


def _move_way(line: Line) -> Command:
    raise Refusal("A way cannot be moved. Remove it, and add it where you want it.")


def _section(line: Line) -> int:
    line.keyword("section")
    return line.section()


_WAY = Name(
    key="way",
    usage="WAY",
    kind="way",
    label="Way",
    take=lambda line: line.table.wall.way_names[line.named(line.table.wall.way_names, "way")],
)
_ON = replace(SECTION, take=_section, after=("on",), otherwise="wherever it is")

set_and_rename(
    [_WAY, _ON], settings("way", *ROCK_KEYS), _set_way, "Change a way", words="change {way}[ on {index}]: {values}"
)
verb(
    "add way",
    (
        NEW_NAME,
        replace(_ON, after=("on", "to"), otherwise="the only one", usual="1"),
        first_settings("way", *ROCK_KEYS),
    ),
    _add_way,
    "Add a way",
    rank=83,
)
verb(
    "remove way",
    (_WAY, _ON),
    lambda line, **where: RemoveWay(where["way"], _meant(line, **where)),
    "Remove a way",
    rank=84,
)
verb("move way", (), _move_way, "", applies=lambda rules: False)
