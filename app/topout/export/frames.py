"""The real screen at each step of a save, made without a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from msgspec import Struct

from topout.climb.playback import LogReader, seconds_for, visible_steps
from topout.climb.players import PlayersScene
from topout.controls import Keymap, features_of, play_controls
from topout.export import ExportRequest
from topout.render import Box, Pane, Panel, Row, Size, Span, bare, fit, flatten
from topout.render.panels import (
    STILL,
    Motions,
    climb_layout,
    footer_row,
    header_row,
    hint_row,
    log_rows,
    log_title,
    message_rows,
    motions_of,
    names_of,
    panels_height,
    party_panel,
    sentence_row,
    surface_panel,
    wall_panel,
    with_cursor,
)
from topout.render.panels.players_view import players_panes
from topout.storage import SavedStep
from topout.themes import FULL_COLOUR, Colouring, colouring_of
from topout_rules import Entry, State, Table, View, view_of

WIDTH, HEIGHT, BASELINE, FONT_SIZE = 9, 18, 14, 15

_QUARTERS = ((0, 0, 0.5, 0.5), (0.5, 0, 1, 0.5), (0, 0.5, 0.5, 1), (0.5, 0.5, 1, 1))
BLOCKS: dict[str, Sequence[tuple[float, float, float, float]]] = {
    **{
        block: [quarter for bit, quarter in enumerate(_QUARTERS) if bits >> bit & 1]
        for bits, block in enumerate("▘▝▀▖▌▞▛▗▚▐▜▄▙▟", 1)
    },
    "▀": [(0, 0, 1, 0.5)],
    **{block: [(0, 1 - eighths / 8, 1, 1)] for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{block: [(0, 0, eighths / 8, 1)] for eighths, block in enumerate("▏▎▍▌▋▊▉", 1)},
}
"""Rectangles by left, top, right and bottom, as shares of the cell. Fonts leave seams, which would stripe the rock."""


class GmScene(Struct, frozen=True):
    view: View
    news: tuple[Entry, ...]
    entries: tuple[Entry, ...]
    """The end of the log, the latest first."""


def gm_panes(
    scene: GmScene, keys: Mapping[str, str], size: Size, colouring: Colouring = FULL_COLOUR, motions: Motions = STILL
) -> list[Pane]:
    """All but the footer's row. `keys` has the key for each action."""
    view, layout = scene.view, climb_layout(scene.view, size)
    header, body = Box(0, 0, *size).split_top(1)
    body, bars = body.split_top(panels_height(size))

    def log(room: Size) -> Panel:
        room = room._replace(width=room.width - (layout.stack[-1].border == "rule"))  # The scrollbar has a column.
        return Panel(log_rows(scene.entries, names_of(view), room), log_title(keys))

    wall = partial(wall_panel, view, view.surface.section, colouring=colouring, motions=motions)
    return [
        bare(header, [header_row(view, scene.news, (), size.width)]),
        *layout.panes(body, wall, partial(party_panel, view), partial(surface_panel, view, keys), log),
        bare(bars._replace(height=bars.height - 1), _prompt_rows(view, keys, size)),
    ]


def _prompt_rows(view: View, keys: Mapping[str, str], size: Size) -> list[Row]:
    sentence = sentence_row(view, keys, size.width - 2)
    hint = hint_row(view, keys, size.width - 2, sentence)
    return [*[()] * (message_rows(size) - 1), (Span(" "), *hint), (Span(" "), *with_cursor(sentence))]


_LAST_FRAME_SECONDS = 3.0
_MOTION_FRAMES, _MOTION_FRAME_SECONDS = 6, 0.1


class Frame(Struct, frozen=True):
    rows: list[Row]
    seconds: float
    share: float = 0.0
    """How far through the recording it is."""


def frames(request: ExportRequest, last_only: bool = False) -> Iterator[Frame]:
    """A step that shows nothing new gets no frame, so the players cannot count the GM's secret ones."""
    save, size = request.save, Size(*request.size)
    steps = [save.current().number] if last_only else visible_steps(save, request.players)
    now, reader = save.current().state, LogReader(lambda: save)
    shown: GmScene | PlayersScene | None = None
    rows: list[Row] = []
    for place, number in enumerate(steps):
        step = save.step(number)
        scene = PlayersScene.at(save, step, now) if request.players else _gm_scene(reader, step, size.height)
        if scene != shown:
            draw = partial(_rows, scene, step.state, size, colouring_of(request.theme))
            motions = motions_of(scene.news if shown and scene.news != shown.news else ())
            for frame in range(_MOTION_FRAMES * motions.moves):
                moving = motions._replace(progress=frame / _MOTION_FRAMES)
                yield Frame(draw(moving), _MOTION_FRAME_SECONDS, place / len(steps))
            shown, rows = scene, draw(STILL)
            yield Frame(rows, seconds_for(scene.news), place / len(steps))
    yield Frame(rows, _LAST_FRAME_SECONDS, 1.0)


def _gm_scene(reader: LogReader, step: SavedStep, most_entries: int) -> GmScene:
    reader.go_to(step)
    passages = islice(reader.backwards(len(reader) - 1), most_entries)
    return GmScene(view_of(step.state), step.entries, tuple(passage.entry for passage in passages))


def _rows(scene: GmScene | PlayersScene, state: State, size: Size, colouring: Colouring, motions: Motions) -> list[Row]:
    if isinstance(scene, PlayersScene):
        panes, footer = players_panes(scene, size, colouring, motions), footer_row((), size.width)
    else:
        rules = Table(state).rules
        keymap = Keymap(play_controls(rules), {})
        panes = gm_panes(scene, keymap.labels, size, colouring, motions)
        footer = footer_row(keymap.hints(features_of(rules)), size.width)
    return [*flatten(panes, size)[:-1], fit(footer, size.width)]
