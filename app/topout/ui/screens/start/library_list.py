"""The start screen's list of climbs, scenes and parties: finding one, and renaming, copying or deleting it."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual import work
from textual.content import Content

from topout.prepare import housekeeping
from topout.prepare.library import FOLDED, Library, LibraryEntry
from topout.render import ListRow
from topout.ui.dialogs import TextDialog
from topout.ui.screens.base import BaseScreen
from topout.ui.widgets import TextField
from topout.ui.widgets.headed_list import HeadedList
from topout_rules import Refusal

_OWN_KEYS = {"search": "Find", "rename": "Rename", "copy": "Copy", "remove": "Delete"}
"""These are shown on its border, since a narrow footer has no room for them."""


class LibraryList(HeadedList[LibraryEntry]):
    def __init__(self, host: BaseScreen, library: Library) -> None:
        super().__init__()
        self._host, self.library, self._labels = host, library, host.keymap.labels
        self.border_subtitle = Content(" · ".join(f"{self._labels[id_]} {word}" for id_, word in _OWN_KEYS.items()))
        self.search = TextField(placeholder="Find by title, rules or climber")
        self.search.display = False

    def on_mount(self) -> None:
        self.watch(self.search, "value", self._narrow, init=False)
        self.show_library()

    @property
    def entry(self) -> LibraryEntry:
        if self.selected is None:
            raise Refusal("Nothing matches.")
        if self.selected is FOLDED:
            raise Refusal(f"{self._labels['choose'].title()} lists these samples. Then choose one.")
        return self.selected

    def show_library(self) -> None:
        """Only the first screenful of files is read at once, however many there are."""
        entries = self.library.matching(self.search.value)
        for entry in entries[: self.app.size.height]:
            self.library.details(entry)
        self.rows = {entry: self._row(entry) for entry in entries}
        self.border_title = f"{len(entries)} found" if self.search.value else None
        if unread := [entry for entry in entries if not self.library.is_read(entry)]:
            self._read_the_rest(unread)

    def _row(self, entry: LibraryEntry) -> ListRow:
        if not self.library.is_read(entry):
            return ListRow(entry.heading, entry.path.stem)
        details = self.library.details(entry)
        return ListRow(entry.heading, details.title, details.facts, "warn" if details.error else "")

    @work(exclusive=True)
    async def _read_the_rest(self, entries: Sequence[LibraryEntry]) -> None:
        for entry in entries:
            await asyncio.sleep(0)  # Keys come first.
            self.library.details(entry)
        self.show_library()

    def reload(self, select: Path | None = None) -> None:
        """The highlight goes to that file, or else keeps its place."""
        self.library.list_again(select)
        entry = self.library.find(select) if select else None
        if entry in self.library.folded:
            self.library.folds = False
        self.show_library()
        if entry and entry not in self.rows:
            self.action_show_all()
        self.select(entry)

    def select_first_scene(self) -> None:
        self.select(next(entry for entry in self.library.entries if entry.kind in ("sample", "scene")))

    def action_search(self) -> None:
        self.search.display = True
        self._host.set_focus(self.search)

    def _narrow(self) -> None:
        self.show_library()
        if self.search.display:
            self.select(next(iter(self.rows), None))

    def leave_search(self) -> None:
        self._host.set_focus(None)
        self.search.display = bool(self.search.value)

    def action_show_all(self) -> None:
        self._host.set_focus(None)
        self.search.display, self.search.value = False, ""

    def action_rename(self) -> None:
        housekeeping.check_changeable(entry := self.entry)
        offer = self.library.details(entry).title
        self._host.ask(TextDialog(f"Rename the {entry.kind}", partial(housekeeping.rename, entry), offer), self.reload)

    def action_copy(self) -> None:
        title = self.library.details(self.entry).title
        self.reload(housekeeping.copy(self.entry, title, self.library.titles()))
        self._host.say(f"This is a copy of {title}. {self._labels['rename']} renames it.")

    def action_remove(self) -> None:
        title = self.library.details(entry := self.entry).title

        def erase() -> None:
            housekeeping.erase(entry)
            self.reload()

        if entry.kind == "deleted":
            self._host.confirm(f"Erase {title} for good?", "Erase it", "Keep it", erase)
        else:
            housekeeping.delete(entry, title)
            self.reload()
            self._host.say(f"{title} is deleted. {self._labels['undo']} brings it back.")

    def action_restore(self, entry: LibraryEntry | None = None) -> None:
        """With no entry, whatever was last deleted."""
        self.reload(path := housekeeping.restore(entry))
        self._host.say(f"It is back in {path}")
