"""Keeping a paste from being taken for keys, however the terminal sends it."""

import time
from collections.abc import Callable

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
