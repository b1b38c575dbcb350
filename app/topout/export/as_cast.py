"""An asciicast, version 2."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import BinaryIO

from msgspec.json import encode
from rich.color import Color

from topout.export import ExportRequest
from topout.export.frames import Frame, frames
from topout.render import Row, look, plain

_CLEAR_AND_HIDE_CURSOR = "\x1b[2J\x1b[?25l"


def write(request: ExportRequest, out: BinaryIO) -> Iterator[float]:
    return record(frames(request), request.size, request.theme, out)


def record(film: Iterable[Frame], size: tuple[int, int], theme: str, out: BinaryIO) -> Iterator[float]:
    header = {"version": 2, "width": size[0], "height": size[1], "env": {"TERM": "xterm-256color"}}
    out.write(encode(header) + b"\n")
    clock = 0.0
    shown: dict[int, Row] = {}
    for frame in film:
        changed = {y: row for y, row in enumerate(frame.rows) if shown.get(y) != row}
        text = "".join(f"\x1b[{y + 1};1H{_ansi(row, theme)}" for y, row in changed.items())
        out.write(encode([round(clock, 3), "o", text if shown else _CLEAR_AND_HIDE_CURSOR + text]) + b"\n")
        clock, shown = clock + frame.seconds, shown | changed
        yield frame.share
    out.write(encode([round(clock, 3), "o", "\x1b[?25h"]) + b"\n")


@lru_cache(maxsize=256)
def _ansi(row: Row, theme: str) -> str:
    runs = groupby(row, lambda span: span.ink)
    return "".join(f"\x1b[{_codes(ink, theme)}m{plain(spans)}\x1b[0m" for ink, spans in runs)


@cache
def _codes(ink: str, theme: str) -> str:
    """Always true colour. A Rich `Style` would keep the codes of whichever terminal it was first drawn on."""
    seen = look(theme, ink)
    weight = ["1"] if seen.bold else []
    colour = Color.parse(seen.colour).get_ansi_codes()
    background = Color.parse(seen.background).get_ansi_codes(foreground=False)
    return ";".join([*weight, *colour, *background])
