"""What the scene editor and the party editor share: undo, saving, and surviving a crash."""

import os
from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar, Self

from msgspec import Struct

from topout.storage.draft import Draft
from topout.storage.files import naming, read_text
from topout.storage.party_links import same_place
from topout.storage.recovery import RecoveryFile, Unsaved, left_unsaved
from topout.storage.scenes import write_scene_or_party
from topout_rules import Refusal, RuleSet, Scene
from topout_rules.core.registry import rules_called
from topout_rules.names import unused


class Version(Struct, frozen=True):
    """The file's text after one change, and what that text means."""

    draft: Draft
    scene: Scene
    folder: Path
    """Where its party is looked for."""


class Editor(ABC):
    kind: ClassVar[str]

    def __init__(self, draft: Draft, folder: Path, path: Path | None = None, on_disk: str = "") -> None:
        self.path = path
        self.recovery_error = ""
        """Why unsaved work would not survive a crash, if it would not."""
        self.notices: list[str] = []
        """What the GM should be told of the last change."""
        self._on_disk = on_disk
        self._saved: Draft | None = draft
        self._versions = [Version(draft, self.read(draft, folder), folder)]
        self._position = 0
        self._recovery = RecoveryFile()

    @classmethod
    def recovered(cls, recovery_path: Path) -> Self:
        recovery = RecoveryFile(recovery_path)
        recovery.claim()
        try:
            unsaved = recovery.read()
            path = Path(os.fsdecode(unsaved.path)) if unsaved.path else None
            with naming(recovery_path):
                editor = cls(Draft.of(unsaved.text), Path(os.fsdecode(unsaved.folder)), path, unsaved.on_disk)
        except Refusal:
            recovery.release()
            raise
        editor._recovery, editor._saved = recovery, None
        return editor

    @staticmethod
    @abstractmethod
    def read(draft: Draft, folder: Path) -> Scene:
        """Refuses a draft that is wrong, but not one that is merely unfinished."""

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
        return rules_called(self.scene.rules)

    @property
    def title(self) -> str:
        return self.scene.title

    @property
    def written_title(self) -> str:
        """Empty unless the GM gave one."""
        return self.scene.title if "title" in self.draft.table("scene", 0) else ""

    @property
    def unsaved(self) -> bool:
        return self.draft != self._saved

    def change(self, draft: Draft) -> None:
        if draft != self.draft:
            folder = self.version.folder
            self._versions[self._position + 1 :] = [Version(draft, self.read(draft, folder), folder)]
            self._go_to(self._position + 1)

    def undo(self) -> None:
        if self._position == 0:
            raise Refusal("There is nothing to undo.")
        self._go_to(self._position - 1)

    def redo(self) -> None:
        if self._position == len(self._versions) - 1:
            raise Refusal("There is nothing to redo.")
        self._go_to(self._position + 1)

    def unused_name(self, kind: str, name: str) -> str:
        """A name that no other climber, or no other foe, has."""
        creatures = self.scene.climbers if kind == "climber" else self.scene.foes
        return unused(name, [creature.name for creature in creatures])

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
        self._keep_for_recovery()
        return path

    def _go_to(self, position: int) -> None:
        self._position, self.notices = position, []
        self._keep_for_recovery()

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
