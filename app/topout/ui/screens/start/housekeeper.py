"""Renaming, copying, deleting and bringing back what the start screen lists."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from topout.prepare import housekeeping
from topout.prepare.library import Library, LibraryEntry
from topout.ui.dialogs.text import TextDialog
from topout.ui.screens.base import BaseScreen


class Housekeeper:
    def __init__(self, screen: BaseScreen, library: Library, reload: Callable[[Path | None], None]) -> None:
        """`reload` lists the files again, and highlights the one that it is given."""
        self._screen, self._library, self._reload, self._keys = screen, library, reload, screen.keymap.labels

    def rename(self, entry: LibraryEntry) -> None:
        housekeeping.check_changeable(entry)

        def renamed(notices: list[str]) -> None:
            self._reload(entry.path)
            if notices:
                self._screen.say(" ".join(notices))

        offer = self._library.details(entry).title
        self._screen.ask(TextDialog(f"Rename the {entry.kind}", partial(housekeeping.rename, entry), offer), renamed)

    def copy(self, entry: LibraryEntry) -> None:
        title = self._library.details(entry).title
        self._reload(housekeeping.copy(entry, title, self._library.titles()))
        self._screen.say(f"This is a copy of {title}. {self._keys['rename']} renames it.")

    def remove(self, entry: LibraryEntry) -> None:
        title = self._library.details(entry).title

        def erase() -> None:
            housekeeping.erase(entry)
            self._reload(None)

        if entry.kind == "deleted":
            self._screen.confirm(f"Erase {title} for good?", "Erase it", "Keep it", erase)
            return
        housekeeping.delete(entry, title)
        self._reload(None)
        self._screen.say(f"{title} is deleted. {self._keys['undo']} brings it back.")

    def restore(self, entry: LibraryEntry | None) -> None:
        """With no entry, whatever was last deleted."""
        path = housekeeping.restore(entry)
        self._reload(path)
        self._screen.say(f"It is back in {path}")
