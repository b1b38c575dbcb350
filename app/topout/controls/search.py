"""Finding a control by what a GM types, which is often what a player has just said."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from enum import IntEnum, auto

from topout.controls.control import Control
from topout_rules import fold

_FILLERS = frozenset(["a", "an", "the", "i", "my", "me", "we", "it", "him", "her", "them", "to", "can", "want", "try"])
_LIKENESS = 0.8
"""How near a mistyped word must be, from 0 to 1."""


class _Closeness(IntEnum):
    """How a query fits a control, the best first."""

    ID = auto()
    NAME = auto()
    START_OF_A_NAME = auto()
    DESCRIPTION = auto()


def found(controls: Sequence[Control], query: str) -> list[Control]:
    """The best first. Descriptions count only if no name is typed whole, and near words only if nothing fits."""
    typed = _words(query)
    typed = [word for word in typed if word not in _FILLERS] or typed
    if not typed:
        return []
    if fitting := [(rank, control) for control in controls if (rank := _rank(control, typed))]:
        fitting.sort(key=lambda pair: pair[0])
        is_a_name = fitting[0][0][0] <= _Closeness.NAME
        return [control for (fit, _), control in fitting if not (is_a_name and fit is _Closeness.DESCRIPTION)]
    near = [(_near_words(control, typed), control) for control in controls]
    most = max((count for count, _ in near), default=0)
    return [control for count, control in near if count and count == most]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def _names(control: Control) -> list[str]:
    """Its id, and then the players' words for it."""
    return [word for word in _words(f"{control.id} {control.words}") if word not in _FILLERS]


def _rank(control: Control, typed: Sequence[str]) -> tuple[_Closeness, int] | None:
    """The lowest is best. Among equal fits, a control's earlier words count for more."""
    phrase, names, about = " ".join(typed), _names(control), _words(control.about)
    if _words(control.id) == typed:
        return _Closeness.ID, 0 if control.is_action else 2
    if control.is_action and _words(control.words)[:1] == typed:  # A player who says "help" does not want the manual.
        return _Closeness.ID, 1
    in_names = f" {' '.join(names)} "
    for fit, wanted in ((_Closeness.NAME, f" {phrase} "), (_Closeness.START_OF_A_NAME, f" {phrase}")):
        if wanted in in_names:
            return fit, in_names[: in_names.index(wanted)].count(" ") - len(_words(control.id))
    if all(any(word.startswith(start) for word in (*names, *about)) for start in typed):
        return _Closeness.DESCRIPTION, not about[0].startswith(typed[0])
    return None


def _near_words(control: Control, typed: Sequence[str]) -> int:
    """How many typed words are nearly among its names, as "firebal" and "jumping" are."""
    names = _names(control)
    stems = {*names, *(name.removesuffix("e") + ending for name in names for ending in ("ing", "ed", "es"))}
    return sum(word in stems or bool(get_close_matches(word, names, 1, _LIKENESS)) for word in typed if len(word) > 2)
