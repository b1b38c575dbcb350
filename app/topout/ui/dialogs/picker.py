"""A list to choose from. Typing narrows it."""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList

from topout.choices import Choice, narrowed
from topout.controls.keymap import KeyHint
from topout.render.text import cells
from topout.ui.dialogs.base import CANCEL, Dialog
from topout.ui.widgets.fields import TextField
from topout_rules.fields.readers import printable

T = TypeVar("T")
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
    def gives_way(self) -> bool:
        return True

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
        self.action_submit()

    def action_submit(self) -> None:
        if self.highlighted:
            self.answer(self.highlighted.value)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._matching[event.option_index].value)


class Confirm(Picker[bool]):
    """Answers True for `yes`. The safe answer comes first, so that a stray Enter does no harm."""

    def __init__(self, question: str, yes: str, no: str, about: str = "") -> None:
        super().__init__(question, [Choice(no, False), Choice(yes, True)], about=about)
