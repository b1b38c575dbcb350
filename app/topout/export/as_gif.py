"""An animation. Frames are written one by one, holding only the cells that changed."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import distribution
from typing import BinaryIO

from rich.cells import split_graphemes

from topout.export import ExportRequest
from topout.export.frames import BASELINE, BLOCKS, FONT_SIZE, HEIGHT, WIDTH, Frame, frames
from topout.render import Row, look
from topout.themes import colours
from topout_rules import Refusal

try:
    from PIL import GifImagePlugin, Image, ImageColor, ImageDraw, ImageFont

    # matplotlib is here only for its DejaVu, and is never imported. Systems' own fonts lack marks such as ✗ and ★.
    _FONT_FOLDER = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
except ImportError:
    raise Refusal(
        f'A GIF needs the gif extra. In the Topout folder, run: {sys.executable} -m pip install ".[gif]" '
        '(or install ".[gif]" again with uv or pipx).'
    ) from None

_UNCHANGED = 255
Cell = tuple[int, int, str, str]
"""A column, a width, a character and its ink."""


def write(request: ExportRequest, out: BinaryIO) -> Iterator[float]:
    return record(frames(request), request.size, request.theme, out)


def record(film: Iterable[Frame], size: tuple[int, int], theme: str, out: BinaryIO) -> Iterator[float]:
    columns, rows = size
    blank = Image.new("P", (columns * WIDTH, rows * HEIGHT), _UNCHANGED)
    blank.putpalette(_palette(theme).getpalette() or [])
    out.writelines(GifImagePlugin.getheader(blank, info={"loop": 0, "optimize": False})[0])
    shown: dict[int, Row] = {}
    for frame in film:
        image = blank.copy()
        for y, row in enumerate(frame.rows):
            if row != shown.get(y):
                for x, width, character, ink in _cells(row) - _cells(shown.get(y, ())):
                    image.paste(_tile(character, width, ink, theme), (x * WIDTH, y * HEIGHT))
                shown[y] = row
        options = {"duration": frame.seconds * 1000, "transparency": _UNCHANGED, "disposal": 1}
        out.writelines(GifImagePlugin.getdata(image, (0, 0), **options))
        yield frame.share
    out.write(b";")


def _cells(row: Row) -> set[Cell]:
    cells, x = set(), 0
    for span in row:
        for start, end, width in split_graphemes(span.text)[0]:
            cells.add((x, width, span.text[start:end], span.ink))
            x += width
    return cells


@cache
def _tile(character: str, width: int, ink: str, theme: str) -> Image.Image:
    seen = look(theme, ink)
    tile = Image.new("RGB", (max(1, width) * WIDTH, HEIGHT), seen.background)
    pen = ImageDraw.Draw(tile)
    if block := BLOCKS.get(character):
        top, right, bottom = block
        pen.rectangle((0, round(top * HEIGHT), round(right * WIDTH) - 1, round(bottom * HEIGHT) - 1), seen.colour)
    else:
        pen.text((0, BASELINE), character, seen.colour, font(seen.bold), anchor="ls")
    return tile.quantize(palette=_palette(theme), dither=Image.Dither.NONE)


@cache
def _palette(theme: str) -> Image.Image:
    """Every ink, and its blends with the two commonest backgrounds, for the edges of letters."""
    named = {name: ImageColor.getrgb(colour) for name, colour in colours(theme).items()}
    blends = dict.fromkeys(
        tuple(round(a + (b - a) * share) for a, b in zip(colour, named[background], strict=True))
        for share in (0, 0.25, 0.5, 0.75)
        for colour in named.values()
        for background in ("page", "chosen")
    )
    image = Image.new("P", (1, 1))
    image.putpalette([part for blend in blends for part in blend] + [255, 0, 255] * (256 - len(blends)))
    return image


@cache
def font(bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return ImageFont.truetype(f"{_FONT_FOLDER}/{name}", FONT_SIZE)
