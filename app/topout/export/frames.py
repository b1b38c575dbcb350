"""The real screen at each step of a save, made without a terminal."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from msgspec import Struct

from topout.climb.log_reader import LogReader
from topout.climb.playback import seconds_for, visible_steps
from topout.climb.players import PlayersScene
from topout.controls.keymap import Keymap
from topout.controls.play import features_of, play_controls
from topout.export import ExportRequest
from topout.render.panels.climb_view import GmScene, gm_panes
from topout.render.panels.footer import footer_row
from topout.render.panels.players_view import players_panes
from topout.render.panes import Size, flatten
from topout.render.text import Row, fit
from topout.storage.records import SavedStep
from topout_rules import RuleSet, State, Table
from topout_rules.view.climb import view_of

_LAST_FRAME_SECONDS = 3.0


class Frame(Struct, frozen=True):
    rows: list[Row]
    seconds: float
    share: float = 0.0
    """How far through the recording it is."""


def frames(request: ExportRequest, last_only: bool = False) -> Iterator[Frame]:
    """A step that shows nothing new gets no frame, so the players cannot count the GM's secret ones."""
    save, size = request.save, Size(*request.size)
    steps = [save.current().number] if last_only else visible_steps(save, request.players)
    hide_targets, reader = save.current().state.hide_targets, LogReader(lambda: save)
    shown: GmScene | PlayersScene | None = None
    rows: list[Row] = []
    for place, number in enumerate(steps):
        step = save.step(number)
        scene = PlayersScene.at(save, step, hide_targets) if request.players else _gm_scene(reader, step, size.height)
        if scene != shown:
            shown, rows = scene, _rows(scene, step.state, size)
            yield Frame(rows, seconds_for(scene.news), place / len(steps))
    yield Frame(rows, _LAST_FRAME_SECONDS, 1.0)


def _gm_scene(reader: LogReader, step: SavedStep, most_entries: int) -> GmScene:
    reader.go_to(step)
    passages = islice(reader.backwards(len(reader) - 1), most_entries)
    return GmScene(view_of(step.state), step.entries, tuple(passage.entry for passage in passages))


def _rows(scene: GmScene | PlayersScene, state: State, size: Size) -> list[Row]:
    if isinstance(scene, PlayersScene):
        panes, footer = players_panes(scene, size), footer_row((), size.width)
    else:
        rules = Table(state).rules
        keymap = _keymap(rules)
        panes, footer = gm_panes(scene, keymap.labels, size), footer_row(keymap.hints(features_of(rules)), size.width)
    return [*flatten(panes, size)[:-1], fit(footer, size.width)]


@cache
def _keymap(rules: RuleSet) -> Keymap:
    return Keymap(play_controls(rules), {})
