"""The one surface that the wall is drawn on: pixels, two to a cell, then signs in cells, and last whatever moves."""

from collections.abc import Iterable, Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import split_graphemes

from topout.render import Row, Span, mix
from topout.render.panels.wall.scenery import PAINTS, Flood
from topout.themes import Colouring


class Sticker(NamedTuple):
    """Something that is laid over one row of the picture."""

    x: int
    row: int
    span: Span
    is_clear: bool = True
    """The picture shows through it. Otherwise it has the sky's colour behind it, so that it can be read."""


class Layer(NamedTuple):
    """A kind of pixel."""

    shape: str
    """What stands for it where there are no colours. With none, it leaves what is behind it."""
    lightnesses: tuple[float, float]
    """Those that black and white take in a light theme."""


_AIR, ROCK, FOOTING = Layer("", (0.8, 1.0)), Layer("░", (0.34, 1.0)), Layer("▀", (0.2, 0.45))
_SPRITE, _WASH, _SIGN = Layer("", (0.15, 0.9)), Layer("", (0.5, 1.0)), Layer("", (0.6, 0.3))
_LEAST_CHROMA = 50
_Cell = tuple[str, tuple[str, str, str], str]
"""Its character; its ink, click and tooltip; and the colour behind it."""


class Canvas:
    def __init__(self, width: int, rows: range, colouring: Colouring) -> None:
        self.width, self.rows, self.colouring = width, rows, colouring
        self.tooltips: dict[int, str] = {}
        self._pixels: dict[int, list[str]] = {}
        self._air: dict[int, str] = {}
        self._shapes = {row: [" "] * width for row in rows}
        self._signs: dict[int, dict[int, tuple[str, str]]] = {row: {} for row in rows}
        self.row = lru_cache(maxsize=3 * len(rows))(self._row)
        self._cells = lru_cache(maxsize=2 * len(rows))(self._bare_cells)

    def fill(self, row: int, colour: str) -> None:
        """With the sky, or the dark."""
        self._air[row] = _toned(colour, _AIR, self.colouring._replace(colours="all"))
        self._pixels |= {y: [self._air[row]] * self.width for y in (2 * row, 2 * row + 1)}

    def paint(self, y: int, columns: range, colours: Iterable[str], layer: Layer) -> None:
        """It covers any sign there."""
        if y // 2 not in self.rows:
            return
        pixels, shapes, signs = self._pixels[y], self._shapes[y // 2], self._signs[y // 2]
        for x, colour in zip(columns, colours, strict=False):
            if 0 <= x < self.width:
                pixels[x], shapes[x] = _toned(colour, layer, self.colouring), layer.shape or shapes[x]
                signs.pop(x, None)

    def stamp(self, pixels: Sequence[str], left: int, foot: int, wash: str = "") -> None:
        """As a `Prop` has them."""
        for y, letters in enumerate(reversed(pixels), foot):
            for x, letter in enumerate(letters, left) if y in self._pixels else ():
                if letter.isdigit() and 0 <= x < self.width:
                    washed = mix(self._pixels[y][x], _toned(wash, _WASH, self.colouring), int(letter) / 10)
                    self._pixels[y][x] = washed
                elif letter in PAINTS:
                    self.paint(y, range(x, x + 1), [PAINTS[letter]], _SPRITE)

    def sign(self, row: int, left: int, signs: str, colour: str) -> None:
        for x, sign in enumerate(signs, left):
            if sign != " " and 0 <= x < self.width:
                self._signs[row][x] = sign, _toned(colour, _SIGN, self.colouring)

    def _bare_cells(self, row: int, flood: Flood | None, depth: int) -> list[_Cell]:
        cells, water = list[_Cell](), _toned(flood.colours[depth], _WASH, self.colouring) if flood else ""
        is_shaded = self.colouring.colours == "all" or self.colouring.is_light
        for x, shape in enumerate(self._shapes[row]):
            upper, lower = self._pixels[2 * row + 1][x], self._pixels[2 * row][x]
            sign, ink = self._signs[row].get(x, ("", ""))
            if flood and shape == " ":
                upper = lower = water
                sign, ink = flood.sign * ((x + 3 * row) % (7 if depth else 2) == 0), mix(water, "#ffffff", 0.45)
            elif flood:
                upper, lower = (mix(one if is_shaded else "#000000", water, 0.45) for one in (upper, lower))
            if self.colouring.colours == "none":
                sign, ink, lower = sign or shape, flood.ink if flood else "muted" if sign else "faint", ""
            elif not sign:
                sign, ink = (" ", "") if upper == lower else ("▀", upper)
            # A blank joins the span before it if it can, since every span costs time at each key.
            joins = sign == " " and cells and cells[-1][2] == lower
            cells.append((sign, cells[-1][1] if joins else (_on(ink, lower), "", self.tooltips.get(row, "")), lower))
        return cells

    def _row(self, row: int, stickers: tuple[Sticker, ...], flood: Flood | None, depth: int) -> Row:
        cells = self._cells(row, flood, depth).copy()
        air = cells[0][2] and (_toned(flood.colours[-1], _AIR, self.colouring) if flood else self._air[row])
        for x, _, span, is_clear in stickers:
            for start, end, width in split_graphemes(span.text)[0]:
                if 0 <= x <= self.width - width and not (is_clear and span.text[start] == " "):
                    behind = cells[x][2] if is_clear else air
                    look = _on(span.ink, behind), span.click, span.tooltip
                    cells[x : x + width] = [(span.text[start:end], look, behind), ("", look, behind)][:width]
                x += width
        return tuple([Span("".join([cell[0] for cell in run]), *look) for look, run in groupby(cells, itemgetter(1))])


def _on(ink: str, behind: str) -> str:
    return f"{ink} on-{behind}" if behind else ink


@lru_cache(maxsize=2048)
def _toned(colour: str, layer: Layer, colouring: Colouring) -> str:
    """Of 256 colours, only the greys are close enough together to shade with, so rock and dull colours are grey."""
    parts = bytes.fromhex(colour[1:])
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in parts))
    if colouring.is_light:
        black, white = layer.lightnesses
        lightness = black + (white - black) * lightness**0.6
    if colouring.colours == "256" and (layer == ROCK or max(parts) - min(parts) < _LEAST_CHROMA):
        saturation = 0
    return "#" + bytes(round(part * 255) for part in hls_to_rgb(hue, lightness, saturation)).hex()
