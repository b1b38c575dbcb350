"""A saved climb, a step at a time: what replays and recordings show, and for how long."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from topout.storage import EVERYTHING, LogFilter, Save, SavedStep
from topout_rules import Entry, State, Table, condensed, merged, public_state

if TYPE_CHECKING:
    from topout_rules.recap import Recap


def visible_steps(save: Save, players: bool) -> list[int]:
    """The steps so far. For the players, only those that tell or show them something: the rest leave no trace.

    Theirs begin with the scene as the GM had prepared it, since it may have held a secret until then.
    """
    now = save.current()
    numbers = range(now.number + 1)
    if not players:
        return list(numbers)

    def known_at(number: int) -> State:
        return public_state(save.step(number).state, now.state)

    told = save.steps_with_public_entries()
    shown = [number for number in numbers if number == 0 or number in told or known_at(number) != known_at(number - 1)]
    prepared = [number for number in shown if number not in told and Table(save.step(number).state).preparing]
    return shown[shown.index(prepared[-1]) :] if prepared else shown


def recaps_of(walls: Sequence[Save], players: bool = False) -> list["Recap"]:
    from topout_rules.recap import recap  # The app starts sooner without it.

    told: list[Recap] = []
    for save in walls:
        now = save.current()
        told.append(recap(now.state, save.log_by_step(now.number), players, told))
    return told


def seconds_for(news: Sequence[Entry]) -> float:
    """Longer for more to read, and longer again for a headline."""
    seconds = min(2.0, 0.5 + 0.15 * len(news))
    return seconds + 1 if any(entry.headline for entry in news) else seconds


_READ_AROUND = 16
_MOST_KEPT = 2000


class Passage(NamedTuple):
    """One entry as it is read, and the places of the saved entries that it is made of."""

    first: int
    last: int
    entry: Entry


class LogReader:
    """A place counts, from 0, the saved entries that pass the filter."""

    def __init__(self, save: Callable[[], Save], only: LogFilter = EVERYTHING) -> None:
        self._save, self.only = save, only
        self._step: SavedStep | None = None
        self._numbers: Sequence[int] = ()
        self._entries: dict[int, Entry] = {}
        """By number."""
        self._passages: dict[int, Passage] = {}
        """By their last place."""

    def __len__(self) -> int:
        return len(self._numbers)

    def go_to(self, step: SavedStep) -> int:
        """End the log at this step. Returns how many places are sure to hold what they did."""
        before, self._step = self._step, step
        is_adjacent = before is not None and abs(step.number - before.number) == 1
        known = step.log_end - len(step.entries) if is_adjacent else 0
        unchanged = bisect_right(self._numbers, known)
        if self.only == EVERYTHING:
            self._numbers = range(1, step.log_end + 1)
        else:
            later = self._save().log_after(known, step.log_end - known, self.only)
            self._numbers = [*self._numbers[:unchanged], *(number for number in later if number <= step.log_end)]
        if not (before and step.number == before.number + 1) or len(self._entries) > _MOST_KEPT:
            self._entries, self._passages = {}, {}
        self._passages.pop(unchanged - 1, None)  # That turn may go on.
        self._entries.update(enumerate(step.entries, step.log_end - len(step.entries) + 1))
        return unchanged

    def backwards(self, place: int) -> Iterator[Passage]:
        """From the one that holds `place`."""
        while 0 <= place < len(self):
            yield (passage := self._passage(place))
            place = passage.first - 1

    def forwards(self, place: int) -> Iterator[Passage]:
        while place < len(self):
            yield (passage := self._passage(place))
            place = passage.last + 1

    def _passage(self, place: int) -> Passage:
        if place in self._passages:
            return self._passages[place]
        first = last = place
        while first > 0 and merged(self._entry(first - 1), self._entry(first)):
            first -= 1
        while last + 1 < len(self) and merged(self._entry(last), self._entry(last + 1)):
            last += 1
        (entry,) = condensed(map(self._entry, range(first, last + 1)))
        self._passages[last] = Passage(first, last, entry)
        return self._passages[last]

    def _entry(self, place: int) -> Entry:
        number = self._numbers[place]
        if number not in self._entries:
            end = self._numbers[min(place + _READ_AROUND, len(self) - 1)]
            self._entries |= self._save().log_before(end, 2 * _READ_AROUND, self.only)
        return self._entries[number]
