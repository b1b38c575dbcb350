"""Questions about files."""

import os
from collections.abc import Callable
from pathlib import Path

from topout.storage.files import typed_path
from topout.ui.dialogs.ask import Ask
from topout.ui.dialogs.base import Dialog
from topout.ui.dialogs.line_edit import LineEdit, shared_start
from topout.ui.dialogs.picker import Choice, Picker


class AskPath(Ask, frozen=True):
    hints = (*Ask.hints, ("tab", "Complete", "tab"))

    def press(self, key: str) -> Dialog | None:
        return self._completed() if key == "tab" else Ask.press(self, key)

    def _completed(self) -> "AskPath":
        folder, start = os.path.split(self.edit.text)
        try:
            found = sorted(p for p in typed_path(folder or ".").iterdir() if p.name.startswith(start))
            names = [path.name + (os.sep if path.is_dir() else "") for path in found if start or path.name[0] != "."]
        except (OSError, ValueError):
            names = []
        text = self.edit.text + shared_start(names)[len(start) :]
        return AskPath(self.question, self.answer, "  ".join(names[:12]) or "No such file.", LineEdit.of(text))


def ask_path(question: str, then: Callable[[Path], Dialog | None], offer: Path | None = None, about: str = "") -> Ask:
    return AskPath(question, lambda text: then(typed_path(text)), about, LineEdit.of(str(offer or ""), True))


def unless_taken(path: Path, write: Callable[[bool], Dialog | None]) -> Dialog | None:
    """Call `write(overwrite)`, asking first if that would replace a file."""
    if not os.path.lexists(path):
        return write(False)
    return Picker(
        f"{path.name} is already there",
        (Choice("Keep the old file", lambda: None), Choice("Replace it", lambda: write(True))),
    )
