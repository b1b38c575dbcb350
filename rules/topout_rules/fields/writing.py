"""A field's value written out again, as a GM would type it or as a scene file would hold it."""

import re
from collections.abc import Iterable

from topout_rules.core import TOP, Field, figure


def as_typed(field: Field, value: object) -> str:
    """A value as a GM would type it: its field reads this back to the same value."""
    if field.write:
        return field.write(value)
    return "0" if value is None and field.path.endswith("[]") else written(value)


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
