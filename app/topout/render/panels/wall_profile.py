"""The rock of the wall picture: a side profile that leans with each section, with heights beside it."""

from bisect import bisect_right
from itertools import accumulate, groupby

from topout.render.panels.wall_scale import Scale
from topout.render.text import Row, Span, cells, wrap
from topout_rules.view.shapes import SectionView, WallView
from topout_rules.words import figure

_LEAN = (-1.0, -0.6, -0.3, 0.0, 0.9, 2.2)
"""Cells outward for each row upward, by steepness."""
_LEDGE_DEPTH = 2
_TIGHT = 5
"""On rock this narrow, a label goes without its margin."""
_EIGHTHS = " ▏▎▍▌▋▊▉"
_TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 50_000)


def rock_rows(wall: WallView, scale: Scale, here: int | None, width: int) -> list[Row]:
    """From the ground up to just under the top. `here` is the section to pick out."""
    rows, ends = range(scale.top_row), [section.end for section in wall.sections[:-1]]
    sections = [bisect_right(ends, scale.height_of(row)) for row in rows]
    leans = (_LEAN[wall.sections[sections[row]].steepness] - _LEDGE_DEPTH * (row in scale.rows[1:]) for row in rows)
    offsets = list(accumulate(leans))
    low, high = min(offsets), max(offsets)
    stretch = min(1.6, max(1.0, (width - _TIGHT) * 0.55) / (high - low)) if high > low else 0
    reaches = [width - (high - offset) * stretch for offset in offsets]
    rock: list[Row] = []
    for index, band in groupby(rows, sections.__getitem__):
        section, places = wall.sections[index], list(band)
        ink = "here" if index == here else "wet" if "wet" in section.conditions else f"rock{index % 2}"
        labels = _labels(section, {row: max(int(reaches[row]) - 1, min(int(reaches[row]), _TIGHT)) for row in places})
        if all(cells(label) < int(reaches[row]) for row, label in labels.items()):
            labels = {row: f" {label}" for row, label in labels.items()}
        rock += [_stone(reaches[row], ink, labels.get(row, ""), _described(section, wall.unit)) for row in places]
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
    facts = filter(None, [section.slope, *section.conditions, section.target])
    return f"{section.label}, {figure(section.start)}–{figure(section.end)} {unit}: {', '.join(facts)}"


def _labels(section: SectionView, room: dict[int, int]) -> dict[int, str]:
    """The most words that fit whole on a section's rows, as high as they can go. Figures come before the name."""
    rows, state = sorted(room, reverse=True), " ".join(section.conditions)
    both = f"{section.slope} {section.target}".strip()
    figures = [[both, state], [section.slope, section.target, *section.conditions], [section.target, state]]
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
