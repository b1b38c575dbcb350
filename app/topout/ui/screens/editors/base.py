"""What the screens of both editors share: forms, undo, saving, and asking before work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from topout.choices import Choice, Then
from topout.prepare.editor import Editor
from topout.prepare.forms import FormSpec
from topout.ui.dialogs.form import Form
from topout.ui.screens.base import BaseScreen
from topout.ui.widgets.bars import TitleBar
from topout_rules import Refusal

E = TypeVar("E", bound=Editor)


class EditingScreen(BaseScreen, Generic[E]):
    def __init__(self, editor: E) -> None:
        super().__init__()
        self.editor = editor
        self.title_bar = TitleBar()

    def show_work(self) -> None:
        """Called after every change. A subclass adds its own widgets."""
        editor = self.editor
        file = editor.path.name if editor.path else "no file yet"
        self.title_bar.aside = f"{file}, not saved" if editor.unsaved else file
        if editor.notices:
            self.say(" ".join(editor.notices))
            editor.notices = []
        if editor.recovery_error:
            self.refuse(Refusal(f"Save soon: this would not survive a crash. {editor.recovery_error}"))

    def save_elsewhere(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.show_work()

    def on_unmount(self) -> None:
        self.editor.close()

    def change(self, make: Callable[[], object]) -> None:
        make()
        self.show_work()

    def fill_in(self, spec: FormSpec) -> None:
        self.ask(Form(spec.title, spec.fields, spec.texts, spec.submit, spec.required), lambda _: self.show_work())

    def say_removed(self, name: str) -> None:
        self.say(f"{name} is removed. {self.keymap.labels['undo']} brings it back.")

    def action_undo(self) -> None:
        self.change(self.editor.undo)

    def action_redo(self) -> None:
        self.change(self.editor.redo)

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
        try:
            self.say(f"Saved in {save()}")
        finally:
            self.show_work()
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
