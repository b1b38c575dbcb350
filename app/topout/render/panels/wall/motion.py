"""The brief movements that follow a step: a climb slides, a fall drops, a catch dips, and rocks tumble."""

import re
from collections.abc import Iterable, Iterator, Mapping
from math import pi, sin
from typing import NamedTuple

from topout_rules import Entry

_TUMBLES = re.compile(r"rock ?(fall|slide)|(loose|falling) (rock|stone|ice)|boulder|avalanche|cave-in|collapse", re.I)
_ROCKS = "●▪•▪●•"


class Motion(NamedTuple):
    what: str
    """The kind of fact that it shows."""
    start: float
    """The creature's height before it."""

    def at(self, start_row: int, end_row: int, progress: float) -> tuple[int, str | None]:
        """The row to draw them on, and their pose there if it is not the one that they end in."""
        if self.what == "moved":
            row = round(start_row + (end_row - start_row) * min(1, 2 * progress))
            return row, None if row == end_row else ("climbing", "clinging")[row % 2]
        if start_row == end_row and self.what == "saved":
            return end_row - round(2 * sin(progress * pi)), "falling" if progress < 0.5 else "hanging"
        return round(start_row + (end_row - start_row) * progress**2), "falling"


class Motions(NamedTuple):
    by_creature: Mapping[int, Motion] = {}
    rocks_tumble: bool = False
    falling: tuple[int, ...] = ()
    """Those who hang in the air while the table decides what to do about it."""
    progress: float = 1
    """How far the rest have run, from 0 to 1."""

    @property
    def moves(self) -> bool:
        return self.progress < 1 and bool(self.by_creature or self.rocks_tumble)


STILL = Motions()


def motions_of(entries: Iterable[Entry]) -> Motions:
    """A creature's moves are one slide. A fall or a catch is shown in place of the moves around it."""
    motions: dict[int, Motion] = {}
    tumbles = False
    for entry in entries:
        tumbles |= bool(_TUMBLES.search(entry.cause))  # Only the name that the GM gave it says what a hazard is.
        for fact in entry.facts:
            if fact.what in ("fell", "saved"):
                motions[fact.who] = Motion(fact.what, fact.start)
            elif fact.what in ("moved", "slid"):
                motions.setdefault(fact.who, Motion("moved", fact.start))
    return Motions(motions, tumbles, progress=0)


def tumbling(rows: range, progress: float) -> Iterator[tuple[int, int, str]]:
    """Each rock's row, its distance from the face, and its sign."""
    for place, sign in enumerate(_ROCKS):
        fallen = max(0.0, progress * 1.3 - place * 0.06) ** 1.6
        row = rows.stop - 1 - round(fallen * len(rows))
        if row in rows:
            yield row, (place * 2 + row // 2) % 5 - 2, sign
