"""The line in which text is typed, and what can complete it."""

import os
from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import reactive
from textual.suggester import Suggester
from textual.validation import ValidationResult, Validator
from textual.widgets import Input

from topout.choices import shared_start
from topout.storage import typed_path
from topout_rules import Refusal, limits, printable


class TextField(Input):
    """An `Input` that takes the whole of a paste, and says so when it cannot."""

    BINDINGS = [Binding("alt+d", "delete_right_word", show=False)]
    virtual_size = reactive(Size(0, 0))
    """The width of the text. Textual would lay the whole screen out again for each letter."""

    def __init__(
        self,
        value: str = "",
        placeholder: str = "",
        suggester: Suggester | None = None,
        read: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(
            printable(value),
            placeholder,
            suggester=suggester,
            validators=_Readable(read) if read else None,
            validate_on=["blur"],
            max_length=limits.LINE,
        )
        self.cursor_blink = False

    def watch_virtual_size(self) -> None:
        if self.scroll_x:  # After Delete, which leaves the cursor where it is, only a layout scrolls back.
            self.refresh(layout=True)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        text = " ".join(event.text.splitlines()).replace("\t", " ")
        if printable(text) != text:
            raise Refusal("That text holds a control character, so it was not pasted.")
        self.replace(text, *self.selection)

    def restricted(self) -> None:
        raise Refusal(f"A line can hold at most {limits.LINE:,} characters.")

    def check(self, label: str) -> None:
        """Refuses text that cannot be `read`, and selects it to be typed over."""
        if (result := self.validate(self.value)) and not result.is_valid:
            self.screen.set_focus(self)
            self.select_all()
            raise Refusal(f"{label}: {result.failure_descriptions[0]}")

    def complete_to(self, text: str) -> None:
        self.replace(printable(text), 0, len(self.value))


class _Readable(Validator):
    """Accepts whatever one of the rules' readers accepts."""

    def __init__(self, read: Callable[[str], object]) -> None:
        super().__init__()
        self._read = read

    def validate(self, value: str) -> ValidationResult:
        try:
            self._read(value)
        except Refusal as refusal:
            return self.failure(str(refusal))
        return self.success()


class Completer(Suggester):
    """Shows, as a suggestion, what Tab would make of the text."""

    def __init__(self, complete: Callable[[str], str]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        completed = printable(self._complete(value))
        return completed if completed.startswith(value) and len(completed) <= limits.LINE else None


def files_starting(text: str) -> list[str]:
    """The names that the last part of a typed path could become."""
    folder, start = os.path.split(text)
    try:
        found = sorted(path for path in typed_path(folder or ".").iterdir() if path.name.startswith(start))
        return [path.name + (os.sep if path.is_dir() else "") for path in found if start or path.name[0] != "."]
    except (OSError, ValueError, Refusal):
        return []


def complete_path(text: str) -> str:
    return text + shared_start(files_starting(text))[len(os.path.split(text)[1]) :]
