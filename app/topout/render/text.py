"""Rows of styled text. There is no markup anywhere, so users' text can only ever be text."""

import re
from collections.abc import Iterable

from msgspec import Struct
from rich.cells import cell_len, chop_cells, set_cell_size

from topout_rules import printable


class Span(Struct, frozen=True, gc=False):
    text: str
    ink: str = ""
    """Words from `inks`, such as "danger bold"."""
    click: str = ""
    """The action that a click here runs on the screen, such as "select(2)"."""
    tooltip: str = ""

    def saying(self, text: str) -> "Span":
        return Span(text, self.ink, self.click, self.tooltip)


class ListRow(Struct, frozen=True):
    """A label and some facts, in a list of groups."""

    heading: str
    label: str
    facts: str = ""
    ink: str = ""


Row = tuple[Span, ...]
DOT = Span(" · ", "faint")


def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(row: Iterable[Span]) -> int:
    return sum([cells(span.text) for span in row])


def plain(row: Iterable[Span]) -> str:
    return "".join([span.text for span in row])


def fit(spans: Iterable[Span], width: int, right: bool = False) -> Row:
    """Exactly `width` cells, padded or cut short. Everything drawn passes through here."""
    row, room = [], width
    for span in spans:
        if not span.text.isprintable():
            span = span.saying(printable(span.text))
        row.append(span)
        room -= cells(span.text)
        if room < 0:
            return (*cut(row, 0, width - 1), Span("…", span.ink)) if width > 0 else ()
    if room:
        row.insert(0 if right else len(row), Span(" " * room))
    return tuple(row)


def clip(spans: Iterable[Span], width: int) -> Row:
    """At most `width` cells."""
    row = tuple(spans)
    return row if width_of(row) <= width else fit(row, width)


def cut(row: Iterable[Span], start: int, end: int) -> Row:
    """The cells from `start` up to `end`. Half of a wide character becomes a space."""
    kept, x = [], 0
    for span in row:
        size = cells(span.text)
        first, last = max(0, start - x), min(size, end - x)
        if first == 0 and last == size:
            kept.append(span)
        elif first < last:
            text = set_cell_size(span.text, last)
            before = set_cell_size(text, first)
            tail = text[len(before) :] if text.startswith(before) else " " + text[len(before) :]
            kept.append(span.saying(tail))
        x += size
    return tuple(kept)


def spread(left: Iterable[Span], right: Row, width: int) -> Row:
    """One row with `right` against its far edge. The left gives way first."""
    right = clip(right, width)
    return (*fit(left, width - width_of(right)), *right)


def centred(spans: Iterable[Span], width: int) -> Row:
    row = tuple(spans)
    return fit((Span(" " * ((width - width_of(row)) // 2)), *row), width)


def joined(parts: Iterable[Iterable[Span] | Span], joint: Span = DOT) -> Row:
    row: list[Span] = []
    for part in parts:
        if row:
            row.append(joint)
        row += [part] if isinstance(part, Span) else part
    return tuple(row)


def packed(parts: Iterable[Row], width: int, joint: Span = DOT) -> list[Row]:
    """As many whole parts to a row as fit. Only one that is longer than a row is broken."""
    rows: list[Row] = []
    for part in parts:
        if rows and width_of(both := (*rows[-1], joint, *part)) <= width:
            rows[-1] = both
        else:
            rows += [part] if width_of(part) <= width else wrap(part, width)
    return rows


def restyled(row: Iterable[Span], ink: str = "", click: str = "", tooltip: str = "") -> Row:
    """With more ink words after each span's own, and a click and a tooltip for those that have none."""
    more = f" {ink}" if ink else ""
    return tuple([Span(span.text, span.ink + more, span.click or click, span.tooltip or tooltip) for span in row])


def span_at(row: Iterable[Span], x: int) -> Span | None:
    for span in row:
        if 0 <= x < cells(span.text):
            return span
        x -= cells(span.text)
    return None


def wrap(spans: Iterable[Span], width: int) -> list[Row]:
    width = max(2, width)
    rows: list[list[Span]] = [[]]
    room = width
    for span in spans:
        line = ""
        for word in re.findall(r"[^ ]+ *| +", span.text):
            for piece in chop_cells(word, width) if cells(word.rstrip()) > width else (word,):
                if cells(piece.rstrip()) > room:
                    rows[-1].append(span.saying(line))
                    rows.append([])
                    line, room = "", width
                line += piece
                room -= cells(piece)
        rows[-1].append(span.saying(line))
    return [cut(row, 0, width) for row in rows]


def bar(share: float, width: int, ink: str, signs: str = "■·") -> Row:
    """A gauge whose two parts differ in shape as well as colour."""
    filled = max(share > 0, min(width - (share < 1), round(share * width)))
    return Span(signs[0] * filled, ink), Span(signs[1] * (width - filled), "faint")
