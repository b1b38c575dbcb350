"""The surface panel: the section in play, and the selected creature's next climb worked out."""

from collections.abc import Container, Iterable, Mapping

from topout.render import Panel, Row, Size, Span, cells, joined, packed, plain, restyled, spread, width_of
from topout.render.panels.marks import span_of
from topout.render.panels.wall_profile import along, how_it_is_crossed
from topout_rules import ANGLES, CONDITIONS, HOLDS, capitalised, figure
from topout_rules.view import SectionView, Surface, View

_LABEL = 7


def surface_panel(view: View, keys: Mapping[str, str], size: Size) -> Panel:
    surface, (width, height) = view.surface, size
    section = along(view.wall.sections[surface.section], surface.way)
    working: list[Row] = [(span_of(influence),) for influence in surface.influences]
    target = Span(surface.target, "bold", tooltip=surface.target_in_full)
    spelled_out = (
        (Span(f"{capitalised(surface.target_in_full)}: ", "muted"), target) if surface.target_in_full else (target,)
    )
    full: list[Row] = [spelled_out, *working]
    short: list[Row] = [(target,), *working]
    named: list[Row] = [(Span(f"{outcome.tip} ", "muted"), span_of(outcome)) for outcome in surface.outcomes]
    terse: list[Row] = [(span_of(outcome),) for outcome in surface.outcomes]
    exposure: list[Row] = [(Span(f"On the wall: {surface.exposure}", "muted"),)] if surface.exposure else []
    choices = _choice_rows(section, surface, keys, width)
    # From the fullest wording to the shortest. Each inner list starts a new row.
    for lead, groups in (
        (choices, [full, named, exposure]),
        (choices, [full + named, exposure]),
        (choices, [short + named, exposure]),
        (choices, [short + terse, exposure]),
        ([], [full, named, exposure]),
        ([], [short, terse, exposure]),
        ([], [short + terse, exposure]),
        ([], [short + terse + exposure]),
    ):
        rows = [*lead, *(row for group in groups for row in packed(group, width))]
        if len(rows) <= height:
            break
    if len(rows) > height > 0:
        rest = joined(rows[height - 1 :])
        rows[height - 1 :] = [restyled(rest, tooltip=plain(rest))]
    return Panel(rows, _title(view, section) if lead else _title_with_rock(section, surface, width))


def _title(view: View, section: SectionView) -> str:
    extent = f"{figure(section.start)}–{figure(section.end)} {view.wall.unit}"
    facts = [section.label, extent, *_manner(section), *(["with a ledge above"] if section.ledge else [])]
    return f"Surface: {', '.join(facts)}"


def _manner(section: SectionView) -> list[str]:
    return [*(["a traverse"] if section.traverse else []), *how_it_is_crossed(section)]


def _title_with_rock(section: SectionView, surface: Surface, width: int) -> str:
    """Where there is no room to list the choices."""
    words = [section.slope, f"{section.holds} holds", *section.conditions] if surface.has_grip else [section.slope]
    words = [*_manner(section), *words]
    title = f"Surface: {section.label}, {', '.join(words)}"
    return title if cells(title) <= width - 4 else f"Surface: {', '.join(words)}"


def _choice_rows(section: SectionView, surface: Surface, keys: Mapping[str, str], width: int) -> list[Row]:
    angles = _choices("angle", ANGLES, [ANGLES[section.steepness]])
    rows = [_labelled("Angle", angles, {"easier": keys.get("easier"), "steeper": keys.get("steeper")}, width)]
    if surface.has_grip:
        holds = _choices("holds", HOLDS, [section.holds])
        grip = (*holds, Span("│", "faint"), *_choices("conditions", CONDITIONS, section.conditions))
        rows.append(_labelled("Holds", grip, {"size": keys.get("holds"), "grip": keys.get("grip")}, width))
    return rows


def _choices(kind: str, options: Iterable[str], chosen: Container[str]) -> Row:
    return tuple(
        Span(f"‹{option}›", "accent bold", f"prompt.surface({kind!r}, {option!r})")
        if option in chosen
        else Span(f" {option} ", "muted", f"prompt.surface({kind!r}, {option!r})")
        for option in options
    )


def _labelled(label: str, choices: Row, keys: Mapping[str, str | None], width: int) -> Row:
    row = (Span(label.ljust(_LABEL - 1), "muted"), *choices)
    hint = tuple(
        span for word, key in keys.items() if key for span in (Span(f"  {key}", "accent"), Span(f" {word}", "muted"))
    )
    return spread(row, hint, width) if width_of(row + hint) <= width else row
