"""A scene file's TOML: its text, with common slips forgiven, and its tables, whose refusals name their place."""

import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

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
    limits,
    refusing_at,
    replace,
    require_at_most,
    shown,
    with_values,
)
from topout_rules.fields import (
    all_fields,
    failure_as_written,
    fields_of,
    no_use_for,
    read_failures,
    read_values,
    readers,
    spellings,
    standard_keys,
    why_meaningless,
)

_STRING = r""""{3}(?:\\.|[^\\])*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?"""
_CASED = r"=[ \t]*(?i:true|false)\b|^[ \t]*\[\[?[A-Za-z. ]+\]"
_TOKEN = re.compile(rf"{_STRING}|(?P<comment>\#[^\n]*)|(?P<cased>{_CASED})", re.DOTALL | re.MULTILINE)


def standard_toml(source: str) -> str:
    """People write True for true, and [[Climber]] beside [[climber]]. TOML would tell them apart."""
    return _TOKEN.sub(lambda found: (found["cased"] or "").lower() or found[0], source)


def comments_in(source: str) -> list[str]:
    return [found["comment"] for found in _TOKEN.finditer(source) if found["comment"]]


def parse_toml(source: str) -> dict[str, Any]:
    # tomllib takes quadratic time over the parts of one dotted key.
    unquoted = _TOKEN.sub(lambda found: found["cased"] or "", source)
    if any(key.count(".") > 50 for key in re.split(r"[=,\n]", unquoted)):
        raise Refusal("a key here has more than 50 dots in it.")
    try:
        tables = tomllib.loads(standard_toml(source))
        repr(tables)  # Raises ValueError for a hexadecimal number that is too long to show.
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", place)
        lines = source.rstrip().split("\n")
        number = min(int(found[1]), len(lines)) if found else len(lines)
        line = lines[number - 1].strip()
        refusal = Refusal(f"this is not TOML ({shown(cause)[1:-1]}).{_likely_fix(line)}")
        raise refusal.at(f"line {number}, {shown(line)}") from None
    except (RecursionError, ValueError):
        raise Refusal("this nests too deeply, or holds too long a number.") from None
    return tables


def _likely_fix(line: str) -> str:
    if re.search("[“”‘’]", line):
        return ' Use straight quotes: ".'
    if "\N{NO-BREAK SPACE}" in line:
        return " It holds a no-break space: type an ordinary one in its place."
    if found := re.fullmatch(r"""(\w+) *[=:] *([^"'\[\]{}#=]+?) *(#.*)?""", line[:200]):
        return f" Give each key once, and put text or units in quotes: {found[1]} = {shown(found[2])}."
    return ""


T = TypeVar("T")


def each_table(kind: str, tables: object, limit: int, read: Callable[[Mapping[str, object]], T]) -> list[T]:
    listed = [tables] if isinstance(tables, Mapping) else tables
    if not isinstance(listed, list) or not all(isinstance(table, Mapping) for table in listed):
        raise Refusal(f"{kind}: this must be written as tables, each starting with a line [[{kind}]].")
    require_at_most(limit, len(listed), f"[[{kind}]] tables")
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
        self._left_out: dict[Notice, None] = {}

    def read(self, kind: Kind, table: Mapping[str, object], unit: Unit, required: str = "") -> Values:
        """Other games' keys are checked and kept. `unit` is that of the table's bare lengths."""
        for key in map(readers.key, table):
            if kind != "scene" and key in (*all_fields(self.rules, "scene"), "party"):
                raise Refusal(f"the key {shown(key)} belongs at the top of the file, above every table.")
        fields = all_fields(self.rules, kind, [readers.key(key) for key in table])
        keys = standard_keys(table.items(), spellings(f for f in fields.values() if f.scope not in ("play", "command")))
        if required:
            require(keys, required)
        if "fail" in keys and (entries := self._playable(keys.pop("fail"), unit)) is not None:
            keys["fail"] = entries
        values = read_values(fields, keys, None if unit == self.rules.unit else unit)
        self.own(kind, values)  # For its notice of the others.
        return values

    def _playable(self, fail: object, unit: Unit) -> list[str] | None:
        """Its entries that mean something in this game, in this game's unit. None if the key might as well be gone."""
        if fail == "same":
            return None
        with refusing_at("fail"):
            entries = read_failures(self.rules.unit, unit, fail)
        kept = []
        for entry in entries:
            text = failure_as_written(self.rules.unit, entry)
            if reason := why_meaningless(self.rules, entry):
                self._left_out[Notice(f"In fail, {shown(text)} is left out: {reason}.")] = None
            else:
                kept.append(text)
        return kept if kept or not entries else None

    def read_own(self, kind: Kind, table: Mapping[str, object], unit: Unit, required: str = "") -> Values:
        """Other games' keys are checked and dropped."""
        return self.own(kind, self.read(kind, table, unit, required))

    def own(self, kind: Kind, values: Values) -> Values:
        """Of values that have been read, those that this game has a use for."""
        own = fields_of(self.rules, kind)
        self._unused |= {key: None for key, value in values.items() if value and key not in own}
        return {key: value for key, value in values.items() if key in own}

    def notices(self) -> list[Notice]:
        return [*([Notice(no_use_for(self.rules, self._unused))] if self._unused else []), *self._left_out]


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
