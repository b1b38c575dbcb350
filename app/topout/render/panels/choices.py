"""What the box above the prompt shows: a list of choices, a fall, or the recap."""

from collections.abc import Sequence

from topout.choices import Choice
from topout.render.panels.reading import below_text
from topout.render.panes import Panel, Size, window
from topout.render.text import Row, Span, cells, fit, restyled, wrap
from topout_rules import Entry
from topout_rules.view.recap import Recap

Keyed = Sequence[tuple[str, Choice[object]]]
"""Choices, each after its key."""


def choice_rows(choices: Keyed, marked: int | None, size: Size, aside_ink: str = "muted") -> list[Row]:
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
    rows = []
    for place in shown:
        (key, choice), (aside, *rest) = choices[place], asides[place]
        lead = Span(f"{key:>{key_width}} {'›' if place == marked else ' '}", "accent bold")
        label = fit([Span(choice.label, "accent bold" if place == marked else "")], label_width)
        lines = [(lead, *label, Span("  "), *aside), *((Span(" " * indent), *line) for line in rest)]
        rows += [restyled(line, click=f"prompt.choose({place})") for line in lines]
    if more := len(choices) - len(shown):
        rows.append((Span(f"↑↓ for {more} more", "muted"),))
    return rows


def fall_panel(title: str, story: str, stakes: str, choices: Keyed, marked: int | None, size: Size) -> Panel:
    """Where room is short, the stakes and the choices come first."""
    head = [(Span(f" ▼ {title.upper()} ▼ ", "danger bold reverse"),), *wrap([Span(stakes, "danger bold")], size.width)]
    lead = [*wrap([Span(story)], size.width), ()] if story else []
    if len(lead) + len(head) + 1 + len(choices) <= size.height:
        head = [*lead, *head, ()]
    ways_out = choice_rows(choices, marked, Size(size.width, size.height - len(head)), aside_ink="")
    return Panel([*head, *ways_out], "A fall")


def rolls_panel(texts: Sequence[Entry], rolls: Keyed, marked: int, size: Size) -> Panel:
    """Rolls that are asked for together, each after any total that is typed for it, and under any text to read."""
    lead, room = below_text(texts, size)
    title = "Read aloud" if texts else f"{len(rolls)} rolls"
    order = (Span("in this order, with spaces or commas", "muted"),) if len(rolls) > 1 else ()
    keyed = [(total[-5:].rjust(2), roll) for total, roll in rolls]
    return Panel([*lead, *choice_rows(keyed, marked, room, aside_ink="")], title, order)


def recap_panel(recap: Recap, key_for_all: str, size: Size) -> Panel:
    paragraphs = [
        [Span(recap.opening)],
        *([Span(f"{p.heading}. ", "accent bold"), Span(p.text)] for p in recap.paragraphs),
    ]
    wrapped = [wrap(paragraph, size.width) for paragraph in paragraphs]
    rows = [row for lines in wrapped for row in ((), *lines)][1:]
    if len(rows) > size.height:
        rows = [row for lines in wrapped for row in lines]
    more = (Span(key_for_all, "accent bold"), Span(" shows the rest", "muted")) if len(rows) > size.height else ()
    return Panel(rows[: size.height], recap.title, more)
