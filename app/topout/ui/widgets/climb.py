"""The panels of a climb, as the GM sees them."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Container
from textual.reactive import var
from textual.widget import Widget

from topout.render import Layout, Panel, Row, Size, Span
from topout.render.panels import STILL, climb_layout, header_row, motions_of, party_panel, surface_panel, wall_panel
from topout.storage import Save, SavedStep
from topout.themes import colouring_of
from topout.ui.widgets.log import HazardLog
from topout.ui.widgets.rows import PanelWidget, RowsWidget
from topout_rules import Entry, View

_FRAMES = 12


class WallWidget(PanelWidget):
    view: var[View | None] = var(None)
    section: var[int | None] = var(None)
    """The one to pick out."""
    falling: var[tuple[int, ...]] = var(())
    progress = var(1.0)
    seconds = 0.7
    """How long a motion takes."""
    _motions = STILL

    def __init__(self, follows: bool = False) -> None:
        """A long wall is shown whole, unless it `follows` the party."""
        super().__init__(self._wall)
        self._follows = follows

    def _wall(self, size: Size) -> Panel:
        if self.view is None:
            return Panel([], "Wall")
        colouring = colouring_of(self.ink_theme, self.app.console.color_system)
        motions = self._motions._replace(falling=self.falling, progress=self.progress)
        return wall_panel(self.view, self.section, size, colouring, motions, self._follows)

    def show_motion(self, entries: Iterable[Entry]) -> None:
        """Play out a step's climbs, falls and catches. The next step cuts them short."""
        self._motions = motions_of(entries) if self.app.animation_level == "full" else STILL
        self.redraw()
        if self._motions.moves:
            self.progress = 0.0
            self.animate("progress", 1.0, duration=self.seconds, easing="linear")

    def watch_progress(self, before: float, now: float) -> None:
        if self._motions.moves and int(before * _FRAMES) != int(now * _FRAMES):
            self.redraw()

    watch_view = watch_section = watch_falling = PanelWidget.redraw


class ClimbPanels(Container):
    """Give it a view and its saved step, and the header, wall, party, surface and log follow."""

    BLANK = True  # Its children cover it, and it would still be painted at every key.

    view: var[View | None] = var(None)
    step: var[SavedStep | None] = var(None)
    so_far: var[tuple[Entry, ...]] = var(())
    """The entries of a step that is waiting for an answer."""
    flags: var[tuple[Span, ...]] = var(())
    log_only = var(False, toggle_class="-log-only")

    def __init__(self, save: Callable[[], Save], keys: Mapping[str, str]) -> None:
        super().__init__()
        self._header, self.wall = RowsWidget(self._header_rows, "round"), WallWidget(follows=True)
        self.party = PanelWidget(lambda size: party_panel(self.view, size) if self.view else None, "party")
        self.surface = PanelWidget(lambda size: surface_panel(self.view, keys, size) if self.view else None, "surface")
        self.hazard_log = HazardLog(save, keys)
        self._moved: tuple[Entry, ...] = ()
        """What the wall has played out of a step that is not yet over."""
        self._shares: Layout | None = None

    def compose(self) -> ComposeResult:
        yield from (self._header, self.wall.data_bind(ClimbPanels.view), self.party, self.surface)
        yield self.hazard_log.data_bind(ClimbPanels.view, ClimbPanels.step, ClimbPanels.so_far)

    def _header_rows(self, size: Size) -> Sequence[Row]:
        news = self.so_far or (self.step.entries if self.step else ())
        return [header_row(self.view, news, self.flags, size.width)] if self.view else []

    def watch_step(self, before: SavedStep | None, step: SavedStep | None) -> None:
        self._header.redraw()
        if before and step:
            self._show_motion(step.entries if step.number == before.number + 1 else ())
        self._moved = ()

    def watch_so_far(self) -> None:
        self._header.redraw()
        if self.so_far:
            self._show_motion(self.so_far)
            self._moved = self.so_far

    def _show_motion(self, entries: Iterable[Entry]) -> None:
        self.wall.show_motion(entry for entry in entries if entry not in self._moved)

    def watch_flags(self) -> None:
        self._header.redraw()

    def watch_view(self) -> None:
        for widget in (self._header, self.party, self.surface):
            widget.redraw()
        if self.view:
            self.wall.section = self.view.surface.section
            self.on_resize()

    def on_resize(self) -> None:
        # By the screen's size and not this widget's, so that a long message does not reshape the panels.
        if self.view and (shares := climb_layout(self.view, Size(*self.app.size))) != self._shares:
            self._shares = shares
            arrange(shares, self.wall, self.party, self.surface, self.hazard_log)


def arrange(layout: Layout, wall: Widget, *stack: Widget) -> None:
    wall.styles.width = layout.wall_width
    for (height, border), widget in zip(layout.stack, stack, strict=True):
        widget.styles.height = "1fr" if height is None else height
        widget.update_classes(
            {"-no-room": height == 0, **{f"-{one}": one == border for one in ("accent", "rule", "none")}}
        )
