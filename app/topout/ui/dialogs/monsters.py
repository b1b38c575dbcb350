"""The SRD's monsters among a list of foes. Their table is read once a name is typed."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from textual.binding import Binding

from topout.choices import Choice, Then, closeness
from topout.controls.keymap import KeyHint
from topout.ui.dialogs.picker import Picker

T = TypeVar("T")
BY_NAME = "Type a name for any SRD monster, or paste a stat block."
PREVIEW_HINT = KeyHint("→", "Preview")
FROM_THE_SRD = "SRD 5.2.1"


def with_monsters(matching: Sequence[Choice[T]], typed: str, value_of: Callable[[str], T]) -> list[Choice[T]]:
    """They follow the choices that hold the typed words, and lead those that only have the letters."""
    if not typed.strip():
        return list(matching)
    from topout.prepare.importing.monsters import srd

    close = [choice for choice in matching if closeness(typed, choice.label) > 1]
    return [
        *close,
        *(Choice(name, value_of(name), FROM_THE_SRD) for name in srd.search(typed)),
        *matching[len(close) :],
    ]


class FoePicker(Picker[Then]):
    """`add_monster` takes a name, and whether to preview it first."""

    BINDINGS = [Binding("right", "preview", show=False, priority=True)]
    HINTS = (*Picker.HINTS[:-1], PREVIEW_HINT, Picker.HINTS[-1])

    def __init__(self, title: str, choices: Iterable[Choice[Then]], add_monster: Callable[[str, bool], object]) -> None:
        super().__init__(title, choices, about=BY_NAME)
        self._add_monster = add_monster

    def matching(self, typed: str) -> list[Choice[Then]]:
        return with_monsters(super().matching(typed), typed, lambda name: lambda: self._add_monster(name, False))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "preview" or bool(self.highlighted and self.highlighted.aside == FROM_THE_SRD)

    def action_preview(self) -> None:
        if choice := self.highlighted:
            self.answer(lambda: self._add_monster(choice.label, True))
