"""An action answers with a request: a step to take, or something to ask first. The play screen carries it out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from msgspec import Struct

from topout.choices import Choice
from topout.storage.records import Attempt
from topout_rules import Creature, Refusal, State, Table
from topout_rules.core.fields import Field
from topout_rules.core.questions import Answer
from topout_rules.core.table import Command

Answers = tuple[Answer, ...]


class Situation(Struct, frozen=True, dict=True):
    """All that an action needs to know."""

    state: State
    selected: int
    """The id of a climber or a foe."""
    keys: Mapping[str, str]
    """The key for each action."""
    typed: str = ""
    """The rolls that wait at the prompt."""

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


class Move(Struct, frozen=True):
    command: Command
    rolls: Answers | None = None
    """By default, those that wait at the prompt."""
    prepares: bool = False
    """It prepares a creature's roll, so the selection stays on them and a typed roll goes on waiting."""


class Continue(Struct, frozen=True):
    """A step that is under way. The GM has stood by the attempt's answers, so they are not doubted again."""

    attempt: Attempt
    rolls: Answers | None = None
    """Those that follow. By default, those that wait at the prompt."""
    later: Answers = ()
    """Those that were typed ahead, for after these."""


class Typed(Struct, frozen=True):
    """A line of the command language."""

    line: str


class Ask(Struct, frozen=True):
    """A line of text, typed at the prompt."""

    question: str
    answer: Callable[[str], Request]
    about: str = ""
    offer: str = ""


class AskRoll(Ask, frozen=True):
    """A total."""

    rolled: Mapping[str, Request] = {}
    """For each action that has the app roll instead, how the step goes on."""


class Menu(Struct, frozen=True):
    """A list at the prompt, in which a number takes a choice at once."""

    title: str
    choices: Sequence[Choice[Request]]
    highlighted: int = 0


class SearchMenu(Menu, frozen=True):
    """A long list that is seldom wanted, in a dialog."""


class KeyMenu(Struct, frozen=True):
    """A list at the prompt, in which each choice has a key. Numbers typed before the key are its rolls."""

    title: str
    choices: Mapping[str, Choice[Request]]


class FallMenu(KeyMenu, frozen=True):
    """The ways to stop a fall."""

    stakes: str
    story: str
    """What led to it."""


class FillIn(Struct, frozen=True):
    """A form."""

    title: str
    fields: Sequence[Field]
    texts: Mapping[str, str]
    command: Callable[[dict[str, str]], Command]
    """Takes the texts that were changed."""
    required: tuple[str, ...] = ()


class Perform(Struct, frozen=True):
    """One of the screen's own actions, perhaps with an argument from the : line."""

    action: str
    argument: str = ""


class Later(Struct, frozen=True):
    """A request that is worked out only if it is chosen, so that a long menu opens at once."""

    make: Callable[[], Request]


Request: TypeAlias = Move | Continue | Typed | Ask | Menu | KeyMenu | FillIn | Perform | Later | None


def menu_unless_single(title: str, choices: Iterable[Choice[Request]]) -> Request:
    listed = list(choices)
    return listed[0].value if len(listed) == 1 else Menu(title, listed)


def free_key(label: str, taken: Iterable[str]) -> str:
    """A letter for a choice: one of its label's, if any is left. Empty if every letter is taken."""
    letters, used = "abcdefghijklmnopqrstuvwxyz", set(taken)
    wanted = (letter for letter in label.lower() + letters + letters.upper() if letter.lower() in letters)
    return next((letter for letter in wanted if letter not in used), "")
