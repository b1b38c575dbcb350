"""A still of the screen. It asks for no web font, and puts every word on the grid itself."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import BinaryIO

from topout.export import ExportRequest
from topout.export.frames import BASELINE, BLOCKS, FONT_SIZE, HEIGHT, WIDTH, frames
from topout.render import Row, Span, cells, look, width_of
from topout.themes import colours

_MARGIN = 9
_FONT = f'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="{FONT_SIZE}"'
_BLOCK = "".join(BLOCKS)
_PIECE = re.compile(f"█+|▀+|[{_BLOCK}]|[^ {_BLOCK}]+(?: [^ {_BLOCK}]+)*")


def write(request: ExportRequest, out: BinaryIO) -> Iterator[float]:
    out.write(svg(next(frames(request, last_only=True)).rows, request.theme).encode())
    yield 1.0


def svg(rows: Sequence[Row], theme: str) -> str:
    width, height = width_of(rows[0]) * WIDTH + 2 * _MARGIN, len(rows) * HEIGHT + 2 * _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" {_FONT} shape-rendering="crispEdges">',
        _rectangle(0, 0, width, height, colours(theme)["page"]),
    ]
    for y, row in enumerate(rows):
        x = _MARGIN
        for span in row:
            parts += _drawn(span, x, _MARGIN + y * HEIGHT, theme)
            x += cells(span.text) * WIDTH
    return "\n".join([*parts, "</svg>\n"])


def _drawn(span: Span, left: int, top: int, theme: str) -> Iterator[str]:
    seen = look(theme, span.ink)
    if span.text and seen.background != colours(theme)["page"]:
        yield _rectangle(left, top, cells(span.text) * WIDTH, HEIGHT, seen.background)
    for piece in _PIECE.finditer(span.text):
        x, width = left + cells(span.text[: piece.start()]) * WIDTH, cells(piece[0]) * WIDTH
        if block := BLOCKS.get(piece[0][0]):
            for start, upper, end, lower in block:
                yield _rectangle(
                    x + width * start,
                    top + upper * HEIGHT,
                    width * (end - start),
                    (lower - upper) * HEIGHT,
                    seen.colour,
                )
        else:
            bold = ' font-weight="bold"' if seen.bold else ""
            place = f'x="{x}" y="{top + BASELINE}" textLength="{width}"'
            yield f'<text {place} fill="{seen.colour}"{bold}>{escape(piece[0], quote=False)}</text>'


def _rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{colour}"/>'
