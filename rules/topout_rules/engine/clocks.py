"""Clocks: finding one, and moving it."""

from topout_rules.core import Clock, Entry, Happening, Table, Voice, fold, replace


class Ticked(Happening, frozen=True, gc=False):
    place = "apart"

    clock: Clock
    before: int

    def tell(self, voice: Voice) -> Entry:
        clock, count = self.clock, f"{self.clock.ticks} of {self.clock.size}"
        if clock.level is None:
            sentence = f"{clock.name}: {count}."
        else:
            verb = "rises to" if clock.ticks > self.before else "sinks to" if clock.ticks < self.before else "is at"
            sentence = f"{clock.name} {verb} {voice.length(clock.level)} ({count})."
        entry = Entry("clock", sentence)
        return replace(entry, headline=f"{clock.name}: {count}", gist=clock.name) if clock.is_full else entry

    @property
    def is_secret(self) -> bool:
        return self.clock.hidden


def clock_called(table: Table, name: str) -> Clock | None:
    """By the name that the scene gave it, or else by its present one."""
    written, clocks = table.state.as_written.clocks, table.state.clocks
    for clock in clocks:
        if clock.id < len(written) and written[clock.id] == name:
            return clock
    return next((clock for clock in clocks if fold(clock.name) == fold(name)), None)


def put_clock(table: Table, clock: Clock) -> None:
    table.state = replace(table.state, clocks=tuple(clock if old.id == clock.id else old for old in table.state.clocks))


def tick(table: Table, clock: Clock, by: int) -> None:
    if (ticks := max(0, min(clock.size, clock.ticks + by))) != clock.ticks:
        put_clock(table, moved := replace(clock, ticks=ticks))
        table.record(Ticked(moved, clock.ticks))


def running_clocks(table: Table) -> list[Clock]:
    """Those that move as a round closes."""
    return [clock for clock in table.state.clocks if clock.each_round and not clock.is_full]
