"""The wall picture while it is being drawn: its lanes for ways, and how a crowd is given its place."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from topout.render import Row, Span, cells, clip, width_of
from topout.render.panels.figures import BIG_ROWS, Figure, big_figure, crowd_rows
from topout.render.panels.wall_profile import Scale, rock_ink, rows_by_section, stone_rows
from topout_rules.view import CreatureView, SectionView, WallView

Crowds = dict[int, list[Figure]]
"""By row, counting up from the ground."""

NAME_ROOM = 10
_MOST_SPILLED_ROWS = 7
_LEAST_FOR_A_NAME = 2


class Picture:
    """Rows from the ground up, each of which grows to the right."""

    def __init__(self, rows: Iterable[Row], ends: Iterable[int], width: int) -> None:
        self.rows, self.ends, self.width = list(rows), list(ends), width

    def copy(self) -> "Picture":
        return Picture(self.rows, self.ends, self.width)

    def add(self, row: int, spans: Row, x: int = 0) -> None:
        gap = (Span(" " * (x - self.ends[row])),) if x > self.ends[row] else ()
        self.rows[row] += gap + spans
        self.ends[row] += width_of(gap + spans)

    def fill(self, row: int, sign: Span, end: int) -> None:
        """The gaps between what is there, and the rest of the row as far as `end`."""
        mark, *spans = self.rows[row]
        self.rows[row] = (mark, *(sign.saying(sign.text * len(span.text)) if _is_gap(span) else span for span in spans))
        self.add(row, (sign.saying(sign.text * (end - self.ends[row])),))


def _is_gap(span: Span) -> bool:
    """More than the one space between two names."""
    return span.text.isspace() and len(span.text) > 1


class Room(NamedTuple):
    """Where crowds may be drawn."""

    right: int
    band_of: Callable[[int], range]
    """The rows that a crowd on this one may spread over."""
    kept_clear: Container[int]
    """Those of them that no name spills into."""
    is_big: bool


def add_crowds(picture: Picture, crowds: Crowds, room: Room) -> None:
    _add_names(picture, _add_big_figures(picture, crowds, room) if room.is_big else crowds, room)


def _add_big_figures(picture: Picture, crowds: Crowds, room: Room) -> Crowds:
    """Returns those for whom there was no room."""
    for kept_for_names in (0, NAME_ROOM + 3):
        ends, places = list(picture.ends), []
        left_out: Crowds = defaultdict(list)
        # Those with a link go first, so that they are the ones next to their tie's line.
        for row, crowd in sorted(crowds.items(), key=lambda item: (not item[1][0].link, item[0])):
            band = room.band_of(row)
            feet = min(row, band.stop - BIG_ROWS)
            rows = range(feet, feet + BIG_ROWS)
            for drawn in crowd:
                block = big_figure(drawn)
                x = max(ends[y] for y in rows) if feet >= band.start else room.right
                if (end := x + width_of(block[0])) > room.right - kept_for_names:
                    left_out[row].append(drawn)
                    continue
                places.append((rows, block, x))
                ends[feet : feet + BIG_ROWS] = [end] * BIG_ROWS
        if not left_out:
            break
    for rows, block, x in places:
        for y, spans in zip(rows, block, strict=True):
            picture.add(y, spans, x)
    return left_out


def _add_names(picture: Picture, crowds: Crowds, room: Room) -> None:
    """A crowd spills into the free rows beside its own, on a bracket that leads back there."""
    taken = set(crowds)

    def is_free(row: int) -> bool:
        return row not in taken and row not in room.kept_clear and room.right - picture.ends[row] > _LEAST_FOR_A_NAME

    for row, crowd in sorted(crowds.items(), reverse=True):
        band, x = room.band_of(row), picture.ends[row]
        above, below = range(row + 1, band.stop), range(row - 1, band.start - 1, -1)
        spare = (*takewhile(is_free, above), *takewhile(is_free, below))[: min(len(crowd) - 1, _MOST_SPILLED_ROWS)]
        rooms = (room.right - x, *(room.right - max(x, picture.ends[y]) - 1 for y in spare))
        first, *rest = crowd_rows(tuple(crowd), rooms)
        picture.add(row, first)
        used = {row, *spare[: len(rest)]}
        for y, spans in zip(spare, rest, strict=False):
            bracket = "╭" if y == max(used) else "╰" if y == min(used) else "├"
            picture.add(y, (Span(bracket, "muted", tooltip="At the same height"), *spans), x)
        taken |= used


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
            rock = section.along(way.name)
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
