"""Which row of the wall picture a height is drawn on."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

from topout_rules.view.shapes import WallView


class Scale(NamedTuple):
    """The ground, the ledges and the top each have a row of their own, and a row to climb on lies between any two.

    So nobody is drawn on a ledge that they have not reached, or on the wrong side of one.
    """

    heights: tuple[float, ...]
    rows: tuple[int, ...]
    """Counting up from the ground."""

    @property
    def top_row(self) -> int:
        return self.rows[-1]

    def row_of(self, height: float) -> int:
        above = min(bisect_left(self.heights, height), len(self.heights) - 1)
        if height >= self.heights[above] or not above:
            return self.rows[above]
        (low, high), (first, last) = self.heights[above - 1 : above + 1], self.rows[above - 1 : above + 1]
        return max(first + 1, min(last - 1, first + round((height - low) / (high - low) * (last - first))))

    def height_of(self, row: int) -> float:
        """Of the middle of the rock on a row below the top."""
        above = bisect_right(self.rows, row)
        (low, high), (first, last) = self.heights[above - 1 : above + 1], self.rows[above - 1 : above + 1]
        return low + (row + 0.5 - first) / (last - first) * (high - low)

    def band_of(self, row: int, rows: int) -> range:
        """The rows around this one that no ledge parts from it. For a row to stand on, it and those above."""
        above = bisect_right(self.rows, row)
        first = row if row == self.rows[above - 1] else self.rows[above - 1] + 1
        return range(first, self.rows[above] if above < len(self.rows) else rows)


@lru_cache(maxsize=32)
def scale_of(wall: WallView, top_row: int) -> Scale:
    """`top_row` is at least 2. Of more ledges than the rows can hold apart, an even spread is drawn."""
    ledges = [section.end for section in wall.sections[:-1] if section.ledge]
    if len(ledges) > (most := top_row // 2 - 1):
        most = top_row // 4
        ledges = [ledges[len(ledges) * place // (most + 1)] for place in range(1, most + 1)]
    rows = [0]
    for place, height in enumerate(ledges):
        highest = top_row - 2 * (len(ledges) - place)
        rows.append(min(highest, max(rows[-1] + 2, round(height / wall.top * top_row))))
    return Scale((0.0, *ledges, wall.top), (*rows, top_row))
