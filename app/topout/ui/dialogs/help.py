"""Help: pages of Markdown, one in view at a time."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.reactive import var
from textual.widgets import Markdown

from topout.controls.control import KeyHint
from topout.render import Row, Size, Span
from topout.ui.dialogs.base import Dialog
from topout.ui.widgets.rows import RowsWidget


class HelpScreen(Dialog[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [
        Binding("q,question_mark,enter", "cancel", show=False),
        Binding("tab,right", "turn(1)", show=False, priority=True),
        Binding("shift+tab,left", "turn(-1)", show=False, priority=True),
        Binding("j", "scroll('scroll_down')", show=False),
        Binding("k", "scroll('scroll_up')", show=False),
        Binding("space", "scroll('page_down')", show=False),
    ]
    HINTS = (KeyHint("↑↓ pgdn", "Scroll"), KeyHint("tab", "Next page", "turn(1)"), KeyHint("esc", "Close", "cancel"))

    page = var(0)

    def __init__(self, pages: Mapping[str, str], title: str = "Help") -> None:
        super().__init__(title)
        self._pages, self._titles = pages, RowsWidget(self._title_rows, "titles")

    def compose_body(self) -> ComposeResult:
        yield self._titles
        with VerticalScroll():
            yield Markdown(open_links=False)

    def _title_rows(self, _: Size) -> list[Row]:
        """Textual's `Tabs` is a dozen widgets, which take a fifth of the time that help needs to open."""
        titles = enumerate(self._pages, -self.page)
        spans = (Span(f" {title} ", "muted" if by else "accent bold reverse", f"turn({by})") for by, title in titles)
        return [tuple(spans)]

    async def watch_page(self, page: int) -> None:
        self._titles.redraw()
        self.query_one(VerticalScroll).scroll_home(animate=False)
        await self.query_one(Markdown).update(list(self._pages.values())[page])

    def action_turn(self, by: int) -> None:
        self.page = (self.page + by) % len(self._pages)

    async def action_scroll(self, how: str) -> None:
        await self.query_one(VerticalScroll).run_action(how)
