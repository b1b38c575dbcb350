"""Finding a table of characters in a workbook, CSV, pasted cells or Markdown, and what its headings mean."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, pairwise, zip_longest
from typing import Any, NamedTuple

from topout.prepare.importing.creature import ABILITIES, FIFTH, PATHFINDER, ROLLS, SKILLS, key_of, squeezed
from topout.prepare.importing.text import EMPHASIS, with_plain_signs, without_links
from topout_rules import RULE_SETS, Field, Refusal, RuleSet, fields_of, limits

_SPELLINGS = {
    "name": "charactername charname pcname character char pc hero climber name partymembername partymember member "
    "adventurer creature combatant fullname who playername player",
    "level": "level lvl lv characterlevel",
    "hp": "maxhp hpmax maximumhp hpmaximum maxhitpoints maximumhitpoints hitpointmaximum hitpointsmax hitpointsmaximum "
    "maxhealth hpcurrentmax hpcurmax totalhp hptotal hp hitpoints hitpoint health",
    "ac": "ac armorclass armourclass defence defense",
    "athletics": "athletics athletic athl ath",
    "speed": "speed walkspeed walkingspeed landspeed basespeed movespeed movementspeed movement move spd walk",
    "save": "save dexsave dexteritysave dexst stdex stdexterity savedex reflex reflexsave ref refsave",
    "climb_speed": "climbspeed climbingspeed",
    "fly_speed": "flyspeed flyingspeed fly",
    "slow_fall": "slowfall",
    "skills.acrobatics": "acrobatics acro acr",
    "skills.fortitude": "fortitude fortitudesave fort fortsave",
    "skills.will": "will willsave",
}
"""Where two columns mean one thing, the earlier spelling is believed."""
_UNIT = re.compile(r"\b(?:in )?(ft|feet|m|metres|meters)\b\.?[)\]]?$", re.IGNORECASE)


class GridColumn(NamedTuple):
    meaning: str
    """A scene-file key, "level", or an ability such as "dex", "dex score" or "dex modifier"."""
    rank: int
    heading: str
    unit: str = ""


def stat_fields(rules: RuleSet) -> dict[str, Field]:
    """What a character brings to any climb. A column called Height, Damage or Initiative means something else."""
    own = {field.key for field in rules.sheet_fields if not field.wears_off}
    fields = fields_of(rules, "climber")
    return {key: field for key, field in fields.items() if key in own or _standard(key) in _SPELLINGS}


def _standard(key: str) -> str:
    return "ac" if key == "defence" else key


@cache
def _meanings(games: tuple[RuleSet, ...]) -> dict[str, tuple[str, int]]:
    names = {meaning: spellings.split() for meaning, spellings in _SPELLINGS.items()}
    for short, ability in ABILITIES.items():
        names[short] = [ability, short]
        names[f"{short} score"] = [f"{ability}score", f"{short}score"]
        names[f"{short} modifier"] = [name + end for name in (ability, short) for end in ("mod", "modifier", "bonus")]
        names.setdefault(key_of(ability), [f"{ability}save", f"{short}save"])
    for roll, short in (*SKILLS[FIFTH].items(), *ROLLS[PATHFINDER].items()):
        names.setdefault(key_of(roll), []).extend(squeezed(roll) + end for end in ("", short, ABILITIES[short]))
    for field in (field for game in games for field in stat_fields(game).values()):
        names.setdefault(_standard(field.key), [squeezed(field.key), squeezed(field.label)])
    ranked = [(name, (meaning, rank)) for meaning, each in names.items() for rank, name in enumerate(each)]
    return dict(reversed(ranked))


def column_called(heading: str) -> GridColumn | None:
    """Words in brackets are part of the name: Save (Wis) is a Wisdom save, and Speed (swim) is nothing that is used."""
    words = with_plain_signs(heading[:100]).strip()
    unit = _UNIT.search(words)
    parts = re.split(r"[(\[{]", words[: unit.start()] if unit else words, maxsplit=1)
    outer, inner, *_ = (re.sub("savingthrows?", "save", squeezed(part)) for part in (*parts, ""))
    meanings = _meanings(tuple(RULE_SETS.values()))

    def meaning(name: str) -> str:
        return meanings.get(name, ("", 0))[0]

    bare = re.sub("(?:bonus|modifier|mod|total)$", "", outer + inner)
    is_part = meaning(bare).endswith(("hp", "ac", "speed")) and not (outer + inner).endswith("total")
    says_it_again = meaning(outer) in ("name", meaning(inner))
    for name in (outer + inner, inner + outer, "" if is_part else bare, outer if says_it_again else ""):
        if name in meanings:
            return GridColumn(*meanings[name], heading, unit[1].lower() if unit else "")
    return None


def columns_called(headings: Sequence[str]) -> list[GridColumn | None]:
    """A Max that follows the hit points is theirs."""
    return [
        GridColumn("hp", 0, heading)
        if squeezed(heading) in ("max", "maximum") and re.search("hp|hitpoints|health", squeezed(before))
        else column_called(heading)
        for before, heading in pairwise(["", *headings])
    ]


def template_for(rules: RuleSet) -> str:
    """A CSV file for the players to fill in, with one row as an example."""
    fields = {key: field for key, field in stat_fields(rules).items() if field.main}
    example = rules.stock_climbers[0] if rules.stock_climbers else {"name": "Name"}
    cells = {
        field.label + (f" ({rules.unit.symbol})" if field.is_length else ""): str(example.get(key, ""))
        for key, field in fields.items()
    }
    cells |= {"Acrobatics": ""} if rules.name in ROLLS else {}
    return f"{','.join(cells)}\n{','.join(cells.values())}\n"


_MOST_ROWS, _MOST_COLUMNS, _ROWS_ABOVE_HEADINGS = 1000, 200, 30
_RULE = re.compile(r"[|+: ]*+-[-|+: ]*+")


class GridRow(NamedTuple):
    place: str
    cells: list[str]


class Grid(NamedTuple):
    headings: list[str]
    rows: list[GridRow]


def grids_in_workbook(data: bytes) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook  # Few imports need it.

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [_rows_of(book.get_sheet_by_name(name, load_merged_cells=False)) for name in book.sheet_names]
    except CalamineError:
        raise Refusal("this is no workbook that Topout can open. Save the table as CSV, or paste its cells.") from None
    if grids := [grid for rows in sheets if (grid := _grid(rows))]:
        return grids
    raise Refusal("this workbook has no table with a Name heading.")


def _rows_of(sheet: Any) -> list[GridRow]:
    rows = enumerate(sheet.to_python(nrows=_MOST_ROWS), 1 + (sheet.start or (0, 0))[0])
    texts = (
        (number, [str(cell).strip().removesuffix(".0") for cell in cells[:_MOST_COLUMNS]]) for number, cells in rows
    )
    return [GridRow(f"{sheet.name}, row {number}", cells) for number, cells in texts if any(cells)]


def grids_in(text: str) -> list[Grid]:
    """`text` has plain line ends."""
    if found := [grid for rows in _markdown_tables(text) if (grid := _grid(rows))]:
        return found
    grids = [grid for separator in "\t,;" if (grid := _grid(_separated(text, separator)))]
    return sorted(grids, key=lambda grid: -_known(grid.headings))[:1]


def _separated(text: str, separator: str) -> list[GridRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = (GridRow(f"line {reader.line_num}", [cell.strip() for cell in cells[:_MOST_COLUMNS]]) for cells in reader)
    try:
        return list(islice((row for row in rows if any(row.cells)), _MOST_ROWS))
    except csv.Error:
        return []


def _markdown_tables(text: str) -> Iterator[list[GridRow]]:
    rows: list[GridRow] = []
    piped = 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        line = line.lstrip("> ").strip()
        if _RULE.fullmatch(line):
            continue
        if "|" in line and (piped := piped + 1) < _MOST_ROWS:
            cells = re.split(r"(?<!\\)\|", without_links(line[:10_000]).removeprefix("|"))
            rows.append(GridRow(f"line {number}", [_unmarked(cell) for cell in cells[:_MOST_COLUMNS]]))
        elif rows:
            yield rows
            rows = []


def _unmarked(cell: str) -> str:
    cell = re.sub("</?(?:b|i|em|strong)>", "*", cell.replace("\\|", "|").replace("<br>", " "))
    return re.sub(EMPHASIS.format("[*`]") + r"|(?<!\w)_+|_+(?!\w)", "", cell).strip()


def _known(cells: list[str]) -> int:
    return len({column.meaning for column in map(column_called, cells) if column})


def _has_names(cells: list[str]) -> bool:
    return any(column and column.meaning == "name" for column in map(column_called, cells))


def _headings(cells: list[str]) -> list[str] | None:
    """The column of names may have a blank for its heading."""
    if (known := _known(cells)) > 1 and _has_names(cells):
        return cells
    return ["Name", *cells[1:]] if known > 2 and not cells[0] else None


def parts_of(grid: Grid) -> list[Grid]:
    """Each further row of headings starts a part, whose columns may be in another order."""
    if len(grid.rows) > 2 * limits.CLIMBERS:
        raise Refusal(f"this table has more than {limits.CLIMBERS} characters, which is the limit.")
    parts = [Grid(grid.headings, [])]
    for row in grid.rows:
        is_words = not any(re.match(r"\W*[0-9]", cell) for cell in row.cells)
        repeats_name = _has_names(
            [cell for cell, heading in zip(row.cells, grid.headings, strict=False) if cell == heading]
        )
        if headings := row.cells if repeats_name else is_words and _headings(row.cells):
            parts.append(Grid(headings, []))
        else:
            parts[-1].rows.append(row)
    return parts


def _grid(rows: list[GridRow]) -> Grid | None:
    for place, row in enumerate(rows[:_ROWS_ABOVE_HEADINGS]):
        below = rows[place + 1 :]
        if headings := _headings(row.cells):
            return Grid(headings, below)
        is_corner = len(row.cells) > 1 and (_has_names(row.cells[:1]) or row.cells[0].lower() in ("", "stat", "stats"))
        if is_corner and all(row.cells[1:2]) and _known([other.cells[0] for other in below[:60]]) > 1:
            return None if _known(row.cells[1:]) or row.cells[1].lower() == "value" else _turned([row, *below])
    if rows and _has_names(rows[0].cells) and len(rows) > 1 and len(rows[0].cells) == len(rows[1].cells):
        return Grid(rows[0].cells, rows[1:])
    return None


def _turned(rows: list[GridRow]) -> Grid:
    """One that has a column for each character, as on a GM's screen."""
    headings, *columns = zip_longest(*(row.cells for row in rows[:_MOST_COLUMNS]), fillvalue="")
    turned = [GridRow(f"column {number}", list(cells)) for number, cells in enumerate(columns, 2) if any(cells)]
    return Grid(["Name", *headings[1:]], turned)
