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
    fit,
    joined,
    packed,
    plain,
    restyled,
    spread,
    width_of,
)
from topout_rules import ANGLES, CONDITIONS, HOLDS, Cell, capitalised, shown_length
from topout_rules.view import SectionView, Surface, Term, View

_LABEL, _ROOMY, _WIDEST = 7, 62, 84
_ANGLE_INKS = ("good", "good", "accent", "accent", "danger", "danger")
_STEPS = {"good": "▇▆▅▄", "warn": "▂▁", "danger": "▒"}
"""By tone, the better outcome first, so that the bar needs no colour."""
_ROWS_FOR_OUTCOMES = 3


def surface_rows(surface: Surface) -> int:
    """What it needs to list every choice, without any notes."""
    return (4 if surface.has_grip else 2) + _ROWS_FOR_OUTCOMES


def surface_panel(view: View, keys: Mapping[str, str], size: Size) -> Panel:
    surface, (width, height) = view.surface, size
    section = view.wall.sections[surface.section].along(surface.way)
    is_full = height >= surface_rows(surface)
    rock = _rock_rows(section, surface, keys, min(width, _WIDEST), is_full)
    if height < 4:  # The title has the angle.
        del rock[0]
    odds = _outcome_rows(surface, Size(width, height - len(rock)), is_full)
    notes = packed([(Span(note, "muted"),) for note in surface.notes if cells(note) <= width], width)
    notes = notes[: max(0, height - len(rock) - len(odds))]
    gap = [()] * (height > len(rock) + len(odds) + len(notes))
    return Panel([*rock, *gap, *odds, *notes][:height], _title(view, section, with_slope=height < 4))


def _title(view: View, section: SectionView, with_slope: bool) -> str:
    unit = view.wall.unit
    facts = [section.label, f"{shown_length(section.start, unit)}–{shown_length(section.end, unit)} {unit}"]
    facts += [section.slope] * (with_slope or section.slope not in ANGLES) + ["a traverse"] * section.traverse
    return f"Surface: {', '.join([*facts, *section.crossing, *['with a ledge above'] * section.ledge])}"


# The rock


def _rock_rows(section: SectionView, surface: Surface, keys: Mapping[str, str], width: int, is_full: bool) -> list[Row]:
    """Each row's effect is against the right edge, and the target is beneath them."""
    kinds: dict[str, tuple[Row, tuple[str, ...]]] = {"angle": (_gauge(section.steepness), ("easier", "steeper"))}
    if surface.has_grip and is_full:
        kinds["holds"] = _choices("holds", HOLDS, [section.holds]), ("holds",)
        kinds["grip"] = _choices("conditions", CONDITIONS, section.conditions), ("grip",)
    rows: list[Row] = []
    for kind, (choices, actions) in kinds.items():
        effect = _effect([term for term in surface.terms if term.kind == kind], surface.has_grip or width < _ROOMY)
        left = (Span(capitalised(kind).ljust(_LABEL - 1), "muted"), *choices)
        key = Span(" ".join(keys[action] for action in actions if action in keys), "accent", tooltip="Keys for this")
        rows.append(spread((*fit(left, _LABEL + 40), key) if width >= _ROOMY else left, (effect,), width))
    rest = [term for term in surface.terms if term.kind not in kinds and (term.effect or term.kind != "other")]
    if not (surface.terms or is_full) and surface.has_grip:  # The target is withheld, but the rock can be seen.
        return [*rows, (Span(", ".join([f"{section.holds} holds", *section.conditions])),)]
    return [*rows, _total(rest, surface.target, width, _LABEL * is_full)]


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


def _effect(terms: Sequence[Term], matters: bool) -> Span:
    if not (terms := [term for term in terms if term.effect]):
        return Span("– " if matters else "no effect ", "muted")
    effects = list(dict.fromkeys(term.effect for term in terms))
    each = " each" * (len(terms) > len(effects))
    return Span(f"{', '.join(effects)}{each} ", f"{terms[0].tone} bold", tooltip="; ".join(map(str, terms)))


def _total(terms: Sequence[Term], target: Cell, width: int, indent: int) -> Row:
    """Whatever else bears on the roll, and the target."""
    others = joined((Span(f"{term.name} ", "muted"), Span(term.effect, term.tone)) for term in terms)
    left = (Span(" " * indent), *restyled(others, tooltip=plain(others)))
    name, right = (
        Span(f" {capitalised(target.tip)} ", "muted"),
        Span(f" {target.text} ", "bold reverse", "", target.tip),
    )
    has_room = width_of((*left, name, right)) < width
    return spread(left, (name if has_room else Span(" "), right) if target.text else (), width)


# The outcomes


def _outcome_rows(surface: Surface, size: Size, is_full: bool) -> list[Row]:
    width, height = size
    heading = Span(surface.heading, "bold", tooltip=surface.heading)
    if not surface.outcomes:
        return packed([(heading,)], width)
    steps = _steps(surface.outcomes)
    beside = (*clip([heading], width * 3 // 4), Span(" "))
    if is_full or height > 2:
        rows = [(heading,), _bar(surface.outcomes, steps, width)]
    else:
        rows = [(*beside, *_bar(surface.outcomes, steps, width - width_of(beside)))]
    keyed = [(Span(f"{step} ", one.tone), one) for step, one in zip(steps, surface.outcomes, strict=True)]
    wordings: list[list[Row]] = [
        [(key, _name(one), Span(one.text, one.tone)) for key, one in keyed],
        [(key, _name(one), Span(one.brief, one.tone, tooltip=one.text)) for key, one in keyed],
        [(key, Span(one.text, one.tone, tooltip=one.tip)) for key, one in keyed],
        [(key, Span(one.brief, one.tone, tooltip=f"{one.tip}: {one.text}")) for key, one in keyed],
        [(Span(one.brief, one.tone, tooltip=f"{one.tip}: {one.text}"),) for _, one in keyed],
    ]
    room = max(1, height - len(rows) - len(surface.notes))
    legends = (packed(wording, width, Span("  ")) for wording in wordings)
    return rows + next((legend for legend in legends if len(legend) <= room), [joined(wordings[-1], Span(" "))])


def _name(outcome: Cell) -> Span:
    """A plain success or failure needs none."""
    return Span("" if outcome.tip in ("Success", "Failure") else f"{outcome.tip}: ", "muted")


def _steps(outcomes: Sequence[Cell]) -> list[str]:
    tones = [one.tone for one in outcomes]
    return [_STEPS[tone][: tones[: place + 1].count(tone)][-1] for place, tone in enumerate(tones)]


def _bar(outcomes: Sequence[Cell], steps: Sequence[str], width: int) -> Row:
    """The least likely still has a cell."""
    shared = width - len(outcomes)
    edges = [round(share * shared) for share in accumulate((one.gauge or 0 for one in outcomes), initial=0.0)]
    return tuple(
        Span(step * (1 + end - start), one.tone, tooltip=one.text)
        for one, step, (start, end) in zip(outcomes, steps, pairwise(edges), strict=True)
    )
