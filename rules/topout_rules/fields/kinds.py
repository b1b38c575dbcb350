"""Short ways to declare the usual kinds of field."""

from collections.abc import Iterable, Sequence
from typing import Any

from topout_rules.core import Field, Unit, limits, replace
from topout_rules.fields import numbers, readers


def choice(key: str, label: str, options: Iterable[str], hint: str = "", **more: Any) -> Field:
    return Field(key, label, readers.choice(tuple(options)), hint, tuple(options), **more)


def flag(key: str, label: str, hint: str = "", **more: Any) -> Field:
    return Field(key, label, readers.flag, hint, ("yes", "no"), **more)


def bonus(key: str, label: str, hint: str = "", **more: Any) -> Field:
    """A number that is added to something, so that its sign is its own."""
    return Field(key, label, numbers.whole(-100, 100), hint, **more)


def count(key: str, label: str, hint: str = "", low: int = 0, high: int = limits.POINTS, **more: Any) -> Field:
    return Field(key, label, numbers.whole(low, high), hint, is_quantity=True, highest=high, **more)


def length(key: str, label: str, unit: Unit, hint: str = "", low: float = 0.0, **more: Any) -> Field:
    return Field(key, label, numbers.length(unit, low), hint, is_length=True, is_quantity=True, **more)


def row(key: str, label: str, names: Sequence[str], low: int, **more: Any) -> Field:
    return Field(key, label, numbers.row_of(names, low, 1000), ", ".join(names), **more)


def on_sheet(*fields: Field) -> tuple[Field, ...]:
    return tuple(replace(field, path=f"sheet.{field.key}") for field in fields)
