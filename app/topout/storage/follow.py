"""Following a save that another process writes, for the players' screens."""

from contextlib import closing, suppress
from pathlib import Path
from time import monotonic

from topout.storage import database, recent_saves
from topout.storage.save import Save
from topout_rules import Refusal

_COARSEST_FILE_CLOCK_SECONDS = 2.5


class SaveFollower:
    """It reads a copy in memory and never keeps the file open, since Windows cannot rename or delete one that is."""

    def __init__(self, path: Path | None = None) -> None:
        """With no `path`, it follows whichever climb the GM opened last, and waits if that one is gone."""
        self._named = self.path = path
        self.is_missing = False
        """At the last poll, there was no file at `path`."""
        self._save: Save | None = None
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
        elif self._save and monotonic() > self._unsure_until:
            return None
        version = _stamp_of(path) or file
        if version == self._version:
            return None
        self.close()
        self._save, self._version = Save.snapshot(path), version
        return self._save

    def close(self) -> None:
        if self._save:
            self._save.close()
        self._save = self._version = None


def _stamp_of(path: Path) -> bytes | None:
    """None in format 1, and for a file that cannot be read: reading all of it then says why."""
    with suppress(Refusal), database.explaining_errors(), closing(Save(database.connect(path))) as save:
        return save.stamp
    return None
