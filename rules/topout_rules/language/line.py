"""One line of the command language, taken a word at a time."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any, TypeVar

from topout_rules.core.creatures import Creature
from topout_rules.core.dice import Dice
from topout_rules.core.fields import Field, Kind, Values
from topout_rules.core.questions import Answer, Reaction
from topout_rules.core.table import Table
from topout_rules.fields import numbers, readers
from topout_rules.fields.catalogue import all_fields
from topout_rules.fields.key_values import read_change, read_values, spellings, standard_keys
from topout_rules.fields.skills import SKILLS, changed_skills
from topout_rules.language.words import Word, first_words, quote, split
from topout_rules.names import find, fold, matches
from topout_rules.refusal import Refusal, shown

_LONGEST_NAME = 12
"""In words."""
_Keyword = TypeVar("_Keyword", bound=str)
_SIGNS = ("+", "-", "−", "–")
_JOINTS = (*_SIGNS, "/")


class Line:
    """The words after a verb. Each method takes the words that it reads."""

    takes_rolls = True

    def __init__(self, table: Table, source: str, usage: str, selected: int | None = None) -> None:
        self.table, self.source, self.usage, self.selected = table, source, usage, selected
        self.answers_read: list[Answer] = []
        """Those that the verb has already taken from the end of the line."""

    @cached_property
    def words(self) -> list[Word]:
        return split(self.source)

    def misuse(self, cause: str) -> Refusal:
        return Refusal(f"{cause} Write: {self.usage}" if self.usage else cause)

    def take(self, what: str) -> Word:
        if not self.words:
            raise self.misuse(f"{what} is missing.")
        return self.words.pop(0)

    def keyword(self, *options: _Keyword) -> _Keyword | None:
        if not self.words or (typed := self.words[0].keyword) not in options:
            return None
        del self.words[0]
        return options[options.index(typed)]

    def rest(self) -> str:
        text, self.words = " ".join(word.text for word in self.words), []
        return text

    def as_typed(self) -> str:
        """The whole of it, for a verb that takes free text."""
        self.words = []
        return self.source

    # Names

    @property
    def has_name(self) -> bool:
        """Whether a name comes next, and not the rolls."""
        if not self.words or self.words[0].numeric:
            return False
        first = self.words[0]
        is_a_name = any(fold(first.text) == fold(creature.name) for creature in self.table.creatures.values())
        return is_a_name or first.keyword not in self._reaction_names

    def named(self, names: Sequence[str], noun: str) -> int:
        self.gather(names)
        return find(self.take(f"The {noun}'s name").text, names, noun)

    def gather(self, names: Sequence[str]) -> None:
        """Make one word of the next few if, unquoted, they spell out a whole name."""
        bare, whole = list(takewhile(lambda word: not word.quoted, self.words[:_LONGEST_NAME])), set(map(fold, names))
        for count in range(len(bare), 1, -1):
            name = " ".join(word.text for word in bare[:count])
            if fold(name) in whole and bare[count - 1].numeric:
                other = f"{quote(' '.join(word.text for word in bare[: count - 1]))} {bare[count - 1].text}"
                raise Refusal(f"{name} could end in a roll or an amount. Write {quote(name)} or {other}.")
            if fold(name) in whole:
                self.words[:count] = [Word(name, quoted=True)]
                return

    def climber(self) -> int:
        return self._one_of(self.table.climbers, "climber")

    def foe(self) -> int:
        return self._one_of(self.table.foes, "foe")

    def creature(self) -> int:
        """A climber or a foe. Where a name fits both equally well, it is the climber."""
        if not self.table.foes:
            return self.climber()
        climbers, foes = ([one.name for one in side] for side in (self.table.climbers, self.table.foes))
        self.gather(climbers + foes)
        typed = self.words[0].text if self.words else ""
        if len(self.words) > 1 and not matches(typed, climbers + foes) and (side := self.keyword("climber", "foe")):
            return self.foe() if side == "foe" else self.climber()
        fitting = matches(typed, climbers + foes)
        if not fitting:
            return self._one_of(list(self.table.creatures.values()), "climber or foe")
        return self.climber() if fitting[0] < len(climbers) else self.foe()

    def actor(self, foes_too: bool = False) -> int:
        """Whoever is named next or, with no name, the selected or active one."""
        if self.has_name:
            return self.creature() if foes_too else self.climber()
        who = self.table.active if self.selected is None else self.selected
        if who is None:
            raise Refusal("Nobody has a turn left. Name a climber, or close the round.")
        if self.table[who].foe and not foes_too:
            raise Refusal(f"{self.table[who].name} is a foe. Name a climber.")
        return who

    def actor_and_text(self) -> tuple[int, str]:
        """The text is free, so its first words are a name only if they plainly are one."""
        source, names = self.as_typed(), [creature.name for creature in self.table.creatures.values()]
        for count in range(_LONGEST_NAME, 0, -1):
            words, rest = first_words(source, count)
            typed = " ".join(word.text for word in words)
            cut_short = count == 1 and bool(rest) and (len(typed) > 2 or typed[:1].isupper()) and matches(typed, names)
            if words and (fold(typed) in map(fold, names) or cut_short):
                return Line(self.table, source[: len(source) - len(rest)], self.usage).creature(), rest
        return self.actor(foes_too=True), source

    def _one_of(self, creatures: Sequence[Creature], noun: str) -> int:
        return creatures[self.named([creature.name for creature in creatures], noun)].id

    def section(self) -> int:
        wall = self.table.wall
        if self.words and self.words[0].numeric:
            return numbers.whole(1, len(wall.sections))(self.take("The section").text) - 1
        return self.named([wall.label(index) for index in range(len(wall.sections))], "section")

    # Numbers

    def sum(self, what: str) -> str:
        """A number or dice, with whatever is added to it or taken off, however it is spaced. A comma ends it."""
        text = self.take(what).text
        while self.words and not text.endswith((",", "_")) and not self.words[0].quoted:
            if not (text.endswith(_JOINTS) or self.words[0].text.startswith(_JOINTS)):
                break
            text += self.words.pop(0).text
        return text

    def amount(self, what: str) -> Dice:
        return numbers.amount(self.sum(what).removesuffix(","))

    def place(self, count: int, now: int | None = None) -> int:
        """A place in a list, from 0. A sign counts from `now`."""
        typed = self.sum("The place")
        return numbers.whole(1, count)(f"{now + 1}{typed}" if now is not None and typed[:1] in _SIGNS else typed) - 1

    def measure(self, what: str) -> str:
        """A length and, if one follows, its unit."""
        numeric, text = bool(self.words) and self.words[0].numeric, self.sum(what).removesuffix(",")
        while numeric and self.has_name:
            text += f" {self.sum('The unit')}"
        self.length_taken(text)
        return text

    def length_taken(self, typed: str) -> None:
        """Called straight after the words of a length are taken."""

    def change(self, field: Field, typed: object, thing: object) -> Any:
        """A new value for one of a thing's fields. Of its skills, only those that are named change."""
        if field is SKILLS:
            return changed_skills(SKILLS.value_in(thing), typed, self.table.rules.skills)
        return read_change(field, typed, thing)

    def settings(self, kind: Kind, thing: object = None) -> Values:
        """Pairs of key and value. A value runs on until the next key. With the `thing` to change, a sign adjusts."""
        fields = {key: field for key, field in all_fields(self.table.rules, kind).items() if field.stage != "scene"}
        known = spellings(fields.values())
        pairs: list[tuple[str, object]] = []
        after_bare_name = False
        while self.words:
            key = self.words.pop(0).text
            field = fields.get(known.get(readers.key(key), ""))
            is_flag = field is not None and field.read is readers.flag
            value = [] if is_flag or field is None else [self.take(f"The value for {field.key}")]
            while self.words and self.words[0].keyword not in known:
                value.append(self.words.pop(0))
            if is_flag and after_bare_name and not value:
                raise Refusal(f"{shown(key)} could be part of the name, or a key. Put the name in quotes.")
            after_bare_name = field is not None and field.key in ("name", "alias") and not value[-1].quoted
            pairs.append((key, " ".join(word.text for word in value) if value else True))
            if field and field.is_length:
                self.length_taken(str(pairs[-1][1]))
        table = standard_keys(pairs, known)
        if thing is None:
            return read_values(fields, table)
        values: Values = {}
        for key, typed in table.items():
            try:
                values[key] = self.change(fields[key], typed, thing)
            except Refusal as refusal:
                raise refusal.at(key) from None
        return values

    # The end of the line

    @property
    def _reaction_names(self) -> list[str]:
        return ["catch", "float", *(reaction.name for reaction in self.table.rules.reactions)]

    def answers(self) -> tuple[Answer, ...]:
        """The dice results and reactions that end a line."""
        answers = list(self.answers_read)
        while self.words:
            if name := self.keyword(*self._reaction_names):
                answers.append(Reaction(name, self._catcher() if name == "catch" else None))
            elif self.words[0].numeric:
                answers += map(numbers.read_roll, self.sum("The roll").removesuffix(",").split(","))
            elif self.words[0].text == ",":
                del self.words[0]
            else:
                raise self.misuse(f"{shown(self.words[0].text)} is not a roll (a name with spaces needs quotes).")
        return tuple(answers)

    def _catcher(self) -> int:
        self.keyword("by")
        return self.climber()


def read_answers(table: Table, typed: str) -> tuple[Answer, ...]:
    """What is typed at the prompt: rolls such as "15", "2+5" or "15,12,9", and any reactions among them."""
    if "#" in typed:
        raise Refusal(f"{shown(typed)} is not a roll.")
    return Line(table, typed, "").answers()
