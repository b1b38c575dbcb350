"""The party panel: climbers and foes in turn order, with the columns that the game gives and the width allows."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from topout.render import Panel, Row, Size, Span, bar, cells, fit, plain, restyled
from topout.render.panels.marks import TURN, ink_of, mark_of, row_of, span_of
from topout_rules import Cell, counted, replace
from topout_rules.view import CreatureView, Heading, View

_MARKS = 4
"""The cells before a name: whose turn it is, and what kind of creature."""
_NAME_KEPT, _NAME_LONGEST = 12, 30
_GAUGE = 5
_LIST_KEPT = 4
"""The room that a list of names keeps before other columns are left out. Long names give it up."""
_LIST_WANTED, _LESSER_RANK = 16, 3
"""Several names may take this much room from the lesser odds, though not from a column of words such as Turn."""
_NOTES_BESIDE = 40
"""The least room in which notes go on the creature's own row."""


class _Column(NamedTuple):
    place: int
    """Among the view's columns."""
    width: int
    is_number: bool
    has_gauge: bool
    is_list: bool


class _Grid(NamedTuple):
    width: int
    name: int
    columns: tuple[_Column, ...]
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
    grid = _grid(view.columns, shown, width, roomy)
    count = f"{len(shown)} of {len(creatures)}" if len(shown) < len(creatures) else ""
    rows = [_heading(view.columns, grid, count)] if height > 1 else []
    for creature in shown:
        is_selected = creature.id == view.selected and not view.for_players
        rows += _creature_rows(creature, grid, creature.id == view.prompt.who, is_selected, view.wall.top)
    if len(rows) < height and not roomy and grid.spare < _NOTES_BESIDE:
        rows.append(_footnote(creatures[focus], width))
    foes = sum(creature.is_foe for creature in creatures)
    return Panel(rows, f"Party and {counted(foes, 'foe')}" if foes else "Party")


def _in_view(creatures: Sequence[CreatureView], focus: int, room: int) -> list[CreatureView]:
    """The page that holds the selected one. The first foes are on every page, so a long party cannot push them out."""
    foes = [place for place, creature in enumerate(creatures) if creature.is_foe and creature.health != "down"]
    kept = foes[: room // 3]
    others, page = [place for place in range(len(creatures)) if place not in kept], room - len(kept)
    first = max(0, min(bisect_left(others, focus) // page * page, len(others) - page))
    return [creatures[place] for place in sorted([*kept, *others[first : first + page]])]


def _grid(headings: Sequence[Heading], creatures: Sequence[CreatureView], width: int, roomy: bool) -> _Grid:
    columns = [_column(place, heading, [c.cells[place] for c in creatures]) for place, heading in enumerate(headings)]
    longest = min(_NAME_LONGEST, max(4, *(cells(creature.name) for creature in creatures)))
    room = width - _MARKS
    kept = min(longest, _NAME_KEPT - sum(column.width + 1 for column in columns if column.is_list))
    lists = (cell for creature in creatures for cell in creature.cells if cell.names[1:])
    lacking = max((cells(_shortened(cell, _LIST_WANTED)) - _LIST_KEPT for cell in lists), default=0)
    for last in sorted(columns, key=lambda column: headings[column.place].rank)[:0:-1]:
        gives_way = last.is_number and headings[last.place].rank >= _LESSER_RANK
        if sum(column.width + 1 for column in columns) + kept + lacking * gives_way <= room:
            break
        columns.remove(last)
    room -= sum(column.width for column in columns)
    for place, column in enumerate(columns):
        if column.is_list:
            texts = (headings[column.place].title, *(creature.cells[column.place].text for creature in creatures))
            more = max(0, min(max(map(cells, texts)) - column.width, room - min(longest, _NAME_KEPT) - len(columns)))
            columns[place], room = column._replace(width=column.width + more), room - more
    name = max(1, min(longest, room - len(columns)))
    gap = max(1, min(2, (room - name) // len(columns)))
    return _Grid(width, name, tuple(columns), gap, room - name - gap * len(columns), roomy)


def _column(place: int, heading: Heading, values: Sequence[Cell]) -> _Column:
    has_gauge = any(cell.gauge is not None for cell in values)
    widest = max(cells(cell.text) for cell in values) + (_GAUGE + 1 if has_gauge else 0)
    width = _LIST_KEPT if heading.is_list else max(cells(heading.title), heading.width, widest)
    return _Column(place, width, heading.is_number, has_gauge, heading.is_list)


@lru_cache(maxsize=8)
def _heading(headings: tuple[Heading, ...], grid: _Grid, count: str) -> Row:
    first = Span(" " * _MARKS + "Name", "muted", tooltip="In turn order")
    if count:
        first = Span(count, "info", tooltip="The rest come into view as the selection moves")
    row = [*fit([first], _MARKS + grid.name)]
    for column in grid.columns:
        title = Span(headings[column.place].title, "muted", tooltip=headings[column.place].tip)
        row += (Span(" " * grid.gap), *fit([title], column.width, column.is_number))
    return tuple(row)


@lru_cache(maxsize=256)
def _creature_rows(creature: CreatureView, grid: _Grid, is_up: bool, is_selected: bool, top: float) -> list[Row]:
    mark, ink, notes = mark_of(creature), ink_of(creature), row_of(creature.notes)
    row = [TURN.span if is_up else Span(" "), Span(f" {mark.sign} ", ink, tooltip=mark.meaning)]
    row += _name(creature.name, f"{ink} reverse" if is_selected else ink, grid.name)
    for column in grid.columns:
        row += (Span(" " * grid.gap), *_value(creature.cells[column.place], column))
    if grid.roomy:
        if grid.spare >= _NAME_KEPT:
            row += (
                Span("  "),
                *restyled(bar(creature.height / top, grid.spare - 2, ink), tooltip="How far up the wall they are"),
            )
        lines = [tuple(row), (Span(" " * _MARKS), *notes)]
    else:
        beside = notes if grid.spare >= _NOTES_BESIDE else row_of(n for n in creature.notes if n.tone != "muted")
        lines = [(*row, Span("  "), *beside) if grid.spare >= _NAME_KEPT else tuple(row)]
    background = "on-chosen" if is_selected else ""
    return [restyled(fit(line, grid.width), background, f"select({creature.id})", plain(notes)) for line in lines]


def _name(name: str, ink: str, width: int) -> Row:
    """A long name loses its middle: the end may be all that tells it from another."""
    if cells(name) <= width or width < 7:
        return fit([Span(name, ink)], width)
    tail = name[-2:]
    return (*fit([Span(name, ink, tooltip=name)], width - cells(tail)), Span(tail, ink))


def _shortened(cell: Cell, width: int) -> str:
    """Each name loses its end and keeps its value, so that "Frightened 2, Prone" may be "Fri2 Pro"."""
    parts = [re.split(r" (?=[0-9]+$)", name) for name in cell.names or [cell.text]]
    lengths = (4, 3) if parts[1:] else range(width, 2, -1)
    forms = (" ".join(name[:letters] + "".join(value) for name, *value in parts) for letters in lengths)
    counted_off = f"{parts[0][0][: width - 4]} +{len(parts) - 1}"
    return next((form for form in (cell.text, *forms) if cells(form) <= width), counted_off)


def _value(cell: Cell, column: _Column) -> Row:
    if column.is_list:
        cell = replace(cell, text=_shortened(cell, column.width))
    gauge = () if cell.gauge is None else (*bar(min(1.0, cell.gauge), _GAUGE, cell.tone), Span(" "))
    return fit((*gauge, span_of(cell)), column.width, column.is_number)


def _footnote(creature: CreatureView, width: int) -> Row:
    if not creature.notes:
        return ()
    row = (
        Span(" " * _MARKS),
        Span(f"{creature.name} · ", ink_of(creature).removesuffix(" bold")),
        *row_of(creature.notes),
    )
    return restyled(fit(row, width), tooltip=plain(row_of(creature.notes)))
