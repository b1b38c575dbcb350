"""The one way that the rules say no."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher, get_close_matches
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Refusal(Exception):
    """Something cannot be done or read. The message is written for a GM."""

    def __init__(self, reason: str, remedy: str | None = None) -> None:
        super().__init__(reason)
        self.remedy = remedy
        """What would mend it ("hands", "rope"), so that a screen can name its key."""
        self.reason = reason
        """The message, less the places that `at` has put before it."""
        self.table: tuple[str, int] | None = None
        """The kind and the index of the scene's table that is at fault, if one is."""

    def at(self, place: str, table: tuple[str, int] | None = None) -> "Refusal":
        placed = Refusal(f"{place}: {self}", self.remedy)
        placed.reason, placed.table = self.reason, table or self.table
        return placed


@contextmanager
def refusing_at(place: str) -> Iterator[None]:
    """Any refusal names this place first."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(place) from None


def unless_refused(attempt: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
    """For when it matters only whether something can be read, and not why it cannot."""
    try:
        return attempt(*args, **kwargs)
    except Refusal:
        return None


def require_at_most(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise Refusal(f"there are {count:,} {things}, and the limit is {limit}.")


def as_text(value: object) -> str:
    """`str`, for a value from a file, which may hold a number too long for Python to write out."""
    try:
        return str(value)
    except ValueError:
        return "a number with thousands of digits"


def shown(value: object) -> str:
    """Quote what the user gave, short and with no control character left in it."""
    text = str(value).lower() if isinstance(value, bool) else as_text(value)
    if len(text) > 60:
        text = text[:59] + "…"
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + '"'


def misspelt(word: str, known: Iterable[str]) -> list[str]:
    """Those of which it could be a slip of the keys, the nearest first. Another number or an opposite is no slip."""

    def is_a_slip(choice: str) -> bool:
        typed, meant = word.lower(), choice.lower()
        alike = sum(block.size for block in SequenceMatcher(None, typed, meant).get_matching_blocks())
        numbers = [re.findall("[0-9]+", one) for one in (typed, meant)]
        is_opposite = re.fullmatch(f"(un|in|no[nt]?)[ _-]?{re.escape(meant)}", typed)
        return max(len(typed), len(meant)) - alike <= 2 and not is_opposite and numbers[0] in ([], numbers[1])

    return list(filter(is_a_slip, get_close_matches(word[:60], list(known))))


def suggestion(word: str, known: Iterable[str]) -> str:
    """The likely fix for a word that is not known: its near match, or else the choices."""
    choices = list(known)
    starting = [choice for choice in choices if len(word) > 1 and choice.startswith(word)]
    if near := starting[:3] or misspelt(word, choices)[:1]:
        return f"Did you mean {' or '.join(map(shown, near))}?"
    if len(choices) > 24:
        choices[24:] = ["…"]
    return f"Choose from: {', '.join(choices)}." if choices else "There are none."
