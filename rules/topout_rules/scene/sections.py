"""A scene's sections, each with its ways."""

from collections.abc import Mapping

from topout_rules import limits
from topout_rules.core.fields import with_values
from topout_rules.core.frozen import replace
from topout_rules.core.units import Unit
from topout_rules.core.wall import Section, Way
from topout_rules.fields import readers
from topout_rules.fields.catalogue import fields_of
from topout_rules.names import fold
from topout_rules.refusal import Refusal, shown
from topout_rules.scene.parts import PartReader
from topout_rules.scene.toml_lists import each_table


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
