"""Adding, changing and removing ways in play. Whoever is on one stays on it, or else on the section's rock."""

from topout_rules import limits
from topout_rules.core.fields import Values, with_values
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Said
from topout_rules.core.table import Command, Table
from topout_rules.core.wall import Way
from topout_rules.engine.edit_words import announce, used_here
from topout_rules.fields.catalogue import fields_of
from topout_rules.language.arguments import NEW_NAME, RENAMED, SECTION, Name, first_settings, settings
from topout_rules.language.line import Line, Typed
from topout_rules.language.verbs import verb
from topout_rules.names import fold
from topout_rules.play.wall_edits import ROCK_KEYS, replace_sections
from topout_rules.refusal import Refusal, shown
from topout_rules.words import listed


class AddWay(Command, frozen=True, tag="AddWay"):
    is_edit = True

    section: int
    values: Values

    def perform(self, table: Table) -> None:
        sections, label = list(table.wall.sections), table.wall.label(self.section)
        way = with_values(Way(""), fields_of(table.rules, "way"), used_here(table, "way", self.values))
        way, section = replace(way, name=_as_spelt(table, way.name)), sections[self.section]
        if section.way_called(way.name):
            raise Refusal(f"{label} already has a way called {shown(way.name)}.")
        if len(section.ways) >= limits.WAYS:
            raise Refusal(f"{label} already has {limits.WAYS} ways, which is the limit.")
        table.record(Said(f"{label} gains a way: {way.name}."))
        ways = section.ways or _rock_as_a_way(table, self.section, way.name)
        sections[self.section] = replace(section, ways=(*ways, way))
        replace_sections(table, sections)


def _rock_as_a_way(table: Table, index: int, taken: str) -> tuple[Way]:
    """A first way is added beside the rock that was there, which nobody leaves."""
    names = (table.wall.sections[index].name, "The wall", "The rock")
    name = _as_spelt(table, next(name for name in names if name and fold(name) != fold(taken)))
    foot, head = table.wall.edges[index : index + 2]
    for creature in list(table.creatures.values()):
        if foot < creature.height < head and table.on_wall(creature):
            table.change(creature.id, way=name)
    return (Way(name),)


class EditWay(Command, frozen=True, tag="EditWay"):
    is_edit = True

    way: str
    values: dict[int, Values]
    """By section, since a sign adjusts what each one has."""

    def perform(self, table: Table) -> None:
        sections, fields = list(table.wall.sections), fields_of(table.rules, "way")
        for index, given in self.values.items():
            values, before = used_here(table, "way", given), sections[index].way_called(self.way)
            if "name" in values:
                values["name"] = self._rename(table, index, str(values["name"]))
            announce(table, f"{self.way} changes on {table.wall.label(index)}", "way", before, values)
            ways = (with_values(way, fields, values) if way is before else way for way in sections[index].ways)
            sections[index] = replace(sections[index], ways=tuple(ways))
            if "name" in values:
                self._tell_events(table, index, str(values["name"]))
        replace_sections(table, sections)
        if self.way not in table.wall.way_names:  # Its events go with it to its new name.
            name = str(values["name"])
            events = (replace(one, way=name) if one.way == self.way else one for one in table.state.events)
            table.state = replace(table.state, events=tuple(events))

    def _tell_events(self, table: Table, index: int, name: str) -> None:
        """Those that are for this way follow its new name."""
        everywhere, written = len(self.values) == len(_sections_with(table, self.way)), table.state.as_written
        events = (
            replace(one, way=name) if one.way == self.way and (everywhere or one.section == index) else one
            for one in table.state.events
        )
        ways = tuple((was, name if everywhere and now == self.way else now) for was, now in written.ways)
        table.state = replace(table.state, events=tuple(events), as_written=replace(written, ways=ways))

    def _rename(self, table: Table, index: int, typed: str) -> str:
        is_respelt = fold(typed) == fold(self.way) and len(self.values) == len(_sections_with(table, self.way))
        name = typed if is_respelt else _as_spelt(table, typed)
        if name != self.way and table.wall.sections[index].way_called(name):
            raise Refusal(f"{table.wall.label(index)} already has a way called {shown(name)}.")
        for creature in list(table.creatures.values()):
            if creature.way == self.way and table.section_of(creature) == index:
                table.change(creature.id, way=name)
        return name


class RemoveWay(Command, frozen=True, tag="RemoveWay"):
    is_edit = True

    way: str
    sections: tuple[int, ...]

    def perform(self, table: Table) -> None:
        sections = list(table.wall.sections)
        for index in self.sections:
            kept = tuple(way for way in sections[index].ways if way.name != self.way)
            sections[index] = replace(sections[index], ways=kept)
        table.record(Said(f"{self.way} is no longer a way on {listed(map(table.wall.label, self.sections))}."))
        replace_sections(table, sections)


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

verb(
    "set way",
    (_WAY, _ON, settings("way", *ROCK_KEYS)),
    _set_way,
    "Change a way",
    rank=81,
    words="change {way}[ on {index}]: {values}",
)
verb(
    "rename way",
    (_WAY, _ON, RENAMED),
    lambda line, name, **where: EditWay(where["way"], {at: {"name": name} for at in _meant(line, **where)}),
    "Rename a way",
    rank=82,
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
