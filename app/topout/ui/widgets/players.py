"""The panels of a climb, as the players see them. They are given nothing but a `PlayersScene`."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.reactive import var

from topout.climb.players import PlayersScene
from topout.render.panels.players_view import latest_panel, players_layout, turn_panel
from topout.render.panes import Panel, Size
from topout.ui.widgets.climb import PartyWidget, RoundBar
from topout.ui.widgets.rows import PanelWidget
from topout.ui.widgets.wall import WallWidget
from topout_rules import Entry
from topout_rules.view.shapes import View


class _ScenePanel(PanelWidget):
    scene: var[PlayersScene | None] = var(None)

    watch_scene = PanelWidget.redraw


class TurnWidget(_ScenePanel):
    def panel(self, size: Size) -> Panel:
        return turn_panel(self.scene, size) if self.scene else Panel([])


class LatestWidget(_ScenePanel):
    def panel(self, size: Size) -> Panel:
        return latest_panel(self.scene, size) if self.scene else Panel([])


class PlayersPanels(Container):
    scene: var[PlayersScene | None] = var(None)
    view: var[View | None] = var(None)
    news: var[tuple[Entry, ...]] = var(())

    def __init__(self) -> None:
        super().__init__()
        self.wall, self._turn, self._party = WallWidget(), TurnWidget(), PartyWidget()

    def compose(self) -> ComposeResult:
        yield RoundBar().data_bind(PlayersPanels.view, PlayersPanels.news)
        yield self.wall.data_bind(PlayersPanels.view)
        yield self._turn.data_bind(PlayersPanels.scene)
        yield self._party.data_bind(PlayersPanels.view)
        yield LatestWidget().data_bind(PlayersPanels.scene)

    def watch_scene(self, before: PlayersScene | None, scene: PlayersScene | None) -> None:
        if scene is None:
            return
        self.view, self.news = scene.view, scene.news
        if before and before.entries != scene.entries:
            # After an undo, the news is that of a step which they have already seen.
            is_old = scene.entries[0] in before.entries[1:]
            self.wall.show_motion(() if is_old else scene.news)
        self.on_resize()

    def on_resize(self) -> None:
        if self.scene:
            shares = players_layout(self.scene, Size(*self.app.size))
            self.wall.styles.width = shares.wall
            self._turn.styles.height = shares.turn
            self._party.styles.height = shares.party
