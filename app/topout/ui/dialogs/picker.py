"""Lists that typing narrows: any choices, the foes with the SRD's monsters, and the palette of every control."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList

from topout.choices import Choice, T, Then, closeness, narrowed
from topout.controls import Control, KeyHint, LastResort, found
from topout.render import cells
from topout.ui.dialogs.base import CANCEL, Dialog
from topout.ui.widgets import TextField
from topout_rules import printable

_WIDEST_LABEL = 40


class Picker(Dialog[T]):
    """Answers with the value of the choice."""

    BINDINGS = [
        Binding("down,tab", "move('cursor_down')", show=False),
        Binding("up,shift+tab", "move('cursor_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False, priority=True),
        Binding("pageup", "move('page_up')", show=False, priority=True),
    ]
    HINTS: ClassVar[tuple[KeyHint, ...]] = (
        KeyHint("enter", "Choose", "submit"),
        KeyHint("↑↓", "Move"),
        KeyHint("a–z", "Narrow"),
        CANCEL,
    )

    gives_way = True

    def __init__(self, title: str, choices: Iterable[Choice[T]], highlighted: int = 0, about: str = "") -> None:
        super().__init__(title, about)
        self._choices = self._matching = list(choices)
        self._about, self._typed = about, ""
        self._list = OptionList(*self._prompts(), compact=True)
        self._list.can_focus = False
        self._list.highlighted = highlighted

    def compose_body(self) -> ComposeResult:
        yield TextField(placeholder="Type to narrow the list")
        yield self._list

    @property
    def highlighted(self) -> Choice[T] | None:
        return None if self._list.highlighted is None else self._matching[self._list.highlighted]

    def matching(self, typed: str) -> list[Choice[T]]:
        return narrowed(self._choices, typed)

    def list_again(self) -> None:
        """The highlight keeps its place."""
        place, self._matching = self._list.highlighted, self.matching(self._typed)
        self._list.set_options(self._prompts()).highlighted = place

    def _prompts(self) -> list[Content]:
        width = min(
            _WIDEST_LABEL, max((cells(choice.label) for choice in (*self._choices, *self._matching)), default=0)
        )
        return [
            Content.assemble(printable(c.label), " " * (width - cells(c.label)), (f"  {printable(c.aside)}", "dim"))
            for c in self._matching
        ]

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self._typed:
            self._typed = event.value
            self.list_again()
            self._list.highlighted = 0
            self.show_note(self._about if self._matching else "Nothing matches.")

    async def action_move(self, how: str) -> None:
        if self._list.scrollable_content_region or how.startswith("cursor"):  # A list with no room fails to page.
            await self._list.run_action(how)

    def on_input_submitted(self) -> None:
        self.action_submit()  # `@on` would pass over a subclass's.

    def action_submit(self) -> None:
        if self.highlighted:
            self.answer(self.highlighted.value)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._matching[event.option_index].value)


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


_KEY_WIDTH = 11


class Palette(Picker[Control]):
    """Textual's own searches in a worker, for which the next key would have to wait, and takes more frames to open."""

    def __init__(
        self, controls: Mapping[Control, tuple[str, str]], more: Sequence[Control], last_resort: LastResort | None
    ) -> None:
        """Each control has its key and, if it cannot work now, the reason. `more` are only ever searched for."""
        self._controls, self._more, self._last_resort = controls, more, last_resort
        super().__init__("Search every action", [Choice(one.about, one) for one in controls])

    def matching(self, typed: str) -> list[Choice[Control]]:
        if not typed.strip():
            return self._choices
        otherwise = [self._last_resort(typed.strip())] if self._last_resort else []
        return [Choice(one.about, one) for one in found([*self._more, *self._controls], typed) + otherwise]

    def _prompts(self) -> list[Content]:
        return [_line(one.label, *self._controls.get(one.value, ("stunt", ""))) for one in self._matching]


def _line(about: str, key: str, why_not: str) -> Content:
    return Content.assemble(
        (f"{key:>{_KEY_WIDTH}}  ", "bold $ink-accent"),
        (about, "$ink-muted" if why_not else ""),
        (why_not and f"\n{'':{_KEY_WIDTH}}  {why_not}", "$ink-warn"),
    )
