"""Puts the picture together: the heights, the painted rock, the gear, everybody on it, and the labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from topout.render import Panel, Row, Size, Span
from topout.render.panels.clocks import clock_rows, is_fire
from topout.render.panels.marks import ANCHOR, PITON, ROPE, TIE, ink_of, mark_of
from topout.render.panels.wall.backdrop import Painter
from topout.render.panels.wall.canvas import Canvas, Sticker
from topout.render.panels.wall.figures import Figure, figure_of, short_names
from topout.render.panels.wall.labels import described, heights_of, label_of, placed_label
from topout.render.panels.wall.motion import STILL, Motions, tumbling
from topout.render.panels.wall.placing import Placed, Places, Spot, place, spot_of
from topout.render.panels.wall.route import Route, Scale, part_in_view
from topout.render.panels.wall.scenery import FIRE, TERRAINS, WATER, WEATHERS, Flood
from topout.themes import FULL_COLOUR, Colouring
from topout_rules import CreatureView, View, WallView, grouped, shown_length

_HERE, _GAP, _PERCH = Span("▐", "accent"), Span(" ", "muted"), Span("▀▀▀▀▀", "#9c9078")


class _Backdrop(NamedTuple):
    canvas: Canvas
    route: Route
    heights: dict[int, Span]
    labels: dict[int, list[tuple[str, bool]]]
    """By section."""
    labels_end: int


def wall_panel(
    view: View,
    here: int | None,
    size: Size,
    colouring: Colouring = FULL_COLOUR,
    motions: Motions = STILL,
    follows: bool = True,
) -> Panel:
    """`here` is the section to pick out. A long wall is shown whole unless it `follows` the party."""
    wall = view.wall
    title = f"Wall, {shown_length(wall.top, wall.unit)} {wall.unit}"
    clocks = clock_rows(view.clocks, size.width - 2, size.height // 4)
    if (height := size.height - len(clocks)) < 4 or size.width < 10:
        return Panel([], title)
    followed = [one.height for one in view.creatures if follows and (not one.is_foe or one.id == view.selected)]
    scale, rows = part_in_view(wall, height, followed)
    is_part = rows.stop <= scale.top_row or rows.start >= 0
    margin = max(len(shown_length(wall.top, wall.unit)), len(f"+{len(view.creatures)}"))
    look = view.terrain, view.weather, view.goal, view.surface.has_grip, colouring
    backdrop = _backdrop(wall, scale, rows, size.width - margin - 1 - is_part, margin, *look)
    stickers, left_out = _stickers(view, here, backdrop, motions)
    floods, strip = _floods(view, scale, rows), _strip(view, scale, rows) if is_part else {}
    lines: list[Row] = [(Span(" "), *row) for row in clocks]
    heights, picked = backdrop.heights | _counts(left_out, rows, margin), backdrop.route.bands.get(here or 0, ())
    for row in reversed(rows):
        picture = backdrop.canvas.row(row, tuple(stickers.get(row, ())), *floods.get(row, (None, 0)))
        lines.append(
            (heights[row], _HERE if here is not None and row in picked else _GAP, *picture, *strip.get(row, ()))
        )
    return Panel(lines, title, (Span(f"goal: the {view.goal}", "muted"),))


@lru_cache(maxsize=4)
def _backdrop(
    wall: WallView,
    scale: Scale,
    rows: range,
    width: int,
    margin: int,
    terrain: str,
    weather: str,
    goal: str,
    has_grip: bool,
    colouring: Colouring,
) -> _Backdrop:
    form = TERRAINS[terrain].form
    route, canvas = Route(wall, scale, rows, Size(width, len(rows)), form), Canvas(width, rows, colouring)
    Painter(canvas, route, TERRAINS[terrain], WEATHERS[weather], has_grip).paint(goal)
    end, labels = route.far_side.start - (width > 30), {}
    for index, band in route.bands.items():
        canvas.tooltips |= dict.fromkeys(band, described(wall.sections[index], wall.unit))
        labels[index] = label_of(
            wall.sections[index], end - 1 - max(route.face_at(row).stop for row in band), max(1, len(band) - 1)
        )
    return _Backdrop(canvas, route, heights_of(wall, scale, rows, margin), labels, end)


def _stickers(
    view: View, here: int | None, backdrop: _Backdrop, motions: Motions
) -> tuple[dict[int, list[Sticker]], dict[int, list[Figure]]]:
    """By row, from the back to the front. And by row, those who could not be drawn."""
    route, rope, stickers = backdrop.route, None, list[Sticker]()
    if view.rope is not None:
        anchor = min(route.scale.row_of(view.rope), route.scale.top_row - 1)
        rope, rows = route.rope_column(anchor), range(max(0, route.rows.start), min(anchor + 1, route.rows.stop))
        stickers += (Sticker(rope, row, (ANCHOR if row == anchor else ROPE).span) for row in rows)
    placed, left_out, room = _places(view.creatures, view.selected, view.goal, motions.falling, route, rope)
    for index, rows in route.bands.items():
        is_brief = route.is_small and index != here
        stickers += placed_label(backdrop.labels[index], rows, backdrop.labels_end, room, index == here, is_brief)
    if motions.moves:
        movers_last = sorted(placed, key=lambda one: one.figure.creature.id in motions.by_creature)
        placed = [_in_motion(one, route, rope, motions) for one in movers_last]
    stickers += _gear(placed, route)
    stickers += (
        Sticker(one.x - one.reach, row, span)
        for one in placed
        for row, span in enumerate(one.figure.body(one.tall), one.row)
    )
    stickers += (one.name for one in placed if one.name)
    for row, out, sign in tumbling(route.rock_rows, motions.progress) if motions.rocks_tumble and motions.moves else ():
        stickers.append(Sticker(route.face_at(row).stop + out, row, Span(sign, "warn bold")))
    return grouped(stickers, lambda sticker: sticker.row), left_out


@lru_cache(maxsize=1)  # Every frame of a motion has the same.
def _places(
    creatures: tuple[CreatureView, ...],
    selected: int,
    goal: str,
    falling: tuple[int, ...],
    route: Route,
    rope: int | None,
) -> Places:
    """The highest crowd is placed first. A passenger is next to the carrier."""
    names, crowds = short_names(tuple(one.name for one in creatures)), defaultdict[Spot, list[Figure]](list)
    by_id = {one.id: one for one in creatures}
    for one in sorted(creatures, key=lambda one: one.id if one.carried_by is None else one.carried_by + 0.5):
        figure = figure_of(one, names[one.name], one.id == selected, one.id in falling, goal)
        crowds[spot_of(one if one.carried_by is None else by_id[one.carried_by], route, rope)].append(figure)
    return place(dict(sorted(crowds.items(), key=lambda crowd: -crowd[0].row)), route)


def _counts(left_out: dict[int, list[Figure]], rows: range, width: int) -> dict[int, Span]:
    """Those beyond the part in view are counted at its ends."""
    counted = defaultdict[int, list[Figure]](list)
    for row, figures in left_out.items():
        counted[max(rows[0], min(row, rows[-1]))] += figures
    return {
        row: Span(f"+{len(figures)}".rjust(width), "warn bold", tooltip=". ".join(one.mark.tooltip for one in figures))
        for row, figures in counted.items()
    }


def _in_motion(one: Placed, route: Route, rope: int | None, motions: Motions) -> Placed:
    """With their name, and keeping to the rock unless they fall."""
    creature = one.figure.creature
    if not (motion := motions.by_creature.get(creature.id)):
        return one
    start = route.scale.row_of(motion.start)
    row, pose = motion.at(start, one.row, motions.progress)
    stays = start == one.row or pose is None
    x = one.x if stays else spot_of(creature, route, rope, start if pose == "falling" else row).best
    name = one.name and one.name._replace(x=one.name.x + x - one.x, row=one.name.row + row - one.row)
    changes_pose = pose == "falling" or one.figure.pose in ("standing", "climbing", "clinging", "cheering")
    return Placed(one.figure._replace(pose=pose) if pose and changes_pose else one.figure, x, row, one.tall, name)


def _gear(placed: Sequence[Placed], route: Route) -> Iterator[Sticker]:
    """Pitons, the ties between climbers, and something to stand on for those who are on no ledge."""
    ties = defaultdict[int, list[tuple[int, int]]](list)
    for one in placed:
        creature = one.figure.creature
        if creature.piton is not None:
            row = route.scale.row_of(creature.piton)
            yield Sticker(
                route.face_at(row).stop, row, Span(PITON.sign, ink_of(creature), "", f"{creature.name}'s piton")
            )
        if creature.position in ("perch", "ledge") and route.scale.row_of(creature.height) not in route.scale.rows:
            yield Sticker(one.x - 2, route.scale.row_of(creature.height) - 1, _PERCH)
        if creature.tie is not None:
            ties[creature.tie].append((one.row + (len(one.figure.body(one.tall)) > 2), one.x))
    for (low, x), (high, to) in (pair for ends in ties.values() for pair in pairwise(sorted(ends))):
        for row in range(low, high):
            yield Sticker(x + (to - x) * (row - low) // (high - low), row, TIE.span.saying("║"))
        if low == high:
            yield Sticker(x, low, TIE.span.saying(TIE.sign * (to - x)))


def _floods(view: View, scale: Scale, rows: range) -> dict[int, tuple[Flood, int]]:
    """By row, with its depth there. It covers the feet of those who are under it. Of two, the lower is in front."""
    floods: dict[int, tuple[Flood, int]] = {}
    for level, flood in sorted(
        ((one.level, FIRE if is_fire(one) else WATER) for one in view.clocks if one.level), reverse=True
    ):
        top = max(
            [scale.row_of(level) - 1, *(scale.row_of(one.height) for one in view.creatures if one.height < level)]
        )
        floods |= {row: (flood, min(top - row, len(flood.colours) - 1)) for row in rows if 0 <= row <= top}
    return floods


def _strip(view: View, scale: Scale, rows: range) -> dict[int, Row]:
    """The whole route in one column, with the part in view and everybody's mark."""

    def within(row: int) -> int:
        return rows.start + max(0, min(row, scale.top_row)) * (len(rows) - 1) // scale.top_row

    shown = range(within(rows[0]), within(rows[-1]) + 1)
    strip = {row: Span("┃", "accent") if row in shown else Span("│", "faint") for row in rows}
    for one in sorted(view.creatures, key=lambda one: (not one.is_foe, one.id == view.selected)):
        strip[within(scale.row_of(one.height))] = Span(
            mark_of(one).sign, ink_of(one), "", f"{one.name}, {one.height_in_words}"
        )
    return {row: (span,) for row, span in strip.items()}
