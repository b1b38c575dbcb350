"""What the players' screens must know of a climb in play, and its save cannot tell them.

Each fact is a file in the data folder, which is there only while the fact holds. Failing to write one never stops play.
"""

import os
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from topout.storage.files import data_folder


class Live(Struct, frozen=True):
    is_behind: bool = False
    """The GM has played steps that did not reach the save."""
    out_of_turn: int | None = None
    """The id of whoever the GM has selected to act, in place of the creature whose turn it is."""


def read_live(save: Path) -> Live:
    behind, out_of_turn = _files(data_folder("live"), save)
    is_behind, who = False, None
    with suppress(OSError, ValueError):
        is_behind = behind.exists()
        who = int(out_of_turn.read_bytes())
    return Live(is_behind, who)


def write_live(save: Path, live: Live) -> None:
    behind, out_of_turn = _files(data_folder("live"), save)
    _keep(behind, b"" if live.is_behind else None)  # A full disk still takes an empty file.
    _keep(out_of_turn, None if live.out_of_turn is None else b"%d" % live.out_of_turn)


def _keep(file: Path, content: bytes | None) -> None:
    with suppress(OSError):
        if content is None:
            file.unlink(missing_ok=True)
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


@lru_cache(maxsize=4)
def _files(folder: Path, save: Path) -> tuple[Path, Path]:
    name = f"{zlib.crc32(os.fsencode(os.path.realpath(save))):08x}"
    return folder / f"{name}.behind", folder / f"{name}.out-of-turn"
