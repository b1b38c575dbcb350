"""The rock of the wall picture: a side profile that leans with each section, scaled to fit."""

from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from topout.draw.text import Row, Span, cells, clip, width_of
from topout_rules.model import House
from topout_rules.rulesets import RULE_SETS
from topout_rules.wall import UP, Wall
from topout_rules.words import figure

_LEAN = (-1.0, -0.6, -0.3, 0.0, 0.9, 2.2)
"""Cells outward for each row upward, by row of the angle table."""
_LEDGE = 2
_EIGHTHS = " ▏▎▍▌▋▊▉"
_TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)


class Profile(Struct, frozen=True):
    """Rows from the ground up. The last is the open air above the top."""

    axis: tuple[Span, ...]
    rock: tuple[Row, ...]
    floors: frozenset[int]
    """The rows on which there is somewhere to stand."""


def level(wall: Wall, height: float, rows: int) -> int:
    """The row for a height. Only the ground is on the first, and only the top on the last."""
    if height in (0, wall.top):
        return rows - 1 if height else 0
    return max(1, min(rows - 2, round(height / wall.top * (rows - 1))))


@lru_cache(maxsize=32)
def profile(wall: Wall, rules: str, house: House, here: int | None, width: int, rows: int) -> Profile:
    """`here` is the section to pick out. `width` is the most that the rock may take."""
    sections = [wall.index_at((row + 0.5) / (rows - 1) * wall.top, UP) for row in range(rows - 1)]
    ledges = {level(wall, height, rows) for height in wall.ledges}
    leans = (_LEAN[wall.sections[index].row] - _LEDGE * (row in ledges) for row, index in enumerate(sections))
    offsets = list(accumulate(leans))
    low, high = min(offsets), max(offsets)
    scale = min(1.6, width * 0.45 / (high - low)) if high > low else 0
    style, rock = RULE_SETS[rules].style, []
    for row, index in enumerate(sections):
        section = wall.sections[index]
        ink = "here" if index == here else "wet" if "wet" in section.conditions else f"rock{index % 2}"
        labels = (section.name, f"{section.slope} {style.difficulty(house, section)}".strip())
        # A section's words go on its highest rows, and with one row only, the figures win.
        above = sections[row + 1 : row + 3].count(index)
        lines = [label for label in labels if label][-sections.count(index) :]
        label = lines[above] if above < len(lines) else ""
        rock.append(_stone(width - (high - offsets[row]) * scale, ink, label))
    return Profile(_axis(wall, rows), (*rock, ()), frozenset({0, *ledges}))


def _stone(reach: float, ink: str, label: str) -> Row:
    whole, eighths = divmod(round(reach * 8), 8)
    if cells(label) > whole - 1 and "TN" in label:
        label = label[label.index("TN") :]
    words = clip([Span(f" {label}", f"on-{ink}")], whole) if label and whole >= 6 else ()
    return (*words, Span("█" * (whole - width_of(words)) + _EIGHTHS[eighths].strip(), ink))


def _axis(wall: Wall, rows: int) -> tuple[Span, ...]:
    step = next((tick for tick in _TICKS if tick * (rows - 1) >= 2.5 * wall.top), _TICKS[-1])
    heights = [*range(0, int(wall.top), step), *wall.ledges, wall.top]
    marks = {level(wall, height, rows): figure(round(height, 1)) for height in heights}
    width = max(map(len, marks.values()))
    return tuple(Span(f"{marks.get(row, ''):>{width}} ", "muted") for row in range(rows))
