"""Fields' values: read from a file's table or a GM's edit, and written out again for either."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from topout_rules.core import TOP, Field, Refusal, Unit, Values, figure, refusing_at, shown, suggestion
from topout_rules.fields import readers
from topout_rules.fields.numbers import in_unit, whole


def spellings(fields: Iterable[Field]) -> dict[str, str]:
    """Each key, and each other name for one, with the key that it stands for."""
    return {name: field.key for field in fields for name in (field.key, *field.aliases)}


def standard_keys(pairs: Iterable[tuple[str, object]], known: Iterable[str]) -> dict[str, object]:
    """Keys in their standard spelling. One that is unknown, or there twice, is refused.

    `known` is the keys, or their `spellings`.
    """
    standard = known if isinstance(known, Mapping) else {key: key for key in known}
    table: dict[str, object] = {}
    for typed, value in pairs:
        if (key := standard.get(readers.key(typed))) is None:
            raise Refusal(f"the key {shown(typed)} is not known here. {suggestion(readers.key(typed), standard)}")
        if key in table:
            raise Refusal(f"the key {shown(key)} is given twice. Keep one.")
        table[key] = value
    return table


def read_values(fields: Mapping[str, Field], table: Mapping[str, object], unit: Unit | None = None) -> Values:
    """`unit` is that of the table's bare lengths, where it may not be the game's."""
    values = {}
    for key, value in table.items():
        with refusing_at(key):
            values[key] = fields[key].read(in_unit(value, unit) if unit and fields[key].is_length else value)
    return values


def read_toml_table(fields: Mapping[str, Field], table: Mapping[str, object]) -> Values:
    """Its keys may have any of their spellings."""
    return read_values(fields, standard_keys(table.items(), spellings(fields.values())))


def read_change(field: Field, typed: object, thing: object) -> Any:
    """A new value for something in play, where a sign adjusts a quantity. One that wears off stops at its limits."""
    if not (field.is_quantity and readers.word(typed).startswith(("+", "-"))):
        return field.read(typed)
    if (now := field.value_in(thing)) is None:
        raise Refusal(f"there is no {field.label} yet for {shown(typed)} to adjust. Give it without a sign.")
    if field.wears_off and field.highest:
        return max(0, min(field.highest, now + whole(-field.highest, field.highest)(typed)))
    if field.is_length:  # Put last, the present value stays in the game's unit, whatever the change is in.
        return field.read(f"{readers.word(typed)}+{written(now)}")
    sign = "" if written(now).startswith("-") else "+"  # Without one, 1 less 3 would be the range 1-3.
    return field.read(f"{sign}{written(now)}{readers.word(typed)}")


def as_typed(field: Field, value: object) -> str:
    """A value as a GM would type it: its field reads this back to the same value."""
    if value is None:
        return "0" if field.path.endswith("[]") else field.unset
    return (field.write or written)(value)


def texts_of(thing: object, fields: Iterable[Field]) -> dict[str, str]:
    """What a form starts with, to edit `thing`."""
    return {field.key: as_typed(field, field.value_in(thing)) for field in fields}


def written(value: object) -> str:
    match value:
        case None | ():
            return "none"
        case bool():
            return "yes" if value else "no"
        case float():
            return "top" if value == TOP else figure(value)
        case tuple():
            return ", ".join(map(str, value))
    return str(value)


def as_toml(field: Field, value: object) -> object:
    """A value as a scene file would hold it."""
    if field.as_table:
        return field.as_table(value)
    text = as_typed(field, value)
    match value:
        case bool() | str():
            return value
        case int() | float() if re.fullmatch(r"-?[0-9.]+°?", text):
            return tidy(float(text.rstrip("°")))
        case tuple() if field.key != "range":
            return [item if isinstance(item, int | str) else as_typed(field, (item,)) for item in value]
    return text


def tidy(number: float) -> float:
    """So that a file says 30, and not 30.0."""
    return int(number) if number == int(number) else number


def toml_value(field: Field, typed: str) -> object:
    value = field.read(typed)
    return value if isinstance(value, str) else as_toml(field, value)
