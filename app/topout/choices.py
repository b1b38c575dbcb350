"""Things to choose from, and how typing narrows them."""

from collections.abc import Callable, Iterable, Sequence
from os.path import commonprefix
from typing import Generic, TypeVar

from msgspec import Struct

from topout_rules import fold

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Then = Callable[[], object]


class Choice(Struct, Generic[T_co], frozen=True):
    label: str
    value: T_co
    aside: str = ""
    words: str = ""
    """Others by which it is found."""


def closeness(typed: str, label: str) -> int:
    """3 if the label starts as typed, 2 if it holds every typed word, 1 if it has the letters in order, or 0."""
    typed, label = fold(typed), fold(label)
    if label.startswith(typed):
        return 3
    if all(word in label for word in typed.split()):
        return 2
    letters = iter(label)
    return int(all(letter in letters for letter in typed.replace(" ", "")))


def narrowed(choices: Iterable[Choice[T]], typed: str) -> list[Choice[T]]:
    """Those that match, the closest first."""
    scored = [
        (max(closeness(typed, choice.label), 2 * (closeness(typed, choice.words) > 1)), choice) for choice in choices
    ]
    return [choice for score, choice in sorted(scored, key=lambda pair: -pair[0]) if score]


def shared_start(candidates: Sequence[str]) -> str:
    """As far as Tab can complete."""
    return commonprefix(candidates)  # noqa: RUF071 (letter by letter is the point)
