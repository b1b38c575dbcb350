"""Deleted climbs, scenes and parties. Each is kept, with a note of where it was, until the GM erases it."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from topout.storage.files import data_folder, make_folder, move_file, naming, refuse_taken, write_text
from topout_rules import Refusal

_NOTE = "note.json"


class _Note(Struct, frozen=True):
    kind: str
    title: str
    origin: bytes
    """Bytes, since a path need not be valid text."""


class Deleted(Struct, frozen=True):
    kind: str
    title: str
    origin: Path
    file: Path
    """Where it is now."""


def delete(path: Path, kind: str, title: str) -> None:
    note = _Note(kind, title, os.fsencode(path.parent.resolve() / path.name))
    folder = make_folder(data_folder("deleted") / f"{time.time_ns()}-{os.getpid()}")
    write_text(folder / _NOTE, msgspec.json.encode(note).decode())
    with naming(path):
        try:
            move_file(path, _deleted_in(folder, note).file)
        except (OSError, Refusal):
            shutil.rmtree(folder, ignore_errors=True)
            raise


def deleted_files() -> list[Deleted]:
    """The latest first."""
    found = []
    for note in sorted(data_folder("deleted").glob(f"*/{_NOTE}"), reverse=True):
        with suppress(OSError, msgspec.MsgspecError):
            found.append(_deleted_in(note.parent, msgspec.json.decode(note.read_bytes(), type=_Note)))
    return [deleted for deleted in found if os.path.lexists(deleted.file)]


def restore(deleted: Deleted, path: Path) -> None:
    refuse_taken(path)
    make_folder(path.parent)
    with naming(path):
        move_file(deleted.file, path)
    erase(deleted)


def erase(deleted: Deleted) -> None:
    with naming(deleted.file):
        shutil.rmtree(deleted.file.parent)


def _deleted_in(folder: Path, note: _Note) -> Deleted:
    origin = Path(os.fsdecode(note.origin))
    return Deleted(note.kind, note.title, origin, folder / f"file{origin.suffix}")
