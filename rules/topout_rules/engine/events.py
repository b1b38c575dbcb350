"""Events as they come: their words, their effects and their lines, and then whatever those set off."""

from collections import deque
from collections.abc import Callable
from typing import ClassVar

from topout_rules import limits
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Aloud, EndOfEntry, Happening, Place, Said, Voice
from topout_rules.core.log import Entry
from topout_rules.core.state import Event
from topout_rules.core.table import Command, Table
from topout_rules.engine.causes import Due, mark, newly_due
from topout_rules.engine.hazards import afflict, threatened_by
from topout_rules.engine.sightings import reveal
from topout_rules.fields.events import write_cause
from topout_rules.language.event_lines import parse_event_line
from topout_rules.refusal import Refusal, shown

MOST_WORK = 2500
"""For the events of one action. It is enough for every line of every event in a scene of usual size."""


class EventCame(Happening, frozen=True, gc=False):
    place: ClassVar[Place] = Place.ALONE

    event: Event
    number: int

    def tell(self, voice: Voice) -> Entry:
        event = self.event
        if self.is_secret:
            return Entry("event", f"{label_of(event, self.number)} comes ({write_cause(event.when)}).", secret=True)
        return Entry("event", event.name + ("" if event.name.endswith((".", "!", "?")) else "!"), headline=event.name)

    @property
    def is_secret(self) -> bool:
        return self.event.secret or not self.event.name


def label_of(event: Event, number: int) -> str:
    return event.name or f"Event {number}"


def bring_events(table: Table, settle: Callable[[Table], None]) -> None:
    """`settle` follows each event's effects, and each of its lines."""
    if table.in_event or not (due := newly_due(table)):
        return
    table.in_event = True
    _Chain(table, settle).run(due)
    table.in_event = False


class _Chain:
    def __init__(self, table: Table, settle: Callable[[Table], None]) -> None:
        self.table, self.settle = table, settle
        self.most_work = table.event_work + MOST_WORK

    def run(self, first: list[Due]) -> None:
        table, waiting, cut = self.table, deque((1, due) for due in first), ""
        while waiting:
            links, (event, place, set_off_by) = waiting.popleft()
            if place is None:
                if event.reveals in table.creatures:
                    reveal(table, event.reveals)
            elif links > limits.CHAIN:
                cut = cut or f"A chain of more than {limits.CHAIN} events ends here, at {label_of(event, place + 1)}."
            elif self._has_time():
                self._come(Due(event, place, set_off_by), place)
                set_off = [(links + 1, due) for due in newly_due(table)]
                waiting += set_off
                table.event_work += len(set_off)
        if not self._has_time():
            cut = "This chain of events is too much for one step, and the rest of it is skipped."
        if cut:
            table.record(Said(cut, "notice", secret=True))

    def _has_time(self) -> bool:
        return self.table.event_work < self.most_work

    def _come(self, due: Due, place: int) -> None:
        table, event = self.table, due.event
        table.event_work += 1 + len(table.creatures) // 10
        # For a failure, the section and the way are the rock that was tried, and say nothing of who suffers.
        aimed = replace(event, section=None, way=None) if event.when.kind == "fail" else event
        threatened, is_aimed = threatened_by(table, aimed, due.set_off_by), bool(due.set_off_by) or event.is_aimed
        if event.when.repeats:
            if table.state.events[place].spent or (is_aimed and not any(threatened) and not due.set_off_by):
                return
            if event.once:
                mark(table, place, spent=True)
        if event.name or event.secret or not event.text:  # Otherwise its text says that it came.
            table.record(EventCame(event, place + 1))
        if event.text:
            table.record(Aloud(event.text, event.secret))
        before = len(table.happenings)
        caught = afflict(table, event, threatened)
        self.settle(table)
        table.event_work += len(table.happenings) - before
        in_order = [who for who in (*table.climber_ids, *table.foe_ids) if who in caught]
        for who in in_order if is_aimed else [None]:
            for line in event.lines:
                if self._has_time() and (refusal := self._do(line, who)):
                    words = f"{label_of(event, place + 1)} skips {shown(line)}. {refusal}"
                    table.record(Said(words, "notice", secret=True))

    def _do(self, line: str, who: int | None) -> Refusal | None:
        """A line that is refused leaves nothing behind."""
        table, answers = self.table, self.table.roller.answers_left
        before = table.state, dict(table.creatures), list(table.climber_ids), list(table.foe_ids)
        table.record(EndOfEntry())
        told = len(table.happenings)
        table.event_work += 1 + (len(table.creatures) + len(table.wall.sections)) // 15 + len(line) // 500
        try:
            self._command(line, who).perform(table)
            self.settle(table)
        except Refusal as refusal:
            if table.roller.answers_left != answers:  # It is the GM's own typing that is refused.
                raise
            table.state, table.creatures, table.climber_ids, table.foe_ids = before
            del table.happenings[told:]
            table.refresh()
            return refusal
        table.event_work += max(0, len(table.happenings) - told - 1)
        return None

    def _command(self, line: str, who: int | None) -> Command:
        if who is not None and who not in self.table.creatures:
            raise Refusal("They are no longer in the scene.")
        return parse_event_line(self.table, line, who)
