"""What every dialog has (a titled box, a line for hints and errors, a footer and Esc), and those of one field."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from topout.choices import T
from topout.controls import KeyHint
from topout.storage import typed_path
from topout.ui.base_app import SCREEN_HANDLERS
from topout.ui.widgets import Completer, KeyHints, TextField, complete_path, files_starting
from topout_rules import Refusal, capitalised, printable

CANCEL = KeyHint("esc", "Cancel", "cancel")


class Dialog(ModalScreen[T | None]):
    """Dismissed with its answer, or with None if it is cancelled."""

    BINDINGS = [Binding("escape,ctrl+c", "cancel", show=False)]
    HINTS: ClassVar[tuple[KeyHint, ...]] = (KeyHint("enter", "OK", "submit"), CANCEL)
    _resized, _resumed, _compositor_refresh = SCREEN_HANDLERS
    gives_way = False
    """Nothing is lost if a pasted stat block or dropped files take its place."""

    def __init__(self, title: str, about: str = "") -> None:
        super().__init__()
        self.title = printable(title)
        self._note = Static(classes="note")
        self._refused_in: object = None
        self.show_note(about)

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self.title or "")
            yield from self.compose_body()
            yield self._note
        yield KeyHints(self.HINTS)

    def show_note(self, text: str, error: bool = False) -> None:
        self._note.update(Content(printable(text)))
        self._note.set_class(error, "error")
        self._note.display = bool(text)

    def answer(self, result: T | None) -> None:
        if self.is_active:  # A second answer would close whatever lies beneath.
            self.dismiss(result)

    def refuse(self, refusal: Refusal) -> None:
        """The app calls this when an action raises, which leaves the dialog open with all that was typed."""
        self.show_note(refusal_sentence(refusal), error=True)
        self._refused_in = self.focused

    def show_hint(self, field: object, hint: str) -> None:
        """For a field that has gained the focus, unless that was to be refused."""
        if field is not self._refused_in:
            self.show_note(hint or " ")
        self._refused_in = None

    def action_cancel(self) -> None:
        self.answer(None)


def refusal_sentence(refusal: Refusal) -> str:
    """With a capital, unless it starts with a file's name."""
    text = str(refusal)
    return capitalised(text) if text.partition(" ")[0].isalpha() else text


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
