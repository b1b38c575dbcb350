"""The file of a climb in play. One Topout writes it, others follow it, and any program may replace or remove it."""

import os
import zlib
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from time import monotonic

from topout.storage import database, recent_saves
from topout.storage.changes import Write
from topout.storage.database import LOCK_WAIT_SECONDS, explaining_errors
from topout.storage.files import data_folder, refusals_about, refuse_read_only
from topout.storage.records import with_title
from topout.storage.save import Save
from topout_rules import Refusal


class Replaced(Exception):
    """The file is now another copy of a climb, which must not be written over."""


class InUse(Refusal):
    def __init__(self, path: Path) -> None:
        advice = "Quit that one first, or follow it with: topout watch"
        super().__init__(f"{path}: this climb is open in another Topout. {advice}")


def load_whole(path: Path) -> Save:
    """In memory, and in today's format."""
    save = Save.snapshot(path)
    with refusals_about(path):
        save.check_whole()
        save.change(database.upgrade)
    return save


class SaveFile:
    """It is opened afresh for each write, so nothing is remembered of a file that has since been replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: bytes | None = None
        self._unwritten: list[Write] = []
        real = path.resolve()
        with refusals_about(path):
            lock = database.lock(real.with_name(f".{real.name}.lock"))
        if not lock:
            raise InUse(path)
        self._lock = lock

    @classmethod
    def create(cls, path: Path, save: Save) -> "SaveFile":
        stamp = save.write_to(path)
        try:
            file = cls(path)
        except Refusal:
            with suppress(OSError):  # Or every new try would leave another copy.
                path.unlink()
            raise
        file._stamp = stamp
        return file

    @classmethod
    def resume(cls, path: Path) -> tuple["SaveFile", Save]:
        """The file, made ready for new steps, and its whole climb in memory. Refuses one that cannot take them."""
        with ExitStack() as on_failure:
            file = on_failure.enter_context(closing(cls(path)))
            save = load_whole(path)
            with refusals_about(path), explaining_errors():
                refuse_read_only(path)
                with database.writing(path) as connection:
                    had_stamp = Save(connection).stamp
                    database.upgrade(connection)
                    file._stamp = save.stamp if had_stamp else Save(connection).stamp
            on_failure.pop_all()
        return file, save

    def write(self, *changes: Write) -> None:
        """Commit these, after any that failed before. With none, only check that the file is still this climb's."""
        # Only the first failure is worth a wait: every later step tries again.
        wait = 0 if self._unwritten else LOCK_WAIT_SECONDS
        self._unwritten += changes
        with refusals_about(self.path), explaining_errors():
            if not self.path.stat().st_size:
                raise Refusal("this save has been emptied.")
            with database.writing(self.path, wait) as connection:
                self._commit(connection)

    def _commit(self, connection: Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE" if self._unwritten else "BEGIN")
            database.verify(connection, self.path)
            if Save(connection).stamp != self._stamp:
                raise Replaced
            if not self._unwritten:
                return
            refuse_read_only(self.path)
            for change in self._unwritten:
                change(connection)
            stamp = database.restamp(connection)
        self._stamp, self._unwritten = stamp, []

    def close(self) -> None:
        self._lock.close()


def retitle(path: Path, title: str) -> None:
    """In every step, and in the format that the save has, so that the Topout which made it can still open it."""
    Save.open(path).close()  # Before any lock file appears beside something that is no save.
    with closing(SaveFile(path)), refusals_about(path), explaining_errors():
        refuse_read_only(path)
        with database.writing(path) as connection, connection:
            connection.create_function("retitled", 1, partial(with_title, title, Save(connection).basis))
            for sql_table in ("step", "aside_step") if database.restamp(connection) else ("step",):
                connection.execute(f"UPDATE {sql_table} SET state = retitled(state)")


_COARSEST_FILE_CLOCK_SECONDS = 2.5


class SaveFollower:
    """It reads a copy in memory and never keeps the file open, since Windows cannot rename or delete one that is."""

    def __init__(self, path: Path | None = None) -> None:
        """With no `path`, it follows whichever climb the GM opened last, and waits if that one is gone."""
        self._named = self.path = path
        self.is_missing = False
        """At the last poll, there was no file at `path`."""
        self.save: Save | None = None
        """As it was last read. None after a refusal."""
        self._file: object = None
        self._version: object = None
        self._unsure_until = 0.0

    def poll(self) -> Save | None:
        """The save if it has changed, to be read before the next poll. Refuses a file that cannot be read now."""
        self.path = path = self._named or recent_saves.last_opened()
        self.is_missing = True
        if path is None:
            return None
        try:
            status = path.stat()
        except (OSError, ValueError):
            return None
        self.is_missing = False
        file = (path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        # Two steps can fall within one tick of the file's clock, so for a while only the stamp can tell.
        if file != self._file:
            self._file, self._unsure_until = file, monotonic() + _COARSEST_FILE_CLOCK_SECONDS
        elif self.save and monotonic() > self._unsure_until:
            return None
        version = _stamp_of(path) or file
        if version == self._version:
            return None
        self.close()
        self.save, self._version = Save.snapshot(path), version
        return self.save

    def close(self) -> None:
        """The next poll opens the file afresh."""
        if self.save:
            self.save.close()
        self.save = self._version = None


def _stamp_of(path: Path) -> bytes | None:
    """None in format 1, and for a file that cannot be read: reading all of it then says why."""
    with suppress(Refusal), database.explaining_errors(), closing(Save(database.connect(path))) as save:
        return save.stamp
    return None


def is_behind(save: Path) -> bool:
    """Whether the GM's steps are not reaching the save, which the save itself cannot tell the players' screens."""
    return os.path.lexists(_mark(save))


def mark_behind(save: Path, behind: bool) -> None:
    """The mark is an empty file, since a full disk still takes one. Failing to write it never stops play."""
    mark = _mark(save)
    with suppress(OSError):
        if behind:
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch()
        else:
            mark.unlink()


def _mark(save: Path) -> Path:
    return data_folder("live") / f"{zlib.crc32(os.fsencode(os.path.realpath(save))):08x}.behind"
