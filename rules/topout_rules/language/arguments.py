"""The kinds of argument that a verb can take. Its parsing, usage, completion, form and plain words come from them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from topout_rules.core import Field, Kind, Scene, State, Table, limits, replace
from topout_rules.fields import fields_of, numbers, readers
from topout_rules.language.line import SIGNS, Line, split

Named = Literal["climber", "foe", "creature", "section", "way", "clock", "hazard"]


def names_in(scene: Scene | State) -> dict[Named, Sequence[str]]:
    climbers, foes = ([one.name for one in side] for side in (scene.climbers, scene.foes))
    return {
        "climber": climbers,
        "foe": foes,
        "creature": climbers + foes,
        "section": scene.wall.labels,
        "way": scene.wall.way_names,
        "clock": [clock.name for clock in scene.clocks],
        "hazard": [hazard.name for hazard in scene.hazards],
    }


class Argument(Struct, frozen=True, kw_only=True):
    """By itself it is a keyword alone, which is there or not."""

    key: str
    """Under which the command is given it. One that is left out is not given."""
    usage: str
    after: tuple[str, ...] = ()
    """The keyword that comes before it, and any others that will do."""
    instead: Mapping[str, object] = {}
    """Keywords that may stand in its place, each with its value."""
    otherwise: str | None = None
    """For one that may be left out: what that means, in a word or two."""
    is_next: Callable[[Line], object] = lambda line: line.upcoming
    """Whether such a one could be there."""
    usual: str = ""
    """What a form starts with."""
    runs_on: bool = False
    """It is a list, so more of it may follow."""
    is_text: bool = False

    def read(self, line: Line) -> None:
        if self.otherwise is not None and not self.is_next(line):
            return
        if not self.after or line.keyword(*self.after):
            start, word = line.last.end, self.instead and line.keyword(*self.instead)
            line.values[self.key] = self.instead[word] if word else self.value(line)
            line.spans[self.key] = slice(start, line.last.end)
        elif self.otherwise is None:
            raise line.misuse(f'The word "{self.after[0]}" is missing.')

    def value(self, line: Line) -> object:
        return True

    def options(self, table: Table) -> Sequence[str]:
        """What it could be."""
        return ()

    def __str__(self) -> str:
        words = " ".join([*self.after[:1], "|".join([self.usage, *self.instead])]).strip()
        return words if self.otherwise is None else f"[{words}]"


class Name(Argument, frozen=True):
    """Something in the scene. A form offers those that there are, and an event follows it when it is renamed."""

    kind: Named
    label: str
    take: Callable[[Line], object]

    def value(self, line: Line) -> object:
        return self.take(line)

    def options(self, table: Table) -> Sequence[str]:
        return names_in(table.freeze(throws=0))[self.kind]


class Value(Argument, frozen=True):
    """Anything that a field can read, such as a number or a text."""

    take: Callable[[Line, str], Any]
    """How far it runs: `Line.take` for one word, or `Line.sum`, `Line.measure`, `Line.phrase` or `Line.text`."""
    field: Callable[[Table], Field]
    noun: str = ""
    """What a refusal calls it, if not its key."""
    convert: Callable[[Line, Any], object] | None = None
    """In place of its field's reader, where its meaning depends on the arguments before it."""

    def value(self, line: Line) -> object:
        return self.converted(line, self.take(line, f"The {self.noun or self.key}"))

    def converted(self, line: Line, typed: str) -> object:
        return self.convert(line, typed) if self.convert else self.field(line.table).read(typed)

    def options(self, table: Table) -> Sequence[str]:
        return [option for option in self.field(table).options if option[:1].isalpha()]


class KeysAndValues(Argument, frozen=True):
    """Keys of a scene file, each with its value. `Line.changes` says what they mean."""

    kind: Kind
    offered: tuple[str, ...] = ()
    """The keys that a form asks for, if not the main ones."""

    def value(self, line: Line) -> object:
        if not line.words:
            raise line.misuse("There is nothing to set.")
        return line.settings(self.kind)

    def options(self, table: Table) -> Sequence[str]:
        return [key for key, field in fields_of(table.rules, self.kind).items() if field.scope != "scene"]


def read_arguments(line: Line, arguments: Sequence[Argument]) -> dict[str, Any]:
    for done, argument in enumerate(arguments, 1):
        line.ends_at = ()
        for later in arguments[done:]:
            line.ends_at = (*line.ends_at, *later.after) if later.after and later.is_next(line) else line.ends_at
            if later.otherwise is None:
                break
        argument.read(line)
    return line.values


def actor(take: Callable[[Line], int]) -> Name:
    """Whoever does it, who need not be named."""
    return replace(ANYBODY, take=take, otherwise="whoever is up", is_next=lambda line: True, usual="@who")


def actor_before(*keywords: str) -> Name:
    """One of these is no name if it stands alone or before "on", but the next argument."""

    def take(line: Line) -> int:
        first, second, *_ = (*(word.keyword for word in line.upcoming), "on", "on")
        return line.actor(True, first not in keywords or second != "on")

    return actor(take)


def several(usage: str, kind: Named, take: Callable[[Line, str], object]) -> Value:
    """A list of names."""

    def field(table: Table) -> Field:
        return Field(
            "who", "Who", str, 'names, or "party"', ("party", *names_in(table.freeze(throws=0))[kind]), is_open=True
        )

    return Value(key="who", usage=usage, take=take, field=field, convert=as_taken, usual="party", runs_on=True)


def value(
    key: str,
    usage: str,
    take: Callable[[Line, str], Any],
    read: readers.Reader[object],
    hint: str = "",
    label: str = "",
) -> Value:
    """One that is read in the same way in every scene."""
    field = Field(key, label or key.capitalize(), read, hint)
    return Value(key=key, usage=usage, take=take, field=lambda table: field, noun=label.lower())


def place(key: str, places: Callable[[Line], tuple[int, int | None]]) -> Value:
    """In a list, from 0. `places` gives how many there are, and the one from which a sign counts."""

    def convert(line: Line, typed: str) -> int:
        count, now = places(line)
        return numbers.whole(1, count)(f"{now + 1}{typed}" if now is not None and typed[:1] in SIGNS else typed) - 1

    return replace(value(key, "PLACE", Line.sum, str, "the first is 1", "Place"), convert=convert)


def moved_to(goal: Value) -> Value:
    """The word "to" may come first."""

    def take(line: Line, what: str) -> object:
        line.keyword("to")
        return goal.take(line, what)

    return replace(goal, take=take)


def amount_called(key: str) -> Value:
    return replace(value(key, key.upper(), Line.sum, numbers.amount, 'dice, such as "2d6", or a number'), usual="1d6")


def text_called(key: str, hint: str) -> Value:
    return replace(value(key, "TEXT", Line.text, readers.text(limits.TEXT, required=True), hint), is_text=True)


def flag(word: str, is_next: Callable[[Line], object] = lambda line: True) -> Argument:
    return Argument(key=word, usage="", after=(word,), otherwise="no", is_next=is_next)


def settings(kind: Kind, *offered: str) -> KeysAndValues:
    return KeysAndValues(key="values", usage="KEY VALUE…", runs_on=True, kind=kind, offered=offered, usual="unchanged")


def first_settings(kind: Kind, *offered: str) -> KeysAndValues:
    """Of something new."""
    return replace(settings(kind, *offered), otherwise="", usual="usual")


def number_is_next(line: Line) -> bool:
    return bool(line.words) and line.words[0].numeric


def as_taken(line: Line, taken: object) -> object:
    return taken


def _follows_a_quote(line: Line) -> bool:
    words = split(line.source, True)[-2:]
    return len(words) == 2 and words[0].quoted and words[1].keyword == "free"


FREE = flag("free", lambda line: not line.has_text or _follows_a_quote(line))
"""After a text that could end its line, the word is part of that text unless the text is in quotes."""
CLIMBER = Name(key="who", usage="NAME", kind="climber", label="Who", take=Line.climber)
ANYBODY = replace(CLIMBER, kind="creature", take=Line.creature)
FOE = Name(key="foe", usage="FOE", kind="foe", label="Foe", take=Line.foe)
ACTOR = replace(actor(Line.actor), kind="climber")
ANY_ACTOR = actor(lambda line: line.actor(foes_too=True))
SECTION = Name(key="index", usage="N", kind="section", label="Section", take=lambda line: line.section())
NEW_NAME = value("name", "NAME", Line.take, readers.text(required=True))
HEIGHT = Value(
    key="height", usage="HEIGHT", take=Line.measure, field=lambda table: fields_of(table.rules, "climber")["height"]
)
RENAMED = value("name", "NEW", Line.phrase, readers.text(required=True), label="New name")
