"""The hazard log: sentences to read aloud, with the dice beneath those that are opened."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from topout.render import Row, Size, Span, fit, restyled, wrap
from topout.render.panels.marks import ENTRIES, OTHER_ENTRY, ink_of
from topout_rules import Entry, View

Names = Mapping[int, Span]
"""Each creature's name in its own ink, by id."""

_SENTENCE_INKS = {
    **dict.fromkeys(("calm", "climb", "turn"), "muted"),
    **dict.fromkeys(("hazard", "notice", "event"), "warn"),
    **dict.fromkeys(("note", "ruling"), "info"),
    "harm": "danger",
    "fall": "danger bold",
    "catch": "good bold",
    "goal": "good bold",
    "aloud": "info bold",
    "ending": "accent bold",
}
_BANDED = ("hazard", "event", "fall", "harm")
"""These stand out, on a band with a bar at its edge."""


def log_title(keys: Mapping[str, str], about: str = "", opened: bool = False) -> str:
    title, key = f"Hazard log: {about}" if about else "Hazard log", keys.get("details")
    return f"{title} (press {key} {'to hide' if opened else 'for'} the dice)" if key else title


def names_of(view: View) -> Names:
    return {creature.id: Span(creature.name, ink_of(creature)) for creature in view.creatures}


def log_rows(entries: Iterable[Entry], names: Names, size: Size) -> list[Row]:
    """`entries` run from the latest backwards, and the latest is drawn lowest."""
    rows: list[Row] = []
    for entry in entries:
        rows[:0] = entry_rows(entry, names, size.width)
        if len(rows) >= size.height:
            break
    return rows[max(0, len(rows) - size.height) :]


def entry_rows(entry: Entry, names: Names, width: int, opened: bool = False) -> list[Row]:
    """A round with no hazard is no news, and shows only among the dice."""
    if entry.kind == "calm" and not (opened or entry.who):
        return []
    return _rows(entry, names.get(entry.who[0]) if entry.who else None, width, opened)


def is_catch(entry: Entry) -> bool:
    return entry.kind == "fall" and any(fact.what == "saved" for fact in entry.facts)


@lru_cache(maxsize=512)
def _rows(entry: Entry, name: Span | None, width: int, opened: bool) -> list[Row]:
    if entry.kind == "round":
        label = f" Round {entry.round} "
        return [(Span("──", "faint"), Span(label, "muted bold"), Span("─" * (width - len(label) - 2), "faint"))]
    kind = "catch" if is_catch(entry) else entry.kind
    mark, ink = ENTRIES.get(kind, OTHER_ENTRY), _SENTENCE_INKS.get(kind, "")
    dice = "" if opened else " • ".join(entry.details)
    spans = [Span(entry.sentence, ink, tooltip=dice)]
    if name and entry.sentence.startswith(name.text):
        name = Span(name.text, name.ink.removesuffix(" bold")) if ink == "muted" else name
        spans = [name, spans[0].saying(entry.sentence.removeprefix(name.text))]
    if entry.secret:
        spans.append(Span(" (GM only)", "muted"))
    first, *rest = wrap(spans, width - 3)
    is_banded = entry.kind in _BANDED and not entry.secret
    edge = Span("▌", ink) if is_banded else Span(" ")
    sign = Span(mark.sign, "faint", tooltip=mark.meaning) if ink == "muted" else mark.span
    rows = [(edge, sign, Span(" "), *first), *((edge, Span("  "), *row) for row in rest)]
    rows = [restyled(fit(row, width), "on-chosen") for row in rows] if is_banded else rows
    for line in entry.details if opened else ():
        rows += [(Span("   │ ", "faint"), *row) for row in wrap([Span(line, "muted")], width - 5)]
    return rows
