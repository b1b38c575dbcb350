"""The players' screen, following a save that another process writes."""

from pathlib import Path

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.reactive import var

from topout.climb.players import Audience, PlayersScene
from topout.controls.catalogue import WATCH
from topout.render.big_font import big
from topout.render.panes import Size
from topout.render.text import Row, Span, centred, wrap
from topout.ui.screens.base import BaseScreen, bindings
from topout.ui.widgets.players import PlayersPanels
from topout.ui.widgets.rows import RowsWidget
from topout_rules import Refusal

_POLL_SECONDS = 0.05


class WatchScreen(BaseScreen):
    CONTROLS = WATCH
    BINDINGS = bindings(WATCH)

    scene: var[PlayersScene | None] = var(None)
    reason = var("", init=False)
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

    def watch_scene(self) -> None:
        self.set_class(self.scene is None, "-waiting")

    def watch_reason(self) -> None:
        self._waiting.redraw()

    def _waiting_rows(self, size: Size) -> list[Row]:
        words = wrap([Span(f"Waiting for the GM to start the climb. {self.reason}".strip())], size.width)
        rows = [*big("Topout", "accent", size.width - 4, size.height // 2), (), *words]
        return [*[()] * ((size.height - len(rows)) // 2), *(centred(row, size.width) for row in rows)]

    def look_again(self) -> None:
        try:
            self.scene = self._audience.poll() or self.scene
        except Refusal as refusal:
            # The GM may be halfway through replacing the file, so a picture that is up stays up.
            self.scene = self.scene and replace(self.scene, is_behind=True)
            self.reason = str(refusal)
