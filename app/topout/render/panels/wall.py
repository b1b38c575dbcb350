"""The wall picture: the rock, then the rope, ties and pitons on it, then everybody at their height."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

from topout.render.panels.figures import BIG_ROWS, Figure, big_figure, crowd_rows, figure_of
from topout.render.panels.marks import ANCHOR, FOOTING, PITON, ROPE, TIE, ink_of
from topout.render.panels.motion import Motion
from topout.render.panels.short_names import short_names
from topout.render.panels.wall_profile import axis_marks, rock_rows
from topout.render.panels.wall_scale import Scale, scale_of
from topout.render.panes import Panel, Size
from topout.render.text import Row, Span, width_of
from topout_rules.view.shapes import CreatureView, View, WallView
from topout_rules.words import figure

Crowds = dict[int, list[Figure]]
"""By row, counting up from the ground."""

_BIG = Size(46, 32)
"""The least room in which figures are drawn big."""
_NAME_ROOM = 10
_LEDGE_LENGTH = 3
_MOST_SPILLED_ROWS = 7


class _Picture:
    """Rows from the ground up, each of which grows to the right."""

    def __init__(self, rows: Iterable[Row], ends: Iterable[int], width: int) -> None:
        self.rows, self.ends, self.width = list(rows), list(ends), width

    def copy(self) -> "_Picture":
        return _Picture(self.rows, self.ends, self.width)

    def add(self, row: int, spans: Row, x: int = 0) -> None:
        gap = (Span(" " * (x - self.ends[row])),) if x > self.ends[row] else ()
        self.rows[row] += gap + spans
        self.ends[row] += width_of(gap + spans)


def wall_panel(view: View, here: int | None, size: Size, motions: Sequence[Motion] = (), progress: float = 1) -> Panel:
    """`here` is the section to pick out. `progress` is how far the motions have run, from 0 to 1."""
    (width, height), wall = size, view.wall
    title = f"Wall, {figure(wall.top)} {wall.unit}"
    if height < 3:
        return Panel([], title)
    is_big = width >= _BIG.width and height >= _BIG.height
    sky = BIG_ROWS - 1 if is_big else min(height // 12, (len(view.creatures) - 1) // 2)
    scale = scale_of(wall, height - 1 - sky)
    picture = _backdrop(wall, scale, here, view.rope, size, is_big).copy()
    crowds = _crowds(view, scale, motions if progress < 1 else (), progress)
    _add_ties_and_pitons(picture, view.creatures, scale)
    _add_names(picture, _add_big_figures(picture, crowds, scale) if is_big else crowds, scale)
    _add_footing(picture, scale)
    return Panel(picture.rows[::-1], title, (Span(f"goal: the {view.goal}", "muted"),))


@lru_cache(maxsize=32)
def _backdrop(wall: WallView, scale: Scale, here: int | None, rope: float | None, size: Size, is_big: bool) -> _Picture:
    """The heights, the rock and the rope, which few steps change."""
    axis = axis_marks(scale, size.height)
    room = size.width - len(axis[0].text)
    rock = rock_rows(wall, scale, here, max(3, min(room * (36 if is_big else 50) // 100, room - _NAME_ROOM)))
    rows = [(mark, *(rock[row] if row < len(rock) else ())) for row, mark in enumerate(axis)]
    picture = _Picture(rows, map(width_of, rows), size.width)
    if rope is not None:
        # From the top, it hangs just under the edge, to leave the top free for those who stand there.
        anchor = min(scale.row_of(rope), scale.top_row - 1)
        for row in range(anchor + 1):
            picture.add(row, (ANCHOR.span if row == anchor else ROPE.span,))
    return picture


def _crowds(view: View, scale: Scale, motions: Sequence[Motion], progress: float) -> Crowds:
    names = short_names(tuple(creature.name for creature in view.creatures))
    moving = {motion.who: motion for motion in motions}
    crowds: Crowds = defaultdict(list)
    for creature in _together(view.creatures):
        row = scale.row_of(creature.height)
        drawn = figure_of(creature, names[creature.name], creature.id == view.selected, view.goal)
        if motion := moving.get(creature.id):
            moved_to, sign = motion.pose(scale.row_of(motion.start), row, progress)
            if moved_to != row:
                drawn = drawn._replace(pose="falling")
            # One who is caught dips, but never as far as the ledge below.
            row, drawn = max(moved_to, scale.band_of(row, row + 1).start), drawn._replace(sign=sign)
        crowds[row].append(drawn)
    return crowds


def _together(creatures: Sequence[CreatureView]) -> list[CreatureView]:
    """Those who are tied come first, next to the tie's line, and a passenger comes straight after the carrier."""
    places = {creature.id: (creature.tie is None, creature.tie, place) for place, creature in enumerate(creatures)}
    return sorted(
        creatures, key=lambda c: (places[c.id if c.carried_by is None else c.carried_by], c.carried_by is not None)
    )


def _add_ties_and_pitons(picture: _Picture, creatures: Sequence[CreatureView], scale: Scale) -> None:
    ties: dict[int, set[int]] = defaultdict(set)
    pitons: dict[int, Span] = {}
    for creature in creatures:
        if creature.tie is not None:
            ties[creature.tie].add(scale.row_of(creature.height))
        if creature.piton is not None:
            pitons[scale.row_of(creature.piton)] = Span(PITON.sign, ink_of(creature), "", f"{creature.name}'s piton")
    for row, piton in pitons.items():
        picture.add(row, (piton,))
    line: dict[int, str] = {}
    for rows in ties.values():
        low, high = min(rows), max(rows)
        for row in range(low, high + 1) if high > low else ():
            line[row] = "╔" if row == high else "╚" if row == low else "╠" if row in rows else line.get(row, "║")
    for row, sign in line.items():
        # The top has no rock to follow, so there the line stays above the row below.
        picture.add(row, (TIE.span.saying(sign),), picture.ends[row - 1] - 1 if row == scale.top_row else 0)


def _add_big_figures(picture: _Picture, crowds: Crowds, scale: Scale) -> Crowds:
    """Returns those for whom there was no room."""
    for kept_for_names in (0, _NAME_ROOM + 3):
        ends, places = list(picture.ends), []
        left_out: Crowds = defaultdict(list)
        # Those with a link go first, so that they are the ones next to their tie's line.
        for row, crowd in sorted(crowds.items(), key=lambda item: (not item[1][0].link, item[0])):
            band = scale.band_of(row, len(ends))
            feet = min(row, band.stop - BIG_ROWS)
            rows = range(feet, feet + BIG_ROWS)
            for drawn in crowd:
                block = big_figure(drawn)
                x = max(ends[y] for y in rows) if feet >= band.start else picture.width
                if (end := x + width_of(block[0])) > picture.width - kept_for_names:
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


def _add_names(picture: _Picture, crowds: Crowds, scale: Scale) -> None:
    """A crowd spills into the free rows beside its own, on a bracket that leads back there."""
    taken = {*crowds, *scale.rows}
    for row, crowd in sorted(crowds.items(), reverse=True):
        band, x = scale.band_of(row, len(picture.rows)), picture.ends[row]
        above, below = range(row + 1, band.stop), range(row - 1, band.start - 1, -1)
        spare = (*_until_taken(above, taken), *_until_taken(below, taken))[: min(len(crowd) - 1, _MOST_SPILLED_ROWS)]
        rooms = (picture.width - x, *(picture.width - max(x, picture.ends[y]) - 1 for y in spare))
        first, *rest = crowd_rows(tuple(crowd), rooms)
        picture.add(row, first)
        used = {row, *spare[: len(rest)]}
        for y, spans in zip(spare, rest, strict=False):
            bracket = "╭" if y == max(used) else "╰" if y == min(used) else "├"
            picture.add(y, (Span(bracket, "muted", tooltip="At the same height"), *spans), x)
        taken |= used


def _until_taken(rows: range, taken: set[int]) -> Iterable[int]:
    return takewhile(lambda row: row not in taken, rows)


def _add_footing(picture: _Picture, scale: Scale) -> None:
    for row in scale.rows[:-1]:
        mark, *spans = picture.rows[row]
        gaps_filled = (FOOTING.span.saying(FOOTING.sign * len(s.text)) if _is_gap(s) else s for s in spans)
        picture.rows[row] = (mark, *gaps_filled)
        end = min(picture.width, picture.ends[row] + _LEDGE_LENGTH) if row else picture.width
        picture.add(row, (FOOTING.span.saying(FOOTING.sign * (end - picture.ends[row])),))


def _is_gap(span: Span) -> bool:
    """More than the one space between two names."""
    return span.text.isspace() and len(span.text) > 1
