"""Reading a scene file's tables under one game, so that each refusal names its place and unused keys are noted."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from topout_rules import limits
from topout_rules.core import (
    Kind,
    Notice,
    Refusal,
    RuleSet,
    Section,
    Unit,
    Values,
    Way,
    fold,
    replace,
    shown,
    with_values,
)
from topout_rules.fields import all_fields, fields_of, no_use_for, read_values, readers, spellings, standard_keys

T = TypeVar("T")


def each_table(kind: str, tables: object, limit: int, read: Callable[[Mapping[str, object]], T]) -> list[T]:
    listed = [tables] if isinstance(tables, Mapping) else tables
    if not isinstance(listed, list) or not all(isinstance(table, Mapping) for table in listed):
        raise Refusal(f"{kind}: this must be written as tables, each starting with a line [[{kind}]].")
    if len(listed) > limit:
        raise Refusal(f"there are {len(listed):,} [[{kind}]] tables, and the limit is {limit}.")
    results = []
    for number, table in enumerate(listed, 1):
        try:
            results.append(read(table))
        except Refusal as refusal:
            name = next((f" ({shown(value)})" for key, value in table.items() if key.lower() == "name"), "")
            raise refusal.at(f"[[{kind}]] {number}{name}", (kind, number - 1)) from None
    return results


def require(table: Mapping[str, object], key: str) -> None:
    if key not in table:
        raise Refusal(f"the key {shown(key)} is missing.")


class PartReader:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._unused: dict[str, None] = {}

    def read(self, kind: Kind, table: Mapping[str, object], unit: Unit, required: str = "") -> Values:
        """Other games' keys are checked and kept. `unit` is that of the table's bare lengths."""
        for key in map(readers.key, table):
            if kind != "scene" and key in (*all_fields(self.rules, "scene"), "party"):
                raise Refusal(f"the key {shown(key)} belongs at the top of the file, above every table.")
        fields = all_fields(self.rules, kind, [readers.key(key) for key in table])
        keys = standard_keys(table.items(), spellings(f for f in fields.values() if f.scope not in ("play", "command")))
        if required:
            require(keys, required)
        values = read_values(fields, keys, None if unit == self.rules.unit else unit)
        self._unused |= {key: None for key, value in values.items() if value and key not in fields_of(self.rules, kind)}
        return values

    def read_own(self, kind: Kind, table: Mapping[str, object], unit: Unit, required: str = "") -> Values:
        """Other games' keys are checked and dropped."""
        return self.own(kind, self.read(kind, table, unit, required))

    def own(self, kind: Kind, values: Values) -> Values:
        """Of values that have been read, those that this game has a use for."""
        own = fields_of(self.rules, kind)
        self._unused |= {key: None for key, value in values.items() if value and key not in own}
        return {key: value for key, value in values.items() if key in own}

    def notices(self) -> list[Notice]:
        return [Notice(no_use_for(self.rules, self._unused))] if self._unused else []


def read_sections(parts: PartReader, tables: object, unit: Unit) -> list[Section]:
    spellings: dict[str, str] = {}

    def read_way(table: Mapping[str, object]) -> Way:
        way = with_values(Way(""), fields_of(parts.rules, "way"), parts.read_own("way", table, unit, "name"))
        return replace(way, name=spellings.setdefault(fold(way.name), way.name))

    def read(table: Mapping[str, object]) -> Section:
        own = {key: value for key, value in table.items() if readers.key(key) not in ("way", "ways")}
        if len(table) - len(own) > 1:
            raise Refusal('the key "way" is given twice. Keep one.')
        ways = each_table(
            "section.way", next((table[key] for key in table if key not in own), []), limits.WAYS, read_way
        )
        names = [way.name for way in ways]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise Refusal(f"two of its ways are called {shown(twice)}. Rename one.")
        values = parts.read_own("section", own, unit, "length")
        return with_values(Section(1, ways=tuple(ways)), fields_of(parts.rules, "section"), values)

    return each_table("section", tables, limits.SECTIONS, read)
