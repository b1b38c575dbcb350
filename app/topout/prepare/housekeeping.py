"""Renaming, copying and deleting. A new name is a new title: the file keeps the name by which scenes know it."""

import os
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from topout.prepare.library import LibraryEntry
from topout.storage import (
    Save,
    SaveFile,
    draft_in,
    free_path,
    keeps_its_party,
    links_near,
    links_to,
    load_scene,
    new_path,
    party_called,
    party_name,
    recent_saves,
    recovery,
    retitle,
    scenes_of,
    unused_paths,
    write_scene_or_party,
)
from topout_rules import Refusal, default_rules, fields_of, shown, unused

_NOT_YET = {
    "sample": "A sample stays as it is. Copy it, and change the copy.",
    "deleted": "This is deleted. Bring it back first.",
    "unsaved scene": "This is not saved. Open it and save it first.",
    "unsaved party": "This is not saved. Open it and save it first.",
}
_TITLE = fields_of(default_rules(), "scene")["title"]
_LONGEST_STEM = 110
"""Leaves room in a title for the word "copy"."""


def check_changeable(entry: LibraryEntry) -> None:
    if entry.kind in _NOT_YET:
        raise Refusal(_NOT_YET[entry.kind])


def rename(entry: LibraryEntry, typed: str) -> Path:
    check_changeable(entry)
    title = free_party_name(typed, entry.path) if entry.kind == "party" else _TITLE.read(typed)
    if entry.kind == "climb":
        retitle(entry.path, title)
    else:
        write_scene_or_party(entry.path, draft_in(entry.path, entry.kind).titled(title).text, overwrite=True)
    return entry.path


def free_party_name(typed: str, own_file: Path | None = None) -> str:
    name = party_name(typed)
    if party_called(name) not in (None, own_file):
        raise Refusal(f"There is already a party called {shown(name)}.")
    return name


def copy(entry: LibraryEntry, title: str, titles_in_use: Iterable[str]) -> Path:
    if entry.kind != "sample":
        check_changeable(entry)
    title = unused(f"{title[:_LONGEST_STEM].strip()} copy", titles_in_use)
    if entry.kind == "climb":
        path = recent_saves.new_save_path(title)
        with closing(Save.snapshot(entry.path)) as save:
            save.write_to(path)
        retitle(path, title)
        return path
    draft = draft_in(entry.path, entry.kind).titled(title)
    path = new_path(entry.kind, title)
    if not keeps_its_party(draft.text, entry.path.parent, path):
        draft = draft.with_party_written_out(load_scene(entry.path))
    write_scene_or_party(path, draft.text)
    return path


def delete(entry: LibraryEntry, title: str) -> None:
    if entry.kind == "sample":
        raise Refusal("A sample cannot be deleted.")
    if entry.kind != "climb":
        for link in links_to(entry.path):
            if other := link.without(entry.path):
                raise Refusal(
                    f"{link.scene.name} takes its climbers from this, and would get those of {other} instead."
                )
        recovery.delete(entry.path, entry.kind, title)
        return
    with closing(SaveFile(entry.path)):  # Refuses a climb that is being played.
        with suppress(Refusal):  # Opening it takes in any journal. A damaged save can still be deleted.
            Save.open(entry.path).close()
        recovery.delete(entry.path, entry.kind, title)


def restore(entry: LibraryEntry | None = None) -> Path:
    """Bring back a deleted entry, or the last one deleted. If another file has taken its place, it gets a new name."""
    gone = _deleted(entry)
    path = gone.origin
    if path.suffix != ".toml" and os.path.lexists(path):
        path = free_path(path.parent, path.stem, path.suffix)
    elif os.path.lexists(path) or any(link.target not in (None, gone.file) for link in links_to(path)):
        path = next(unused_paths(path.parent, path.stem))
    recovery.restore(gone, path)
    return path


def erase(entry: LibraryEntry) -> None:
    gone = _deleted(entry)
    if links := [link for link in links_near(gone.origin.parent) if link.target == gone.file]:
        raise Refusal(f"This still supplies the climbers of {scenes_of(links)}, so it is kept.")
    recovery.erase(gone)


def _deleted(entry: LibraryEntry | None) -> recovery.Deleted:
    for candidate in recovery.deleted_files():
        if entry is None or candidate.file == entry.path:
            return candidate
    raise Refusal("There is nothing deleted to bring back.")
