"""The party panel: climbers and foes in turn order, with the columns that the game gives and the width allows."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from topout.render import DOT, Panel, Row, Size, Span, bar, cells, clip, fit, packed, plain, restyled
from topout.render.panels.marks import ENTRIES, TURN, ink_of, mark_of
from topout_rules import Cell, CreatureView, Heading, View, capitalised, counted

_MARKS = 4
"""The cells before a name: whose turn it is, and what kind of creature."""
_NAME, _GAUGE, _LIST = (7, 12, 30), (4, 9, 36), (6, 20, 40)
"""The least room for each, the room that it wants, and the most that it can use."""
_LESSER_RANK = 3
"""From here on, a column is left out before the others go without the room that they want."""
_METER_INKS = ("good",) * 5 + ("warn",) * 3 + ("danger",) * 2
_CLINGING = (Span(" " * _MARKS), Span("clinging", "warn"), Span(" is holding on to the wall between turns", "muted"))


class _Column(NamedTuple):
    place: int
    """Among the view's columns."""
    heading: Heading
    text: int
    """The width of its text, if a gauge has the rest."""
    widths: tuple[int, ...]


class _Grid(NamedTuple):
    width: int
    name: int
    columns: tuple[tuple[_Column, int], ...]
    """Each with its width."""
    gap: Span


def party_rows(view: View, room: int, most_notes: int) -> int:
    """The heading, the creatures and a few notes. It does not follow the notes, since a new layout is slow."""
    return max(3, min(room, 1 + len(view.creatures) + min(most_notes, 2 + len(view.creatures) // 6)))


def party_panel(view: View, size: Size) -> Panel:
    creatures, focus = view.creatures, view.creature(view.selected)
    shown = _in_view(creatures, creatures.index(focus), max(1, size.height - 1))
    columns = tuple(_column(place, one, [c.cells[place] for c in shown]) for place, one in enumerate(view.columns))
    grid = _grid(columns, max(4, *(cells(creature.name) for creature in shown)), size.width)
    rows = [_heading(grid, f"{len(shown)} of {len(creatures)}" if len(shown) < len(creatures) else "")] * (
        size.height > 1
    )
    rows += (
        _row(one, grid, one.id == view.prompt.who, one is focus and not view.for_players, view.wall.top)
        for one in shown
    )
    for one in sorted(
        shown,
        key=lambda one: (one is not focus, not _is_in_danger(one), all(note.tone != "warn" for note in one.notes)),
    ):
        rows += _footnote(one, one is focus, size.width)
    rows += [_CLINGING] * any(one.position == "clinging" and not one.on_rope for one in shown)
    foes = sum(creature.is_foe for creature in creatures)
    return Panel(rows[: size.height], f"Party and {counted(foes, 'foe')}" if foes else "Party")


def _in_view(creatures: Sequence[CreatureView], focus: int, room: int) -> list[CreatureView]:
    """The page that holds the selected one. The first foes are on every page, so a long party cannot push them out."""
    foes = [place for place, creature in enumerate(creatures) if creature.is_foe and creature.health != "down"]
    kept = foes[: room // 3]
    others, page = [place for place in range(len(creatures)) if place not in kept], room - len(kept)
    first = max(0, min(bisect_left(others, focus) // page * page, len(others) - page))
    return [creatures[place] for place in sorted([*kept, *others[first : first + page]])]


# The columns


def _column(place: int, heading: Heading, values: Sequence[Cell]) -> _Column:
    """The first is the height, which has a gauge too."""
    text = max(heading.width, *(cells(cell.brief or cell.text) for cell in values))
    if not place or any(cell.gauge is not None for cell in values):
        return _Column(place, heading, max(5, text), tuple(max(5, text) + 1 + gauge for gauge in _GAUGE))
    whole = max(text, cells(heading.title))
    return _Column(place, heading, 0, tuple(min(whole, most) for most in _LIST) if heading.is_list else (whole,) * 3)


@lru_cache(maxsize=8)
def _grid(columns: tuple[_Column, ...], longest_name: int, width: int) -> _Grid:
    kept, name, room = list(columns), tuple(min(longest_name, most) for most in _NAME), width - _MARKS
    for last in sorted(kept, key=lambda column: column.heading.rank)[:0:-1]:
        level = last.heading.rank >= _LESSER_RANK
        if name[level] + sum(column.widths[level] + 1 + level for column in kept) <= room:
            break
        kept.remove(last)
    least, wanted, most = zip(name, *(column.widths for column in kept), strict=True)
    gap, widths = 2 if sum(wanted) + 2 * len(kept) <= room else 1, list(least)
    # Words get the room that they want before a gauge grows. At each level, every column gains a cell in turn.
    for limits in ([name[0], *(column.widths[not column.text] for column in kept)], wanted, most):
        for place, limit in list(enumerate(limits)) * max(limits):
            widths[place] += widths[place] < limit and sum(widths) + gap * len(kept) < room
    return _Grid(width, widths[0], tuple(zip(kept, widths[1:], strict=True)), Span(" " * gap))


@lru_cache(maxsize=8)
def _heading(grid: _Grid, count: str) -> Row:
    first = Span(" " * _MARKS + "Name", "muted", tooltip="In turn order")
    if count:
        first = Span(count, "info", tooltip="The rest come into view as the selection moves")
    row = fit([first], _MARKS + grid.name)
    for (_, heading, text, _), width in grid.columns:
        row += (grid.gap, *fit([Span(heading.title, "muted", "", heading.tip)], width, heading.is_number and not text))
    return row


# A creature


@lru_cache(maxsize=256)
def _row(creature: CreatureView, grid: _Grid, is_up: bool, is_selected: bool, top: float) -> Row:
    mark, ink = mark_of(creature), ink_of(creature)
    lead = TURN.span if is_up else ENTRIES["harm"].span if _is_in_danger(creature) else Span(" ")
    row = [lead, Span(f" {mark.sign} ", ink, tooltip=mark.meaning)]
    row += _name(creature.name, f"{ink} reverse" if is_selected else ink, grid.name)
    for column, width in grid.columns:
        cell, room = creature.cells[column.place], width - column.text - 1
        row += (grid.gap, *_value(cell, column, column.text or width, creature.position == "clinging"))
        if column.text:
            row += (Span(" "), *(_meter(cell, room) if column.place else bar(creature.height / top, room, ink, "━─")))
    notes = DOT.text.join(note.text for note in creature.notes)
    return restyled(fit(row, grid.width), "on-chosen" * is_selected, f"select({creature.id})", notes)


def _is_in_danger(creature: CreatureView) -> bool:
    return not creature.is_foe and any(note.tone == "danger" for note in creature.notes)


def _name(name: str, ink: str, width: int) -> Row:
    """A long name loses its middle: the end may be all that tells it from another."""
    tail = name[-2:] if cells(name) > width >= 7 else ""
    return (*fit([Span(name, ink, tooltip=tail and name)], width - cells(tail)), Span(tail, ink))


def _value(cell: Cell, column: _Column, width: int, is_clinging: bool) -> Row:
    text = _shortened(cell, width) if column.heading.is_list else cell.brief or cell.text
    ink = cell.tone or "warn bold" * (is_clinging and column.heading.is_status)
    span = Span(text, ink, tooltip=cell.tip or capitalised(cell.brief and cell.text))
    return fit([span], width, column.heading.is_number or bool(column.text))


def _shortened(cell: Cell, width: int) -> str:
    """Each name loses its end and keeps its value, so that "Frightened 2, Prone" may be "Frig…2 Prone"."""
    parts = [re.split(r" (?=[0-9]+$)", name) for name in cell.names or [cell.text]]
    forms = (
        " ".join(plain(clip([Span(name)], room)) + "".join(value) for name, *value in parts)
        for room in range(width, 3, -1)
    )
    counted_off = f"{plain(clip([Span(parts[0][0])], width - 3))} +{len(parts) - 1}"
    return next((form for form in (cell.text, *forms) if cells(form) <= width), counted_off)


def _meter(cell: Cell, width: int) -> Row:
    """It reddens toward its end."""
    done, left = bar(min(1.0, cell.gauge or 0), width, "", "■ " if cell.gauge is None else "■·")
    inks = (_METER_INKS[(10 * place + 5) // width] for place in range(len(done.text)))
    return restyled((*(Span("■", ink) for ink in inks), left), tooltip=cell.tip)


@lru_cache(maxsize=256)
def _footnote(creature: CreatureView, is_selected: bool, width: int) -> list[Row]:
    """Only the selected one has the lesser notes, so that a warning is not lost among them. None is cut short."""
    notes = [note for note in creature.notes if is_selected or note.tone != "muted"]
    name = Span(f"{' ' * _MARKS}{creature.name} · ", ink_of(creature).removesuffix(" bold"))
    in_full, room = DOT.text.join(note.text for note in notes), width - cells(name.text)
    words = ((Span(note.brief or note.text if cells(in_full) > room else note.text, note.tone),) for note in notes)
    first, *rest = packed(words, room - 2 * (cells(in_full) > room)) or [()]
    row = fit((name, *first, Span(" …" * bool(rest), "muted")), width)
    return [restyled(row, "", f"select({creature.id})", in_full)] if notes else []
