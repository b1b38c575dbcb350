"""The preview of an import, as rows. A mark and a word, and not only a colour, say where each number came from."""

from topout.prepare.importing.creature import Origin
from topout.prepare.importing.monsters.choosing import excess_warnings
from topout.prepare.importing.review import Entry, Line, Review
from topout.prepare.importing.wording import save_attack_texts, warnings_of
from topout.render.panes import Size, window
from topout.render.text import Row, Span, cells, fit, restyled, wrap
from topout_rules.fields.catalogue import fields_of
from topout_rules.words import listed

_MARKS = {Origin.READ: " ", Origin.WORKED_OUT: "=", Origin.ASSUMED: "?", Origin.CORRECTED: "*", None: " "}
_INKS = {Origin.READ: "muted", Origin.WORKED_OUT: "info", Origin.ASSUMED: "warn bold", Origin.CORRECTED: "good"}
_LABEL, _ORIGIN, _NAME = 16, 13, 20
_FEWEST_LINES = 4
_LEGEND = (
    Span("  "),
    *(Span(f"{_MARKS[one]} {one}  ", _INKS[one]) for one in Origin if one is not Origin.READ),
)


def review_rows(review: Review, shown: int, marked: int, size: Size) -> list[Row]:
    """Everybody at a glance if there are several, then the lines of the entry that is `shown`."""
    entry = review.entries[shown]
    head = [*_roster(review, shown, Size(size.width, size.height // 3)), _LEGEND] if len(review.entries) > 1 else []
    for warning in _warnings(review, entry):
        lines = wrap([Span(warning, "danger bold")], size.width - 4)
        head += [(Span(" ! ", "danger bold reverse"), Span(" "), *line) for line in lines]
    notes = [row for note in _notes(review, entry) for row in wrap([Span(note, "muted")], size.width)]
    room = size.height - len(head)
    notes = notes[: max(0, room - _FEWEST_LINES)]
    body = _lines(review.lines(entry), marked, Size(size.width, room - len(notes)))
    return [*head, *body, *[()] * (room - len(notes) - len(body)), *notes]


def _warnings(review: Review, shown: Entry) -> list[str]:
    """One import takes everybody, so a foe that is too strong is named whoever is shown."""
    others = [one.creature.name for one in review.entries if one is not shown and any(excess_warnings(one.creature))]
    elsewhere = [f"Stronger than the real monster: {listed(others[:5])}. Tab leads there."] if others else []
    return [*warnings_of(shown.creature), *elsewhere]


def _notes(review: Review, entry: Entry) -> list[str]:
    saves = ", ".join(save_attack_texts(entry.creature))
    return [*entry.creature.notes, *([f"Left to you: {saves}."] if saves else []), *review.notes]


def _roster(review: Review, shown: int, size: Size) -> list[Row]:
    kinds = {entry.creature.kind for entry in review.entries}
    fields = fields_of(review.rules, "foe" if kinds == {"foe"} else "climber").values()
    columns = [field for field in fields if field.main and field.key not in ("name", "height")]
    widths = {field.key: max(6, cells(field.label) + 1, 11 * (field.key == "damage")) for field in columns}
    name_width = 3 + min(_NAME, max(_NAME // 2, *(cells(entry.creature.name) for entry in review.entries)))
    places = window(len(review.entries), shown, max(1, size.height))
    titles = (span for field in columns for span in fit([Span(field.label, "muted")], widths[field.key]))
    rows = [(*fit([Span(f"  {shown + 1} of {len(review.entries)}", "muted")], name_width), *titles)]
    for place in places:
        entry = review.entries[place]
        lines = {line.key: line for line in review.lines(entry)}
        name = Span(f"{'▶' if place == shown else ' '} {entry.creature.name}", "accent bold" * (place == shown))
        numbers = (span for key, width in widths.items() for span in fit(_figure(lines.get(key)), width))
        row = (*fit([name], name_width - 1), Span(" "), *numbers, *_status(review, entry, list(lines.values())))
        rows.append(restyled(row, click=f"show({place})"))
    return rows


def _figure(line: Line | None) -> Row:
    if line is None:
        return ()
    return (
        Span(line.text, "good bold" if line.old else ""),
        Span(_MARKS[line.origin], _INKS[line.origin] if line.origin else ""),
    )


def _status(review: Review, entry: Entry, lines: list[Line]) -> Row:
    update, doubts = review.update_of(entry.creature), _assumed_among(lines)
    news = "new" if update is None else f"{len(update.changes)} changed" if update.changes else "the same"
    warning = [Span("!", "danger bold reverse"), Span(" ")] if any(excess_warnings(entry.creature)) else []
    return (*warning, Span(news, "muted"), Span(f", {doubts} assumed" if doubts else "", "warn bold"))


def _assumed_among(lines: list[Line]) -> int:
    return sum(line.origin is Origin.ASSUMED for line in lines)


def _lines(lines: list[Line], marked: int, size: Size) -> list[Row]:
    """If they do not all fit, the last row counts the rest, and says if any of those is assumed."""
    places = window(len(lines), marked, size.height if len(lines) <= size.height else size.height - 1)
    width = min(size.width // 4, max(cells(_change(line)) for line in lines if line.key != "name"))
    rows = [restyled(_row(lines[place], place == marked, width), click=f"mark({place})") for place in places]
    if rest := [line for place, line in enumerate(lines) if place not in places]:
        doubts, changes = _assumed_among(rest), sum(bool(line.old) for line in rest)
        more = Span(f"  ↑↓ for {len(rest)} more" + (f", {changes} changed" if changes else ""), "muted")
        rows.append((more, Span(f", {doubts} assumed" if doubts else "", "warn bold")))
    return rows


def _change(line: Line) -> str:
    return f"{line.old} → {line.text}" if line.old else line.text


def _row(line: Line, is_marked: bool, width: int) -> Row:
    label = fit([Span(f"{'›' if is_marked else ' '} {line.label}", "accent bold" if is_marked else "")], _LABEL + 2)
    text = _change(line)
    value = fit([Span(text, "good bold" if line.old else "bold")], max(width, cells(text)) + 1)
    origin = [Span(f"{_MARKS[line.origin]} {line.origin}", _INKS[line.origin])] if line.origin else []
    return (*label, *value, *fit(origin, _ORIGIN if origin else 2), Span(line.why, "muted"))
