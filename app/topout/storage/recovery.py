"""What is kept so that it can be brought back.

A deleted climb, scene or party stays, with a note of where it was, until the GM erases it. An editor's unsaved work is
on the disk too, so that a crash or a closed terminal loses none of it.
"""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

import msgspec

from topout.storage.database import lock
from topout.storage.files import data_folder, make_folder, move_file, refusals_about, refuse_taken, write_text
from topout_rules import Refusal

_NOTE = "note.json"


class _Note(msgspec.Struct, frozen=True):
    kind: str
    title: str
    origin: Path


class Deleted(_Note, frozen=True):
    file: Path
    """Where it is now."""


def _json_of(record: msgspec.Struct) -> str:
    """A path need not be valid text, so it is stored as its bytes."""
    return msgspec.json.encode(record, enc_hook=os.fsencode).decode()


def _path_from(_: type, stored: object) -> Path:
    return Path(os.fsdecode(msgspec.convert(stored, bytes)))


def delete(path: Path, kind: str, title: str) -> None:
    note = _Note(kind, title, path.parent.resolve() / path.name)
    folder = make_folder(data_folder("deleted") / f"{time.time_ns()}-{os.getpid()}")
    write_text(folder / _NOTE, _json_of(note))
    with refusals_about(path):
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
            found.append(
                _deleted_in(note.parent, msgspec.json.decode(note.read_bytes(), type=_Note, dec_hook=_path_from))
            )
    return [deleted for deleted in found if os.path.lexists(deleted.file)]


def restore(deleted: Deleted, path: Path) -> None:
    refuse_taken(path)
    make_folder(path.parent)
    with refusals_about(path):
        move_file(deleted.file, path)
    erase(deleted)


def erase(deleted: Deleted) -> None:
    with refusals_about(deleted.file):
        shutil.rmtree(deleted.file.parent)


def _deleted_in(folder: Path, note: _Note) -> Deleted:
    return Deleted(note.kind, note.title, note.origin, folder / f"file{note.origin.suffix}")


class Unsaved(msgspec.Struct, frozen=True):
    kind: str
    title: str
    text: str
    folder: Path
    """Where it looks for its party."""
    path: Path | None
    on_disk: str
    """What its file held when it was opened, so that a change made since is not overwritten unasked."""


class RecoveryFile:
    """It is locked while its editor is open, so that another Topout does not offer it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder("unsaved") / f"{time.time_ns()}-{os.getpid()}.json"
        self._lock: Connection | None = None

    def claim(self) -> None:
        make_folder(self.path.parent)
        with refusals_about(self.path):
            self._lock = self._lock or lock(self.path.with_suffix(".lock"))
            if not self._lock:
                raise Refusal("this is being edited in another Topout.")

    def read(self) -> Unsaved:
        with refusals_about(self.path):
            try:
                return msgspec.json.decode(self.path.read_bytes(), type=Unsaved, dec_hook=_path_from)
            except msgspec.MsgspecError:
                raise Refusal("this file is damaged.") from None

    def write(self, unsaved: Unsaved) -> None:
        self.claim()
        write_text(self.path, _json_of(unsaved), overwrite=True)

    def discard(self) -> None:
        if self._lock:
            with suppress(OSError):  # At worst, the work is offered again.
                self.path.unlink()
            self.release()

    def release(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None
        if not self.path.exists():
            with suppress(OSError):
                self.path.with_suffix(".lock").unlink()


def left_unsaved() -> list[tuple[Path, Unsaved]]:
    """The work of editors that are no longer open, the latest first."""
    found = []
    for path in sorted(data_folder("unsaved").glob("*.json"), reverse=True):
        file = RecoveryFile(path)
        with suppress(Refusal):
            file.claim()
            found.append((path, file.read()))
        file.release()
    return found
