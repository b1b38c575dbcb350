"""The screens that only show a climb: the players' own, which follows a save, and a replay."""

from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Container
from textual.reactive import var
from textual.timer import Timer

from topout.climb.playback import seconds_for, visible_steps
from topout.climb.players import Audience, PlayersScene
from topout.controls import REPLAY, WATCH, Control
from topout.render import Row, Size, Span, bar, centred, width_of, wrap
from topout.render.big_font import big
from topout.render.panels import header_row, party_panel
from topout.render.panels.players_view import latest_panel, players_layout, turn_panel
from topout.storage import Save
from topout.ui.screens.base import BaseScreen
from topout.ui.widgets import ClimbPanels, PanelWidget, RowsWidget, WallWidget, arrange
from topout_rules import Refusal, replace, view_of


class PlayersPanels(Container):
    """They are given nothing but a `PlayersScene`."""

    scene: var[PlayersScene | None] = var(None)
    _seconds = 0
    """For which the news has been up."""

    def __init__(self) -> None:
        self.wall = WallWidget(follows=True)
        turn = PanelWidget(lambda size: turn_panel(self.scene, size, self._seconds) if self.scene else None, "turn")
        party = PanelWidget(lambda size: party_panel(self.scene.view, size) if self.scene else None, "party")
        latest = PanelWidget(lambda size: latest_panel(self.scene, size) if self.scene else None, "latest")
        self._stack = (turn, party, latest)
        super().__init__(RowsWidget(self._header_rows, "round"), self.wall, *self._stack)

    def on_mount(self) -> None:
        self.set_interval(1, self.count_a_second)

    def count_a_second(self) -> None:
        self._seconds += 1
        self._stack[0].redraw()

    def _header_rows(self, size: Size) -> list[Row]:
        return [header_row(self.scene.view, self.scene.news, (), size.width)] if self.scene else []

    def watch_scene(self, before: PlayersScene | None, scene: PlayersScene | None) -> None:
        if scene is None:
            return
        if not before or before.card.news != scene.card.news:
            self._seconds = 0
        self.wall.view, self.wall.falling = scene.view, scene.falling
        for widget in self.query(RowsWidget):
            widget.redraw()
        if before and before.entries != scene.entries:
            # After an undo, the news is that of a step which they have already seen.
            is_old = scene.entries[0] in before.entries[1:]
            self.wall.show_motion(() if is_old else scene.news)
        self.on_resize()

    def on_resize(self) -> None:
        if self.scene:
            arrange(players_layout(self.scene, Size(*self.app.size)), self.wall, *self._stack)


_POLL_SECONDS = 0.05


class WatchScreen(BaseScreen, controls=WATCH):
    scene: var[PlayersScene | None] = var(None, toggle_class="-has-a-scene")
    _reason = ""
    """Why there is no scene yet."""

    def __init__(self, path: Path | None) -> None:
        """With no `path`, it follows whichever climb the GM opened last."""
        super().__init__()
        self._audience, self._waiting = Audience(path), RowsWidget(self._waiting_rows, "waiting")

    def compose_body(self) -> ComposeResult:
        yield self._waiting
        yield PlayersPanels().data_bind(WatchScreen.scene)

    def on_mount(self) -> None:
        self.look_again()
        self.set_interval(_POLL_SECONDS, self.look_again)

    def on_unmount(self) -> None:
        self._audience.close()

    def _waiting_rows(self, size: Size) -> list[Row]:
        words = wrap([Span(f"Waiting for the GM to start the climb. {self._reason}".strip())], size.width)
        rows = [*big("Topout", "accent", size.width - 4, size.height // 2), (), *words]
        return [*[()] * ((size.height - len(rows)) // 2), *(centred(row, size.width) for row in rows)]

    def look_again(self) -> None:
        try:
            self.scene = self._audience.poll() or self.scene
        except Refusal as refusal:
            # The GM may be halfway through replacing the file, so a picture that is up stays up.
            self.scene = self.scene and replace(self.scene, is_behind=True)
            self._reason = str(refusal)
            self._waiting.redraw()


_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


class ReplayScreen(BaseScreen, controls=REPLAY):
    """It works on a copy in memory, so the save cannot be altered."""

    place = var(0)
    """Among the steps that this audience may know of."""
    playing = var(False)
    speed = var(1.0)

    def __init__(self, save: Save, players: bool = False) -> None:
        """For the `players`, the GM's panels are never made."""
        super().__init__()
        self._save, self._for_players = save, players
        self._gm = None if players else ClimbPanels(lambda: save, {})
        self._players, self._timeline = PlayersPanels(), RowsWidget(self._timeline_rows, "timeline")
        self._steps: Sequence[int] = visible_steps(save, players)
        self._now = save.current().state
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        if self._gm:
            yield self._gm
        yield from (self._players, self.message_line, self._timeline, self.footer)

    @property
    def last(self) -> int:
        return len(self._steps) - 1

    def _timeline_rows(self, size: Size) -> Sequence[Row]:
        state = Span(" ▶ Playing " if self.playing else " ‖ Paused  ", "accent bold reverse", "pause")
        words = (state, Span(f" ×{self.speed:g}  step {self.place:,} of {self.last:,} ", "bold"))
        return [(*words, *bar(self.place / max(1, self.last), max(1, size.width - width_of(words) - 1), "accent"))]

    def on_mount(self) -> None:
        self._go(0, playing=True)

    def on_unmount(self) -> None:
        self._save.close()

    def applies(self, control: Control) -> bool:
        return control.id != "audience" or self._gm is not None

    def why_not(self, control: Control) -> str:
        return "This replay is the players' own."

    def _go(self, place: int, playing: bool = False) -> None:
        self.place = max(0, min(self.last, place))
        self.playing = playing and self.place < self.last
        self._timeline.redraw()
        if self._timer:
            self._timer.stop()
        seconds = 1.0
        try:
            seconds = self._show(self._steps[self.place])
        finally:  # It plays on past a step that cannot be read.
            self._timer = self.set_timer(seconds / self.speed, self._play_on) if self.playing else None

    def _play_on(self) -> None:
        if self.playing:
            self._go(self.place + 1 if self.is_active else self.place, playing=True)

    def _show(self, number: int) -> float:
        """Returns how long the step takes to read."""
        self._players.display = self._for_players
        if self._gm:
            self._gm.display = not self._for_players
        step = self._save.step(number)
        if self._gm and not self._for_players:
            self._gm.view, self._gm.step = view_of(step.state), step
            return seconds_for(step.entries)
        self._players.scene = scene = PlayersScene.at(self._save, step, self._now)
        return seconds_for(scene.news)

    def action_jump(self, what: str, direction: int) -> None:
        numbers = self._save.round_starts() if what == "round" else self._save.falls()
        places = [bisect_left(self._steps, number) for number in numbers if number <= self._steps[-1]]
        if not (beyond := [place for place in places if (place - self.place) * direction > 0]):
            raise Refusal(f"There is no {'later' if direction > 0 else 'earlier'} {what}.")
        self._go(beyond[0 if direction > 0 else -1])

    def action_speed_up(self, by: int) -> None:
        self.speed = _SPEEDS[max(0, min(len(_SPEEDS) - 1, _SPEEDS.index(self.speed) + by))]
        self._go(self.place, self.playing)

    def action_pause(self) -> None:
        self._go(0 if self.place == self.last else self.place, not self.playing)

    def action_step(self, steps: int) -> None:
        self._go(self.place + steps)

    def action_go_to(self, end: bool) -> None:
        self._go(self.last if end else 0)

    def action_audience(self) -> None:
        number, self._for_players = self._steps[self.place], not self._for_players
        self._steps = visible_steps(self._save, self._for_players)
        self._go(bisect_left(self._steps, number + 1) - 1, self.playing)

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _follow_the_wheel(self, event: events.MouseEvent) -> None:
        self.action_step(1 if isinstance(event, events.MouseScrollDown) else -1)
