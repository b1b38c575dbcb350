"""The verbs of the command language. Each is declared beside the commands that it stands for."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any

from msgspec import Struct

from topout_rules.core import (
    RULE_SETS,
    Answer,
    Command,
    Refusal,
    RuleSet,
    Table,
    fold,
    matches,
    replace,
    shown,
    suggestion,
)
from topout_rules.language.arguments import RENAMED, Argument, KeysAndValues, Name, read_arguments
from topout_rules.language.line import Line, Word, verb_of

HISTORY_VERBS = ("undo", "redo", "restore", "reroll")
"""These need the steps before this one, so whoever keeps those carries them out."""
APP_VERBS = ("save", "theme", "export")
"""The app's own, which are no part of a game."""


class Verb(Struct, frozen=True, dict=True):
    head: str
    """Its word and, where that has a form for each kind of thing, the kind: "tick", "set section"."""
    takes: Sequence[Argument]
    read: Callable[[Line], Command]
    summary: str
    rank: int = 80
    """Its place in help, the lowest first."""
    has_rolls: bool = False
    applies: Callable[[RuleSet], object] = lambda rules: True
    title: str = ""
    """For the event editor's list, if its summary will not do."""
    words: str = ""
    """A use of it in plain words, if the line will not do: "tick {clock}[ by {by}]". A part in brackets is dropped
    when its argument is left out."""

    @property
    def word(self) -> str:
        return self.head.partition(" ")[0]

    @cached_property
    def start(self) -> str:
        """How a line of it starts. A name says by itself whether it is a climber's or a foe's."""
        is_plain = self.head.endswith((" climber", " foe")) and isinstance(self.takes[0], Name)
        return self.word if is_plain else self.head

    @cached_property
    def usage(self) -> str:
        return " ".join([self.start, *map(str, self.takes), *["[ROLL…]"] * self.has_rolls])


SHARED_VERBS: dict[str, dict[str, Verb]] = {}
"""By word, and then by kind of thing, which is empty for a verb with one form."""


def share(declared: Verb) -> None:
    SHARED_VERBS.setdefault(declared.word, {})[declared.head.partition(" ")[2]] = declared


def verb(head: str, takes: Sequence[Argument], make: Callable[..., Command], summary: str, **more: Any) -> None:
    """Declare a verb that every game shares. An `Action` brings its own.

    `make` is given the arguments by key. It is a command's class, or a function that takes the line first.
    """

    def read(line: Line) -> Command:
        values = read_arguments(line, takes)
        return make(**values) if isinstance(make, type) else make(line, **values)

    share(Verb(head, takes, read, summary, **more))


def set_and_rename(
    which: Sequence[Argument], keys: KeysAndValues, make: Callable[..., Command], summary: str, **more: Any
) -> None:
    """Declare both for one kind of thing. To rename it is to set its name."""

    def rename(line: Line, name: str, **found: Any) -> Command:
        return make(line, **found, values=[("name", Word(name))])

    verb(f"set {keys.kind}", (*which, keys), make, summary, rank=81, **more)
    verb(f"rename {keys.kind}", (*which, RENAMED), rename, f"Rename a {keys.kind}", rank=82)


def verbs_of(rules: RuleSet) -> dict[str, Verb]:
    """By head."""
    shared = (one for forms in SHARED_VERBS.values() for one in forms.values())
    verbs = sorted((*shared, *(action.verb() for action in rules.actions)), key=lambda one: one.rank)
    return {one.head: one for one in verbs if one.applies(rules)}


def is_a_verb(word: str) -> bool:
    """In any game."""
    return word in SHARED_VERBS or any(word == action.name for rules in RULE_SETS.values() for action in rules.actions)


def parse(
    table: Table, source: str, selected: int | None = None, new_line: Callable[..., Line] = Line
) -> tuple[Command, tuple[Answer, ...]]:
    """A line as a command and its answers. With no name, the id `selected` acts, or else the active one."""
    word, rest = verb_of(source)
    forms, line = _forms_of(table.rules, word), new_line(table, rest, "", selected)
    try:
        return _form_meant(line, forms).read(line), line.answers()
    except Refusal as refusal:
        raise refusal.at(word) from None


def verb_called(rules: RuleSet, head: str) -> Verb:
    return _forms_of(rules, head.partition(" ")[0])[head.partition(" ")[2]]


def _forms_of(rules: RuleSet, word: str) -> dict[str, Verb]:
    if word in HISTORY_VERBS:
        raise Refusal(f"{word} needs the steps before this one. Keep an earlier state, and play on from that.")
    if word in SHARED_VERBS:
        return SHARED_VERBS[word]
    if own := verbs_of(rules).get(word):
        return {"": own}
    if is_a_verb(word):
        raise Refusal(f"There is no {word} under the {rules.name} rules.")
    known = dict.fromkeys([*(one.word for one in verbs_of(rules).values()), *HISTORY_VERBS])
    raise Refusal(f"{shown(word)} is not a command. {suggestion(word, known)}")


def _form_meant(line: Line, forms: dict[str, Verb]) -> Verb:
    """A keyword says, or else whoever answers to the name."""
    form = forms.get("climber") or next(iter(forms.values()))
    if "" not in forms:
        form = forms.get(_kind_named(line, forms) if form.start == form.word else line.keyword(*forms) or "", form)
    last = [one for one in form.takes if one.usage][-1:]
    line.head, line.usage, line.has_text = form.head, form.usage, any(one.is_text for one in last)
    return form


def _kind_named(line: Line, forms: dict[str, Verb]) -> str:
    climbers, foes = ([one.name for one in side] for side in (line.table.climbers, line.table.foes))
    names_first = {"clock", "way"} & set(map(fold, climbers + foes))
    if kind := line.keyword(*{*forms, "clock"} - names_first):
        return kind
    line.gather(climbers + foes)
    typed = line.words[0].text if line.words else ""
    kinds = {"climber" if index < len(climbers) else "foe" for index in matches(typed, climbers + foes)}
    if len(kinds) > 1:
        raise Refusal(f'{shown(typed)} fits both a climber and a foe. Type more, or put "climber" or "foe" before it.')
    return next(iter(kinds), "climber")


def what_follows(table: Table, start: str, selected: int) -> tuple[list[Verb], list[str]]:
    """The forms of a verb that the start of a line could be, and what its next word could be."""
    word, rest = verb_of(start)
    forms, line = [one for one in verbs_of(table.rules).values() if one.word == word], Line(table, rest, "", selected)
    if len(forms) > 1 and not rest:
        choices = (one.takes[0].options(table) if one.start == word else one.start.split()[1:] for one in forms)
        return forms, list(chain(*choices))
    with suppress(Refusal):
        read_arguments(line, _form_meant(line, _forms_of(table.rules, word)).takes)
    if not (forms := [one for one in forms if one.head == line.head]):
        return [], []
    takes, last = forms[0].takes, line.last.keyword
    done = max(
        (place for place, one in enumerate(takes, 1) if line.source[line.spans.get(one.key, slice(0))]), default=0
    )
    going_on = [one for one in takes[max(0, done - 1) : done + 1] if one.runs_on]
    coming = [one for one in takes[done:] if one not in going_on]
    coming = coming[: next((place for place, one in enumerate(coming, 1) if one.otherwise is None), None)]
    begun = [replace(one, after=()) for one in coming if last in one.after]
    options = (one.after[:1] or (*one.options(table), *one.instead) for one in begun or (*going_on, *coming))
    return forms, list(chain(*options))
