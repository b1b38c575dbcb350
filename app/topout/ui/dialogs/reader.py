"""Help: headed lists of terms and their meanings, which scroll."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from topout.draw.panes import Panes, Size
from topout.draw.text import Row, Span, cells, fit, wrap
from topout.ui.dialogs.base import CANCEL_KEYS, Dialog, modal, modal_room, step_of

_WIDTH = 100
Topics = tuple[tuple[str, tuple[tuple[str, str], ...]], ...]


class Reader(Dialog, frozen=True):
    hints = (("↑↓ pgdn", "Scroll", "pagedown"), ("tab", "Next topic", "tab"), ("esc", "Close", "escape"))

    title: str
    topics: Topics
    size: Callable[[], Size]
    top: int = 0

    def press(self, key: str) -> Dialog | None:
        if key in (*CANCEL_KEYS, "q", "?", "enter"):
            return None
        room = modal_room(self.size(), _WIDTH)
        rows, headings = _laid_out(self.topics, room.width)
        last = max(0, len(rows) - room.height)
        jumps = {
            "tab": next((row for row in headings if row > self.top and self.top < last), 0),
            "home": 0,
            "end": last,
        }
        step = step_of({"j": "down", "k": "up", "space": "pagedown"}.get(key, key), max(1, room.height - 1))
        return replace(self, top=max(0, min(last, jumps.get(key, self.top + step))))

    def over(self, panes: Panes, size: Size) -> Panes:
        room = modal_room(size, _WIDTH)
        rows = _laid_out(self.topics, room.width)[0]
        top = max(0, min(self.top, len(rows) - room.height))
        corner = "more ↓" if top + room.height < len(rows) else ""
        return modal(panes, size, self.title, rows[top : top + room.height], _WIDTH, corner)


@lru_cache(maxsize=4)
def _laid_out(topics: Topics, width: int) -> tuple[Sequence[Row], Sequence[int]]:
    """The rows, and which of them are headings."""
    rows: list[Row] = []
    headings = []
    for heading, terms in topics:
        headings.append(len(rows))
        rows.append((Span(heading, "bold"),))
        column = min(width * 2 // 5, max(10, *(cells(term) + 3 for term, _ in terms)))
        for term, meaning in terms:
            lead, lines = Span(f" {term}", "accent"), wrap([Span(meaning)], width - column)
            if cells(term) + 2 > column:
                rows += wrap([lead], width)
                lead = Span("")
            rows += [(*fit([lead] * (index == 0), column), *line) for index, line in enumerate(lines)]
        rows.append(())
    return rows[:-1], headings
