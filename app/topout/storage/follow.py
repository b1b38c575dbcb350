"""Telling the players' screens that the GM's steps are not reaching the save, which the save cannot tell them.

An empty file in the data folder says so, since a full disk still takes one. Failing to write it never stops play.
"""

import os
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from topout.storage.files import data_folder


def is_behind(save: Path) -> bool:
    return os.path.lexists(_mark(data_folder("live"), save))


def mark_behind(save: Path, behind: bool) -> None:
    mark = _mark(data_folder("live"), save)
    with suppress(OSError):
        if behind:
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch()
        else:
            mark.unlink()


@lru_cache(maxsize=4)
def _mark(folder: Path, save: Path) -> Path:
    return folder / f"{zlib.crc32(os.fsencode(os.path.realpath(save))):08x}.behind"
