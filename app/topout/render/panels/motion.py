"""The brief movements of a figure on the wall: a fall, a catch and a top-out."""

from collections.abc import Iterable
from math import pi, sin

from msgspec import Struct

from topout.render.panels.marks import CATCH, FALL, GOAL, Mark
from topout_rules import Entry

_FLASHES = 3
_MARKS = {"fell": FALL, "saved": CATCH, "arrived": GOAL}


class Motion(Struct, frozen=True):
    mark: Mark
    who: int
    start: float
    """Their height before it."""

    def pose(self, start_row: int, end_row: int, progress: float) -> tuple[int, str]:
        """The row to draw them on, counting up from the ground, and their sign there."""
        if self.mark == GOAL:
            return end_row, " " if int(progress * 2 * _FLASHES) % 2 else GOAL.sign
        if start_row == end_row and self.mark == CATCH:
            return end_row - round(2 * sin(progress * pi)), CATCH.sign
        return round(start_row + (end_row - start_row) * progress**2), self.mark.sign


def motions_of(entries: Iterable[Entry]) -> tuple[Motion, ...]:
    """The last for each creature."""
    facts = (fact for entry in entries for fact in entry.facts if fact.what in _MARKS)
    return tuple({fact.who: Motion(_MARKS[fact.what], fact.who, fact.start) for fact in facts}.values())
