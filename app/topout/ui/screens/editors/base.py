"""What the screens of both editors share: forms, undo, saving, and asking before work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from textual.reactive import var

from topout.choices import Choice, Then
from topout.prepare.editor import Editor
from topout.prepare.parts import Part, Values, Version
from topout.ui.screens.base import BaseScreen
from topout.ui.widgets import TitleBar
from topout_rules import Refusal

if TYPE_CHECKING:
    from topout.ui.screens.importing import Importer

E = TypeVar("E", bound=Editor)


class EditingScreen(BaseScreen, Generic[E]):
    version: var[Version | None] = var(None, always_update=True, init=False)  # A save changes only how it is shown.

    def __init__(self, editor: E) -> None:
        super().__init__()
        self.editor, self.title_bar = editor, TitleBar(f"{editor.kind.title()} editor")

    @property
    def part(self) -> Part:
        """The selected one."""
        raise NotImplementedError

    def select(self, part: Part) -> None:
        raise NotImplementedError

    def save_elsewhere(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.take_up(self.editor)

    def on_unmount(self) -> None:
        self.editor.close()

    def take_up(self, editor: E) -> None:
        self.editor, editor.on_change = editor, self._changed
        self._changed(None)

    def _changed(self, part: Part | None) -> None:
        editor = self.editor
        file = editor.path.name if editor.path else "no file yet"
        self.version, self.title_bar.aside = editor.version, f"{file}, not saved" if editor.unsaved else file
        if part:
            self.select(part)
        if editor.recovery_error:
            self.refuse(Refusal(f"Save soon: this would not survive a crash. {editor.recovery_error}"))
        elif editor.notices:
            self.say(" ".join(editor.notices))

    def fill_in(self, part: Part, given: Values | None = None) -> None:
        self.show_form(self.editor.form(part, given))

    def finish_typing(self) -> object:
        """Keep whatever is half typed on the screen itself, or refuse."""

    def importer(self) -> "Importer":
        from topout.ui.screens.importing import EditorImporter

        return EditorImporter(self, self.editor, self.select, self.finish_typing)

    def action_copy(self) -> None:
        self.editor.copy(self.part)

    def action_reorder(self, rows_down: int) -> None:
        self.editor.move(self.part, rows_down)

    def action_remove(self) -> None:
        """It is said first, so that a refusal, or a notice from the change itself, takes its place."""
        self.say(
            f"{self.editor.rows()[self.part].label.strip()} is removed. {self.keymap.labels['undo']} brings it back."
        )
        self.editor.remove(self.part)

    def action_undo(self) -> None:
        self.editor.undo()

    def action_redo(self) -> None:
        self.editor.redo()

    def action_write(self, then: Then = lambda: None) -> None:
        self.editor.finished()
        save = partial(self.write, self.editor.save, then)
        if self.editor.changed_on_disk():
            elsewhere = Choice("Save elsewhere", self.save_elsewhere)
            self.menu(
                "The file has changed since it was opened", [elsewhere, Choice("Replace it with this version", save)]
            )
        else:
            save()

    def write(self, save: Callable[[], Path], then: Then = lambda: None) -> None:
        self.say(f"Saved in {save()}")
        then()

    def before_leaving(self, then: Then) -> None:
        def discard() -> None:
            self.editor.discard()
            then()

        if self.editor.unsaved:
            save = Choice("Save it", partial(self.action_write, then))
            self.menu(f"This {self.editor.kind} is not saved", [save, Choice("Do not save it", discard)])
        else:
            then()
