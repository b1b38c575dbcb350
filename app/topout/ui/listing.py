"""A headed list beside a wall picture: the shape of both the start screen and the editor."""

from abc import abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from topout.draw.panes import Box, Pane, Panes, Size, bare, framed, page_frame, window
from topout.draw.text import Row, Span, cells, clip, fit, restyled
from topout.panels.header import title_pane
from topout.panels.wall import wall_pane
from topout.ui.actions import Action
from topout.ui.dialogs.base import Dialog
from topout.ui.page import Page
from topout_rules import State, Table


class Item(Struct, frozen=True):
    label: str
    facts: str = ""
    heading: str = ""
    """The group that it belongs to."""
    ink: str = ""


class ListingView(Struct, frozen=True):
    title: str
    aside: str
    items: Sequence[Item]
    """Those near the cursor: at least all that could be in view."""
    first: int
    cursor: int
    count: int
    prompt: Row
    preview: State | None = None
    section: int | None = None
    climber: int | None = None

    def panes(self, size: Size) -> Panes:
        header, body, prompt = page_frame(size)
        wall, rest = body.split_left(min(56, size.width * 3 // 10) if size.width >= 70 else 0)
        preview = self.preview
        return {
            "header": title_pane(header, self.title, self.aside),
            "wall": wall_pane(wall, Table(preview), self.climber, self.section)
            if preview
            else framed(wall, "Wall", []),
            "main": self._list(rest),
            "prompt": bare(prompt, [(Span(" "), *self.prompt)]),
        }

    def _list(self, box: Box) -> Pane:
        width, height = box.inside
        labels = min(max(17, width // 3), max(cells(item.label) for item in self.items))
        spacious = len(self.items) + 2 * len({item.heading for item in self.items}) <= height + 2
        rows: list[Row] = []
        heading, at = "", 0
        for index, item in enumerate(self.items, self.first):
            if item.heading != heading:
                heading = item.heading
                rows += [()] * (spacious and bool(rows)) + [(Span(heading, "accent bold"),)]
            current = index == self.cursor
            at = len(rows) if current else at
            label = [Span(item.label, f"{item.ink} bold" if current else item.ink)]
            row = (
                Span("▶ " if current else "  ", "accent"),
                *(fit(label, labels) if item.facts else clip(label, width)),
                Span(f"  {item.facts}", "muted"),
            )
            rows.append(restyled(fit(row, width), "on-chosen" if current else "", f"@item {index}"))
        shown = window(len(rows), at, height)
        corner = (Span(f"{self.cursor + 1} of {self.count}", "muted"),) if len(shown) < len(rows) else ()
        return framed(box, "", rows[shown.start : shown.stop], corner)


MOVES = (
    Action("down", "down j", "Move down", lambda page: page.move(1)),
    Action("up", "up k", "Move up", lambda page: page.move(-1)),
    Action("page_down", "pagedown", "Move a page down", lambda page: page.move(10)),
    Action("page_up", "pageup", "Move a page up", lambda page: page.move(-10)),
)


class ListPage(Page):
    """Its action "choose" acts on the row at the cursor, as a second click does."""

    cursor = 0

    @abstractmethod
    def row_count(self) -> int: ...

    def near_cursor(self) -> range:
        return window(self.row_count(), self.cursor, self.desk.size.height)

    def move(self, step: int) -> None:
        self.cursor = max(0, min(self.row_count() - 1, self.cursor + step))

    def click(self, kind: str, target: str) -> Dialog | None:
        if kind == "item" and int(target) == self.cursor:
            return self.perform(self.keymap.actions["choose"])
        if kind in ("item", "wheel"):
            self.move(int(target) - self.cursor * (kind == "item"))
        return None
