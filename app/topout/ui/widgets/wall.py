"""The wall, with everyone on it."""

from collections.abc import Iterable

from textual.reactive import var

from topout.render.panels.marks import Motion, motions_of
from topout.render.panels.wall import wall_panel
from topout.render.panes import Panel, Size
from topout.ui.widgets.rows import PanelWidget
from topout_rules import Entry
from topout_rules.view import View

_FRAMES = 12


class WallWidget(PanelWidget):
    view: var[View | None] = var(None)
    section: var[int | None] = var(None)
    """The one to pick out."""
    progress = var(1.0)
    seconds = 0.7
    """How long a motion takes."""
    _motions: tuple[Motion, ...] = ()

    def __init__(self) -> None:
        super().__init__(self._wall)

    def _wall(self, size: Size) -> Panel:
        if self.view is None:
            return Panel([], "Wall")
        return wall_panel(self.view, self.section, size, self._motions, self.progress)

    def show_motion(self, entries: Iterable[Entry]) -> None:
        """Play out a step's falls, catches and top-outs. The next step cuts them short."""
        self._motions = motions_of(entries) if self.app.animation_level == "full" else ()
        self.redraw()
        if self._motions:
            self.progress = 0.0
            self.animate("progress", 1.0, duration=self.seconds, easing="linear")

    def watch_progress(self, before: float, now: float) -> None:
        if self._motions and int(before * _FRAMES) != int(now * _FRAMES):
            self.redraw()

    watch_view = watch_section = PanelWidget.redraw
