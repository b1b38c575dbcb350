"""An animation. Frames are written one by one, holding only the cells that changed."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.metadata import distribution
from typing import BinaryIO

from rich.cells import split_graphemes

from topout.export import ExportRequest
from topout.export.frames import BASELINE, BLOCKS, FONT_SIZE, HEIGHT, WIDTH, Frame, frames
from topout.render import Row, look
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
    """The least picture that holds these cells, and its corner. Its colours come from one of each kind of cell."""
    kinds = {kind: place for place, kind in enumerate(dict.fromkeys(cell[2:] for cell in cells))}
    sheet = Image.new("RGB", (2 * WIDTH, max(1, len(kinds)) * HEIGHT))
    for (width, character, ink), place in kinds.items():
        sheet.paste(_tile(character, width, ink, theme), (0, place * HEIGHT))
    sheet = sheet.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    rows, columns = (
        [y for y, *_ in cells] or [0],
        [edge for _, x, width, *_ in cells for edge in (x, x + width)] or [0, 1],
    )
    left, top = min(columns), min(rows)
    image = Image.new("P", (max(1, max(columns) - left) * WIDTH, (max(rows) + 1 - top) * HEIGHT), _UNCHANGED)
    image.putpalette([*(sheet.getpalette() or ()), *bytes(768)][:768])
    for y, x, width, character, ink in cells:
        place = kinds[width, character, ink] * HEIGHT
        image.paste(sheet.crop((0, place, width * WIDTH, place + HEIGHT)), ((x - left) * WIDTH, (y - top) * HEIGHT))
    return image, (left * WIDTH, top * HEIGHT)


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
    for left, top, right, bottom in BLOCKS.get(character, ()):
        corners = round(left * WIDTH), round(top * HEIGHT), round(right * WIDTH) - 1, round(bottom * HEIGHT) - 1
        pen.rectangle(corners, seen.colour)
    if character not in BLOCKS:
        pen.text((0, BASELINE), character, seen.colour, font(seen.bold), anchor="ls")
    return tile


@cache
def font(bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return ImageFont.truetype(f"{_FONT_FOLDER}/{name}", FONT_SIZE)
