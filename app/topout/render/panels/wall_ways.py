"""A section with ways in the wall picture: a pillar of rock for each, side by side, with its climbers next to it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from topout.render.panels.wall_picture import Picture
from topout.render.panels.wall_profile import along, rock_ink, rows_by_section, stone_rows
from topout.render.panels.wall_scale import Scale
from topout.render.text import Row, Span, cells, clip
from topout_rules.view.shapes import CreatureView, SectionView, WallView

_NARROWEST = 3
_BESIDE_A_PILLAR = 8
"""The room that climbers must have before a pillar is made wide enough to bear its own name."""


class Lane(NamedTuple):
    """One way's share of the picture's width."""

    rock: SectionView
    left: int
    right: int
    pillar: dict[int, Row]
    """By row."""
    pillar_width: int


class Fork(NamedTuple):
    section: SectionView
    rows: range
    lanes: tuple[Lane, ...]

    def place_of(self, creature: CreatureView, row: int, scale: Scale) -> tuple[int, int | None] | None:
        """Their row, and which lane. With no lane, they are at an end and have yet to choose. None if elsewhere."""
        start, end, rows = self.section.start, self.section.end, self.rows
        lane = next((place for place, lane in enumerate(self.lanes) if lane.rock.name == creature.way), None)
        if start < creature.height < end:
            return max(min(row, rows[-1]), rows[len(rows) > 1 and rows[0] in scale.rows]), lane or 0
        if creature.height == start and (row in rows or row not in scale.rows):
            return (row, lane or 0) if rows[0] in scale.rows and row != rows[0] else (rows[0], lane)
        if row not in rows or row in scale.rows:
            return None
        beside = rows.stop if creature.height >= end else rows.start - 1
        return (row, lane or 0) if beside in scale.rows else (beside, None)


def forks_of(wall: WallView, scale: Scale, here: tuple[int | None, str | None], columns: range) -> Iterator[Fork]:
    """`here` is the section and the way to pick out."""
    for index, rows in rows_by_section(wall, scale).items():
        section = wall.sections[index]
        if not section.ways or (width := len(columns) // len(section.ways)) < _NARROWEST:
            continue
        # The first has what is left over, since the rope and any tie run there.
        widths = [len(columns) - width * (len(section.ways) - 1), *[width] * (len(section.ways) - 1)]
        edges, lanes = list(accumulate(widths, initial=columns.start)), []
        longest = max(cells(words) for way in section.ways for words in (way.name, way.target))
        pillar_width = longest + 2 if longest + 2 + _BESIDE_A_PILLAR <= width else 1
        for place, way in enumerate(section.ways):
            rock = along(section, way.name)
            ink = rock_ink(rock, index, here == (index, way.name))
            pillar = stone_rows(rock, wall.unit, scale, dict.fromkeys(rows, pillar_width), ink)
            lanes.append(Lane(rock, edges[place], edges[place + 1], pillar, pillar_width))
        yield Fork(section, rows, tuple(lanes))


def add_lane_label(picture: Picture, lane: Lane, rows: Sequence[int], ends: Sequence[int]) -> None:
    """Beside a pillar too thin to bear it, on the highest rows that nobody is on. `ends` are from before they came."""
    rock = lane.rock
    free = (row for row in reversed(rows) if picture.ends[row] == ends[row])
    lines = filter(None, [rock.name, rock.target, *rock.skills[:1], *rock.conditions])
    for row, line in zip(free, lines, strict=False):
        span = Span(line, "bold" if line is rock.name else "muted", tooltip=lane.pillar[row][0].tooltip)
        picture.add(row, clip([span], lane.right - picture.ends[row]))
