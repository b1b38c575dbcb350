"""Finds everybody a place at their own height, with rock behind them, and a place for their name beside it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from typing import NamedTuple

from topout.render import Span, cells
from topout.render.panels.wall.canvas import Sticker
from topout.render.panels.wall.figures import WIDTHS, Figure
from topout.render.panels.wall.route import FIGURE_ROWS, Route
from topout_rules import CreatureView

_LONGEST_LIST, _NAME_ROOM = 5, 9


class Spot(NamedTuple):
    """Where those who are in one place on the route may be drawn."""

    row: int
    best: int
    """The column for the first of them."""
    columns: range
    """For the middle of a figure."""


def spot_of(creature: CreatureView, route: Route, rope: int | None, row: int | None = None) -> Spot:
    """`rope` is its column. `row` is given for somebody who is passing it."""
    passing = None if row is None else route.sections.get(row)
    row = route.scale.row_of(creature.height) if row is None else row
    face, sections = route.face_at(row), route.wall.sections
    if creature.position == "flying":
        return Spot(row, face.stop + 3, range(min(face.stop + 1, route.width - 1), route.width))
    if row in route.scale.rows:
        footing = route.footing_at(row)
        return Spot(row, min(face.stop + 1, footing.stop - 2, route.width - _NAME_ROOM), footing)
    section = (
        passing or sections[bisect_right(sections, creature.height, hi=len(sections) - 1, key=lambda one: one.end)]
    )
    way = next((place for place, one in enumerate(section.ways) if one.name == creature.way), None)
    lane = face if way is None else route.lanes_at(row, section)[way]
    best = rope if creature.on_rope and rope is not None and rope in lane else route.path_at(row, section, lane)
    return Spot(row, best, lane)


class Room:
    """Which cells are taken."""

    def __init__(self, width: int, rows: range) -> None:
        self.width, self._rows = width, {row: bytearray(width) for row in rows}

    def is_free(self, x: int, width: int, rows: Iterable[int]) -> bool:
        run = bytes(width)
        return x >= 0 and all(self._rows.get(row, b"").startswith(run, x) for row in rows)

    def free_rows(self, x: int, width: int, rows: range) -> list[list[int]]:
        """Each run of rows in which those columns are free, from the top down."""
        run = bytes(width)
        runs = groupby(reversed(rows), lambda row: self._rows[row].startswith(run, x))
        return [list(rows) for is_free, rows in runs if is_free]

    def take(self, x: int, width: int, rows: Iterable[int], margin: int = 0) -> None:
        first, last = max(0, x - margin), min(self.width, x + width + margin)
        for row in rows:
            self._rows[row][first:last] = b"\1" * (last - first)

    def nearest(self, row: int, x: int, width: int) -> Iterable[int]:
        """The starts of the first free runs of that width, to the right of `x` and to its left."""
        cells, run = self._rows.get(row, b""), bytes(width)
        return (
            start
            for start in (cells.find(run, max(0, x)), cells.rfind(run + b"\0", 0, max(0, x + width)))
            if start >= 0
        )


class Placed(NamedTuple):
    figure: Figure
    x: int
    """Of its middle."""
    row: int
    tall: int
    """The most rows that it has."""
    name: Sticker | None = None

    @property
    def reach(self) -> int:
        """To either side of its middle."""
        return int(self.tall > 1)


class Places(NamedTuple):
    placed: list[Placed]
    left_out: dict[int, list[Figure]]
    """By row, those who can only be counted."""
    room: Room


def place(crowds: dict[Spot, list[Figure]], route: Route, tried: Iterable[Spot] = ()) -> Places:
    """A crowd whose figures, or their names, do not fit is drawn as marks. Those that were `tried` did not."""
    as_marks = {spot for spot, crowd in crowds.items() if len(crowd) > len(spot.columns) // 3 + 1}.union(tried)
    places, too_tight = Places([], defaultdict(list), room := Room(route.width, route.rows)), set()
    bodies = defaultdict[Spot, list[Placed]](list)
    for spot in sorted(crowds, key=lambda spot: spot not in as_marks):  # A figure must not take a mark's only row.
        for figure in crowds[spot]:
            tall = 1 if spot in as_marks else FIGURE_ROWS - route.is_small
            if body := _place_body(figure, spot, room, tall, len(crowds[spot])):
                bodies[spot].append(body)
            else:
                places.left_out[spot.row].append(figure)
                too_tight.add(spot)
    for spot in filter(bodies.__contains__, crowds) if too_tight <= as_marks else ():
        places.placed.extend(named := _place_names(bodies[spot], room))
        if not all(one.name for one in named):
            too_tight.add(spot)
    return places if too_tight <= as_marks else place(crowds, route, as_marks | too_tight)


def _place_body(figure: Figure, spot: Spot, room: Room, tall: int, count: int) -> Placed | None:
    """Outwards from the best column, and first towards the rock. Large figures keep a gap if their crowd has room."""
    reach, rows = int(tall > 1), range(spot.row, spot.row + len(figure.body(tall)))
    columns = sorted(spot.columns, key=lambda x: spot.best - x if x <= spot.best else 4 * (x - spot.best))
    for clear, x in product((2, 1) if tall == FIGURE_ROWS and 4 * count <= len(columns) else (reach,), columns):
        if room.is_free(x - clear, 1 + 2 * clear, rows):
            room.take(x - reach, 1 + 2 * reach, rows)
            return Placed(figure, x, spot.row, tall)
    return None


def _place_names(crowd: Sequence[Placed], room: Room) -> list[Placed]:
    """They are listed to the right of the crowd, in its order, or else as near to that as there is room."""
    crowd = sorted(crowd, key=lambda one: one.x)
    beside, feet = crowd[-1].x + crowd[-1].reach + 2 - (crowd[0].tall == 2 and len(crowd) > 2), crowd[0].row
    count = max(len(crowd[0].figure.body(crowd[0].tall)), min(len(crowd), _LONGEST_LIST))
    longest = max(WIDTHS[-1], (room.width - beside) * count // len(crowd))
    rows, named = range(feet - 1, feet + count + 1 + len(crowd) // 4), []
    for order, one in enumerate(crowd):
        own_row = feet + count - 1 - order % count
        forms = [name for name in one.figure.names if cells(name.text) <= longest + 3] or one.figure.names[-1:]
        if best := _best_place(forms, rows, own_row, range(crowd[0].x - 2, beside), room):
            room.take(best.x, cells(best.span.text), [best.row], margin=1)
        named.append(one._replace(name=best))
    return named


def _best_place(forms: Sequence[Span], rows: range, own_row: int, crowd: range, room: Room) -> Sticker | None:
    """The longest form that is near to its own row, and beside the columns of its `crowd`."""
    column = crowd.stop
    if room.is_free(column, cells(forms[0].text), [own_row]):
        return Sticker(column, own_row, forms[0], is_clear=False)
    options = (
        (
            2 * cuts + min(abs(x - column), abs(x + cells(form.text) - crowd.start) + 2) + 3 * abs(row - own_row),
            Sticker(x, row, form, is_clear=False),
        )
        for cuts, form in enumerate(forms)
        for row in rows
        for x in room.nearest(row, column, cells(form.text))
    )
    return min(options, key=lambda option: option[0], default=(0, None))[1]
