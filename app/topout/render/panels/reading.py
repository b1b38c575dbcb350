"""Text to be read aloud, in the box above the prompt."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from topout.render.panes import Panel, Size
from topout.render.text import Row, Span, plain, wrap
from topout_rules import Entry

_LEFT_IN_VIEW = 8
"""Rows of the screen above a long text, so that the party can still be seen."""


def to_read(entries: Sequence[Entry], waiting: Sequence[Entry] = ()) -> list[Entry]:
    """Each text once, however many set it off, and none that is already `waiting` to be read."""
    texts = {(entry.sentence, entry.secret): entry for entry in entries if entry.kind == "aloud"}
    for entry in waiting:
        texts.pop((entry.sentence, entry.secret), None)
    return list(texts.values())


def first_page(texts: Sequence[Entry], size: Size) -> tuple[list[Row], list[Entry]]:
    """Its rows, and what is left for later. Only a text that is longer than a page is split."""
    rows, room = list[Row](), max(min(size.height, 4), size.height - _LEFT_IN_VIEW)
    for place, text in enumerate(texts):
        lines = _lines(Span(text.sentence, "info" if text.secret else "bold"), size.width)
        label: list[Row] = [(Span("For you alone:", "muted"),)] if text.secret and room > 1 else []
        if rows and len(rows) + 1 + len(label) + len(lines) > room:
            return rows, list(texts[place:])
        if rest := lines[room - len(label) :]:
            unread = replace(text, sentence="".join(map(_with_its_space, rest)).strip())
            return [*label, *lines[: room - len(label)]], [unread, *texts[place + 1 :]]
        rows += [*([()] if rows else []), *label, *lines]
    return rows, []


@lru_cache(maxsize=32)
def _lines(text: Span, width: int) -> Sequence[Row]:
    """A text stays in view from key to key."""
    return wrap([text], width)


def _with_its_space(line: Row) -> str:
    return plain(line).rstrip() + " "


def reading_panel(texts: Sequence[Entry], size: Size) -> Panel:
    rows, rest = first_page(texts, size)
    keys = (Span("esc", "accent bold"), Span(" for more" if rest else " when it is read", "muted"))
    return Panel(rows, "Not for the players" if all(text.secret for text in texts) else "Read aloud", keys)


def below_text(texts: Sequence[Entry], size: Size) -> tuple[list[Row], Size]:
    """For a box that has something else to show too: the text's rows, and the room that they leave."""
    rows = [*first_page(texts, size)[0], ()] if texts else []
    return rows, Size(size.width, max(1, size.height - len(rows)))
