"""Events as they come: their words, their effects and their lines, and then whatever those set off."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from topout_rules.core import (
    Aloud,
    Command,
    EndOfEntry,
    Event,
    Refusal,
    Said,
    Table,
    closed,
    limits,
    replace,
    shown,
)
from topout_rules.engine.action import take
from topout_rules.engine.causes import CAUSES, News, at_or_past, cause_of, mark
from topout_rules.engine.climbing import Climbed
from topout_rules.engine.damage import Fell
from topout_rules.engine.foes import reveal
from topout_rules.engine.hazards import afflict, threatened_by
from topout_rules.language import parse_event_line

MOST_WORK = 2500
"""For the events of one action. It is enough for every line of every event in a scene of usual size."""


class EventCame(Said, frozen=True, gc=False):
    place = "alone"


def label_of(event: Event, number: int) -> str:
    return event.name or f"Event {number}"


class Due(Struct, frozen=True, gc=False):
    event: Event
    place: int
    set_off_by: Sequence[int]


def newly_due(table: Table) -> list[Due | int]:
    """All that has been set off since this was last asked: the foes whose cue it is, by id, and then the events."""
    due: list[Due | int] = [who for who in table.foe_ids if _is_cued(table, who)] if table.foes_have_cues else []
    if not table.state.events:
        return due
    heights = {who: table.creatures[who].height for who in table.climber_ids}
    climbs, falls = [], []
    for one in table.happenings[table.happenings_seen :]:
        if isinstance(one, Climbed) and not one.creature.foe:
            climbs.append(one)
        elif isinstance(one, Fell) and not one.creature.foe:
            falls.append(one)
    news = News(climbs, falls, heights != table.heights_seen, table.round_closed)
    table.happenings_seen, table.heights_seen, table.round_closed = len(table.happenings), heights, False
    for place, event in enumerate(table.state.events):
        if not event.spent and (occasions := (cause := CAUSES[event.when.kind]).occasions(table, event, place, news)):
            due += [Due(event, place, set_off_by) for set_off_by in occasions]
            if not cause.repeats:
                mark(table, place, spent=True)
    return due


def could_set_off(table: Table, climb: Climbed) -> bool:
    """Whether anything could be due after a climb that harmed nobody."""
    for event in table.state.events:
        if not event.spent and CAUSES[event.when.kind].heeds(event, climb):
            return True
    return table.foes_have_cues and any(_is_cued(table, who) for who in table.foe_ids)


def _is_cued(table: Table, who: int) -> bool:
    part = table.creatures[who].foe
    if not (part and part.hidden and (cue := part.appears)):
        return False
    return table.round >= cue.round if cue.round else bool(at_or_past(table, cue.height or 0.0))


def bring_events(table: Table, settle: Callable[[Table], None]) -> None:
    """`settle` follows each event's effects, and each of its lines."""
    if table.in_event or not (due := newly_due(table)):
        return
    table.in_event = True
    _Chain(table, settle).run(due)
    table.in_event = False


def do_line(table: Table, read: Callable[[], Command], settle: Callable[[Table], None]) -> Refusal | None:
    """Of an event or a stunt. A line that is refused leaves nothing behind."""
    answers = table.roller.answers_left
    before = table.state, dict(table.creatures), list(table.climber_ids), list(table.foe_ids)
    table.record(EndOfEntry())
    told = len(table.happenings)
    try:
        take(table, read())
        settle(table)
    except Refusal as refusal:
        if table.roller.answers_left != answers:  # It is the GM's own typing that is refused.
            raise
        table.state, table.creatures, table.climber_ids, table.foe_ids = before
        del table.happenings[told:]
        table.refresh()
        return refusal
    return None


class _Chain:
    def __init__(self, table: Table, settle: Callable[[Table], None]) -> None:
        self.table, self.settle = table, settle
        self.most_work = table.event_work + MOST_WORK

    def run(self, first: list[Due | int]) -> None:
        table, waiting, cut = self.table, deque((1, due) for due in first), ""
        while waiting:
            links, next_due = waiting.popleft()
            if isinstance(next_due, int):
                if next_due in table.creatures:
                    reveal(table, next_due)
                    table.refresh()  # It may have been the last with a cue.
            elif links > limits.CHAIN:
                label = label_of(next_due.event, next_due.place + 1)
                cut = cut or f"A chain of more than {limits.CHAIN} events ends here, at {label}."
            elif self._has_time():
                self._come(next_due.event, next_due.place, next_due.set_off_by)
                set_off = [(links + 1, due) for due in newly_due(table)]
                waiting += set_off
                table.event_work += len(set_off)
        if not self._has_time():
            cut = "This chain of events is too much for one step, and the rest of it is skipped."
        if cut:
            table.record(Said(cut, "notice", secret=True))

    def _has_time(self) -> bool:
        return self.table.event_work < self.most_work

    def _come(self, event: Event, place: int, set_off_by: Sequence[int]) -> None:
        table, cause = self.table, cause_of(event)
        table.event_work += 1 + len(table.creatures) // 10
        aimed = replace(event, section=None, way=None) if cause.is_of_the_rock else event
        threatened, is_aimed = threatened_by(table, aimed, set_off_by), cause.is_by_somebody or event.is_aimed
        if cause.repeats:
            if table.state.events[place].spent or (is_aimed and not any(threatened) and not set_off_by):
                return
            if event.once:
                mark(table, place, spent=True)
        if event.name and not event.secret:
            table.record(EventCame(closed(event.name, "!"), "event", event.name))
        elif event.secret or not event.text:  # Otherwise its text says that it came.
            when = cause.in_words(event.when, table.wall.unit)
            table.record(EventCame(f"{label_of(event, place + 1)} comes {when}.", "event", secret=True))
        if event.text:
            table.record(Aloud(event.text, secret=event.secret))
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
        table, told = self.table, len(self.table.happenings)
        table.event_work += 1 + (len(table.creatures) + len(table.wall.sections)) // 15 + len(line) // 500
        refusal = do_line(table, partial(parse_event_line, table, line, who), self.settle)
        table.event_work += max(0, len(table.happenings) - told - 2)
        return refusal
