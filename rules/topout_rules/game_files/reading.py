"""A game from the text of its file. Every mistake is found at once, each with its place and likely fix."""

import keyword
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import msgspec

from topout_rules.core import (
    ANGLES,
    FEET,
    RULE_SETS,
    UNITS,
    Kind,
    Refusal,
    Unit,
    Vocabulary,
    counted,
    limits,
    refusing_at,
    shown,
    with_values,
)
from topout_rules.fields import fields_of, numbers, readers, spellings, standard_keys
from topout_rules.game_files.check import NamedResult, Rolling
from topout_rules.game_files.formulas import FUNCTIONS, DiceFormula, Formula
from topout_rules.game_files.game import FileGame, FileHouse, SurfaceKeys, fall_from, stat_field, with_defaults
from topout_rules.scene import Party, climbers_in, each_table, parse_toml

_EXAMPLES = {
    "name": 'name = "scramble"',
    "unit": 'unit = "ft"',
    "stats": "stats = {climb = 2, speed = 30}",
    "dice": 'dice = {roll = "2d6"}',
    "total": 'total = "sum(roll) + stat"',
    "surface": "[surface], with angles under it",
    "angles": "angles = [4, 5, 6, 7, 9, 11]",
    "result": "[[result]], with a name under it",
}
"""The keys that a file must have."""
_KEPT_NAMES = (*FUNCTIONS, *keyword.kwlist, "stat", "target", "edge", "total", "drop")
_NOT_KEPT = ("dice", "total", "miss", "call", "result", "house", "climber")
"""These go into a game's `Rolling`, or are read once there is a game."""
_SWEPT_DROPS = 300


class Mistakes(Refusal):
    def __init__(self, each: list[str]) -> None:
        more = f" topout check lists {counted(len(each) - 1, 'more mistake')}." if each[1:] else ""
        super().__init__(each[0] + more)
        self.each = each


@cache
def game_in(text: str) -> FileGame:
    if len(text) > limits.GAME_FILE:
        raise Refusal(f"this has {len(text):,} characters, and a game's limit is {limits.GAME_FILE:,}.")
    return game_held_as(msgspec.json.encode(parse_toml(text)).decode())


@cache
def game_held_as(source: str) -> FileGame:
    """From a file's tables as JSON, which is how a climb holds its game."""
    return _Reader(source).game()


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.name, self.mistakes = source, "", list[str]()

    def game(self) -> FileGame:
        """Formulas are read once the names that they may use are known, and tried once all have been read."""
        plain: dict[str, Callable[[Any], Any]] = {
            "name": _game_name,
            "title": readers.text(required=True),
            "unit": _unit,
            "actions": numbers.whole(1, limits.ATTACKS),
            "defence": numbers.whole(0, 1000),
            "help": readers.prose,
            "credit": readers.text(limits.TEXT),
            "search": readers.text(limits.TEXT),
            "call": readers.text(),
            "stats": partial(_named, "stats", limits.SKILLS),
            "dice": partial(_named, "dice", limits.GROUPS),
        }
        later = ("total", "miss", "fall", "arms_reach", "surface", "result", "house", "climber")
        self.top = top = self._table(
            "", msgspec.json.decode(self.source), plain | dict.fromkeys(later, lambda value: value)
        )
        self._stop_unless(top.keys() >= {"stats", "dice"})
        self.name, unit = top.get("name", ""), top.setdefault("unit", FEET)
        stats = self._table("stats", top["stats"], {key: partial(_stat, key, unit) for key in top["stats"]}, ())
        known = [*top["stats"], "stat"]
        top |= {"stats": stats, "title": top.get("title", self.name), "surface": self._surface()}
        top.setdefault("fall", f"{{min(20, drop // {10 if unit == FEET else 3})}}d6")
        top["fall"] = self._value("fall", self._formula("fall", DiceFormula, [*known, "drop"], True))
        top["arms_reach"] = self._value("arms_reach", numbers.length(unit, 0.1))
        top["rolling"] = self._rolling([*known, "target", "edge"])
        with self._noting(""):
            self._finish(game := FileGame(self.source, **{key: top[key] for key in top if key not in _NOT_KEPT}))
        self._stop_unless(not self.mistakes)
        return game

    def _surface(self) -> SurfaceKeys:
        keys: dict[str, Any] = {
            "word": _word,
            "angles": numbers.row_of(ANGLES, -100, 1000),
            **dict.fromkeys(("large_holds", "condition", "rope"), numbers.whole(-100, 1000)),
        }
        given = self._table("[surface]", self.top["surface"], keys) if "surface" in self.top else {}
        return SurfaceKeys(**{"angles": (), **given})

    def _rolling(self, known: list[str]) -> Rolling:
        top, groups = self.top, list(self.top["dice"])
        if twice := next((name for name in groups if name in known), None):
            self.mistakes.append(f"dice: {shown(twice)} is a stat's name too. Rename one.")
        each = {name: self._formula(f"dice: {name}", DiceFormula, known) for name in groups}
        dice = self._table("dice", top["dice"], each, ())
        total, known = self._value("total", self._formula("total", Formula, known, groups)), [*known, "total"]
        top.setdefault("miss", "target - total")
        miss, results = self._value("miss", self._formula("miss", Formula, known, groups)), self._results(known, groups)
        later = [one for result in results for one in (result.when, result.climbs, result.slips) if one]
        self._stop_unless(not self.mistakes)
        readings = dict.fromkeys(reading for formula in (miss, *later) for reading in formula.readings)
        return Rolling(
            self.name,
            Vocabulary(top["surface"].word),
            dice,
            total,
            top.get("call", ""),
            miss,
            results,
            [Formula(f"{self.name}: [[result]]", reading, known, groups) for reading in readings],
            any("edge" in formula.names for formula in (*dice.values(), total, miss, *later)),
        )

    def _results(self, known: list[str], groups: list[str]) -> list[NamedResult]:
        read_all = partial(each_table, "result", limit=limits.RESULTS, read=dict)
        tables, results = self._value("result", read_all, "") or [], list[NamedResult]()
        given = [set(map(readers.key, table)) for table in tables]
        for number, (table, keys) in enumerate(zip(tables, given, strict=True), 1):
            place = f"[[result]] {number}" + (f" ({shown(table['name'])})" if "name" in table else "")
            formulas = {
                key: self._formula(f"{place}: {key}", Formula, known, groups) for key in ("when", "climbs", "slips")
            }
            plain = {"name": _result_name, "falls": readers.flag, "says": readers.text()}
            grade = sum("climbs" in later for later in given[number - 1 :]) * ("climbs" in keys)
            count, values = len(self.mistakes), self._table(place, table, plain | formulas, ("name",))
            result, is_last = NamedResult(**{"name": "", **values}, grade=grade), number == len(tables)
            faults = {
                "the last result takes every throw that is left, so take its when out, or add a result after it": (
                    is_last and result.when
                ),
                "only the last result can do without when. Give it one": not (is_last or result.when),
                "give only one of climbs, slips and falls": sum(map(bool, (grade, result.slips, result.falls))) > 1,
                "a distance cannot be less than 0. To go down, write slips = 5": any(
                    one and not one.names and one.text.startswith("-") for one in (result.climbs, result.slips)
                ),
                "an earlier result has this name. Rename one": any(one.name == result.name for one in results),
            }
            if count == len(self.mistakes):
                self.mistakes += [f"{place}: {fault}." for fault, is_so in faults.items() if is_so]
            results.append(result)
        if "result" in self.top and not (self.mistakes or any(result.grade for result in results)):
            self.mistakes.append("[[result]]: none is a success. Give one a distance, as in climbs = 10.")
        return results

    def _finish(self, game: FileGame) -> None:
        """What needs the game's own fields, and whatever its formulas do for a default climber that is quick to try."""
        shared = partial(_keys_besides, game)
        for key in game.stats.keys() & (shared("climber", "sheet.") | shared("foe", "sheet.")):
            self.mistakes.append(f"stats: every game has {shown(key)} already. Leave it out, or choose another name.")
        fields = fields_of(game, "house")
        by_spelling = {spelling: fields[key] for spelling, key in spellings(fields.values()).items()}
        given = self._table(
            "[house]", self.top.get("house", {}), {key: one.read for key, one in by_spelling.items()}, ()
        )
        house = with_values(game.house(), by_spelling, given)
        game.house = with_defaults(FileHouse, tuple(msgspec.structs.asdict(house).items()))
        with self._noting(""):
            tables = each_table("climber", self.top.get("climber", []), limits.CLIMBERS, dict)
            game.stock = tuple({key: _in_unit(game, key, one) for key, one in table.items()} for table in tables)
            climbers_in(Party(None, game.stock), game)
            vars(game)["stock_climbers"] = tuple(tables or ({"name": one, "hp": 20} for one in _STOCK_NAMES))
        with self._noting(""):
            for target in game.surface.angles:
                game.check(game.sheet(), target)
        with self._noting(""):
            for drop in range(_SWEPT_DROPS + 1):
                fall_from(game, game.sheet(), drop)

    # Reading tables

    def _formula(self, place: str, kind: Callable[..., Any], *names: object) -> Callable[[object], Any]:
        return lambda value: kind(f"{self.name}: {place}", value, *names)

    def _value(self, key: str, read: Callable[[Any], Any], place: str | None = None) -> Any:
        """Of a key at the top. None if it is missing or mistaken."""
        with self._noting(key if place is None else place):
            return read(self.top[key]) if key in self.top else None
        return None

    def _table(
        self, place: str, table: object, keys: Mapping[str, Callable[[Any], Any]], needs: Iterable[str] = _EXAMPLES
    ) -> dict[str, Any]:
        """The values that could be read. A key that is missing is not told of beside one that may be it, misspelt."""
        if not isinstance(table, dict):
            self.mistakes.append(f"{place}: this must be one table, starting with the line {place}.")
            return {}
        values, seen = {}, list[str]()
        for typed, value in table.items():
            with self._noting(place):
                if place and readers.key(typed) in ("unit", "stats", "dice", "total", "fall") and typed not in keys:
                    raise Refusal(f"the key {shown(typed)} belongs at the top of the file, above every table.")
                *_, key = seen = list(standard_keys([(one, None) for one in (*seen, typed)], list(keys)))
                with refusing_at(key):
                    values[key] = keys[key](value)
        for key in needs if len(seen) == len(table) else ():
            if key in keys and key not in seen:
                self.mistakes.append(f"{place}{place and ': '}the key {shown(key)} is missing. Add {_EXAMPLES[key]}.")
        return values

    @contextmanager
    def _noting(self, place: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.mistakes.append(str(refusal.at(place) if place else refusal).removeprefix(f"{self.name}: "))

    def _stop_unless(self, can_go_on: bool) -> None:
        if not can_go_on:
            raise Mistakes(self.mistakes)


_STOCK_NAMES = ("Wren", "Hald", "Ysolde", "Pim")


def _game_name(value: object) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name := readers.word(value)):
        raise Refusal(
            f"{shown(value)} must be one short word, of a to z, digits and hyphens. The title can be anything."
        )
    if name in RULE_SETS and not RULE_SETS[name].source:
        raise Refusal(f"{shown(name)} is taken by {RULE_SETS[name].title}. Choose another.")
    return name


def _unit(value: object) -> Unit:
    return numbers.SPELLED_UNITS.get(readers.word(value)) or UNITS[readers.choice(list(UNITS))(value)]


def _word(value: object) -> str:
    word, taken = readers.text(20, required=True)(value), _keys_besides(RULE_SETS["5e"], "section", "target")
    if not (word.isascii() and word.isalpha()) or word.lower() in taken | _keys_besides(RULE_SETS["5e"], "effect", "t"):
        raise Refusal(f'{shown(value)} is a key in scenes too, so it must be one word that is free, such as "Risk".')
    return word


def _result_name(value: object) -> str:
    name = readers.word(readers.text(30, required=True)(value))
    if not re.fullmatch(r"[^\W\d_][\w'’ -]*", name) or name in ("catch", "float", "free"):
        raise Refusal(f'{shown(value)} could not be typed as an answer. Use plain words, such as "near miss".')
    return name


def _named(key: str, most: int, table: object) -> dict[str, object]:
    """A table whose keys become names in formulas."""
    if not (isinstance(table, dict) and 0 < len(table) <= most):
        raise Refusal(f"this must be a table of 1 to {most} names, as in {_EXAMPLES[key]}.")
    for name in map(readers.key, table):
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,29}", name) or re.fullmatch(r"d[0-9]+", name) or name in _KEPT_NAMES:
            raise Refusal(f"{shown(name)} cannot be a name in a formula. Choose another plain word.")
    return standard_keys(table.items(), list(map(readers.key, table)))


def _stat(key: str, unit: Unit, value: object) -> Any:
    return stat_field(key, unit, not isinstance(value, float)).read(value)


def _keys_besides(rules: Any, kind: Kind, path: str) -> set[str]:
    return set(spellings(field for field in fields_of(rules, kind).values() if not field.path.startswith(path)))


def _in_unit(game: FileGame, key: str, value: object) -> object:
    field = fields_of(game, "climber").get(readers.key(key))
    return numbers.in_unit(value, game.unit) if field and field.is_length else value
