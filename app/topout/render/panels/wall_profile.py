"""The rock of the wall picture: the row for each height, and a side profile that leans with each section."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from topout.render import Row, Span, cells, wrap
from topout.render.panels.marks import HARD_MOVE, STRETCH_END, TRAVERSE
from topout_rules import figure
from topout_rules.view import SectionView, WallView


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


_LEAN = (-1.0, -0.6, -0.3, 0.0, 0.9, 2.2)
"""Cells outward for each row upward, by steepness."""
_LEDGE_DEPTH = 2
_TIGHT = 5
"""On rock this narrow, a label goes without its margin."""
_EIGHTHS = " ▏▎▍▌▋▊▉"
_TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 50_000)


def rows_by_section(wall: WallView, scale: Scale) -> dict[int, range]:
    """A section that is too short for a row of its own is left out."""
    ends = [section.end for section in wall.sections[:-1]]
    bands = groupby(range(scale.top_row), lambda row: bisect_right(ends, scale.height_of(row)))
    return {index: range((rows := list(band))[0], rows[-1] + 1) for index, band in bands}


def rock_rows(wall: WallView, scale: Scale, here: int | None, width: int) -> dict[int, Row]:
    """By row, from the ground up to just under the top. `here` is the section to pick out."""
    bands = rows_by_section(wall, scale)
    sections = (wall.sections[index] for index, rows in bands.items() for _ in rows)
    leans = (
        (0 if section.traverse else _LEAN[section.steepness]) - _LEDGE_DEPTH * (row in scale.rows[1:])
        for row, section in enumerate(sections)
    )
    offsets = list(accumulate(leans))
    low, high = min(offsets), max(offsets)
    stretch = min(1.6, max(1.0, (width - _TIGHT) * 0.55) / (high - low)) if high > low else 0
    rock: dict[int, Row] = {}
    for index, rows in bands.items():
        section, reaches = wall.sections[index], {row: width - (high - offsets[row]) * stretch for row in rows}
        rock |= stone_rows(section, wall.unit, scale, reaches, rock_ink(section, index, index == here))
    return rock


def rock_ink(section: SectionView, index: int, is_here: bool) -> str:
    return "here" if is_here else "wet" if "wet" in section.conditions else f"rock{index % 2}"


def stone_rows(section: SectionView, unit: str, scale: Scale, reaches: Mapping[int, float], ink: str) -> dict[int, Row]:
    """One section's rock, which reaches so many cells on each row, with its label and its marks."""
    stretch_ends = (
        {scale.row_of(end) for end in section.stretches[:-1]} if len(section.stretches) < len(reaches) else ()
    )
    hard_row = section.hard_move and max(min(reaches), min(max(reaches), scale.row_of(section.hard_move)))
    room = {row: max(int(reach) - 1, min(int(reach), _TIGHT)) for row, reach in reaches.items()}
    labels = _labels(section, room | {row: int(reaches[row]) - 2 for row in reaches if row == hard_row})
    if all(cells(label) < int(reaches[row]) for row, label in labels.items()):
        labels = {row: f" {label}" for row, label in labels.items()}
    rock, tooltip = {}, _described(section, unit)
    for row, reach in reaches.items():
        label = labels.get(row, "")
        if (rest := int(reach) - cells(label)) > 0 and row in stretch_ends:
            label += (" " * bool(label) + STRETCH_END.sign * rest)[:rest]
        elif rest > 0 and row == hard_row:
            label += HARD_MOVE.sign.rjust(rest)
        elif rest > 1 and section.traverse:
            label += (f" {TRAVERSE.sign}" * (rest // 2)).rjust(rest)
        rock[row] = _stone(reach, ink, label, tooltip)
    return rock


def axis_marks(scale: Scale, rows: int) -> list[Span]:
    top = scale.heights[-1]
    rows_apart = 2.5 if rows < 20 else 4
    step = next((tick for tick in _TICKS if tick * scale.top_row >= rows_apart * top), _TICKS[-1])
    marks = {scale.row_of(height): figure(height) for height in range(0, int(top), step)}
    marks |= {row: figure(round(height, 1)) for row, height in zip(scale.rows, scale.heights, strict=True)}
    width = max(map(len, marks.values()))
    return [Span(f"{marks.get(row, ''):>{width}} ", "muted") for row in range(rows)]


def _described(section: SectionView, unit: str) -> str:
    facts = filter(None, [_slope(section), *section.conditions, section.target, *section.crossing, *section.skills])
    hard_move = f". The hard move is at {figure(section.hard_move)} {unit}" if section.hard_move else ""
    failure = section.failure and f". A failure brings {section.failure}"
    return (
        f"{section.label}, {figure(section.start)}–{figure(section.end)} {unit}: {', '.join(facts)}{hard_move}{failure}"
    )


def _slope(section: SectionView) -> str:
    return "traverse" if section.traverse else section.slope


def _labels(section: SectionView, room: dict[int, int]) -> dict[int, str]:
    """The most words that fit whole on a section's rows, as high as they can go. Figures come before the name."""
    rows, state = sorted(room, reverse=True), " ".join(section.conditions)
    slope, crossing = _slope(section), section.crossing
    both = f"{slope} {section.target}".strip()
    figures = [[both, state], [slope, section.target, *section.conditions], [section.target, state]]
    if extras := list(
        filter(None, [[*crossing, *(section.skills if len(section.skills) < 3 else ())], crossing, crossing[:1]])
    ):
        figures = [*([*lines, *extra] for extra in extras for lines in figures), *figures]
    name = [line[-1].text.strip() for line in wrap([Span(section.name)], min(room.values()))]
    names = [[section.name], name if " ".join(name) == section.name else [section.name], []]
    options = [[*words, *lines] for words in names for lines in figures] + [[both], [section.target], [state]]
    for lines in filter(None, ([line for line in option if line] for option in options)):
        for first in range(len(rows) - len(lines) + 1):
            placed = dict(zip(rows[first:], lines, strict=False))
            if all(cells(line) <= room[row] for row, line in placed.items()):
                return placed
    return {}


def _stone(reach: float, ink: str, label: str, tooltip: str) -> Row:
    whole, eighths = divmod(round(reach * 8), 8)
    rest = "█" * (whole - cells(label)) + _EIGHTHS[eighths].strip()
    return Span(label, f"on-{ink}", tooltip=tooltip), Span(rest, ink, tooltip=tooltip)
