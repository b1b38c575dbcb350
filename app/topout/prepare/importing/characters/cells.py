"""One cell of a table. It must hold one number: 10-12 is a range here, and not a sum as it is in a form."""

import re

from topout.prepare.importing.creature import Value, assumed, worked_out
from topout.prepare.importing.d20 import modifier_of
from topout.prepare.importing.fitting import as_plain
from topout.prepare.importing.speeds import speeds_in
from topout_rules import Refusal
from topout_rules.core.fields import Field
from topout_rules.core.units import FEET, Unit
from topout_rules.refusal import shown
from topout_rules.words import figure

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
