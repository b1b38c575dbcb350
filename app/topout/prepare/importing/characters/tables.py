"""Characters from the rows of a table."""

import re
from collections.abc import Iterable, Sequence

from topout.prepare.importing.characters.grids import (
    Grid,
    GridColumn,
    GridRow,
    column_called,
    columns_called,
    parts_of,
    stat_fields,
)
from topout.prepare.importing.creature import (
    ABILITIES,
    FIFTH,
    PATHFINDER,
    ROLLS,
    Import,
    Imported,
    Sourced,
    as_plain,
    assumed,
    field_for,
    in_doubt,
    key_of,
    modifier_of,
    squeezed,
    worked_out,
)
from topout.prepare.importing.text import speeds_in, with_plain_signs, without_struck_out
from topout_rules import (
    FEET,
    Field,
    Refusal,
    RuleSet,
    Unit,
    default_rules,
    figure,
    listed,
    refusing_at,
    rules_called,
    shown,
    spellings,
)

Columns = dict[str, tuple[int, GridColumn]]
"""Each that is read, by its meaning, with its place."""

_BLANKS = ("", "-", "--", "—", "?", "??", "n/a", "na", "none", "null", "nan", "tbd", "#n/a")
_FEET_GAMES = {
    PATHFINDER: "reflex reflexsave ref refsave fortitude fort will quickclimb catfall thievery ancestry heritage",
    FIFTH: "ac armorclass armourclass dexsave dexteritysave dex dexterity dexscore slowfall race passiveperception",
}
"""The headings that give each away."""
_MAXIMUM = re.compile(r"^\W*max(?:imum)?\W*$|max.*(?:hp|hit|health)|(?:hp|hit|health).*max", re.IGNORECASE)
_SUMMARY = re.compile(
    r"\b(?:party|grand|(?:sub)?totals?|averages?|avg|mean|median|sum|lowest|highest)\b", re.IGNORECASE
)


def read_grids(grids: Sequence[Grid], rules: RuleSet | None) -> Import:
    """With no `rules`, the headings tell the game."""
    parts = max(map(parts_of, grids), key=lambda parts: len(_columns(parts[0])))
    notes, is_guess = [], rules is None
    if rules is None:
        rules = _likely_rules(parts[0])
        notes.append(f"The table does not say which rules it is for, and is taken as {rules.name}.")
    characters: list[Imported] = []
    for part in parts:
        columns = _used_by(rules, _columns(part))
        used = {place for place, _ in columns.values()}
        if unused := [shown(heading) for place, heading in enumerate(part.headings) if heading and place not in used]:
            notes.append(f"Columns that are not used: {listed(unused[:20])}.")
        rows, others = _characters_and_others(part, columns)
        notes += [
            f"Left out, as it is not a character: {row.place}, {shown(next(filter(None, row.cells)))}."
            for row in others
        ]
        characters += [_character(row, rows, columns, rules, unused) for row in rows]
    if not characters:
        raise Refusal("this table has headings, but no characters under them.")
    if len(grids) > 1:
        notes.append(f"There are several tables, and only the fullest was read, which has {characters[0].name}.")
    return Import(rules.name, tuple(characters), tuple(notes), is_guess)


def _cell(row: GridRow, place: int) -> str:
    text = with_plain_signs("".join(row.cells[place : place + 1])).strip()
    return "" if text.lower() in _BLANKS else text


def _columns(grid: Grid) -> Columns:
    columns: Columns = {}
    found = [(place, column) for place, column in enumerate(columns_called(grid.headings)) if column]
    # A column that nobody filled in gives way to one that they did.
    found.sort(key=lambda each: (not any(_cell(row, each[0]) for row in grid.rows), each[1].rank))
    for place, column in found:
        first, same = columns.setdefault(column.meaning, (place, column))
        if same.rank == column.rank and any(_cell(row, place) not in ("", _cell(row, first)) for row in grid.rows):
            raise Refusal(f"two columns are called {shown(column.heading)}, and they differ. Keep one.")
    return columns


def _likely_rules(grid: Grid) -> RuleSet:
    names = {squeezed(heading.partition("(")[0]) for heading in grid.headings}
    if "agility" in names:
        return rules_called("combined" if "athletics" in names else "artifact")
    if game := next((game for game, signs in _FEET_GAMES.items() if names & set(signs.split())), None):
        return rules_called(game)
    columns = _columns(grid)
    speeds = [_cell(row, columns["speed"][0]) for row in grid.rows] if "speed" in columns else []
    numbers = [int(found[0]) for speed in speeds if (found := re.match("[0-9]{1,4}", speed))]
    is_d20 = max(numbers, default=0) > _FASTEST_IN_METRES or "save" in columns
    return rules_called(FIFTH) if is_d20 else default_rules()


def _used_by(rules: RuleSet, columns: Columns) -> Columns:
    """Under this game's own keys. Strength is a stat in some games, and in others an ability behind the skills."""
    keys, rolls = spellings(stat_fields(rules).values()), ROLLS.get(rules.name, {})
    skills = set(map(key_of, rolls))
    used = {}
    for meaning, column in columns.items():
        short, as_headed = meaning.removesuffix(" score"), column[1].heading.lower().replace(" ", "_")
        if key := keys.get(as_headed) or keys.get(ABILITIES.get(short, meaning)):
            used[key] = column
        elif meaning == "level" or meaning in skills or meaning.split()[0] in rolls.values():
            used[meaning] = column
    return used


def _characters_and_others(grid: Grid, columns: Columns) -> tuple[list[GridRow], list[GridRow]]:
    characters, others = [], []
    is_sparse = all(sum(map(bool, row.cells)) <= 1 for row in grid.rows)
    for row in grid.rows:
        filled, name = [cell for cell in row.cells if cell], row.cells[columns["name"][0] :][:1]
        if not filled:
            continue
        is_remark = (
            len(filled) == 1 and not is_sparse and (len(row.cells) == 1 or filled != name or len(filled[0]) > 30)
        )
        is_units = not any(name) and not re.search("[0-9]", "".join(filled))
        if is_remark or is_units or _is_no_name(filled[0]) or (any(name) and _is_no_name(name[0])):
            others.append(row)
        elif any(row.cells[len(grid.headings) :]):
            raise Refusal(
                f"{row.place} has more cells than there are headings. Put quotes round any that holds a comma."
            )
        elif not any(name):
            raise Refusal(f"{row.place} has no name.")
        else:
            characters.append(row)
    return characters, others


def _is_no_name(text: str) -> bool:
    """A comment, a name that is struck out, or such as "Total" and "Average AC"."""
    rest = _SUMMARY.sub("", text)
    is_summary = rest != text and (not squeezed(rest) or column_called(rest) is not None)
    return is_summary or re.fullmatch("#(?![0-9]+$).*|", without_struck_out(text).strip()) is not None


def _character(
    row: GridRow, rows: Sequence[GridRow], columns: Columns, rules: RuleSet, unused: Sequence[str]
) -> Imported:
    stand_ins: dict[str, Sourced] = {}
    values: dict[str, Sourced] = {}
    level = _cell(row, columns["level"][0]) if "level" in columns else ""
    for meaning, (place, column) in columns.items():
        is_stat = any(field.key == meaning for field in rules.sheet_fields)
        if (meaning in ("name", "level") and not is_stat) or not (text := _cell(row, place)):
            continue
        with refusing_at(f"{row.place}, {column.heading}"):
            if meaning.split()[0] in ABILITIES and not is_stat:
                stand_ins |= _from_ability(meaning, text, (_cell(other, place) for other in rows), rules)
            else:
                values |= _values_in(text, field_for(rules, "climber", meaning), rules.unit, column.unit)
    name = without_struck_out(row.cells[columns["name"][0]])
    width = min(max(len(other.cells) for other in rows), 1 + max(place for place, _ in columns.values()))
    if len(row.cells) < width or name.isdigit():
        why = "Its row is short, or has a number for a name, so its cells may have slipped a column."
        values = {key: assumed(value.value, why) for key, value in values.items()}
    maximum = next(filter(_MAXIMUM.search, unused), None)
    if maximum and "hp" in values and not _MAXIMUM.search(columns["hp"][1].heading):
        values["hp"] = assumed(values["hp"].value, f"The maximum may be under {maximum}, which is not used.")
    return Imported(
        "climber",
        rules.name,
        {"name": Sourced(name)} | stand_ins | values,
        int(level) if re.fullmatch("[0-9]{1,2}", level) else None,
    )


def _from_ability(meaning: str, text: str, column: Iterable[str], rules: RuleSet) -> dict[str, Sourced]:
    """It stands in for each of its skills and saves that has no column. A number with a sign is always a modifier."""
    short, _, kind = meaning.partition(" ")
    is_score = kind == "score" or (not kind and any(_TOO_HIGH_FOR_A_MODIFIER.match(cell) for cell in column))
    number = int(_parts(re.sub(r"(?<=[0-9]) ?/? ?[+-][0-9]{1,2}$", "", text))[0])
    why = f"The table has only {ABILITIES[short].title()}, so this has no proficiency."
    value = assumed(modifier_of(number) if is_score and text[0] not in "+-" else number, why)
    return {key_of(roll): value for roll, ability in ROLLS[rules.name].items() if ability == short}


_FASTEST_IN_METRES = 19
_TOO_HIGH_FOR_A_MODIFIER = re.compile("[89]|[1-9][0-9]")
_CELL = re.compile(
    r"'?(?P<number>[+-]? ?[0-9]{1,6}(?:\.[0-9]{0,17}|,[0-9]{1,2})?(?:e[+-][0-9]{2})?) ?"
    r"(?P<unit>[a-z]+\.?|['’%])? ?(?P<remark>\([^()]*\))?",
    re.IGNORECASE,
)


def _parts(text: str) -> tuple[float, str, str]:
    """A cell's number, its unit, and any remark in brackets. 10-12 is a range here, and not a sum."""
    found = _CELL.fullmatch(text)
    if found is None or re.search(r"(?<![0-9])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])", text):  # 1.500 may be thousands.
        raise Refusal(f"{shown(text)} is not one plain number.")
    return float(found["number"].replace(",", ".").replace(" ", "")), found["unit"] or "", found["remark"] or ""


def _values_in(text: str, field: Field, game_unit: Unit, column_unit: str) -> dict[str, Sourced]:
    """The field's value, and any other speeds that a cell for speed lists."""
    if field.options:
        return {field.key: Sourced(as_plain(field, "yes" if text.lower() in ("x", "✓", "✔") else text))}
    if field.key == "hp" and (both := re.fullmatch(r"([0-9]{1,5}) ?(?:/|of) ?([0-9]{1,5})", text)):
        return {"hp": worked_out(max(map(int, both.groups())), f"The greater of {text}")}
    if field.key == "speed" and game_unit == FEET and re.search("(?i)walk|climb|fly|swim", text):
        return speeds_in(text)
    number, unit, remark = _parts(text)
    unit = unit.lower().removeprefix(field.key) or (column_unit if field.is_length else "")
    value = 0 if field.key == "speed" and not number else as_plain(field, f"{figure(number)} {unit}".strip())
    if re.search("[0-9]" if field.key == "ac" else ".", remark):  # An AC's remark is usually its armour.
        return {field.key: in_doubt(value, text)}
    if field.key.endswith("speed") and not unit and (number % 5 if game_unit == FEET else number > _FASTEST_IN_METRES):
        return {field.key: assumed(value, f"It has no unit, and is an odd speed in {game_unit.plural}.")}
    is_converted = field.is_length and unit and unit not in game_unit.spellings
    return {field.key: worked_out(value, f"{number:g} {unit}") if is_converted else Sourced(value)}
