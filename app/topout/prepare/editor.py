"""What the scene editor and the party editor share: changing a part, undo, saving, and surviving a crash."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar, Self

from topout.prepare.forms import FormSpec, Values
from topout.prepare.parts import Part, PartKind, Revision, Version, not_in_a_list, read_version
from topout.render.text import ListRow
from topout.storage.draft import Draft
from topout.storage.files import read_text, refusals_about
from topout.storage.parties import same_place
from topout.storage.recovery import RecoveryFile, Unsaved, left_unsaved
from topout.storage.scenes import write_scene_or_party
from topout_rules import Refusal, RuleSet, Scene


class Editor(ABC):
    kind: ClassVar[str]
    part_kinds: ClassVar[Sequence[PartKind]]

    def __init__(self, draft: Draft, folder: Path, path: Path | None = None, on_disk: str = "") -> None:
        self.path = path
        self.recovery_error = ""
        """Why unsaved work would not survive a crash, if it would not."""
        self.notices: Sequence[str] = ()
        """What the GM should be told of the last change."""
        self.on_change: Callable[[Part | None], object] = lambda _: None
        """Called after a change, an undo or a save, with the part that was made or moved."""
        self._on_disk = on_disk
        self._saved: Draft | None = draft
        self._versions = [self._read(draft, folder)]
        self._position = 0
        self._recovery = RecoveryFile()

    @classmethod
    def recovered(cls, recovery_path: Path) -> Self:
        recovery = RecoveryFile(recovery_path)
        recovery.claim()
        try:
            unsaved = recovery.read()
            path = Path(os.fsdecode(unsaved.path)) if unsaved.path else None
            with refusals_about(recovery_path):
                editor = cls(Draft.of(unsaved.text), Path(os.fsdecode(unsaved.folder)), path, unsaved.on_disk)
        except Refusal:
            recovery.release()
            raise
        editor._recovery, editor._saved = recovery, None
        return editor

    @abstractmethod
    def finished(self) -> Scene:
        """Refuses a draft that is unfinished."""

    @abstractmethod
    def new_path(self) -> Path:
        """Where it is saved if it has no file yet."""

    @property
    def version(self) -> Version:
        return self._versions[self._position]

    @property
    def draft(self) -> Draft:
        return self.version.draft

    @property
    def scene(self) -> Scene:
        return self.version.scene

    @property
    def rules(self) -> RuleSet:
        return self.version.rules

    @property
    def title(self) -> str:
        return self.version.title

    @property
    def unsaved(self) -> bool:
        return self.draft != self._saved

    def rows(self) -> dict[Part, ListRow]:
        return {part: row for kind in self.part_kinds for part, row in kind.parts(self.version).items()}

    def form(self, part: Part, given: Values | None = None) -> FormSpec:
        """The form that changes a part or, for a part with no index, adds one that starts with what is `given`."""
        kind, index, values = self._kind_of(part), part.index, given or {}

        def apply(typed: Values) -> None:
            now = self.version
            self.change(kind.added(now, {**values, **typed}) if index is None else kind.edited(now, index, typed), kind)

        start = kind.form(self.version, index, values)
        return FormSpec(start.title, start.fields, start.texts, apply, is_new=index is None)

    def copy(self, part: Part) -> None:
        kind = self._kind_of(part)
        self.change(kind.copied(self.version, _index_of(part, "copied")), kind)

    def move(self, part: Part, rows_down: int) -> None:
        kind = self._kind_of(part)
        self.change(kind.moved(self.version, _index_of(part, "moved"), rows_down), kind)

    def remove(self, part: Part) -> None:
        kind = self._kind_of(part)
        self.change(kind.removed(self.version, _index_of(part, "removed")), kind)

    def change(self, change: Revision, kind: PartKind | None = None) -> None:
        if change.draft != self.draft:
            self._versions[self._position + 1 :] = [self._read(change.draft, self.version.folder)]
            self._position += 1
        self._announce(kind.selected_by(change, self.version) if kind else None, change.notices)

    def undo(self) -> None:
        if self._position == 0:
            raise Refusal("There is nothing to undo.")
        self._position -= 1
        self._announce()

    def redo(self) -> None:
        if self._position == len(self._versions) - 1:
            raise Refusal("There is nothing to redo.")
        self._position += 1
        self._announce()

    def left_unsaved(self) -> list[tuple[Path, str]]:
        """The recovery files of earlier work on the same thing, each with its title."""
        return [(path, unsaved.title) for path, unsaved in left_unsaved() if self._is_same_work(unsaved)]

    def _is_same_work(self, unsaved: Unsaved) -> bool:
        if self.path and unsaved.path:
            return same_place(self.path, Path(os.fsdecode(unsaved.path)))
        is_new = self.path is None and not self._on_disk
        return unsaved.kind == self.kind and (is_new or unsaved.on_disk == self._on_disk)

    def changed_on_disk(self) -> bool:
        return self.path is not None and os.path.lexists(self.path) and read_text(self.path) != self._on_disk

    def save(self) -> Path:
        self.finished()
        if self.path is None:
            return self._write(self.new_path(), overwrite=False)
        return self._write(self.path, overwrite=True)

    def discard(self) -> None:
        """The GM does not want the unsaved work."""
        self._recovery.discard()

    def close(self) -> None:
        """Any unsaved work is offered at the next start."""
        self._recovery.release()

    def _write(self, path: Path, overwrite: bool) -> Path:
        write_scene_or_party(path, self.draft.text, overwrite)
        self.path, self._saved, self._on_disk = path, self.draft, self.draft.text
        self._announce()
        return path

    def _kind_of(self, part: Part) -> PartKind:
        return next(kind for kind in self.part_kinds if kind.name == part.kind)

    def _read(self, draft: Draft, folder: Path) -> Version:
        return read_version(draft, folder)

    def _announce(self, selected: Part | None = None, notices: Sequence[str] = ()) -> None:
        self.notices = notices
        self._keep_for_recovery()
        self.on_change(selected)

    def _keep_for_recovery(self) -> None:
        self.recovery_error = ""
        if not self.unsaved:
            self._recovery.discard()
            return
        folder = os.fsencode(self.version.folder.absolute())
        path = os.fsencode(self.path.absolute()) if self.path else None
        try:
            self._recovery.write(Unsaved(self.kind, self.title, self.draft.text, folder, path, self._on_disk))
        except Refusal as refusal:
            self.recovery_error = str(refusal)


def _index_of(part: Part, verb: str) -> int:
    if part.index is None:
        raise not_in_a_list(verb)
    return part.index
