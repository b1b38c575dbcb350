"""Exports of a saved climb. Each writer yields the share of its work that is done."""

from collections.abc import Generator
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from topout.storage import Save, whole_file
from topout_rules import Entry, State, players_view

FORMATS = {
    "md": "a recap for campaign notes",
    "html": "the players' page, playing the evening",
    "json": "the state and the log",
    "svg": "a still of the screen",
    "cast": "an asciinema recording",
    "gif": "an animation",
}
Progress = Generator[float, None, None]


class ExportRequest(Struct, frozen=True):
    save: Save
    format: str
    players: bool = False
    theme: str = "dark"
    size: tuple[int, int] = (110, 32)
    full: bool = False
    """A recap is followed by every roll."""

    def story(self) -> tuple[State, list[Entry]]:
        """The climb as it stands, and its whole log, as far as this audience may know them."""
        now = self.save.current()
        log = self.save.log(now.log_end)
        if not self.players:
            return now.state, log
        known, entries = players_view(now.state, log)
        return known, list(entries)


def export(request: ExportRequest, out: BinaryIO) -> Progress:
    yield from import_module(f"{__name__}.as_{request.format}").write(request, out)


def export_to_file(request: ExportRequest, path: Path, overwrite: bool) -> Progress:
    with whole_file(path, overwrite) as scratch, scratch.open("wb") as out:
        yield from export(request, out)
