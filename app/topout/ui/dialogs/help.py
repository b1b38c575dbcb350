"""Help: pages of Markdown, one in view at a time."""

from collections.abc import Iterable, Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.reactive import var
from textual.widgets import Markdown

from topout.controls import KeyHint, Topic
from topout.render import Row, Size, Span, cells
from topout.ui.dialogs.base import Dialog
from topout.ui.widgets import RowsWidget
from topout_rules import RULE_SETS, as_markdown_text

_OUR_RULINGS = "**Our rulings** fill the gaps that a game leaves. You can overrule any result."
_SHORT_TERM = 16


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

    def __init__(self, pages: Mapping[str, str | list[Topic]], title: str = "Help") -> None:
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
        shown = list(self._pages.values())[page]
        await self.query_one(Markdown).update(shown if isinstance(shown, str) else _as_markdown(shown))

    def action_turn(self, by: int) -> None:
        self.page = (self.page + by) % len(self._pages)

    async def action_scroll(self, how: str) -> None:
        await self.query_one(VerticalScroll).run_action(how)


def credits_page() -> str:
    from topout.prepare.importing.monsters import srd  # A recap has no need of the monsters.

    authors = dict.fromkeys(line for rules in RULE_SETS.values() for line in rules.credits)
    return "## Credits\n\n" + "".join(
        f"- {line}\n" for line in (*authors, f"**The monsters by name:** {srd.credit()}", _OUR_RULINGS)
    )


def _as_markdown(topics: Iterable[Topic]) -> str:
    """A topic is one paragraph of lines. A table would be a widget for each cell, and slow to open."""
    blocks = []
    for heading, terms in topics:
        width = max((cells(term) for term, _ in terms if cells(term) <= _SHORT_TERM), default=0)
        if lines := [f"`` {term:{width}}  `` {as_markdown_text(says)}" for term, says in terms]:
            blocks += [f"## {as_markdown_text(heading)}", "\\\n".join(lines)]
    return "\n\n".join(blocks)
