"""The GM's commands for clocks."""

from topout_rules import limits
from topout_rules.core.fields import Values, with_values
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Said
from topout_rules.core.state import Clock
from topout_rules.core.table import Command, Table
from topout_rules.engine.clocks import Ticked, put_clock, tick
from topout_rules.engine.edit_words import changes
from topout_rules.fields import numbers, readers
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.events import checked_clock
from topout_rules.language.line import Line
from topout_rules.language.verbs import verb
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


@verb("tick CLOCK [±N]", "Move a clock on, or back", 73)
def read_tick(line: Line) -> Command:
    clocks = line.table.state.clocks
    clock = clocks[0] if len(clocks) == 1 and not line.words else clock_named(line)
    return Tick(clock.id, numbers.whole(-limits.TICKS, limits.TICKS)(line.sum("The number")) if line.words else 1)


def clock_named(line: Line) -> Clock:
    clocks = line.table.state.clocks
    return clocks[line.named([clock.name for clock in clocks], "clock")]


def read_new_clock(line: Line) -> Command:
    name = readers.text(required=True)(line.take("The name").text)
    if line.words and line.words[0].numeric:
        line.words.insert(0, line.words[0]._replace(text="size"))
    values = {"name": name, **line.settings("clock")}
    if "size" not in values:
        raise Refusal("A clock needs a size, as in: add clock Alarm size 4")
    return AddClock(values)
