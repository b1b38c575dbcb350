"""Characters from the rows of a table."""

import re
from collections.abc import Sequence

from topout.prepare.importing.characters.columns import Column, column_called, game_shown_by, stat_fields
from topout.prepare.importing.characters.grids import Grid, Row
from topout.prepare.importing.creature import Import, Imported, Value, assumed, worked_out
from topout.prepare.importing.d20 import ABILITIES, FIFTH, ROLLS, key_of, modifier_of
from topout.prepare.importing.fitting import as_plain, field_for
from topout.prepare.importing.text import speeds_in, with_plain_signs
from topout_rules import Refusal, RuleSet
from topout_rules.core.fields import Field
from topout_rules.core.registry import default_rules, rules_called
from topout_rules.core.units import FEET, Unit
from topout_rules.fields.key_values import spellings
from topout_rules.refusal import shown
from topout_rules.words import figure, listed

Columns = dict[str, tuple[int, Column]]
"""Each that is read, by its meaning, with its place."""

_BLANKS = ("", "-", "--", "—", "?", "??", "n/a", "na", "none", "null", "nan", "tbd", "#n/a")
_NOT_A_CHARACTER = re.compile(r"(?:party |grand |sub)?(?:totals?|average|avg|mean|median|sum)\b\W*|#.*", re.IGNORECASE)


def read_grids(grids: Sequence[Grid], rules: RuleSet | None) -> Import:
    """With no `rules`, the headings tell the game."""
    grid = max(grids, key=lambda grid: len(_columns(grid)))
    notes = ["There are several tables, and only the fullest was read."] if len(grids) > 1 else []
    columns, is_guess = _columns(grid), rules is None
    if rules is None:
        rules = _likely_rules(grid, columns)
        notes.append(f"The table does not say which rules it is for, and is taken as {rules.name}.")
    columns = _used_by(rules, columns)
    used = {place for place, _ in columns.values()}
    if unused := [shown(heading) for place, heading in enumerate(grid.headings) if heading and place not in used]:
        notes.append(f"Columns that are not used: {listed(unused[:20])}.")
    rows, others = _characters_and_others(grid, columns)
    notes += [
        f"Left out, as it is not a character: {row.place}, {shown(next(filter(None, row.cells)))}." for row in others
    ]
    if not rows:
        raise Refusal("this table has headings, but no characters under them.")
    reader = _RowReader(rules, columns, rows)
    return Import(rules.name, tuple(map(reader.character, rows)), tuple(notes), is_guess)


def _cell(row: Row, place: int) -> str:
    text = row.cells[place] if place < len(row.cells) else ""
    return "" if with_plain_signs(text).lower() in _BLANKS else text


def _columns(grid: Grid) -> Columns:
    columns: Columns = {}
    found = [(place, column) for place, column in enumerate(map(column_called, grid.headings)) if column]
    # A column that nobody filled in gives way to one that they did.
    found.sort(key=lambda each: (not any(_cell(row, each[0]) for row in grid.rows), each[1].rank))
    for place, column in found:
        first, same = columns.setdefault(column.meaning, (place, column))
        if same.rank == column.rank and any(_cell(row, place) not in ("", _cell(row, first)) for row in grid.rows):
            raise Refusal(f"two columns are called {shown(column.heading)}, and they differ. Keep one.")
    return columns


def _likely_rules(grid: Grid, columns: Columns) -> RuleSet:
    if game := game_shown_by(grid.headings):
        return rules_called(game)
    speeds = [_cell(row, columns["speed"][0]) for row in grid.rows] if "speed" in columns else []
    numbers = [int(found[0]) for speed in speeds if (found := re.match("[0-9]{1,4}", speed))]
    is_d20 = max(numbers, default=0) > FASTEST_IN_METRES or "save" in columns
    return rules_called(FIFTH) if is_d20 else default_rules()


def _used_by(rules: RuleSet, columns: Columns) -> Columns:
    """Under this game's own keys. Strength is a stat in some games, and in others an ability behind the skills."""
    keys, rolls = spellings(stat_fields(rules).values()), ROLLS.get(rules.name, {})
    skills = set(map(key_of, rolls))
    used = {}
    for meaning, column in columns.items():
        short = meaning.removesuffix(" score")
        if key := keys.get(ABILITIES.get(short, meaning)):
            used[key] = column
        elif meaning == "level" or meaning in skills or meaning.split()[0] in rolls.values():
            used[meaning] = column
    return used


def _characters_and_others(grid: Grid, columns: Columns) -> tuple[list[Row], list[Row]]:
    characters, others = [], []
    width = max(place for place, heading in enumerate(grid.headings) if heading) + 1
    is_sparse = all(sum(map(bool, row.cells)) <= 1 for row in grid.rows)
    for row in grid.rows:
        filled, name = [cell for cell in row.cells if cell], row.cells[columns["name"][0] :][:1]
        if not filled or name == [grid.headings[columns["name"][0]]]:
            continue
        is_remark = (
            len(filled) == 1 and not is_sparse and (len(row.cells) == 1 or filled != name or len(filled[0]) > 30)
        )
        if is_remark or (_NOT_A_CHARACTER.fullmatch(filled[0]) and not re.fullmatch("#[0-9]+", filled[0])):
            others.append(row)
        elif any(row.cells[max(width, len(grid.headings)) :]):
            raise Refusal(
                f"{row.place} has more cells than there are headings. Put quotes round any that holds a comma."
            )
        elif not any(name):
            raise Refusal(f"{row.place} has no name.")
        else:
            characters.append(row)
    return characters, others


class _RowReader:
    def __init__(self, rules: RuleSet, columns: Columns, rows: Sequence[Row]) -> None:
        self.rules, self.columns = rules, columns
        self.holds_scores = {
            meaning: meaning.endswith("score")
            or (meaning in ABILITIES and any(is_surely_a_score(_cell(row, place)) for row in rows))
            for meaning, (place, _) in columns.items()
            if meaning.split()[0] in ABILITIES
        }
        """For each ability's column."""
        self.width = min(max(len(row.cells) for row in rows), 1 + max(place for place, _ in columns.values()))

    def character(self, row: Row) -> Imported:
        stand_ins: dict[str, Value] = {}
        values: dict[str, Value] = {}
        level = None
        for meaning, (place, column) in self.columns.items():
            if meaning == "name" or not (text := with_plain_signs(_cell(row, place))):
                continue
            try:
                if meaning == "level":
                    level = int(text) if re.fullmatch("[0-9]{1,2}", text) else None
                elif meaning in self.holds_scores:
                    stand_ins |= self._from_ability(meaning, text)
                else:
                    values |= values_in(text, field_for(self.rules, "climber", meaning), self.rules.unit, column.unit)
            except Refusal as refusal:
                raise refusal.at(f"{row.place}, {column.heading}") from None
        if len(row.cells) < self.width:
            why = "Its row has fewer cells than the others, so they may have slipped a column."
            values = {key: assumed(value.value, why) for key, value in values.items()}
        name = Value(row.cells[self.columns["name"][0]])
        return Imported("climber", self.rules.name, {"name": name} | stand_ins | values, level)

    def _from_ability(self, meaning: str, text: str) -> dict[str, Value]:
        """It stands in for each of its skills and saves that has no column of its own."""
        short = meaning.split()[0]
        why = f"The table has only {ABILITIES[short].title()}, so this has no proficiency."
        value = assumed(modifier_in(text, self.holds_scores[meaning]), why)
        return {key_of(roll): value for roll, ability in ROLLS[self.rules.name].items() if ability == short}


FASTEST_IN_METRES = 19
_HIGHEST_MODIFIER = 7
_CELL = re.compile(
    r"'?(?P<number>[+-]? ?[0-9]{1,6}(?:\.[0-9]{0,17}|,[0-9]{1,2})?(?:e[+-][0-9]{2})?) ?"
    r"(?P<unit>[a-z]+\.?|['’%])? ?(?P<remark>\([^()]*\))?",
    re.IGNORECASE,
)


def _parts(text: str) -> tuple[float, str, str]:
    """Its number, its unit, and any remark in brackets."""
    found = _CELL.fullmatch(text)
    if found is None or re.search(r"(?<![0-9])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])", text):  # 1.500 may be thousands.
        raise Refusal(f"{shown(text)} is not one plain number.")
    return float(found["number"].replace(",", ".").replace(" ", "")), found["unit"] or "", found["remark"] or ""


def values_in(text: str, field: Field, game_unit: Unit, column_unit: str) -> dict[str, Value]:
    """The field's value, and any other speeds that a cell for speed lists."""
    if field.options:
        return {field.key: Value(as_plain(field, "yes" if text.lower() in ("x", "✓", "✔") else text))}
    if field.key == "hp" and (both := re.fullmatch(r"([0-9]{1,5}) ?(?:/|of) ?([0-9]{1,5})", text)):
        return {"hp": worked_out(max(map(int, both.groups())), f"The greater of {text}")}
    if field.key == "speed" and game_unit == FEET and re.search("(?i)walk|climb|fly|swim", text):
        return speeds_in(text)
    number, unit, remark = _parts(text)
    unit = unit.lower().removeprefix(field.key) or (column_unit if field.is_length else "")
    value = 0 if field.key == "speed" and not number else as_plain(field, f"{figure(number)} {unit}".strip())
    if re.search("[0-9]", remark):
        return {field.key: assumed(value, f"The table says {shown(text)}.")}
    if field.key.endswith("speed") and not unit and _is_odd_speed(number, game_unit):
        return {field.key: assumed(value, f"It has no unit, and is an odd speed in {game_unit.plural}.")}
    is_converted = field.is_length and unit and unit not in game_unit.spellings
    return {field.key: worked_out(value, f"{number:g} {unit}") if is_converted else Value(value)}


def _is_odd_speed(number: float, unit: Unit) -> bool:
    return number % 5 > 0 if unit == FEET else number > FASTEST_IN_METRES


def modifier_in(text: str, is_score: bool) -> int:
    """`is_score` is what its column holds. A number with a sign is a modifier in any column."""
    number = int(_parts(re.sub(r"(?<=[0-9]) ?/? ?[+-][0-9]{1,2}$", "", text))[0])
    return modifier_of(number) if is_score and text[0] not in "+-" else number


def is_surely_a_score(text: str) -> bool:
    found = re.match("[0-9]{1,2}", text)
    return found is not None and int(found[0]) > _HIGHEST_MODIFIER
