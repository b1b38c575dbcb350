"""The panels of a climb, as the players see them. They are given nothing but a `PlayersScene`."""

from textual.containers import Container
from textual.reactive import var

from topout.climb.players import PlayersScene
from topout.render.panels.header import header_row
from topout.render.panels.party import party_panel
from topout.render.panels.players_view import latest_panel, players_layout, turn_panel
from topout.render.panes import Size
from topout.render.text import Row
from topout.ui.widgets.climb import arrange
from topout.ui.widgets.rows import PanelWidget, RowsWidget
from topout.ui.widgets.wall import WallWidget


class PlayersPanels(Container):
    scene: var[PlayersScene | None] = var(None)

    def __init__(self) -> None:
        self.wall = WallWidget()
        turn = PanelWidget(lambda size: turn_panel(self.scene, size) if self.scene else None, "turn")
        party = PanelWidget(lambda size: party_panel(self.scene.view, size) if self.scene else None, "party")
        latest = PanelWidget(lambda size: latest_panel(self.scene, size) if self.scene else None, "latest")
        self._stack = (turn, party, latest)
        super().__init__(RowsWidget(self._header_rows, "round"), self.wall, *self._stack)

    def _header_rows(self, size: Size) -> list[Row]:
        return [header_row(self.scene.view, self.scene.news, (), size.width)] if self.scene else []

    def watch_scene(self, before: PlayersScene | None, scene: PlayersScene | None) -> None:
        if scene is None:
            return
        self.wall.view = scene.view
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
