"""From Textual's key events to the keys that were pressed."""

import re
from types import SimpleNamespace

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.keys import Keys

_NAMES = {" ": "space", "\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace"}
_MODIFIER_ALONE = re.compile(r"(left|right|level\d)_(shift|control|alt|super|hyper|meta)$|_lock$")


def keep_escape_apart() -> None:
    """Make Esc and a key close behind it two presses.

    Textual drops the Esc before Space or punctuation, and turns it and a digit, b or f into some third key.
    Only [ and O can start a longer sequence, so every other pair goes into its table of sequences.
    """
    for character in {*map(chr, range(32, 127)), *_NAMES} - {"[", "O"}:
        pair = (Keys.Escape, SimpleNamespace(value=_NAMES.get(character, character)))
        ANSI_SEQUENCES_KEYS[f"\x1b{character}"] = pair  # type: ignore[index]


def presses(key: str, character: str | None) -> list[str]:
    """Each is a character, or a name such as "enter"."""
    if _MODIFIER_ALONE.search(key):
        return []
    if key.startswith("alt+") and character:
        return ["escape", character]
    if character and (character in _NAMES or character.isprintable()):
        return [_NAMES.get(character, character)]
    return [key]
