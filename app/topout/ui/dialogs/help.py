"""Help: pages of Markdown, one in view at a time."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Markdown, Tab, Tabs

from topout.controls.keymap import KeyHint
from topout.ui.dialogs.base import Dialog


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

    def __init__(self, pages: Mapping[str, str], title: str = "Help") -> None:
        super().__init__(title)
        self._pages = pages

    def compose_body(self) -> ComposeResult:
        tabs = Tabs(*(Tab(title) for title in self._pages))
        tabs.can_focus = False
        yield tabs
        with VerticalScroll():
            yield Markdown(open_links=False)

    async def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        self.query_one(VerticalScroll).scroll_home(animate=False)
        await self.query_one(Markdown).update(self._pages[event.tab.label_text])

    async def action_turn(self, step: int) -> None:
        await self.query_one(Tabs).run_action("next_tab" if step > 0 else "previous_tab")

    async def action_scroll(self, how: str) -> None:
        await self.query_one(VerticalScroll).run_action(how)
