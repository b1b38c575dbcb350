"""Finding things by name, and keeping names apart."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

from topout_rules import limits
from topout_rules.refusal import Refusal, shown, suggestion
from topout_rules.words import listed


@lru_cache(maxsize=2048)
def fold(name: str) -> str:
    """The form in which names are compared."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold().replace("’", "'")


def matches(typed: str, names: Sequence[str]) -> list[int]:
    """Exact matches without regard to case, or else every name that starts this way, or else those without accents."""
    for form in (fold, _unaccented):
        wanted, formed = form(typed), [form(name) for name in names]
        exact = [index for index, name in enumerate(formed) if name == wanted]
        if found := exact or [index for index, name in enumerate(formed) if wanted and name.startswith(wanted)]:
            return found
    return []


def _unaccented(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", fold(name)) if not unicodedata.combining(c))


def find(typed: str, names: Sequence[str], noun: str) -> int:
    found = matches(typed, names)
    if not found:
        raise Refusal(f"There is no {noun} called {shown(typed)}. {suggestion(typed, names)}")
    if len(found) > 1:
        candidates = listed(names[index] for index in found[:6])
        raise Refusal(f"{shown(typed)} fits more than one {noun}: {candidates}. Type more of the name.")
    return found[0]


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, else the name with a number: Guard, Guard 2, Guard 3."""
    folded = set(map(fold, taken))
    if fold(name) not in folded:
        return name
    stem = name[: limits.NAME - 4].rstrip()
    return next(f"{stem} {number}" for number in count(2) if fold(f"{stem} {number}") not in folded)


def distinct(names: Sequence[str]) -> list[str]:
    result: list[str] = []
    seen: set[str] = set()
    for name in names:
        result.append(unused(name, [*names, *result]) if fold(name) in seen else name)
        seen.add(fold(name))
    return result
