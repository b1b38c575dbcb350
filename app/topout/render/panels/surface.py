"""The surface panel: the section in play, adding up to its target, and a bar of what the next roll may bring."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import accumulate, pairwise

from topout.render import (
    Panel,
    Row,
    Size,
    Span,
    cells,
    clip,
    joined,
    packed,
    restyled,
    spread,
    width_of,
    wrap,
)
from topout_rules import ANGLES, CONDITIONS, HOLDS, Cell, SectionView, Surface, Term, View, capitalised, shown_length

_LABEL, _SUM, _ROOMY = 7, 53, 72
"""The cells for a row's label, for the whole sum, and for that with its keys."""
_ANGLE_INKS = ("good", "good", "accent", "accent", "danger", "danger")
_STEPS = {"good": "▇▆▅▄", "warn": "▂▁", "danger": "▒"}
"""By tone, the better outcome first, so that the bar needs no colour."""
_KEYS = {"angle": ("easier", "steeper"), "holds": ("holds",), "grip": ("grip",)}


def surface_rows(surface: Surface) -> int:
    """What it needs to list every choice, without any notes."""
    return 7 if surface.has_grip else 5


def surface_panel(view: View, keys: Mapping[str, str], size: Size) -> Panel:
    surface, (width, height), unit = view.surface, size, view.wall.unit
    section = view.wall.sections[surface.section].along(surface.way)
    rock = _rock_rows(section, surface, keys, size)
    odds = _outcome_rows(surface, width, height - len(rock))
    notes = packed([(Span(note, "muted"),) for note in surface.notes if cells(note) <= width], width)
    gap = [()] * (height > len(rock) + len(odds) + len(notes))
    facts = [section.label, f"{shown_length(section.start, unit)}–{shown_length(section.end, unit)} {unit}"]
    facts += [section.slope] * (section.slope not in ANGLES) + ["a traverse"] * section.traverse + section.crossing
    place = ", ".join(facts + ["to a ledge"] * section.ledge)
    # A new title has the whole panel repainted, so the place goes beside the heading wherever it fits.
    if fits := width_of(odds[0]) + cells(place) + 2 <= width >= _ROOMY:
        odds[0] = spread(odds[0], (Span(place, "accent"),), width)
    return Panel([*rock, *gap, *odds, *notes][:height], "Surface" if fits else f"Surface: {place}")


# The rock


def _rock_rows(section: SectionView, surface: Surface, keys: Mapping[str, str], size: Size) -> list[Row]:
    """Each row's effect follows its words, in a column with the target at its foot."""
    listed, is_full = {"angle": _gauge(section.steepness)}, size.height >= surface_rows(surface)
    if surface.has_grip and is_full:
        listed["holds"] = _choices("holds", HOLDS, [section.holds])
        listed["grip"] = _choices("conditions", CONDITIONS, section.conditions)
    rows, width = list[Row](), min(size.width, _SUM)
    for kind, choices in listed.items():
        effect = _effect([term for term in surface.terms if term.kind == kind])
        row = spread((Span(capitalised(kind).ljust(_LABEL - 1), "muted"), *choices), (effect,), width)
        offer = joined((Span(keys[one], "accent bold") for one in _KEYS[kind] if one in keys), Span(" or ", "muted"))
        rows.append((*row, Span(" change with ", "muted"), *offer) if offer and size.width >= _ROOMY else row)
    rest = [term for term in surface.terms if term.kind not in listed and (term.effect or term.kind != "other")]
    label = ("Other" * bool(rest) if surface.has_grip else "Roll").ljust(_LABEL) * is_full
    return rows + _total_rows(label, rest, surface.target, Size(width, max(1, size.height - len(rows) - 2)))


def _gauge(steepness: int) -> Row:
    """It is filled as far as the present angle."""
    return tuple(
        Span(
            span.text,
            f"{ink} reverse{' bold' * (row == steepness)}" if row <= steepness else "muted on-chosen",
            span.click,
        )
        for row, (span, ink) in enumerate(zip(_choices("angle", ANGLES, [ANGLES[steepness]]), _ANGLE_INKS, strict=True))
    )


def _choices(kind: str, options: Iterable[str], chosen: Container[str]) -> Row:
    return tuple(
        Span(f"‹{option}›", "accent bold", f"prompt.surface({kind!r}, {option!r})")
        if option in chosen
        else Span(f" {option} ", "muted", f"prompt.surface({kind!r}, {option!r})")
        for option in options
    )


def _effect(terms: Sequence[Term]) -> Span:
    effects = [term.effect for term in terms if term.effect]
    text = ", ".join(dict.fromkeys(effects)) + " each" * (len(set(effects)) < len(effects))
    none = Span("no effect " * any(term.kind == "grip" for term in terms), "muted")
    return Span(f"{text} ", f"{terms[0].tone} bold", "", "; ".join(map(str, terms))) if effects else none


def _total_rows(label: str, terms: Sequence[Term], target: Cell, size: Size) -> list[Row]:
    """Whatever else bears on the roll, the target's own parts first, and the target."""
    ordered = sorted(terms, key=lambda term: (not term.amount, not term.effect))
    parts = [(Span(term.name + ": " * bool(term.effect), "muted"), Span(term.effect, term.tone)) for term in ordered]
    chip = Span(f" {target.text} ", "bold reverse" * bool(target.text), tooltip=target.tip)
    rows = packed(parts, size.width - len(label) - cells(chip.text) - 1)
    kept = min(len(rows), size.height) - 1
    *above, last = (
        (Span(" " * len(label) if place else label, "muted"), *restyled(row, tooltip="; ".join(map(str, terms))))
        for place, row in enumerate([*rows[:kept], joined(rows[kept:])])
    )
    name = Span(f" {capitalised(target.tip)} ", "muted")
    right = (name if width_of((*last, name, chip)) < size.width else Span(" "), chip)
    return [*above, spread(last, right, size.width)]


# The outcomes


def _outcome_rows(surface: Surface, width: int, height: int) -> list[Row]:
    """A heading, the bar, and its legend in the fullest wording that fits."""
    heading, tones = Span(surface.heading, "bold", tooltip=surface.heading), [one.tone for one in surface.outcomes]
    if not tones:
        return wrap([heading], width)
    steps = [_STEPS[tone][: tones[: place + 1].count(tone)][-1] for place, tone in enumerate(tones)]
    beside = () if height > 2 else (*clip([heading], width * 3 // 4), Span(" "))
    rows = [*[(heading,)] * (not beside), (*beside, *_bar(surface.outcomes, steps, width - width_of(beside)))]
    keyed = [(Span(f"{step} ", one.tone), one) for step, one in zip(steps, surface.outcomes, strict=True)]
    wordings: list[list[Row]] = [
        [(key, _name(one), Span(one.text, one.tone)) for key, one in keyed],
        [(key, _name(one), Span(one.brief, one.tone, tooltip=one.text)) for key, one in keyed],
        [(key, Span(one.text, one.tone, tooltip=one.tip)) for key, one in keyed],
        [(key, Span(one.brief, one.tone, tooltip=f"{one.tip}: {one.text}")) for key, one in keyed],
    ]
    room = max(1, height - len(rows) - len(surface.notes))
    legends = (packed(wording, width, Span("  ")) for wording in wordings)
    return rows + next(
        (legend for legend in legends if len(legend) <= room), [joined(part[1:] for part in wordings[-1])]
    )


def _name(outcome: Cell) -> Span:
    """A plain success or failure needs none."""
    return Span("" if outcome.tip in ("Success", "Failure") else f"{outcome.tip}: ", "muted")


def _bar(outcomes: Sequence[Cell], steps: Sequence[str], width: int) -> Row:
    """The least likely still has a cell."""
    shared = width - len(outcomes)
    edges = [round(share * shared) for share in accumulate((one.gauge or 0 for one in outcomes), initial=0.0)]
    return tuple(
        Span(step * (1 + end - start), one.tone, tooltip=one.text)
        for one, step, (start, end) in zip(outcomes, steps, pairwise(edges), strict=True)
    )
