"""A key or a menu gives a request: a step to take, or something to ask first. `ClimbPrompt.follow` follows it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, TypeAlias

from msgspec import Struct

from topout.climb import Answers, Intent, Perform
from topout.controls import KeyHint
from topout.render import Row, Span
from topout.ui.dialogs import Picker
from topout.ui.widgets import BoxContent, Completer, TextField
from topout_rules import Command, Creature, Field, Refusal, State, Table

ENTER = "prompt.press('enter')"
CANCEL = KeyHint("esc", "Cancel", "prompt.press('escape')")


class Situation(Struct, frozen=True, dict=True):
    """All that a menu needs to know."""

    state: State
    selected: int
    """The id of a climber or a foe."""
    keys: Mapping[str, str]
    """The key for each control."""
    typed: str = ""
    """The rolls that wait at the prompt."""
    free: bool = False
    """Whatever is chosen is to cost nothing. `state` then has the selected creature's time given back."""

    @cached_property
    def table(self) -> Table:
        return Table(self.state)

    @property
    def creature(self) -> Creature:
        return self.table[self.selected]

    @property
    def climber(self) -> Creature:
        """The selected creature, for an action that is not for foes."""
        if self.creature.foe:
            raise Refusal(f"{self.creature.name} is a foe. Select a climber for that.")
        return self.creature


class Submit(Struct, frozen=True):
    """An intent that uses up the rolls which wait at the prompt."""

    intent: Intent
    rolls: Answers | None = None
    """In place of those."""
    prepares: bool = False
    """It prepares a creature's roll instead, so the selection stays on them and a typed roll goes on waiting."""


def preparing(command: Command) -> Submit:
    return Submit(Perform(command), prepares=True)


class FillIn(Struct, frozen=True):
    """A form."""

    title: str
    fields: Sequence[Field]
    texts: Mapping[str, str]
    command: Callable[[dict[str, str]], Command]
    """Takes the texts that were changed."""
    required: tuple[str, ...] = ()


class RunAction(Struct, frozen=True):
    """A Textual action of the play screen, such as "help" or "prompt.ruling('clocks')"."""

    action: str


NOTHING = RunAction(CANCEL.click)


class PromptQuestion:
    """Something that the prompt asks, and how keys behave meanwhile."""

    hints: tuple[KeyHint, ...] = (KeyHint("enter", "OK", ENTER), CANCEL)
    INK: ClassVar[str] = "accent"
    label = ""
    about = ""
    offer = ""
    quotes = ""
    """What its box tells of the log."""
    suggester: Completer | None = None
    field_holds_rolls = False
    """What is typed is no answer, but rolls for whatever is chosen."""
    open_keys: Collection[str] = ()
    """Those that still go to the screen."""

    def guide(self, text: str, width: int) -> Row:
        """For the line above."""
        return (Span(self.about, "muted"),) if self.about else ()

    def box(self, text: str) -> BoxContent | None:
        """For the box above that."""
        return None

    def answer(self, text: str) -> Request:
        raise NotImplementedError

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        """See a key before the field does. True if that is the end of it, or the text to submit at once."""
        return field.value if key == "enter" else False


ToTake: TypeAlias = Submit | Command | Intent
"""A step. A bare command is submitted with any typed rolls, and a bare intent leaves them waiting."""
ToAsk: TypeAlias = "PromptQuestion | FillIn | Picker[Request]"
"""At the prompt, in a form or in a list. Its answer is the next request."""
Request: TypeAlias = "ToTake | ToAsk | RunAction | Callable[[], Request]"
"""A function is called only if it is chosen, so that a menu opens at once."""
