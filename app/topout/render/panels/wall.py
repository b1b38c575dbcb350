"""The wall picture: the rock, then the rope, ties and pitons on it, then everybody at their height and on their way."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from math import ceil

from topout.render import Panel, Size, Span, width_of
from topout.render.panels.clocks import clock_rows, level_sign
from topout.render.panels.figures import BIG_ROWS, figure_of, short_names
from topout.render.panels.marks import ANCHOR, FOOTING, PITON, ROPE, TIE, Motion, ink_of
from topout.render.panels.wall_picture import (
    NAME_ROOM,
    Crowds,
    Fork,
    Picture,
    Room,
    add_crowds,
    add_lane_label,
    forks_of,
)
from topout.render.panels.wall_profile import Scale, axis_marks, rock_rows, scale_of
from topout_rules import figure
from topout_rules.view import CreatureView, View, WallView

_CrowdsByLane = dict[int | None, Crowds]
"""Under None are those who are on no way."""

_BIG = Size(46, 32)
"""The least room in which figures are drawn big."""
_LEDGE_LENGTH = 3


def wall_panel(view: View, here: int | None, size: Size, motions: Sequence[Motion] = (), progress: float = 1) -> Panel:
    """`here` is the section to pick out. `progress` is how far the motions have run, from 0 to 1."""
    wall, title = view.wall, f"Wall, {figure(view.wall.top)} {view.wall.unit}"
    if size.height < 3:
        return Panel([], title)
    is_big = size.width >= _BIG.width and size.height >= _BIG.height
    clocks = clock_rows(view.clocks, size.width, size.height // 4)
    size = size._replace(height=size.height - len(clocks))
    sky = BIG_ROWS - 1 if is_big else min(size.height // 12, (len(view.creatures) - 1) // 2)
    scale = scale_of(wall, size.height - 1 - sky)
    backdrop, forks = _backdrop(wall, scale, (here, view.surface.way), view.rope, size, is_big)
    picture, crowds = backdrop.copy(), _crowds(view, scale, forks, motions if progress < 1 else (), progress)
    _add_ties_and_pitons(picture, view.creatures, scale)
    _add_everybody(picture, crowds, scale, forks, is_big)
    _add_levels(picture, view, scale)
    _add_footing(picture, scale, forks)
    return Panel([*clocks, *picture.rows[::-1]], title, (Span(f"goal: the {view.goal}", "muted"),))


@lru_cache(maxsize=32)
def _backdrop(
    wall: WallView, scale: Scale, here: tuple[int | None, str | None], rope: float | None, size: Size, is_big: bool
) -> tuple[Picture, list[Fork]]:
    """The heights, the rock and the rope, which few steps change. Of a fork, it has only the first way's rock."""
    axis = axis_marks(scale, size.height)
    columns = range(len(axis[0].text), size.width)
    room, forks = len(columns), list(forks_of(wall, scale, here, columns))
    rock = rock_rows(wall, scale, here[0], max(3, min(room * (36 if is_big else 50) // 100, room - NAME_ROOM)))
    for fork in forks:
        rock |= fork.lanes[0].pillar
    rows = [(mark, *rock.get(row, ())) for row, mark in enumerate(axis)]
    picture = Picture(rows, map(width_of, rows), size.width)
    if rope is not None:
        # From the top, it hangs just under the edge, to leave the top free for those who stand there.
        anchor = min(scale.row_of(rope), scale.top_row - 1)
        for row in range(anchor + 1):
            picture.add(row, (ANCHOR.span if row == anchor else ROPE.span,))
    return picture, forks


def _crowds(
    view: View, scale: Scale, forks: Sequence[Fork], motions: Sequence[Motion], progress: float
) -> _CrowdsByLane:
    names = short_names(tuple(creature.name for creature in view.creatures))
    moving = {motion.who: motion for motion in motions}
    crowds: _CrowdsByLane = defaultdict(lambda: defaultdict(list))
    for creature in _together(view.creatures):
        row, lane = scale.row_of(creature.height), None
        for fork in forks:
            row, lane = fork.place_of(creature, row, scale) or (row, lane)
        drawn = figure_of(creature, names[creature.name], creature.id == view.selected, view.goal)
        if motion := moving.get(creature.id):
            moved_to, sign = motion.pose(scale.row_of(motion.start), row, progress)
            if moved_to != row:
                drawn = drawn._replace(pose="falling")
            # One who is caught dips, but never as far as the ledge below.
            row, drawn = max(moved_to, scale.band_of(row, row + 1).start), drawn._replace(sign=sign)
        if forks:
            at = next((fork for fork in forks if row in fork.rows), None)
            lane = None if not at or (lane is None and row == at.rows[0]) else min(lane or 0, len(at.lanes) - 1)
        crowds[lane][row].append(drawn)
    return crowds


def _add_everybody(picture: Picture, crowds: _CrowdsByLane, scale: Scale, forks: Sequence[Fork], is_big: bool) -> None:
    on_no_way, parted = crowds[None], list[range]()
    for fork in forks:
        rows = _parted_rows(picture, crowds, fork)
        parted.append(rows)
        for place, lane in enumerate(fork.lanes):
            if rows != fork.rows:
                on_no_way[fork.rows[0]] += crowds[place].pop(fork.rows[0], [])
            for row in rows if place else ():
                picture.add(row, lane.pillar[row], lane.left)
            ends, is_thin = list(picture.ends), lane.pillar_width == 1
            room = Room(
                lane.right, partial(_band_within, scale, rows), {*scale.rows, *(rows[-1:] if is_thin else ())}, is_big
            )
            add_crowds(picture, {row: crowd for row, crowd in crowds[place].items() if row in rows}, room)
            if is_thin:
                add_lane_label(picture, lane, [row for row in rows if row not in scale.rows], ends)
    band_of = partial(_band_between, scale, parted, len(picture.rows))
    add_crowds(picture, on_no_way, Room(picture.width, band_of, scale.rows, is_big))


def _parted_rows(picture: Picture, crowds: _CrowdsByLane, fork: Fork) -> range:
    """Its foot is left whole while anybody there has yet to choose, with the free rows that it takes to name them."""
    foot = fork.rows[0]
    if foot not in crowds[None]:
        return fork.rows
    crowd = [drawn for lane in crowds.values() for drawn in lane.get(foot, ())]
    lowest = min((row for lane in crowds.values() for row in lane if row > foot), default=fork.rows.stop)
    in_a_row = (picture.width - picture.ends[foot]) // max(width_of([drawn.label(-1)]) + 1 for drawn in crowd)
    wanted = ceil(len(crowd) / max(1, in_a_row))
    return fork.rows[max(1, min(wanted, lowest - foot, len(fork.rows) // 3)) :]


def _band_within(scale: Scale, rows: range, row: int) -> range:
    band = scale.band_of(row, rows.stop)
    return range(max(band.start, rows.start), min(band.stop, rows.stop))


def _band_between(scale: Scale, parted: Sequence[range], height: int, row: int) -> range:
    start = max((rows.stop for rows in parted if rows and rows.stop <= row), default=0)
    stop = min((rows.start for rows in parted if rows and rows.start > row), default=height)
    return _band_within(scale, range(start, stop), row)


def _together(creatures: Sequence[CreatureView]) -> list[CreatureView]:
    """Those who are tied come first, next to the tie's line, and a passenger comes straight after the carrier."""
    places = {creature.id: (creature.tie is None, creature.tie, place) for place, creature in enumerate(creatures)}
    return sorted(
        creatures, key=lambda c: (places[c.id if c.carried_by is None else c.carried_by], c.carried_by is not None)
    )


def _add_ties_and_pitons(picture: Picture, creatures: Sequence[CreatureView], scale: Scale) -> None:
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


def _add_levels(picture: Picture, view: View, scale: Scale) -> None:
    """Water or fire. Of two, the lower is drawn in front."""
    for level, clock in sorted(((c.level, c) for c in view.clocks if c.level), key=lambda pair: pair[0]):
        under = (scale.row_of(creature.height) + 1 for creature in view.creatures if creature.height < level)
        for row in range(max([scale.row_of(level), *under])):
            picture.fill(row, level_sign(clock), picture.width)


def _add_footing(picture: Picture, scale: Scale, forks: Sequence[Fork]) -> None:
    """A ledge, or the top, reaches as far as the last way that starts or ends at it."""
    for row in scale.rows:
        lanes = [fork.lanes[-1] for fork in forks if row in (fork.rows.start, fork.rows.stop)]
        ends = [lane.left + lane.pillar_width for lane in lanes]
        if row != scale.top_row:
            ends.append(picture.ends[row] + _LEDGE_LENGTH if row else picture.width)
        if ends:
            picture.fill(row, FOOTING.span, min(picture.width, max(ends)))
