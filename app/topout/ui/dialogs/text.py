"""Questions answered with a line of text."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from topout.controls.keymap import KeyHint
from topout.storage.files import typed_path
from topout.ui.dialogs.base import Dialog
from topout.ui.widgets.fields import Completer, TextField, complete_path, files_starting

T = TypeVar("T")


class TextDialog(Dialog[T]):
    """Answers with what `submit` makes of the text. Typing replaces the `offer`."""

    def __init__(self, title: str, submit: Callable[[str], T | None], offer: str = "", about: str = "") -> None:
        super().__init__(title, about)
        self._submit, self.field = submit, TextField(offer)

    def compose_body(self) -> ComposeResult:
        yield self.field

    @on(TextField.Submitted)
    def action_submit(self) -> None:
        self.answer(self._submit(self.field.value.strip()))


class PathDialog(TextDialog[T]):
    BINDINGS = [Binding("tab", "complete", show=False)]
    HINTS = (*TextDialog.HINTS, KeyHint("tab", "Complete", "complete"))

    def __init__(
        self, title: str, submit: Callable[[Path], T | None], offer: Path | None = None, about: str = ""
    ) -> None:
        super().__init__(title, lambda text: submit(typed_path(text)), str(offer or ""), about)
        self.field.suggester = Completer(complete_path)

    def action_complete(self) -> None:
        self.show_note("  ".join(files_starting(self.field.value)[:12]) or "No such file.")
        self.field.complete_to(complete_path(self.field.value))
