"""The view's cells as spans."""

from collections.abc import Iterable

from topout.render.text import Row, Span, joined
from topout_rules import Cell


def span_of(cell: Cell) -> Span:
    return Span(cell.text, cell.tone, tooltip=cell.tip)


def row_of(cells: Iterable[Cell]) -> Row:
    return joined(map(span_of, cells))
