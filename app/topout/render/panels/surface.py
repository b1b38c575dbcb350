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
    wrap,
)
from topout_rules import ANGLES, CONDITIONS, HOLDS, Cell, capitalised, shown_length
from topout_rules.view import SectionView, Surface, Term, View

_LABEL, _CHOICES, _ROOMY = 7, 40, 70
_ANGLE_INKS = ("good", "good", "accent", "accent", "danger", "danger")
_STEPS = {"good": "▇▆▅▄", "warn": "▂▁", "danger": "▒"}
"""By tone, the better outcome first, so that the bar needs no colour."""
_KEYS = {"angle": {"easier": "less", "steeper": "more"}, "holds": {"holds": "switch"}, "grip": {"grip": "change"}}


def surface_rows(surface: Surface) -> int:
    """What it needs to list every choice, without any notes."""
    return 7 if surface.has_grip else 5


def surface_panel(view: View, keys: Mapping[str, str], size: Size) -> Panel:
    surface, (width, height), unit = view.surface, size, view.wall.unit
    section = view.wall.sections[surface.section].along(surface.way)
    rock = _rock_rows(section, surface, keys, width, is_full=height >= surface_rows(surface))
    odds = _outcome_rows(surface, width, height - len(rock))
    notes = packed([(Span(note, "muted"),) for note in surface.notes if cells(note) <= width], width)
    gap = [()] * (height > len(rock) + len(odds) + len(notes))
    facts = [section.label, f"{shown_length(section.start, unit)}–{shown_length(section.end, unit)} {unit}"]
    facts += [section.slope] * (section.slope not in ANGLES) + ["a traverse"] * section.traverse + section.crossing
    return Panel([*rock, *gap, *odds, *notes][:height], f"Surface: {', '.join(facts)}{', to a ledge' * section.ledge}")


# The rock


def _rock_rows(section: SectionView, surface: Surface, keys: Mapping[str, str], width: int, is_full: bool) -> list[Row]:
    """Each row's effect is against the right edge, and the target is beneath them."""
    listed = {"angle": _gauge(section.steepness)}
    if surface.has_grip and is_full:
        listed["holds"] = _choices("holds", HOLDS, [section.holds])
        listed["grip"] = _choices("conditions", CONDITIONS, section.conditions)
    rows: list[Row] = []
    for kind, choices in listed.items():
        left = [
            Span(capitalised(kind).ljust(_LABEL - 1), "muted"),
            *(fit(choices, _CHOICES) if width >= _ROOMY else choices),
        ]
        for action, word in _KEYS[kind].items() if width >= _ROOMY else ():
            left += (Span(f" {keys[action]}", "accent"), Span(f" {word}", "muted")) if action in keys else ()
        rows.append(spread(left, (_effect([term for term in surface.terms if term.kind == kind]),), width))
    rest = [term for term in surface.terms if term.kind not in listed and (term.effect or term.kind != "other")]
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


def _effect(terms: Sequence[Term]) -> Span:
    effects = [term.effect for term in terms if term.effect]
    text = ", ".join(dict.fromkeys(effects)) + " each" * (len(set(effects)) < len(effects))
    return Span(f"{text} ", f"{terms[0].tone} bold", "", "; ".join(map(str, terms))) if effects else Span("– ", "muted")


def _total(terms: Sequence[Term], target: Cell, width: int, indent: int) -> Row:
    """Whatever else bears on the roll, and the target."""
    others = joined((Span(term.name, "muted"), Span(f" {term.effect}".rstrip(), term.tone)) for term in terms)
    left = (Span(" " * indent), *restyled(others, tooltip=plain(others)))
    name, right = (
        Span(f" {capitalised(target.tip)} ", "muted"),
        Span(f" {target.text} ", "bold reverse", "", target.tip),
    )
    has_room = width_of((*left, name, right)) < width
    return spread(left, (name if has_room else Span(" "), right) if target.text else (), width)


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
