"""Finding a table of characters in CSV, in cells pasted from a spreadsheet, or in Markdown."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from topout.prepare.importing.characters.columns import column_called
from topout.prepare.importing.text import without_links
from topout_rules import Refusal, limits

_MOST_ROWS, _MOST_COLUMNS, _ROWS_ABOVE_HEADINGS = 1000, 200, 30
_RULE = re.compile(r"[|+: ]*+-[-|+: ]*+")


class Row(NamedTuple):
    place: str
    cells: list[str]


class Grid(NamedTuple):
    headings: list[str]
    rows: list[Row]


def grids_in(text: str) -> list[Grid]:
    """`text` has plain line ends."""
    if found := [grid for rows in _markdown_tables(text) if (grid := _grid(rows))]:
        return found
    grids = [grid for separator in "\t,;" if (grid := _grid(_separated(text, separator)))]
    return sorted(grids, key=lambda grid: -_known(grid.headings))[:1]


def _separated(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = (Row(f"line {reader.line_num}", [cell.strip() for cell in cells[:_MOST_COLUMNS]]) for cells in reader)
    try:
        return list(islice((row for row in rows if any(row.cells)), _MOST_ROWS))
    except csv.Error:
        return []


def _markdown_tables(text: str) -> Iterator[list[Row]]:
    rows: list[Row] = []
    piped = 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        line = line.lstrip("> ").strip()
        if _RULE.fullmatch(line):
            continue
        if "|" in line and (piped := piped + 1) < _MOST_ROWS:
            cells = re.split(r"(?<!\\)\|", without_links(line[:10_000]).removeprefix("|"))
            rows.append(Row(f"line {number}", [_unmarked(cell) for cell in cells[:_MOST_COLUMNS]]))
        elif rows:
            yield rows
            rows = []


def _unmarked(cell: str) -> str:
    cell = cell.replace("\\|", "|").replace("<br>", " ")
    return re.sub(r"\*+|`|~~|(?<!\w)_+|_+(?!\w)|</?(?:b|i|em|strong)>", "", cell).strip()


def _known(cells: list[str]) -> int:
    return len({column.meaning for column in map(column_called, cells) if column})


def _has_names(cells: list[str]) -> bool:
    return any(column and column.meaning == "name" for column in map(column_called, cells))


def _grid(rows: list[Row]) -> Grid | None:
    for place, row in enumerate(rows[:_ROWS_ABOVE_HEADINGS]):
        below = rows[place + 1 :]
        if (known := _known(row.cells)) > 1 and _has_names(row.cells):
            return _limited(Grid(row.cells, below))
        if known > 2 and not row.cells[0]:
            return _limited(Grid(["Name", *row.cells[1:]], below))
        is_corner = len(row.cells) > 1 and (_has_names(row.cells[:1]) or row.cells[0].lower() in ("", "stat", "stats"))
        if is_corner and all(row.cells[1:2]) and _known([other.cells[0] for other in below[:60]]) > 1:
            return None if _known(row.cells[1:]) or row.cells[1].lower() == "value" else _turned([row, *below])
    if rows and _has_names(rows[0].cells) and len(rows) > 1 and len(rows[0].cells) == len(rows[1].cells):
        return _limited(Grid(rows[0].cells, rows[1:]))
    return None


def _turned(rows: list[Row]) -> Grid:
    """One that has a column for each character, as on a GM's screen."""
    headings, *columns = zip_longest(*(row.cells for row in rows[:_MOST_COLUMNS]), fillvalue="")
    turned = [Row(f"column {number}", list(cells)) for number, cells in enumerate(columns, 2) if any(cells)]
    return _limited(Grid(["Name", *headings[1:]], turned))


def _limited(grid: Grid) -> Grid:
    if len(grid.rows) > 2 * limits.CLIMBERS:
        raise Refusal(f"this table has more than {limits.CLIMBERS} characters, which is the limit.")
    return grid
