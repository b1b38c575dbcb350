"""The verbs of the command language. Each is declared beside the commands that it stands for."""

from collections.abc import Callable

from msgspec import Struct

from topout_rules.core.questions import Answer
from topout_rules.core.registry import RULE_SETS
from topout_rules.core.rule_set import RuleSet
from topout_rules.core.table import Command, Table
from topout_rules.language.line import Line
from topout_rules.language.words import verb_of
from topout_rules.refusal import Refusal, shown, suggestion

HISTORY_VERBS = ("undo", "redo", "restore", "reroll")
"""These need the steps before this one, so whoever keeps those carries them out."""
APP_VERBS = ("save", "theme", "export")
"""The app's own, which are no part of a game."""

LineReader = Callable[[Line], Command]


class Verb(Struct, frozen=True):
    usage: str
    summary: str
    read: LineReader
    rank: int
    """Its place in help, the lowest first."""
    applies: Callable[[RuleSet], object] = lambda rules: True

    @property
    def word(self) -> str:
        return self.usage.split()[0]


SHARED_VERBS: dict[str, Verb] = {}


def verb(
    usage: str, summary: str, rank: int = 80, applies: Callable[[RuleSet], object] = lambda rules: True
) -> Callable[[LineReader], LineReader]:
    """Declare a verb that every game shares. An `Action` brings its own."""

    def declare(read: LineReader) -> LineReader:
        declared = Verb(usage, summary, read, rank, applies)
        SHARED_VERBS[declared.word] = declared
        return read

    return declare


def verbs_of(rules: RuleSet) -> dict[str, Verb]:
    verbs = (*SHARED_VERBS.values(), *(action.verb() for action in rules.actions))
    return {one.word: one for one in sorted(verbs, key=lambda one: one.rank) if one.applies(rules)}


def is_a_verb(word: str) -> bool:
    """In any game."""
    return word in SHARED_VERBS or any(word == action.name for rules in RULE_SETS.values() for action in rules.actions)


def parse(
    table: Table, source: str, selected: int | None = None, new_line: Callable[..., Line] = Line
) -> tuple[Command, tuple[Answer, ...]]:
    """A line as a command and its answers. With no name, the id `selected` acts, or else the active one."""
    word, rest = verb_of(source)
    if word in HISTORY_VERBS:
        raise Refusal(f"{word} needs the steps before this one. Keep an earlier state, and play on from that.")
    if (found := SHARED_VERBS.get(word) or verbs_of(table.rules).get(word)) is None:
        if is_a_verb(word):
            raise Refusal(f"There is no {word} under the {table.rules.name} rules.")
        raise Refusal(f"{shown(word)} is not a command. {suggestion(word, [*verbs_of(table.rules), *HISTORY_VERBS])}")
    line = new_line(table, rest, found.usage, selected)
    try:
        return found.read(line), line.answers()
    except Refusal as refusal:
        raise refusal.at(word) from None
