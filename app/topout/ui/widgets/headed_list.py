"""A list in groups, each row a label and some facts: the body of the start screen and of the editor."""

import re
from collections.abc import Hashable, Iterable, Mapping
from itertools import accumulate, groupby
from typing import Generic, TypeVar

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.reactive import var
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from topout.render import ListRow, Span, cells, fit, packed, plain
from topout_rules import printable

K = TypeVar("K", bound=Hashable)
_MARGIN = "  "
_NARROWEST_FACTS = 12
_WIDE = 70
"""From this width, the facts of every group start in the same column."""


class HeadedList(OptionList, Generic[K], can_focus=False):
    """Its screen moves the highlight, so that the keys for that can be remapped like any others."""

    DEFAULT_CLASSES = "panel"

    rows: var[Mapping[K, ListRow]] = var({}, always_update=True, init=False)  # Mappings in two orders are equal.
    selected: var[K | None] = var(None, always_update=True)
    """It is set again whenever the rows are, since what it stands for may have changed."""

    def __init__(self) -> None:
        super().__init__()
        self._keys: dict[int, K] = {}
        """By the index of their options. Headings have none."""
        self._first_lines: list[int] = []
        """Of each option."""

    def watch_rows(self) -> None:
        """If the selected row has gone, the highlight keeps its place in the list."""
        place, scrolled = self._place(), self.scroll_y
        self.set_options(self._lay_out())
        self.scroll_to(y=scrolled, animate=False, immediate=True)
        self._highlight(next((index for index, key in enumerate(self.rows) if key == self.selected), place))

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        if highlighted in self._keys:
            self.selected = self._keys[highlighted]

    def select(self, key: K | None) -> None:
        if key is not None and key in self.rows:
            self._highlight(list(self.rows).index(key))

    def action_move(self, rows_down: int) -> None:
        self._highlight(self._place() + rows_down)

    def action_turn_page(self, pages_down: int) -> None:
        self.action_move(pages_down * max(1, self.size.height - 2))

    def action_go_to(self, end: bool) -> None:
        self._highlight(len(self.rows) if end else 0)

    def render_line(self, y: int) -> Strip:
        """Colour alone does not mark the selected row."""
        line = super().render_line(y)
        if self.highlighted is None or self.scroll_offset.y + y != self._first_lines[self.highlighted]:
            return line
        return Strip.join([Strip([Segment("▶", next(iter(line)).style)]), line.crop(1)])

    on_resize = watch_rows

    def on_click(self, event: events.Click) -> None:
        """The first click on a row only selects it."""
        clicked = event.style.meta.get("option")
        if clicked in self._keys and clicked != self.highlighted:
            event.prevent_default()
            self.highlighted = clicked

    def _place(self) -> int:
        return list(self._keys).index(self.highlighted) if self.highlighted in self._keys else 0

    def _highlight(self, place: int) -> None:
        if self._keys:
            self.highlighted = list(self._keys)[max(0, min(place, len(self._keys) - 1))]
        else:
            self.selected = None
        if place <= 0:
            self.scroll_to(y=0, animate=False, immediate=True)  # The first heading comes into view too.

    def _lay_out(self) -> list[Option]:
        width = self.size.width - 1  # Leaves room for a scrollbar.
        groups = [(heading, dict(rows)) for heading, rows in groupby(self.rows.items(), lambda row: row[1].heading)]
        prompts: dict[K, Content] = {}
        for _, rows in groups:
            label_width = _label_width(self.rows.values() if width >= _WIDE else rows.values(), width)
            prompts |= {key: _prompt(row, label_width, width) for key, row in rows.items()}
        room_for_gaps = sum(map(_height, prompts.values())) + 2 * len(groups) - 1 <= self.size.height
        lines: list[Content] = []
        self._keys = {}
        for heading, rows in groups:
            if lines and room_for_gaps:
                lines.append(Content(" "))
            lines.append(Content.styled(heading, "bold $ink-accent"))
            for key in rows:
                self._keys[len(lines)] = key
                lines.append(prompts[key])
        self._first_lines = list(accumulate(map(_height, lines), initial=0))
        return [Option(line, disabled=index not in self._keys) for index, line in enumerate(lines)]


def _label_width(rows: Iterable[ListRow], width: int) -> int:
    return min(max((cells(row.label) for row in rows if row.facts), default=0), width // 2)


def _prompt(row: ListRow, label_width: int, width: int) -> Content:
    """Facts that do not fit go on below, in their own column."""
    label = plain(fit([Span(row.label)], label_width)) if row.facts else printable(row.label)
    indent = label_width + 2 * len(_MARGIN)
    facts = _in_lines(printable(row.facts), width - indent) if width - indent >= _NARROWEST_FACTS else [row.facts]
    in_column = _MARGIN + f"\n{' ' * indent}".join(map(printable, facts))
    return Content.assemble(_MARGIN, (label, f"$ink-{row.ink}" if row.ink else ""), (in_column, "not bold $ink-muted"))


def _in_lines(facts: str, width: int) -> list[str]:
    """Broken between two facts where that is possible, so that no number is parted from its name."""
    parts = ((Span(fact),) for fact in re.split(r"(?<=[,;]) ", facts))
    return [plain(line) for line in packed(parts, width, Span(" "))]


def _height(prompt: Content) -> int:
    return prompt.plain.count("\n") + 1
