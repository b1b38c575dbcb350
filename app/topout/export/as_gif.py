"""An animation. Frames are written one by one, holding only the cells that changed."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from importlib.metadata import distribution
from math import dist
from typing import BinaryIO

from rich.cells import split_graphemes

from topout.export import ExportRequest
from topout.export.frames import BASELINE, BLOCKS, FONT_SIZE, HEIGHT, WIDTH, Frame, frames
from topout.render import Row, look, mix
from topout_rules import Refusal

try:
    from PIL import GifImagePlugin, Image, ImageDraw, ImageFont

    # matplotlib is here only for its DejaVu, and is never imported. Systems' own fonts lack marks such as ✗ and ★.
    _FONT_FOLDER = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
except ImportError:
    raise Refusal(
        f'A GIF needs the gif extra. In the Topout folder, run: {sys.executable} -m pip install ".[gif]" '
        '(or install ".[gif]" again with uv or pipx).'
    ) from None

_UNCHANGED = 255
_SHARES = (0, 1 / 3, 2 / 3, 1)
"""Of its ink, that a pixel at the edge of a letter can have."""
Cell = tuple[int, int, str, str]
"""A column, a width, a character and its ink."""


def write(request: ExportRequest, out: BinaryIO) -> Iterator[float]:
    return record(frames(request), request.size, request.theme, out)


def record(film: Iterable[Frame], size: tuple[int, int], theme: str, out: BinaryIO) -> Iterator[float]:
    screen = Image.new("P", (size[0] * WIDTH, size[1] * HEIGHT))
    out.writelines(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])
    shown: dict[int, Row] = {}
    for frame in film:
        changed = {y: _cells(row) - _cells(shown.get(y, ())) for y, row in enumerate(frame.rows) if row != shown.get(y)}
        image, corner = _patch([(y, *cell) for y, cells in changed.items() for cell in sorted(cells)], theme)
        options = {"duration": frame.seconds * 1000, "transparency": _UNCHANGED, "disposal": 1}
        out.writelines(GifImagePlugin.getdata(image, corner, include_color_table=True, **options))
        shown = dict(enumerate(frame.rows))
        yield frame.share
    out.write(b";")


def _patch(cells: Sequence[tuple[int, int, int, str, str]], theme: str) -> tuple[Image.Image, tuple[int, int]]:
    """The least picture that holds these cells, and its corner. It has a palette of its own."""
    left, top = min((x for _, x, *_ in cells), default=0), min((y for y, *_ in cells), default=0)
    right, bottom = max((x + width for _, x, width, *_ in cells), default=1), max((y for y, *_ in cells), default=0)
    image = Image.new("P", (max(1, right - left) * WIDTH, (bottom + 1 - top) * HEIGHT), _UNCHANGED)
    shades = {ink: _shades(ink, theme) for *_, ink in cells}
    # Flat colours come first. If the palette fills, it is the edges of letters that make do with the nearest.
    wanted = dict.fromkeys(one[share] for share in (0, -1, 1, 2) for one in shades.values())
    palette = dict(zip(wanted, range(_UNCHANGED), strict=False))
    places = {one: palette[one if one in palette else min(palette, key=partial(dist, one))] for one in wanted}
    tables = {ink: bytes(places[shade] for shade in one).ljust(256) for ink, one in shades.items()}
    image.putpalette(b"".join(palette).ljust(768))
    for y, x, width, character, ink in cells:
        pixels = _shape(character, width, look(theme, ink).bold).translate(tables[ink])
        tile = Image.frombytes("P", (len(pixels) // HEIGHT, HEIGHT), pixels)
        image.paste(tile, ((x - left) * WIDTH, (y - top) * HEIGHT))
    return image, (left * WIDTH, top * HEIGHT)


@cache
def _shades(ink: str, theme: str) -> list[bytes]:
    seen = look(theme, ink)
    return [bytes.fromhex(mix(seen.background, seen.colour, share)[1:]) for share in _SHARES]


def _cells(row: Row) -> set[Cell]:
    cells, x = set(), 0
    for span in row:
        for start, end, width in split_graphemes(span.text)[0]:
            cells.add((x, width, span.text[start:end], span.ink))
            x += width
    return cells


@cache
def _shape(character: str, width: int, bold: bool) -> bytes:
    """For each pixel, its place in `_SHARES`."""
    tile = Image.new("L", (max(1, width) * WIDTH, HEIGHT))
    pen = ImageDraw.Draw(tile)
    for left, top, right, bottom in BLOCKS.get(character, ()):
        pen.rectangle((round(left * WIDTH), top * HEIGHT, round(right * WIDTH) - 1, bottom * HEIGHT - 1), 255)
    if character not in BLOCKS:
        pen.text((0, BASELINE), character, 255, font(bold), anchor="ls")
    return bytes(round(shade / 255 * (len(_SHARES) - 1)) for shade in tile.tobytes())


@cache
def font(bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return ImageFont.truetype(f"{_FONT_FOLDER}/{name}", FONT_SIZE)
