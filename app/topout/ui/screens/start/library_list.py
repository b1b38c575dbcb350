"""The start screen's list of climbs, scenes and parties."""

import asyncio
from collections.abc import Sequence

from textual import work
from textual.reactive import var

from topout.prepare.library import Library, LibraryEntry
from topout.render.text import ListRow
from topout.ui.widgets.headed_list import HeadedList


class LibraryList(HeadedList[LibraryEntry]):
    library: var[Library | None] = var(None, init=False)
    sought = var("", init=False)

    def watch_library(self) -> None:
        """Only the first screenful of files is read at once, however many there are."""
        if not (library := self.library):
            return
        entries = library.matching(self.sought)
        for entry in entries[: self.app.size.height]:
            library.details(entry)
        self.rows = {entry: _row(library, entry) for entry in entries}
        self.border_title = f"{len(entries)} found" if self.sought else None
        if unread := [entry for entry in entries if not library.is_read(entry)]:
            self._read_the_rest(library, unread)

    watch_sought = watch_library

    @work(exclusive=True)
    async def _read_the_rest(self, library: Library, entries: Sequence[LibraryEntry]) -> None:
        for entry in entries:
            await asyncio.sleep(0)  # Keys come first.
            library.details(entry)
        self.watch_library()


def _row(library: Library, entry: LibraryEntry) -> ListRow:
    if not library.is_read(entry):
        return ListRow(entry.heading, entry.path.stem)
    details = library.details(entry)
    return ListRow(entry.heading, details.title, details.facts, "warn" if details.error else "")
