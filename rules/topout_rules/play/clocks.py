"""The GM's commands for clocks."""

from topout_rules import limits
from topout_rules.core.fields import Values, with_values
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Said
from topout_rules.core.state import Clock
from topout_rules.core.table import Command, Table
from topout_rules.engine.clocks import Ticked, put_clock, tick
from topout_rules.engine.edit_words import changes
from topout_rules.fields import numbers
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.events import checked_clock
from topout_rules.language.arguments import NEW_NAME, RENAMED, Name, first_settings, number_is_next, settings, value
from topout_rules.language.line import Line, Typed
from topout_rules.language.verbs import verb
from topout_rules.language.words import Word
from topout_rules.refusal import Refusal


class Tick(Command, frozen=True, tag="Tick"):
    clock: int
    """Its id, here and in the other commands."""
    by: int = 1

    def perform(self, table: Table) -> None:
        tick(table, _clock(table, self.clock), self.by)


class AddClock(Command, frozen=True, tag="AddClock"):
    is_edit = True

    values: Values

    def perform(self, table: Table) -> None:
        clocks = table.state.clocks
        if len(clocks) >= limits.CLOCKS:
            raise Refusal(f"There are already {limits.CLOCKS} clocks, which is the limit.")
        unused_id = max([len(table.state.as_written.clocks), *(clock.id + 1 for clock in clocks)])
        clock = with_values(Clock("", 1, id=unused_id), fields_of(table.rules, "clock"), self.values)
        table.state = replace(table.state, clocks=(*clocks, checked_clock(clock, clocks)))
        table.record(Ticked(clock, clock.ticks))


class EditClock(Command, frozen=True, tag="EditClock"):
    is_edit = True

    clock: int
    values: Values

    def perform(self, table: Table) -> None:
        before = _clock(table, self.clock)
        after = with_values(before, fields_of(table.rules, "clock"), self.values)
        if after.size != before.size and after.ticks == before.ticks:
            after = replace(after, ticks=min(after.ticks, after.size))
        put_clock(table, checked_clock(after, table.state.clocks))
        if news := changes(table, "clock", before, self.values):
            public, is_secret = f"{after.name} stands at {after.ticks} of {after.size}.", before.hidden or after.hidden
            table.record(Said(f"{before.name} changes: {news}.", "clock", secret=is_secret, public_text=public))
        if before.hidden and not after.hidden:
            table.record(Ticked(after, after.ticks))


class RemoveClock(Command, frozen=True, tag="RemoveClock"):
    is_edit = True

    clock: int

    def perform(self, table: Table) -> None:
        gone = _clock(table, self.clock)
        table.state = replace(table.state, clocks=tuple(clock for clock in table.state.clocks if clock is not gone))
        table.record(Said(f"{gone.name} no longer counts.", "clock", secret=gone.hidden))


def _clock(table: Table, wanted: int) -> Clock:
    return next(clock for clock in table.state.clocks if clock.id == wanted)


def _clock_named(line: Line) -> int:
    clocks = line.table.state.clocks
    return clocks[line.named([clock.name for clock in clocks], "clock")].id


def _clock_to_tick(line: Line) -> int:
    clocks = line.table.state.clocks
    return clocks[0].id if len(clocks) == 1 and not line.words else _clock_named(line)


def _add_clock(line: Line, name: str, size: str = "", values: Typed = ()) -> AddClock:
    settings = line.changes("clock", [("size", Word(size)), *values] if size else values)
    if "size" not in settings:
        raise Refusal("A clock needs a size, as in: add clock Alarm size 4")
    return AddClock({"name": name, **settings})


def _set_clock(line: Line, clock: int, values: Typed) -> EditClock:
    return EditClock(clock, line.changes("clock", values, _clock(line.table, clock)))


_CLOCK = Name(key="clock", usage="CLOCK", kind="clock", label="Clock", take=_clock_named)
_TICKS = value("by", "±N", Line.sum, numbers.whole(-limits.TICKS, limits.TICKS), "-1 moves it back", "Number of ticks")
_SIZE = replace(value("size", "SIZE", Line.sum, str, "in ticks"), otherwise="", is_next=number_is_next, usual="4")

verb(
    "tick",
    (replace(_CLOCK, take=_clock_to_tick), replace(_TICKS, otherwise="1")),
    Tick,
    "Move a clock on, or back",
    rank=73,
    title="Tick a clock",
    words="tick {clock}[ by {by}]",
)
verb(
    "set clock",
    (_CLOCK, settings("clock", "size", "ticks", "each_round", "hidden")),
    _set_clock,
    "Change a clock",
    rank=81,
    words="change {clock}: {values}",
)
verb(
    "rename clock",
    (_CLOCK, RENAMED),
    lambda line, clock, name: EditClock(clock, {"name": name}),
    "Rename a clock",
    rank=82,
)
verb(
    "add clock", (NEW_NAME, _SIZE, first_settings("clock", "each_round", "hidden")), _add_clock, "Add a clock", rank=83
)
verb("remove clock", (_CLOCK,), RemoveClock, "Remove a clock", rank=84)
