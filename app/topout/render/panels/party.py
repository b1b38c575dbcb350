"""The party panel: climbers and foes in turn order, with the columns that the game gives and the width allows."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from topout.render import Panel, Row, Size, Span, bar, cells, clip, fit, joined, plain, restyled
from topout.render.panels.marks import ENTRIES, TURN, ink_of, mark_of, row_of
from topout_rules import Cell, capitalised, counted
from topout_rules.view import CreatureView, Heading, View

_MARKS = 4
"""The cells before a name: whose turn it is, and what kind of creature."""
_NAME, _GAUGE, _LIST = (7, 12, 30), (4, 9, 22), (6, 20, 40)
"""The least room for each, the room that it wants, and the most that it can use."""
_LESSER_RANK = 3
"""From here on, a column is left out before the others go without the room that they want."""
_NOTES_BESIDE, _WARNINGS_BESIDE = 40, 12
"""The least room in which notes go on the creature's own row."""
_METER_INKS = ("good",) * 5 + ("warn",) * 3 + ("danger",) * 2


class _Column(NamedTuple):
    place: int
    """Among the view's columns."""
    heading: Heading
    text: int
    """The width of its text, where a gauge has the rest."""
    widths: tuple[int, ...]


class _Grid(NamedTuple):
    width: int
    name: int
    columns: tuple[tuple[_Column, int], ...]
    """Each with its width."""
    gap: int
    spare: int
    roomy: bool
    """Each creature has a second row, for notes."""


def party_rows(view: View, roomy: bool) -> int:
    """The heading and the creatures. With one more, the selected one's notes are shown too."""
    return 1 + len(view.creatures) * (2 if roomy else 1)


def party_panel(view: View, size: Size) -> Panel:
    width, height = size
    creatures = view.creatures
    focus = next(place for place, creature in enumerate(creatures) if creature.id == view.selected)
    roomy = height >= party_rows(view, roomy=True)
    shown = _in_view(creatures, focus, max(1, height - 1))
    columns = tuple(_column(place, one, [c.cells[place] for c in shown]) for place, one in enumerate(view.columns))
    grid = _grid(columns, max(4, *(cells(creature.name) for creature in shown)), width, roomy)
    count = f"{len(shown)} of {len(creatures)}" if len(shown) < len(creatures) else ""
    rows = [_heading(grid, count)] if height > 1 else []
    for creature in shown:
        is_selected = creature.id == view.selected and not view.for_players
        rows += _creature_rows(creature, grid, creature.id == view.prompt.who, is_selected, view.wall.top)
    if len(rows) < height and not roomy and grid.spare < _NOTES_BESIDE:
        rows.append(_footnote(creatures[focus], width))
    foes = sum(creature.is_foe for creature in creatures)
    on_the_wall = any(one.position in ("climbing", "clinging") and not one.on_rope for one in creatures)
    meaning = (Span("clinging", "warn"), Span(": on the wall between turns", "muted")) if on_the_wall else ()
    return Panel(rows, f"Party and {counted(foes, 'foe')}" if foes else "Party", meaning)


def _in_view(creatures: Sequence[CreatureView], focus: int, room: int) -> list[CreatureView]:
    """The page that holds the selected one. The first foes are on every page, so a long party cannot push them out."""
    foes = [place for place, creature in enumerate(creatures) if creature.is_foe and creature.health != "down"]
    kept = foes[: room // 3]
    others, page = [place for place in range(len(creatures)) if place not in kept], room - len(kept)
    first = max(0, min(bisect_left(others, focus) // page * page, len(others) - page))
    return [creatures[place] for place in sorted([*kept, *others[first : first + page]])]


def _column(place: int, heading: Heading, values: Sequence[Cell]) -> _Column:
    """The first is the height, which has a gauge too."""
    text = max(heading.width, *(cells(cell.brief or cell.text) for cell in values))
    if not place or any(cell.gauge is not None for cell in values):
        return _Column(place, heading, max(5, text), tuple(max(5, text) + 1 + gauge for gauge in _GAUGE))
    whole = max(text, cells(heading.title))
    return _Column(place, heading, 0, tuple(min(whole, most) for most in _LIST) if heading.is_list else (whole,) * 3)


@lru_cache(maxsize=8)
def _grid(columns: tuple[_Column, ...], longest_name: int, width: int, roomy: bool) -> _Grid:
    kept, name, room = list(columns), tuple(min(longest_name, most) for most in _NAME), width - _MARKS
    for last in sorted(kept, key=lambda column: column.heading.rank)[:0:-1]:
        level = last.heading.rank >= _LESSER_RANK
        if name[level] + sum(column.widths[level] + 1 + level for column in kept) <= room:
            break
        kept.remove(last)
    least, wanted, most = zip(name, *(column.widths for column in kept), strict=True)
    gap = 2 if sum(wanted) + 2 * len(kept) <= room else 1
    room -= gap * len(kept)
    for_notes = 0 if roomy or room - sum(wanted) < _WARNINGS_BESIDE * 2 else _NOTES_BESIDE * 3 // 2
    words = [name[0], *(column.widths[not column.text] for column in kept)]  # They come before longer gauges.
    widths = _grown(_grown(_grown(least, words, room), wanted, room), most, room - for_notes)
    return _Grid(width, widths[0], tuple(zip(kept, widths[1:], strict=True)), gap, room - sum(widths), roomy)


def _grown(start: Sequence[int], limits: Sequence[int], room: int) -> list[int]:
    """Each gains a cell in turn, until it has its limit or the room is used."""
    widths = list(start)
    for _ in range(max(limits)):
        for place, limit in enumerate(limits):
            widths[place] += widths[place] < limit and sum(widths) < room
    return widths


@lru_cache(maxsize=8)
def _heading(grid: _Grid, count: str) -> Row:
    first = Span(" " * _MARKS + "Name", "muted", tooltip="In turn order")
    if count:
        first = Span(count, "info", tooltip="The rest come into view as the selection moves")
    row = [*fit([first], _MARKS + grid.name)]
    for (_, heading, text, _), width in grid.columns:
        title = Span(heading.title, "muted", tooltip=heading.tip)
        row += (Span(" " * grid.gap), *fit([title], width, heading.is_number and not text))
    return tuple(row)


@lru_cache(maxsize=256)
def _creature_rows(creature: CreatureView, grid: _Grid, is_up: bool, is_selected: bool, top: float) -> list[Row]:
    mark, ink, notes = mark_of(creature), ink_of(creature), row_of(creature.notes)
    alarm = ENTRIES["harm"].span if any(note.tone == "danger" for note in creature.notes) else Span(" ")
    row = [TURN.span if is_up else alarm, Span(f" {mark.sign} ", ink, tooltip=mark.meaning)]
    row += _name(creature.name, f"{ink} reverse" if is_selected else ink, grid.name)
    for column, width in grid.columns:
        cell = creature.cells[column.place]
        row += (Span(" " * grid.gap), *_value(cell, column, column.text or width, creature.position == "clinging"))
        if room := column.text and width - column.text - 1:
            row += (Span(" "), *(_meter(cell, room) if column.place else _height(creature.height / top, room, ink)))
    # Only whoever the table attends to has the lesser notes, so that a warning is not lost among them.
    shown = [note for note in creature.notes if is_up or is_selected or note.tone != "muted"]
    if grid.roomy:
        lines = [tuple(row), (Span(" " * _MARKS), *row_of(shown))]
    else:
        warnings = (Span(note.brief or note.text, note.tone) for note in shown if note.tone != "muted")
        beside = row_of(shown) if grid.spare >= _NOTES_BESIDE else joined(warnings)
        lines = [(*row, Span("  "), *beside) if grid.spare >= _WARNINGS_BESIDE else tuple(row)]
    background = "on-chosen" if is_selected else ""
    return [restyled(fit(line, grid.width), background, f"select({creature.id})", plain(notes)) for line in lines]


def _height(share: float, width: int, ink: str) -> Row:
    done, left = bar(share, width, ink)
    return done.saying("━" * len(done.text)), left.saying("─" * len(left.text))


def _meter(cell: Cell, width: int) -> Row:
    """It reddens toward its end."""
    if cell.gauge is None:
        return (Span(" " * width),)
    done, left = bar(min(1.0, cell.gauge), width, "")
    inks = (_METER_INKS[(10 * place + 5) // width] for place in range(len(done.text)))
    return restyled((*(Span("■", ink) for ink in inks), left), tooltip=cell.tip)


def _name(name: str, ink: str, width: int) -> Row:
    """A long name loses its middle: the end may be all that tells it from another."""
    if cells(name) <= width or width < 7:
        return fit([Span(name, ink)], width)
    tail = name[-2:]
    return (*fit([Span(name, ink, tooltip=name)], width - cells(tail)), Span(tail, ink))


def _shortened(cell: Cell, width: int) -> str:
    """Each name loses its end and keeps its value, so that "Frightened 2, Prone" may be "Frig…2 Prone"."""
    parts = [re.split(r" (?=[0-9]+$)", name) for name in cell.names or [cell.text]]
    forms = (
        " ".join(plain(clip([Span(name)], room)) + "".join(value) for name, *value in parts)
        for room in range(width, 3, -1)
    )
    counted_off = f"{plain(clip([Span(parts[0][0])], width - 3))} +{len(parts) - 1}"
    return next((form for form in (cell.text, *forms) if cells(form) <= width), counted_off)


def _value(cell: Cell, column: _Column, width: int, is_clinging: bool) -> Row:
    text = _shortened(cell, width) if column.heading.is_list else cell.brief or cell.text
    ink = cell.tone or "warn bold" * (is_clinging and column.heading.is_status)
    span = Span(text, ink, tooltip=cell.tip or capitalised(cell.brief and cell.text))
    return fit([span], width, column.heading.is_number or bool(column.text))


def _footnote(creature: CreatureView, width: int) -> Row:
    if not creature.notes:
        return ()
    row = (
        Span(" " * _MARKS),
        Span(f"{creature.name} · ", ink_of(creature).removesuffix(" bold")),
        *row_of(creature.notes),
    )
    return restyled(fit(row, width), tooltip=plain(row_of(creature.notes)))
