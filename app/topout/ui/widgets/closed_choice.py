"""A form's field that holds one of a few options."""

from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widgets import Select

from topout_rules import Refusal
from topout_rules.core.fields import Field
from topout_rules.names import fold
from topout_rules.refusal import shown


class ClosedChoice(Select[str]):
    """A `Select` that is answered by the arrows or by typing, with its list open or not.

    All that is typed must mean one option. Until it does, the field has a `problem`, and its form cannot be sent.
    """

    BINDINGS = [Binding("left", "step(-1)", show=False), Binding("right", "step(1)", show=False)]

    @dataclass
    class Typed(Message):
        choice: "ClosedChoice"

    def __init__(self, field: Field, value: str) -> None:
        options = [(Content(option), option) for option in field.options]
        super().__init__(options, value=value, allow_blank=False, type_to_search=False)
        self.problem = ""
        self._field, self._typed, self._before_typing = field, "", value

    def start_afresh(self) -> None:
        """The next letter is the first of a new answer."""
        self._typed = ""

    on_blur = start_afresh

    def action_step(self, step: int) -> None:
        options = self._field.options
        self.value = options[(options.index(str(self.value)) + step) % len(options)]

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace":
            self._type(self._typed[:-1])
        elif event.is_printable and (self._typed or event.key != "space"):
            event.stop()
            self._type(self._typed + str(event.character))
        elif event.key in ("left", "right", "up", "down", "space", "escape"):
            self._forget_typing()
        else:
            self.start_afresh()

    def _forget_typing(self) -> None:
        self._typed = self.problem = ""
        self.post_message(self.Typed(self))

    on_click = _forget_typing

    def _type(self, typed: str) -> None:
        if not self._typed:
            self._before_typing = str(self.value)
        meant = option_meant(self._field, typed) if typed else self._before_typing
        self._typed, self.value = typed, meant or self._before_typing
        self.problem = "" if meant else f"{shown(typed)} is not one of: {', '.join(self._field.options)}."
        self.post_message(self.Typed(self))


def option_meant(field: Field, typed: str) -> str | None:
    """The one that is typed whole, or starts so, or has a word that does, or else that the field reads as the same."""
    start = fold(typed).strip()
    holding = [option for option in field.options if f" {start}" in f" {fold(option).replace('(', '')}"]
    starting = [option for option in field.options if fold(option).startswith(start)]
    if meant := [option for option in starting if fold(option) == start] or starting or holding:
        return meant[0]
    try:
        value = field.read(typed)
        return next((option for option in field.options if field.read(option) == value), None)
    except Refusal:
        return None
