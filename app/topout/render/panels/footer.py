"""The bottom row: the keys that matter now."""

from collections.abc import Iterable

from topout.controls.keymap import KeyHint
from topout.render.text import Row, Span, width_of


def footer_row(hints: Iterable[KeyHint], width: int) -> Row:
    """Where room is short, the first hints and the last three stay: those lead to all the others."""
    parts = [(Span(f" {h.key}", "accent bold", h.click), Span(f" {h.word} ", "muted", h.click)) for h in hints]
    excess = sum(map(width_of, parts)) - width
    while excess > 0 and len(parts) > 1:
        excess -= width_of(parts.pop(max(0, len(parts) - 4)))
    return tuple(span for part in parts for span in part)
