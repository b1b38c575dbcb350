"""A control: its keys, once the GM's own are laid over them, and how the palette finds it by a player's words."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from enum import IntEnum, auto
from functools import lru_cache

from msgspec import Struct

from topout_rules import fold, replace


class Control(Struct, frozen=True):
    """Something that the GM can ask of a screen: a key, and a row of the palette and of help."""

    id: str
    """Its name in the settings. A ready-made stunt, which is only ever searched for, has none."""
    keys: str
    """Separated by spaces. The first is the one shown. With none, a menu or the palette leads to it."""
    about: str
    footer: str = ""
    """Its word in the footer, if it has a place there."""
    needs: str = ""
    """The feature that a game must have for this control to apply: see `features_of`."""
    words: str = ""
    """More words by which the palette finds it."""
    runs: str = ""
    """Its Textual action, where that is not its id."""

    @property
    def action(self) -> str:
        return self.runs or self.id

    @property
    def is_action(self) -> bool:
        """It stands for one of the rules' actions."""
        return self.runs.startswith("prompt.act(")

    def applies(self, features: frozenset[str]) -> bool:
        return not self.needs or self.needs in features


LastResort = Callable[[str], Control]
ControlGroups = Mapping[str, tuple[Control, ...]]
"""Controls under the headings that help shows."""
Topic = tuple[str, Sequence[tuple[str, str]]]
"""A heading of help, with its terms and their meanings."""

THEME = Control("theme", "T", "Choose a theme")
PALETTE = Control("palette", "/ ctrl+p", "Search every action")
HELP = Control("help", "? f1", "Help and the rules", "Help")
QUIT = Control("quit", "q ctrl+q ctrl+c", "Quit", "Quit")
BACK = Control("back", "escape", "Go back", "Back")
IMPORT = Control(
    "import", "I", "Import characters or monsters", "Import", words="file sheet pdf pathbuilder csv stat block template"
)
COMMON = (THEME, PALETTE, HELP, QUIT)
MOVES = (
    Control("down", "down j", "Move down", runs="move(1)"),
    Control("up", "up k", "Move up", runs="move(-1)"),
    Control("page_down", "pagedown", "Move a page down", runs="turn_page(1)"),
    Control("page_up", "pageup", "Move a page up", runs="turn_page(-1)"),
)
LIST_MOVES = tuple(replace(move, runs=f"listing.{move.runs}") for move in MOVES)


_SHOWN_AS = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
    "delete": "del",
}


class KeyHint(Struct, frozen=True):
    """An entry of the footer."""

    key: str
    word: str
    click: str = ""


class Keymap:
    def __init__(self, groups: ControlGroups, remapped: Mapping[str, Iterable[str]]) -> None:
        self.groups = groups
        self.controls = {control.id: control for group in groups.values() for control in group}
        chosen = {key: c for c in self.controls.values() for key in remapped.get(c.id, ())}
        usual = {key: c for c in self.controls.values() if c.id not in remapped for key in c.keys.split()}
        self.by_key = chosen | {key: control for key, control in usual.items() if key not in chosen}
        self.names: dict[str, list[str]] = {control: [] for control in self.controls}
        """Each control's keys, as they are shown."""
        for key, control in self.by_key.items():
            self.names[control.id].append(_SHOWN_AS.get(key, key))
        self.labels = {control: names[0] if names else f":{control}" for control, names in self.names.items()}
        """The way to call each control: its first key or, if it has lost them all, its command."""

    def hints(self, features: frozenset[str]) -> tuple[KeyHint, ...]:
        shown = (control for control in self.controls.values() if control.footer and control.applies(features))
        return tuple(KeyHint(self.labels[control.id], control.footer, control.action) for control in shown)


_FILLERS = frozenset(["a", "an", "the", "i", "my", "me", "we", "it", "him", "her", "them", "to", "can", "want", "try"])
_LIKENESS = 0.8
"""How near a mistyped word must be, from 0 to 1."""


class _Closeness(IntEnum):
    """How a query fits a control, the best first."""

    ID = auto()
    NAME = auto()
    START_OF_A_NAME = auto()
    DESCRIPTION = auto()


def found(controls: Sequence[Control], query: str, or_near: bool = True) -> list[Control]:
    """The best first. Descriptions count only if no name is typed whole, and near words only if nothing fits."""
    typed = _words(query)
    typed = [word for word in typed if word not in _FILLERS] or typed
    if not typed:
        return []
    if fitting := [(rank, control) for control in controls if (rank := _rank(control, typed))]:
        fitting.sort(key=lambda pair: pair[0])
        is_a_name = fitting[0][0][0] <= _Closeness.NAME
        return [control for (fit, _), control in fitting if not (is_a_name and fit is _Closeness.DESCRIPTION)]
    near = [(_near_words(control, typed), control) for control in controls if or_near]
    most = max((count for count, _ in near), default=0)
    return [control for count, control in near if count and count == most]


@lru_cache(maxsize=2048)
def _words(text: str) -> list[str]:
    """Each letter of a search asks again for those of every control."""
    return re.findall(r"[^\W_]+", fold(text))


def _names(control: Control) -> list[str]:
    """Its id, and then the players' words for it."""
    return [word for word in _words(f"{control.id} {control.words}") if word not in _FILLERS]


def _rank(control: Control, typed: Sequence[str]) -> tuple[_Closeness, int] | None:
    """The lowest is best. Among equal fits, a control's earlier words count for more."""
    phrase, names, about = " ".join(typed), _names(control), _words(control.about)
    if _words(control.id) == typed:
        return _Closeness.ID, 0 if control.is_action else 2
    # A player who says "help" does not want the manual.
    if (control.is_action or not control.id) and _words(control.words)[:1] == typed:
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
