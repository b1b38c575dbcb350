"""The start screen's list: finding, renaming, copying and deleting climbs, scenes and parties."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual import work
from textual.content import Content

from topout.prepare import housekeeping
from topout.prepare.library import Library, LibraryEntry
from topout.ui.dialogs.text import PathDialog, TextDialog
from topout.ui.screens.listing import ListScreen
from topout.ui.widgets.fields import TextField
from topout.ui.widgets.headed_list import HeadedList, ListRow
from topout_rules import Refusal

_HOUSEKEEPING = {"search": "Find", "rename": "Rename", "copy": "Copy", "remove": "Delete"}
"""These keys are shown on the list's border, since a narrow footer has no room for them."""


class LibraryScreen(ListScreen):
    listing: HeadedList[LibraryEntry]

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library, self.listing = library, HeadedList()
        self.search = TextField(placeholder="Find by title, rules or climber")
        self.search.display = False

    def on_mount(self) -> None:
        keys = (f"{self.keymap.labels[action]} {word}" for action, word in _HOUSEKEEPING.items())
        self.listing.border_subtitle = Content(" · ".join(keys))
        self.show_entries()

    @property
    def entry(self) -> LibraryEntry:
        if self.listing.selected is None:
            raise Refusal("Nothing matches.")
        return self.listing.selected

    def show_entries(self, selected: LibraryEntry | None = None) -> None:
        """Only the first screenful of files is read at once, however many there are."""
        library = self.library
        entries = library.matching(self.search.value)
        for entry in entries[: self.app.size.height]:
            library.details(entry)
        self.listing.show({entry: self._row(entry) for entry in entries}, selected)
        self.listing.border_title = f"{len(entries)} found" if self.search.value else None
        self.show_selected()
        if unread := [entry for entry in entries if not library.is_read(entry)]:
            self._read_the_rest(unread)

    @work(exclusive=True)
    async def _read_the_rest(self, entries: Sequence[LibraryEntry]) -> None:
        for entry in entries:
            await asyncio.sleep(0)  # Keys come first.
            self.library.details(entry)
        self.show_entries(self.listing.selected)

    def reload(self, select: Path | None = None) -> None:
        """The highlight goes to that file, or else keeps its place."""
        self.library.list_again(select)
        entry = self.library.find(select) if select else None
        if entry and entry not in self.library.matching(self.search.value):
            self.end_search()
        self.show_entries(entry)

    def _row(self, entry: LibraryEntry) -> ListRow:
        if not self.library.is_read(entry):
            return ListRow(entry.heading, entry.path.stem)
        details = self.library.details(entry)
        return ListRow(entry.heading, details.title, details.facts, "warn" if details.error else "")

    def action_open(self) -> None:
        dialog = PathDialog("Open", self.library.open, about="A scene file, or a saved climb.")
        self.ask(dialog, lambda entry: self.reload(entry.path))

    def action_search(self) -> None:
        self.search.display = True
        self.set_focus(self.search)
        self.show_selected()

    def on_input_changed(self) -> None:
        if self.search.display:
            self.show_entries(next(iter(self.library.matching(self.search.value)), None))

    def on_input_submitted(self) -> None:
        self.set_focus(None)
        self.search.display = bool(self.search.value)
        self.show_selected()

    def action_back(self) -> None:
        self.end_search()
        self.show_entries(self.listing.selected)

    def end_search(self) -> None:
        self.set_focus(None)
        self.search.display = False
        self.search.value = ""

    def action_rename(self) -> None:
        entry = self.entry
        housekeeping.check_renamable(entry)

        def renamed(notices: list[str]) -> None:
            self.reload(entry.path)
            if notices:
                self.say(" ".join(notices))

        offer = self.library.details(entry).title
        self.ask(TextDialog(f"Rename the {entry.kind}", partial(housekeeping.rename, entry), offer), renamed)

    def action_copy(self) -> None:
        title = self.library.details(self.entry).title
        self.reload(housekeeping.copy(self.entry, title, self.library.titles()))
        self.say(f"This is a copy of {title}. {self.keymap.labels['rename']} renames it.")

    def action_remove(self) -> None:
        entry, title = self.entry, self.library.details(self.entry).title

        def erase() -> None:
            housekeeping.erase(entry)
            self.reload()

        if entry.kind == "deleted":
            self.confirm(f"Erase {title} for good?", "Erase it", "Keep it", erase)
            return
        housekeeping.delete(entry, title)
        self.reload()
        self.say(f"{title} is deleted. {self.keymap.labels['undo']} brings it back.")

    def action_undo(self) -> None:
        self.restore(None)

    def restore(self, entry: LibraryEntry | None) -> None:
        path = housekeeping.restore(entry)
        self.reload(path)
        self.say(f"It is back in {path}")
