"""The panels of a climb, as the GM sees them."""

from collections.abc import Callable, Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Container
from textual.reactive import var

from topout.render.panels.header import header_row
from topout.render.panels.layout import Layout, climb_layout
from topout.render.panels.party import party_panel
from topout.render.panels.surface import surface_panel
from topout.render.panes import Panel, Size
from topout.render.text import Row, Span
from topout.storage.records import SavedStep
from topout.storage.save import Save
from topout.ui.widgets.log import HazardLog
from topout.ui.widgets.rows import PanelWidget, RowsWidget
from topout.ui.widgets.wall import WallWidget
from topout_rules import Entry
from topout_rules.view.shapes import View


class RoundBar(RowsWidget):
    view: var[View | None] = var(None)
    news: var[tuple[Entry, ...]] = var(())
    flags: var[tuple[Span, ...]] = var(())

    def draw(self, size: Size) -> Sequence[Row]:
        return [header_row(self.view, self.news, self.flags, size.width)] if self.view else []

    watch_view = watch_news = watch_flags = RowsWidget.redraw


class PartyWidget(PanelWidget):
    view: var[View | None] = var(None)

    def panel(self, size: Size) -> Panel:
        return party_panel(self.view, size) if self.view else Panel([])

    watch_view = PanelWidget.redraw


class SurfaceWidget(PanelWidget):
    view: var[View | None] = var(None)

    def __init__(self, keys: Mapping[str, str]) -> None:
        super().__init__()
        self._keys = keys

    def panel(self, size: Size) -> Panel:
        return surface_panel(self.view, self._keys, size) if self.view else Panel([])

    watch_view = PanelWidget.redraw


class ClimbPanels(Container):
    """Give it a view and its saved step, and the header, wall, party, surface and log follow."""

    view: var[View | None] = var(None)
    step: var[SavedStep | None] = var(None)
    so_far: var[tuple[Entry, ...]] = var(())
    """The entries of a step that is waiting for an answer."""
    flags: var[tuple[Span, ...]] = var(())
    news: var[tuple[Entry, ...]] = var(())
    log_only = var(False, toggle_class="-log-only")

    def __init__(self, save: Callable[[], Save], keys: Mapping[str, str]) -> None:
        super().__init__()
        self.wall, self.party, self.surface = WallWidget(), PartyWidget(), SurfaceWidget(keys)
        self.hazard_log = HazardLog(save, keys)
        self._shares: Layout | None = None

    def compose(self) -> ComposeResult:
        yield RoundBar().data_bind(ClimbPanels.view, ClimbPanels.news, ClimbPanels.flags)
        yield self.wall.data_bind(ClimbPanels.view)
        yield self.party.data_bind(ClimbPanels.view)
        yield self.surface.data_bind(ClimbPanels.view)
        yield self.hazard_log.data_bind(ClimbPanels.view, ClimbPanels.step, ClimbPanels.so_far)

    def watch_step(self, before: SavedStep | None, step: SavedStep | None) -> None:
        self.watch_so_far()
        if before and step:
            self.wall.show_motion(step.entries if step.number == before.number + 1 else ())

    def watch_so_far(self) -> None:
        self.news = self.so_far or (self.step.entries if self.step else ())

    def watch_view(self) -> None:
        if self.view:
            self.wall.section = self.view.surface.section
            self.on_resize()

    def on_resize(self) -> None:
        # By the screen's size and not this widget's, so that a long message does not reshape the panels.
        if self.view and (shares := climb_layout(self.view, Size(*self.app.size))) != self._shares:
            self._shares = shares
            self.set_class(shares.compact, "-compact")
            self.wall.styles.width = shares.wall
            self.party.styles.height = shares.party
            self.surface.styles.height = shares.surface
            self.surface.set_class(not shares.surface, "-no-room")
