"""Panes: rectangles of rows that tile the screen."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from topout.render.text import Row, Span, clip, fit, width_of


class Size(NamedTuple):
    width: int
    height: int


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def within_border(self, padding: int = 1) -> Size:
        """The room that `boxed` leaves."""
        return Size(max(1, self.width - 2 - 2 * padding), max(0, self.height - 2))

    def split_top(self, height: int) -> tuple["Box", "Box"]:
        height = max(0, min(height, self.height))
        return self._replace(height=height), self._replace(y=self.y + height, height=self.height - height)

    def split_left(self, width: int) -> tuple["Box", "Box"]:
        width = max(0, min(width, self.width))
        return self._replace(width=width), self._replace(x=self.x + width, width=self.width - width)


class Panel(Struct, frozen=True, gc=False):
    """What goes in and on a border. A widget shows it live, and `boxed` draws it for an export."""

    rows: Sequence[Row]
    title: str = ""
    subtitle: Row = ()


class Pane(Struct, frozen=True, gc=False):
    box: Box
    rows: tuple[Row, ...]


def bare(box: Box, rows: Sequence[Iterable[Span]]) -> Pane:
    return Pane(box, tuple([fit(rows[y] if y < len(rows) else (), box.width) for y in range(box.height)]))


def boxed(box: Box, panel: Panel, ink: str = "faint", padding: int = 1) -> Pane:
    """With the border that the stylesheet gives a panel."""
    if box.height < 3 or box.width < 8:
        return bare(box, panel.rows)
    left, right = Span("│" + " " * padding, ink), Span(" " * padding + "│", ink)
    body = [(left, *row, right) for row in bare(Box(0, 0, *box.within_border(padding)), panel.rows).rows]
    subtitle = _label(panel.subtitle, box.width)
    bottom = (Span("╰" + "─" * (box.width - 3 - width_of(subtitle)), ink), *subtitle, Span("─╯", ink))
    return Pane(box, (_top_border(panel.title, box.width, ink), *body, fit(bottom, box.width)))


class Slot(NamedTuple):
    """One panel's place in the stack."""

    height: int | None
    """With its border. None takes what is left."""
    border: Literal["box", "accent", "rule", "none"] = "box"
    """A "rule" is only the top of a box. The stylesheet has a class for each."""


class Layout(NamedTuple):
    """The wall is on the left, and the other panels are stacked beside it. Screens and exports both go by this."""

    wall_width: int
    stack: tuple[Slot, ...]

    def panes(self, box: Box, wall: Callable[[Size], Panel], *stack: Callable[[Size], Panel]) -> Iterator[Pane]:
        left, rest = box.split_left(self.wall_width)
        yield boxed(left, wall(left.within_border(padding=0)), padding=0)
        for (height, border), draw in zip(self.stack, stack, strict=True):
            own, rest = rest.split_top(rest.height if height is None else height)
            if border in ("box", "accent"):
                yield boxed(own, draw(own.within_border()), "faint" if border == "box" else border)
                continue
            panel = draw(Size(max(1, own.width - 2), max(0, own.height - (border == "rule"))))
            rule = [_top_border(panel.title, own.width, "faint")] if border == "rule" else []
            yield bare(own, [*rule, *((Span(" "), *fit(row, own.width - 2)) for row in panel.rows)])


def _top_border(title: str, width: int, ink: str) -> Row:
    label = _label((Span(title, "bold"),) if title else (), width)
    return fit((Span("╭─", ink), *label, Span("─" * (width - 3 - width_of(label)) + "╮", ink)), width)


def _label(words: Row, width: int) -> Row:
    return (Span(" "), *clip(words, width - 6), Span(" ")) if words else ()


def window(count: int, cursor: int, room: int) -> range:
    """The items of a list that are in view, keeping the cursor near the middle."""
    first = max(0, min(cursor - room // 2, count - room))
    return range(first, min(count, first + max(0, room)))


def flatten(panes: Iterable[Pane], size: Size) -> list[Row]:
    rows: list[Row] = [()] * size.height
    for pane in sorted(panes, key=lambda pane: pane.box.x):
        for y, row in enumerate(pane.rows, pane.box.y):
            rows[y] += row
    return rows
