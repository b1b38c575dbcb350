"""From what a terminal sends to the keys that were pressed. It reaches into Textual's internals."""

import re
from contextlib import suppress
from encodings import utf_8
from types import SimpleNamespace
from typing import Any

from textual import events
from textual.binding import Binding

from topout.ui.input.pastes import PasteGuard

_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab"}
_MODIFIER_ALONE = re.compile(r"(left|right|level\d)_(shift|control|alt|super|hyper|meta)$|_lock$")
_ESCAPE_AND_ARROW = re.compile(r"\x1b\x1b[\[O]([CD])")
_WORD_KEYS = {"alt+b": "ctrl+left", "alt+left": "ctrl+left", "alt+f": "ctrl+right", "alt+right": "ctrl+right"}
_WORD_KEYS |= {"alt+backspace": "ctrl+w"}


def key_name(key: str) -> str:
    """Textual's name for a character, such as "question_mark". A name stays as it is."""
    if key in (",", " "):  # These separate the keys of a binding.
        return "comma" if key == "," else "space"
    return next(iter(Binding.make_bindings([Binding(key, "")]))).key


_CHARACTERS_BY_NAME = {key_name(character): character for character in map(chr, range(32, 127))}


def keep_escape_apart() -> None:
    """Make Esc and a key close behind it two presses, but for Alt with b, d or f, which are a field's word keys.

    Textual drops the Esc before Space or punctuation, and turns it and a digit into some third key.
    Only [ and O can start a longer sequence, so every other pair goes into its map of sequences.
    """
    with suppress(ImportError, TypeError):  # Another Textual may keep no such map, and Esc then needs a pause.
        from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

        pairs = {c: ("escape", name) for name, c in _CHARACTERS_BY_NAME.items() if c not in "[O"}
        pairs |= {character: ("escape", name) for character, name in _CONTROLS.items()}
        for character, names in (pairs | {letter: (f"alt+{letter}",) for letter in "bdf"}).items():
            keys = tuple(SimpleNamespace(value=name) for name in names)
            ANSI_SEQUENCES_KEYS[f"\x1b{character}"] = keys  # type: ignore[index]


class TerminalDecoder(utf_8.IncrementalDecoder):
    """A byte that is not UTF-8 arrives as "�", and Option with a side arrow as one key however it was sent."""

    def __init__(self) -> None:
        super().__init__(errors="replace")
        self._pastes = PasteGuard()

    def decode(self, input: Any, final: bool = False) -> str:
        return _ESCAPE_AND_ARROW.sub("\x1b[1;3\\1", self._pastes.feed(super().decode(input, final)))


def use_terminal_decoder() -> None:
    """With its own, Textual's driver ends the app at a stray byte, and Option+→ can cancel a question."""
    with suppress(ImportError):  # Windows has no such driver, and sends text.
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda _: TerminalDecoder


def standard_key(event: events.Key) -> events.Key | None:
    """The same press from every terminal. A modifier alone is no press, and Windows sends one as NUL."""
    key = event.key
    if _MODIFIER_ALONE.search(key) or event.character == "\0":
        return None
    if "alt+" in key:
        return events.Key(_WORD_KEYS.get(key, key), None)
    if event.character and event.is_printable:
        return events.Key(key_name(event.character), event.character)
    if event.character is None and (character := _CHARACTERS_BY_NAME.get(key)):
        return events.Key(key, character)
    return events.Key(_CONTROLS.get(event.character or "", key), event.character)
