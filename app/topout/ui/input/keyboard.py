"""From what a terminal sends to the keys that were pressed. It reaches into Textual's internals."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from encodings import utf_8
from types import SimpleNamespace
from typing import Any

from textual import events
from textual.binding import Binding

START, END = "\x1b[200~", "\x1b[201~"
"""A terminal puts these around a paste."""
PAUSE = 0.5
"""Seconds within which more text is a further piece of the same paste."""


class PasteGuard:
    """Textual takes a paste for keys if it has no marks, if a mark comes in slow pieces, or if it holds an Esc."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._inside = self._after_escape = False
        self._held = ""
        self._unmarked_until = 0.0

    def feed(self, text: str) -> str:
        """Takes what one read of the terminal gave, and returns what Textual should parse."""
        text, self._held, out = self._held + text, "", ""
        if self._after_escape and text.startswith(START[1:]):
            self._inside, out, text = True, START[1:], text[len(START) - 1 :]
        while text:
            mark = END if self._inside else START
            piece, found, text = text.partition(mark)
            if not found:
                piece = self._holding_back(piece, mark)
            out += (piece.replace("\x1b", "\x1a") if self._inside else self._marked(piece)) + found
            self._inside ^= bool(found)
        self._after_escape = out.endswith("\x1b")
        return out

    def _holding_back(self, piece: str, mark: str) -> str:
        """The start of a mark waits for its end. Outside a paste, Esc and [ may be keys, and cannot wait."""
        starts = (mark[:length] for length in range(1 if self._inside else 3, len(mark)))
        self._held = next(filter(piece.endswith, starts), "")
        return piece.removesuffix(self._held)

    def _marked(self, piece: str) -> str:
        """Keys come in bursts too, so text with no marks is a paste only if it is plainly something to import."""
        if len(piece) < 2 or "\x1b" in piece:
            return piece
        from topout.prepare.importing.dropped import is_plainly_an_import  # The app starts without the importer.

        if self._clock() >= self._unmarked_until and not is_plainly_an_import(piece):
            return piece
        self._unmarked_until = self._clock() + PAUSE
        return START + piece + END


_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab"}
_MODIFIER_ALONE = re.compile(r"(left|right|level\d)_(shift|control|alt|super|hyper|meta)$|_lock$")
_ESCAPE_AND_ARROW = re.compile(r"\x1b\x1b[\[O]([CD])")
_WORD_KEYS = {
    "alt+b": "ctrl+left",
    "alt+left": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+right": "ctrl+right",
    "alt+backspace": "ctrl+w",
}


def key_name(key: str) -> str:
    """Textual's name for a character, such as "question_mark". A name stays as it is."""
    if key in (",", " "):  # These separate the keys of a binding.
        return "comma" if key == "," else "space"
    return key if key.isalnum() else next(iter(Binding.make_bindings([Binding(key, "")]))).key


_CHARACTERS_BY_NAME = {key_name(character): character for character in map(chr, range(32, 127))}


def keep_escape_apart() -> None:
    """Make Esc and a key close behind it two presses, but for Alt with b, d or f, which are a field's word keys.

    Textual drops the Esc before Space or punctuation, and turns it and a digit into some third key.
    Only [ and O can start a longer sequence, so every other pair goes into its map of sequences.
    """
    with suppress(ImportError, TypeError):  # Another Textual may keep no such map, and Esc then needs a pause.
        from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

        names = {c: name for name, c in _CHARACTERS_BY_NAME.items() if c not in "[O"} | _CONTROLS
        for character, name in names.items():
            pressed = (f"alt+{name}",) if character in "bdf" else ("escape", name)
            keys = tuple(SimpleNamespace(value=one) for one in pressed)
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
