"""A list to choose from. Typing narrows it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from topout.draw.panes import Panes, Size, window
from topout.draw.text import Span, clip, restyled, spread
from topout.ui.dialogs.base import CANCEL, CANCEL_KEYS, Dialog, Then, modal, modal_room, step_of
from topout.ui.dialogs.line_edit import LineEdit
from topout_rules.names import fold

_WIDTH = 72


class Choice(Struct, frozen=True):
    label: str
    then: Then
    aside: str = ""


class Picker(Dialog, frozen=True):
    hints = (("enter", "Choose", "enter"), ("↑↓", "Move", "down"), ("a–z", "Narrow", ""), CANCEL)

    title: str
    choices: tuple[Choice, ...]
    cursor: int = 0
    edit: LineEdit = LineEdit()

    @property
    def matching(self) -> list[Choice]:
        """Those that hold every typed word, and first of them those that start that way."""
        typed = fold(self.edit.text)
        found = [c for c in self.choices if all(word in fold(c.label) for word in typed.split())]
        return sorted(found, key=lambda choice: not fold(choice.label).startswith(typed))

    def press(self, key: str) -> Dialog | None:
        matching = self.matching
        if key in CANCEL_KEYS:
            return None
        if key.startswith("@choose "):
            return matching[int(key.split()[1])].then()
        if key == "enter":
            return matching[self.cursor].then() if matching else self
        if step := step_of(key):
            return replace(self, cursor=(self.cursor + step) % max(1, len(matching)))
        edit = self.edit.press(key)
        return replace(self, edit=edit, cursor=self.cursor if edit.text == self.edit.text else 0)

    def paste(self, text: str) -> Dialog | None:
        return replace(self, edit=self.edit.paste(text), cursor=0)

    def over(self, panes: Panes, size: Size) -> Panes:
        width, height = modal_room(size, _WIDTH)
        matching = self.matching
        rows = [(Span("› ", "accent"), *self.edit.drawn(width - 2))]
        shown = window(len(matching), self.cursor, height - 1)
        for index in shown:
            choice, current = matching[index], index == self.cursor
            label = (Span("▶ " if current else "  ", "accent"), Span(choice.label, "bold" if current else ""))
            row = spread(label, clip([Span(f" {choice.aside}", "muted")], width // 2), width)
            rows.append(restyled(row, "on-chosen" if current else "", f"@choose {index}"))
        rows += [] if matching else [(Span("  Nothing matches.", "muted"),)]
        corner = f"{self.cursor + 1} of {len(matching)}" if len(shown) < len(matching) else ""
        return modal(panes, size, self.title, rows, _WIDTH, corner)


def pick(title: str, choices: Iterable[Choice]) -> Dialog | None:
    """A picker, unless there is only one thing to pick."""
    listed = tuple(choices)
    return listed[0].then() if len(listed) == 1 else Picker(title, listed)
