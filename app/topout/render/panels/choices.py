"""What the box above the prompt shows: a list of choices, a fall, text to read aloud, or the recap."""

from collections.abc import Sequence
from functools import lru_cache

from topout.choices import Choice
from topout.render import Panel, Row, Size, Span, cells, fit, plain, restyled, window, wrap
from topout_rules import Entry, replace

Keyed = Sequence[tuple[str, Choice[object]]]
"""Choices, each after its key."""


def choice_rows(choices: Keyed, marked: int | None, size: Size, aside_ink: str = "muted", apart: int = 0) -> list[Row]:
    """If they do not all fit, those around the marked one, and a row that counts the rest."""
    if not choices:
        return [(Span("Nothing matches.", "muted"),)]
    shown = window(len(choices), marked or 0, size.height if len(choices) <= size.height else max(1, size.height - 1))
    key_width = max(len(choices[place][0]) for place in shown)
    label_width = min(size.width // 2, max(cells(choices[place][1].label) for place in shown))
    indent = key_width + label_width + 4
    asides = {place: wrap([Span(choices[place][1].aside, aside_ink)], size.width - indent) for place in shown}
    if sum(map(len, asides.values())) > size.height or len(shown) < len(choices):
        asides = {place: [(Span(choices[place][1].aside, aside_ink),)] for place in shown}
    rows: list[Row] = []
    for place in shown:
        (key, choice), (aside, *rest) = choices[place], asides[place]
        lead = Span(f"{key:>{key_width}} {'›' if place == marked else ' '}", "accent bold")
        label = fit([Span(choice.label, "accent bold" if place == marked else "")], label_width)
        lines = [(lead, *label, Span("  "), *aside), *((Span(" " * indent), *line) for line in rest)]
        rows += [(Span("If somebody has it:", "muted"),)] if place == len(choices) - apart else []
        rows += [restyled(line, click=f"prompt.choose({place})") for line in lines]
    if more := len(choices) - len(shown):
        rows.append((Span(f"↑↓ for {more} more", "muted"),))
    return rows


def fall_panel(
    title: str, story: str, stakes: str, choices: Keyed, marked: int | None, apart: int, size: Size
) -> Panel:
    """Where room is short, the stakes and the choices come first. So many of the last are set `apart`."""
    head = [(Span(f" ▼ {title.upper()} ▼ ", "danger bold reverse"),), *wrap([Span(stakes, "danger bold")], size.width)]
    lead = [*wrap([Span(story)], size.width), ()] if story else []
    if len(lead) + len(head) + 2 + len(choices) <= size.height:
        head = [*lead, *head, ()]
    options = choice_rows(choices, marked, Size(size.width, size.height - len(head) - 1), "", apart)
    return Panel([*head, *options], "A fall")


def rolls_panel(texts: Sequence[Entry], rolls: Keyed, marked: int, size: Size) -> Panel:
    """Rolls that are asked for together, each after any total that is typed for it, and under any text to read."""
    lead, room = below_text(texts, size)
    title = "Read aloud" if texts else f"{len(rolls)} rolls"
    order = (Span("in this order, with spaces or commas", "muted"),) if len(rolls) > 1 else ()
    keyed = [(total[-5:].rjust(2), roll) for total, roll in rolls]
    return Panel([*lead, *choice_rows(keyed, marked, room, aside_ink="")], title, order)


def recap_panel(title: str, paragraphs: Sequence[str], key_for_all: str, size: Size) -> Panel:
    wrapped = [wrap([Span(paragraph)], size.width) for paragraph in paragraphs]
    rows = [row for lines in wrapped for row in ((), *lines)][1:]
    if len(rows) > size.height:
        rows = [row for lines in wrapped for row in lines]
    more = (Span(key_for_all, "accent bold"), Span(" shows the rest", "muted")) if len(rows) > size.height else ()
    return Panel(rows[: size.height], title, more)


_LEFT_IN_VIEW = 8
"""Rows of the screen above a long text, so that the party can still be seen."""


def to_read(entries: Sequence[Entry], waiting: Sequence[Entry] = ()) -> list[Entry]:
    """Each paragraph once, however many set it off, and none that is already `waiting` to be read."""
    aloud = (entry for entry in entries if entry.kind == "aloud")
    parts = (replace(entry, sentence=part) for entry in aloud for part in entry.paragraphs or [entry.sentence])
    texts = {(entry.sentence, entry.secret): entry for entry in parts}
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
            unread = replace(text, sentence=" ".join(plain(line).rstrip() for line in rest).strip())
            return [*label, *lines[: room - len(label)]], [unread, *texts[place + 1 :]]
        rows += [*([()] if rows else []), *label, *lines]
    return rows, []


@lru_cache(maxsize=32)
def _lines(text: Span, width: int) -> Sequence[Row]:
    """A text stays in view from key to key."""
    return wrap([text], width)


def reading_panel(texts: Sequence[Entry], size: Size) -> Panel:
    rows, rest = first_page(texts, size)
    keys = (Span("esc", "accent bold"), Span(" for more" if rest else " when it is read", "muted"))
    return Panel(rows, "Not for the players" if all(text.secret for text in texts) else "Read aloud", keys)


def below_text(texts: Sequence[Entry], size: Size) -> tuple[list[Row], Size]:
    """For a box that has something else to show too: the text's rows, and the room that they leave."""
    rows = [*first_page(texts, size)[0], ()] if texts else []
    return rows, Size(size.width, max(1, size.height - len(rows)))
