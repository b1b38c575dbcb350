"""Where the route lies in the picture: the row for each height, the part that is in view, and the rock's outline."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, starmap
from typing import NamedTuple

from topout.render import Size
from topout_rules import SectionView, WallView

FIGURE_ROWS = 3
_LARGE = Size(26, 24)
"""In a smaller picture, figures have a row less, and labels are brief."""
_METRES_IN_A_ROW = 2.5
"""At more than this, a move no longer shows."""


class Scale(NamedTuple):
    """Rows count up from the one on the ground, and somebody's row is the one with their feet.

    The ground, the ledges and the top each have a row of their own, and a row to climb on lies between any two.
    So nobody is drawn on a ledge that they have not reached, or on the wrong side of one.
    """

    heights: tuple[float, ...]
    rows: tuple[int, ...]

    @property
    def top_row(self) -> int:
        return self.rows[-1]

    def row_of(self, height: float) -> int:
        above = min(bisect_left(self.heights, height), len(self.heights) - 1)
        if height >= self.heights[above] or not above:
            return self.rows[above]
        (low, high), (first, last) = self.heights[above - 1 : above + 1], self.rows[above - 1 : above + 1]
        return max(first + 1, min(last - 1, first + round((height - low) / (high - low) * (last - first))))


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


def part_in_view(wall: WallView, height: int, followed: Sequence[float]) -> tuple[Scale, range]:
    """All of the wall or, of a long one, the closest view that holds the `followed` heights.

    It moves by a third of the picture at a time, so that most steps leave the rock where it is.
    """
    sky = min(FIGURE_ROWS - (height < _LARGE.height) + height // 16, height // 4)
    whole, step = max(2, height - 1 - max(1, sky)), max(1, height // 3)
    times = int(_rows_wanted(wall) / whole).bit_length() if followed else 0
    for top_row in (whole * 2**doubled for doubled in range(times - 1, 0, -1)):
        scale = scale_of(wall, top_row)
        low, high = scale.row_of(min(followed)) - 1, scale.row_of(max(followed)) + FIGURE_ROWS
        first = max(-1, min(round((low + high - height) / 2 / step) * step, top_row + sky - height))
        if first <= low and high <= first + height:
            return scale, range(first, first + height)
    return scale_of(wall, whole), range(-1, height - 1)


@lru_cache(maxsize=8)
def _rows_wanted(wall: WallView) -> float:
    return sum(
        max(3, 2 * len(one.stretches) or (one.end - one.start) * wall.metres_in_a_unit / _METRES_IN_A_ROW)
        for one in wall.sections
    )


_LEAN = (-1.0, -0.58, -0.27, 0.0, 0.6, 2.0)
"""Pixels outward for each one upward, by steepness."""
_LEDGE_DEPTH, _LEDGE_JUTS = 1, 3
_LANE_WIDTH, _TOP_FOR_A_PARTY = 7, 16


class Route:
    """Columns count from the picture's left. A row is two pixels high, and `y` counts pixels up from the ground."""

    def __init__(self, wall: WallView, scale: Scale, rows: range, size: Size, form: str) -> None:
        self.wall, self.scale, self.rows, self.width = wall, scale, rows, size.width
        self.is_small = size.width < _LARGE.width or size.height < _LARGE.height
        self.rock_rows = range(max(0, rows.start), min(rows.stop, scale.top_row))
        edges = [min(max(scale.row_of(one.start), self.rock_rows.start), self.rock_rows.stop) for one in wall.sections]
        bands = starmap(range, pairwise([*edges, self.rock_rows.stop]))
        self.bands = {index: band for index, band in enumerate(bands) if band}
        """The rows of each section in view, but for one that is too short to have any."""
        self.sections = {row: wall.sections[index] for index, band in self.bands.items() for row in band}
        ways = max((len(section.ways) for section in self.sections.values()), default=0)
        widest = max(3, min(max(size.width * 56 // 100, ways * _LANE_WIDTH), size.width * 70 // 100))
        self.far_side = range(size.width - (1 + size.width // 24) * (form in ("shaft", "cave")), size.width)
        """The columns of the other wall, if there is one."""
        self._outline = dict(self._outlined(widest, form == "column"))

    def _outlined(self, widest: int, is_column: bool) -> Iterator[tuple[int, range]]:
        """Each section leans by its angle, as far as the picture's width allows."""
        room, leans = widest * (0.33 if is_column else 0.5), []
        for index, band in self.bands.items():
            section = self.wall.sections[index]
            lean = 0 if section.traverse else max(-room, min(room * 0.7, _LEAN[section.steepness] * 2 * len(band)))
            steps_back = _LEDGE_DEPTH * (band.start in self.scale.rows[1:] and not is_column)
            leans += [lean / 2 / len(band) - steps_back * (not y) for y in range(2 * len(band))]
        offsets = list(accumulate(leans))
        outermost = max(offsets, default=0)
        squeeze = min(1, room / max(1, outermost - min(offsets, default=0)))
        for y, offset in enumerate(offsets, 2 * self.rock_rows.start):
            inset = round((outermost - offset) * squeeze)
            yield y, range(widest // 12 + inset * 3 // 4 if is_column else 0, widest - inset)

    def rock_at(self, y: int) -> range:
        """Its columns. Beyond either end, those of that end."""
        return self._outline.get(max(2 * self.rock_rows.start, min(y, 2 * self.rock_rows.stop - 1)), range(1))

    def face_at(self, row: int) -> range:
        """The columns that are rock in both halves of a row."""
        return min(self.rock_at(2 * row), self.rock_at(2 * row + 1), key=len)

    def footing_at(self, row: int) -> range:
        """The columns that somebody on the ground, a ledge or the top can stand in."""
        if not row:
            return range(self.width)
        rock = max(self.rock_at(2 * row - 1), self.rock_at(2 * row), key=len)
        if row != self.scale.top_row:
            return range(max(0, rock.start - 1), min(self.width, rock.stop + _LEDGE_JUTS))
        width = max(len(rock) + 1 + (rock.start > 0), min(_TOP_FOR_A_PARTY, self.width * 6 // 10))
        start = max(0, rock.start - (width - len(rock)) // 2)
        return range(start, min(self.width, start + width))

    def lanes_at(self, row: int, section: SectionView) -> list[range]:
        """The columns of each of its ways, or else of all its rock."""
        face, count = self.face_at(row), max(1, len(section.ways))
        return [
            face[len(face) * place // count : len(face) * (place + 1) // count] or face[-1:] for place in range(count)
        ]

    def path_at(self, row: int, section: SectionView, lane: range) -> int:
        """The column that climbers keep to: the middle of a way, a slant across a traverse, or else the rock's edge."""
        if section.traverse:
            first, last = self.scale.row_of(section.start), self.scale.row_of(section.end)
            return lane[max(0, min(len(lane) - 1, 1 + (len(lane) - 2) * (row - first) // max(1, last - first)))]
        return lane[len(lane) // 2 if section.ways else -1]

    def rope_column(self, anchor: int) -> int:
        """It hangs straight down from the row `anchor`, in the middle of the rock."""
        face = min((self.face_at(row) for row in self.rock_rows if row <= anchor), key=len, default=self.face_at(0))
        return face[(len(face) - 1) // 2]
