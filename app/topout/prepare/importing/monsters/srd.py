"""The monsters of SRD 5.2.1, by name. Their table is read when one is first asked for."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import msgspec

from topout.prepare.importing.creature import FIFTH, Import, Imported, fitted
from topout.prepare.importing.monsters.stat_block import StatBlock, foe_of
from topout_rules import Refusal, RuleSet, fold, listed, matches, rules_called, shown, suggestion

TABLE_FILE = "srd-5.2.1.json"


class MonsterTable(msgspec.Struct, frozen=True):
    credit: str
    changes: str
    monsters: dict[str, msgspec.Raw]
    """Each a `StatBlock`, decoded only if it is chosen."""


@cache
def _table() -> MonsterTable:
    return msgspec.json.decode((files(__package__) / TABLE_FILE).read_bytes(), type=MonsterTable)


def credit() -> str:
    return _table().credit


def search(typed: str) -> list[str]:
    """The names that hold every typed word, the likeliest first."""
    wanted = fold(typed)

    def rank(name: str) -> tuple[bool, bool, bool]:
        folded = fold(name)
        starts_words = all(f" {word}" in f" {folded.replace('-', ' ')}" for word in wanted.split())
        return folded != wanted, not folded.startswith(wanted), not starts_words

    return sorted((name for name in _table().monsters if all(word in fold(name) for word in wanted.split())), key=rank)


def monster(typed: str, rules: RuleSet) -> Imported:
    """By its name, or by enough of it to fit no other."""
    found = search(typed)
    names = [found[place] for place in matches(typed, found)] or found
    if not names:
        raise Refusal(f"The SRD has no monster called {shown(typed)}. {suggestion(typed.title(), _table().monsters)}")
    if len(names) > 1:
        raise Refusal(f"{shown(typed)} fits more than one monster, such as {listed(names[:6])}. Type more of the name.")
    return fitted(foe_of(stat_block(names[0])), rules)


def stat_block(name: str) -> StatBlock:
    return msgspec.json.decode(_table().monsters[name], type=StatBlock)


def monsters(names: Iterable[str], rules: RuleSet | None) -> Import:
    rules = rules or rules_called(FIFTH)
    return Import(rules.name, tuple(monster(name, rules) for name in names))
