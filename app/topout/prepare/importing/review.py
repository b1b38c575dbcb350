"""An import while the GM looks it over: their corrections, and the rows of its preview."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from topout.prepare.importing.applying import (
    ClimberUpdate,
    attack_text,
    namesake,
    save_attack_texts,
    updated,
    value_text,
    warnings_of,
)
from topout.prepare.importing.creature import SKILL, Import, Imported, Origin, Sourced, assumed, corrected, field_for
from topout.prepare.importing.monsters.stat_block import excess_warnings, with_attacks
from topout.prepare.part_kinds import usual_height
from topout.render import Row, Size, Span, cells, fit, restyled, window, wrap
from topout_rules import Refusal, RuleSet, Scene, fields_of, fold, limits, listed, numbers, replace

MELEE, RANGED, COUNT = "melee choice", "ranged choice", "count"
"""Lines that are no scene-file key."""
_SECRECY = {"hidden": ("Hidden", "no"), "alias": ("Alias", "none")}
"""No stat block gives these."""
_ATTACKS = (MELEE, RANGED, "attacks", "attack", "damage", "ranged_attack", "ranged_damage")
_FIRST = ("name", "height", COUNT, *_SECRECY, *_ATTACKS)


class ReviewLine(Struct, frozen=True):
    key: str
    label: str
    text: str
    origin: Origin | None = None
    """None for a choice that is the GM's to make."""
    why: str = ""
    old: str = ""
    """What it replaces, in a climber who is updated."""


class ReviewEntry(Struct):
    creature: Imported
    count: int = 1


class Review:
    def __init__(self, rules: RuleSet, climbers: Sequence[Mapping[str, object]] = (), scene: Scene | None = None):
        """`climbers` are the tables of those who are there already. With no `scene`, there is no place for a foe."""
        self.rules, self._climbers, self._scene = rules, climbers, scene
        self.entries: list[ReviewEntry] = []
        self.notes: list[str] = []

    @property
    def creatures(self) -> list[Imported]:
        """With each foe as many times as it is wanted."""
        return [entry.creature for entry in self.entries for _ in range(entry.count)]

    def add(self, found: Import, after: Sequence[ReviewEntry] = ()) -> None:
        """All or none. Of the entries so far, those that it comes `after` stay, but for a climber who comes again."""
        creatures = [self._placed(one) if one.kind == "foe" else one for one in found.creatures]
        self.entries = list(after)
        for creature in creatures:
            if creature.kind == "climber":
                same = ("climber", fold(creature.name))
                self.entries = [one for one in self.entries if (one.creature.kind, fold(one.creature.name)) != same]
            self.entries.append(ReviewEntry(creature))
        self.notes = list(dict.fromkeys([*self.notes, *found.notes]))

    def _placed(self, foe: Imported) -> Imported:
        if self._scene is None:
            raise Refusal(f"{foe.name} is a monster, and a party holds only climbers. Paste it into a scene.")
        chases = bool(foe.table().get("chases"))
        why = "It starts where the party does." if chases else "It waits at the party's goal."
        return replace(foe, values=foe.values | {"height": assumed(usual_height(self._scene, chases), why)})

    def update_of(self, creature: Imported) -> ClimberUpdate | None:
        """None for somebody new."""
        place = namesake(creature, (table["name"] for table in self._climbers))
        return None if place is None or creature.kind == "foe" else updated(self._climbers[place], creature)

    def lines(self, entry: ReviewEntry) -> list[ReviewLine]:
        """Skills come last. In an update, what changes comes first."""
        creature, update = entry.creature, self.update_of(entry.creature)
        lines = [self._line(creature, key, value, update) for key, value in creature.values.items()]
        if creature.kind == "foe":
            lines.append(ReviewLine(COUNT, "How many", str(entry.count)))
            lines += [ReviewLine(key, *usual) for key, usual in _SECRECY.items() if key not in creature.values]
            lines += [_choice(creature, key) for key in (MELEE, RANGED) if len(_options(creature, key)) > 1]

        def rank(line: ReviewLine) -> tuple[bool, bool, bool, int]:
            place = _FIRST.index(line.key) if line.key in _FIRST else len(_FIRST)
            return line.key != "name", line.key.startswith(SKILL), not line.old, place

        return sorted(lines, key=rank)

    def _line(self, creature: Imported, key: str, value: Sourced, update: ClimberUpdate | None) -> ReviewLine:
        field = field_for(self.rules, creature.kind, key)
        line = ReviewLine(key, field.label, value_text(field, value.value), value.origin, value.why)
        if update and key in update.changes:
            return replace(line, old=value_text(field, update.changes[key].old))
        if update and key in update.kept:
            why = f"It stays, as the import only assumes {line.text}."
            return ReviewLine(key, field.label, value_text(field, update.kept[key].old), None, why)
        return line

    def correct(self, entry: ReviewEntry, key: str, typed: str) -> None:
        if key in (MELEE, RANGED):
            raise Refusal("Choose an attack with ← and →, or correct its numbers on the lines below.")
        if key == COUNT:
            entry.count = numbers.whole(1, limits.FOES)(typed)
            return
        creature = corrected(entry.creature, key, typed)
        others = (one.creature.name for one in self.entries if one is not entry and one.creature.kind == "climber")
        if creature.kind == "climber" and namesake(creature, others) is not None:
            raise Refusal(f"Another climber here is called {creature.name}.")
        moves = key == "chases" and creature.values["height"].origin is Origin.ASSUMED
        entry.creature = self._placed(creature) if moves else creature

    def choose_attack(self, entry: ReviewEntry, key: str, step: int) -> None:
        """The next or the previous one of its kind, or none."""
        foe, options = entry.creature, _options(entry.creature, key)
        chosen = options[(options.index(foe.melee if key == MELEE else foe.ranged) + step) % len(options)]
        entry.creature = with_attacks(foe, *((chosen, foe.ranged) if key == MELEE else (foe.melee, chosen)))


def _options(foe: Imported, key: str) -> list[int | None]:
    return [*(place for place, attack in enumerate(foe.attacks) if attack.ranged == (key == RANGED)), None]


def _choice(foe: Imported, key: str) -> ReviewLine:
    place, names = foe.melee if key == MELEE else foe.ranged, [one for one in _options(foe, key) if one is not None]
    why = f"← → choose: {'; '.join(attack_text(foe.attacks[one]) for one in names)}; or none"
    label = "In melee" if key == MELEE else "At range"
    return ReviewLine(key, label, f"‹ {'none' if place is None else foe.attacks[place].name} ›", None, why)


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


def _warnings(review: Review, shown: ReviewEntry) -> list[str]:
    """One import takes everybody, so a foe that is too strong is named whoever is shown."""
    others = [one.creature.name for one in review.entries if one is not shown and any(excess_warnings(one.creature))]
    elsewhere = [f"Stronger than the real monster: {listed(others[:5])}. Tab leads there."] if others else []
    return [*warnings_of(shown.creature), *elsewhere]


def _notes(review: Review, entry: ReviewEntry) -> list[str]:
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


def _figure(line: ReviewLine | None) -> Row:
    if line is None:
        return ()
    return (
        Span(line.text, "good bold" if line.old else ""),
        Span(_MARKS[line.origin], _INKS[line.origin] if line.origin else ""),
    )


def _status(review: Review, entry: ReviewEntry, lines: list[ReviewLine]) -> Row:
    update, doubts = review.update_of(entry.creature), _assumed_among(lines)
    news = "new" if update is None else f"{len(update.changes)} changed" if update.changes else "the same"
    warning = [Span("!", "danger bold reverse"), Span(" ")] if any(excess_warnings(entry.creature)) else []
    return (*warning, Span(news, "muted"), Span(f", {doubts} assumed" if doubts else "", "warn bold"))


def _assumed_among(lines: list[ReviewLine]) -> int:
    return sum(line.origin is Origin.ASSUMED for line in lines)


def _lines(lines: list[ReviewLine], marked: int, size: Size) -> list[Row]:
    """If they do not all fit, the last row counts the rest, and says if any of those is assumed."""
    places = window(len(lines), marked, size.height if len(lines) <= size.height else size.height - 1)
    width = min(size.width // 4, max(cells(_change(line)) for line in lines if line.key != "name"))
    rows = [restyled(_row(lines[place], place == marked, width), click=f"mark({place})") for place in places]
    if rest := [line for place, line in enumerate(lines) if place not in places]:
        doubts, changes = _assumed_among(rest), sum(bool(line.old) for line in rest)
        more = Span(f"  ↑↓ for {len(rest)} more" + (f", {changes} changed" if changes else ""), "muted")
        rows.append((more, Span(f", {doubts} assumed" if doubts else "", "warn bold")))
    return rows


def _change(line: ReviewLine) -> str:
    return f"{line.old} → {line.text}" if line.old else line.text


def _row(line: ReviewLine, is_marked: bool, width: int) -> Row:
    label = fit([Span(f"{'›' if is_marked else ' '} {line.label}", "accent bold" if is_marked else "")], _LABEL + 2)
    text = _change(line)
    value = fit([Span(text, "good bold" if line.old else "bold")], max(width, cells(text)) + 1)
    origin = [Span(f"{_MARKS[line.origin]} {line.origin}", _INKS[line.origin])] if line.origin else []
    return (*label, *value, *fit(origin, _ORIGIN if origin else 2), Span(line.why, "muted"))
