"""One line of the command language: how it is cut into words, and taken a word at a time."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from itertools import takewhile
from typing import Any, NamedTuple

from topout_rules.core import (
    RULE_SETS,
    Answer,
    Creature,
    Field,
    Kind,
    Reaction,
    Refusal,
    RuleSet,
    Table,
    Values,
    find,
    fold,
    limits,
    matches,
    replace,
    shown,
)
from topout_rules.fields import (
    SKILLS,
    all_fields,
    changed_skills,
    numbers,
    read_change,
    read_values,
    readers,
    spellings,
    standard_keys,
)

# A quote opens only at the start of a word, so O'Brien needs none. Inside quotes, "" is one ".
_WORD = re.compile(
    r"""\s*(?:(?P<comment>\#.*)|(?P<key>\w+)=|"(?P<double>(?:[^"]|"")*)"(?![^\s#])|'(?P<single>.*?)'(?![^\s#])"""
    r"""|“(?P<curly>[^”]*)”|(?P<bare>[^\s#]+))""",
    re.DOTALL,
)
_NUMERIC = re.compile(r"[+−–-]?[.,]?\d|_,?$|_,|_?/|[dD](\d+|%)($|[+−–/-])")
_as_a_key = lru_cache(maxsize=512)(readers.key)


class Word(NamedTuple):
    text: str
    quoted: bool = False
    start: int = 0
    end: int = 0
    """Its place in the line, with any quotes."""

    @property
    def keyword(self) -> str:
        return "" if self.quoted else _as_a_key(self.text)

    @property
    def numeric(self) -> bool:
        return not self.quoted and _NUMERIC.match(self.text) is not None


def quote(text: str) -> str:
    """Any text as one word of a command, never taken for a number or a keyword."""
    return '"' + text.replace('"', '""') + '"'


def joined(words: Sequence[Word], quoted: bool = False) -> Word:
    return Word(" ".join(word.text for word in words), quoted, words[0].start, words[-1].end)


@lru_cache(maxsize=512)  # A forecast reads each line of an event in every run.
def split(source: str, has_text: bool = False) -> tuple[Word, ...]:
    """In a line that ends in free text, a quote may be left open, and the words stop there."""
    words = []
    for found in _WORD.finditer(source.rstrip()):
        group = found.lastgroup or ""
        if group == "bare" and found[group][0] in '"“':
            if has_text:
                break
            raise Refusal(f"The quote that opens at {shown(found[group])} is not closed.")
        if group != "comment" and found["bare"] != "=":
            text = found[group].replace('""', '"') if group == "double" else found[group]
            words.append(Word(text, group not in ("bare", "key"), found.end() - len(found[0].lstrip()), found.end()))
    return tuple(words)


def free_text(source: str) -> tuple[str, int]:
    """The text as typed, or what is in quotes, and where it ends. Only a # that stands alone starts a comment."""
    quoted = _WORD.match(source)
    if quoted and quoted["double"] is not None and source[quoted.end() :].lstrip()[:1] in ("", "#"):
        return split(source)[0].text, quoted.end()
    text = re.split(r"(?:^|\s)#(?:\s|$)", source, maxsplit=1)[0]
    return text.strip(), len(text.rstrip())


@lru_cache(maxsize=512)
def verb_of(source: str) -> tuple[str, str]:
    """A line's first word, and the rest of it. The word is empty for a blank line or a comment."""
    if len(source) > limits.LINE:
        raise Refusal(f"The line has {len(source):,} characters, and the limit is {limits.LINE:,}.")
    verb = re.split(r"[\s#]", source.strip(), maxsplit=1)[0]
    return readers.word(verb), source.strip()[len(verb) :].strip()


_LONGEST_NAME = 12
"""In words."""
SIGNS = ("+", "-", "−", "–")
_JOINTS = (*SIGNS, "/")
Typed = Sequence[tuple[str, Word]]
"""Keys, each with its value as it was typed."""


@lru_cache(maxsize=64)  # Each game that is loaded brings more.
def _settable(rules: RuleSet, kind: Kind, _games: int) -> tuple[dict[str, Field], dict[str, str]]:
    """The fields by key, and their spellings."""
    fields = {key: field for key, field in all_fields(rules, kind).items() if field.scope != "scene"}
    return fields, spellings(fields.values())


class Line:
    """The words after a verb. Each method takes the words that it reads."""

    takes_rolls = True
    head = ""
    """That of its verb, once it is known which form of the verb is meant."""
    has_text = False
    ends_at: Sequence[str] = ()
    """The keywords of the arguments that may come next, at which the present one ends."""
    last = Word("")
    """The word that was taken last."""

    def __init__(self, table: Table, source: str, usage: str = "", selected: int | None = None) -> None:
        self.table, self.source, self.usage, self.selected = table, source, usage, selected
        self.values: dict[str, Any] = {}
        """Of the arguments that have been read, by key."""
        self.spans: dict[str, slice] = {}
        """Where each of those is in `source`."""
        self.answers_read: list[Answer] = []
        """Those that the verb has already taken from the end of the line."""

    @cached_property
    def words(self) -> list[Word]:
        return list(split(self.source, self.has_text))

    @property
    def upcoming(self) -> list[Word]:
        """The words that the present argument may take."""
        return (
            list(takewhile(lambda word: word.keyword not in self.ends_at, self.words)) if self.ends_at else self.words
        )

    def misuse(self, cause: str) -> Refusal:
        return Refusal(f"{cause} Write: {self.usage}" if self.usage else cause)

    def take(self, what: str, count: int = 1) -> str:
        if not (self.words and count):
            raise self.misuse(f"{what} is missing.")
        self.last, self.words[:count] = self.words[0] if count == 1 else joined(self.words[:count]), []
        return self.last.text

    def keyword(self, *options: str) -> str | None:
        if not self.words or (typed := self.words[0].keyword) not in options:
            return None
        self.take("A word")
        return typed

    def phrase(self, what: str) -> str:
        return self.take(what, len(self.upcoming))

    def text(self, what: str) -> str:
        """Free text. With no argument that could follow, it is all the rest of the line, just as it was typed."""
        if self.ends_at:
            return self.phrase(what)
        text, length = free_text(self.source[self.last.end :])
        self.words = [Word(self.with_names(text), True, self.last.end, self.last.end + length)] if text.strip() else []
        return self.take(what)

    def with_names(self, text: str) -> str:
        return text

    # Names

    @property
    def has_name(self) -> bool:
        """Whether a name comes next, and not the rolls."""
        if not self.words or self.words[0].numeric:
            return False
        first = self.words[0]
        is_a_name = any(fold(first.text) == fold(creature.name) for creature in self.table.creatures.values())
        return is_a_name or (
            bool(self.upcoming) and first.keyword not in self._reaction_names and not self._result_ahead
        )

    def named(self, names: Sequence[str], noun: str) -> int:
        self.gather(names)
        return find(self.take(f"The {noun}'s name"), names, noun)

    def gather(self, names: Sequence[str]) -> None:
        """Make one word of the next few if, unquoted, they spell out a whole name."""
        whole = {fold(name) for name in names if " " in name}
        bare = list(takewhile(lambda word: not word.quoted, self.words[:_LONGEST_NAME])) if whole else []
        for count in range(len(bare), 1, -1):
            if fold((name := joined(bare[:count], quoted=True)).text) in whole:
                if bare[count - 1].numeric:
                    other = f"{quote(joined(bare[: count - 1]).text)} {bare[count - 1].text}"
                    raise Refusal(f"{name.text} could end in a roll or an amount. Write {quote(name.text)} or {other}.")
                self.words[:count] = [name]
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
        fitting = matches(self.words[0].text if self.words else "", climbers + foes)
        if len(self.words) > 1 and not fitting and (side := self.keyword("climber", "foe")):
            return self.foe() if side == "foe" else self.climber()
        if not fitting:
            return self._one_of(list(self.table.creatures.values()), "climber or foe")
        return self.climber() if fitting[0] < len(climbers) else self.foe()

    def actor(self, foes_too: bool = False, may_be_named: bool = True) -> int:
        """Whoever is named next or, with no name, the selected or active one."""
        if may_be_named and (self.text_has_name if self.has_text else self.has_name):
            return self.creature() if foes_too else self.climber()
        who = self.table.active if self.selected is None else self.selected
        if who is None:
            raise Refusal("Nobody has a turn left. Name a climber, or close the round.")
        if self.table[who].foe and not foes_too:
            raise Refusal(f"{self.table[who].name} is a foe. Name a climber.")
        return who

    @property
    def text_has_name(self) -> bool:
        """The text is free, so its first words are a name only if they plainly are one."""
        names, words = [creature.name for creature in self.table.creatures.values()], self.words[:_LONGEST_NAME]
        if any(fold(joined(words[: place + 1]).text) in map(fold, names) for place in range(len(words))):
            return True
        typed = words[0].text if words and self.source[words[0].end :].strip() else ""
        return (len(typed) > 2 or typed[:1].isupper()) and bool(matches(typed, names))

    def _one_of(self, creatures: Sequence[Creature], noun: str) -> int:
        return creatures[self.named([creature.name for creature in creatures], noun)].id

    def section(self) -> int:
        if self.words and self.words[0].numeric:
            return numbers.whole(1, len(self.table.wall.sections))(self.take("The section")) - 1
        return self.named(self.table.wall.labels, "section")

    # Numbers

    def sum(self, what: str) -> str:
        """A number or dice, with whatever is added to it or taken off, however it is spaced. A comma ends it."""
        text = self.take(what)
        while self.words and not text.endswith((",", "_")) and not self.words[0].quoted:
            if not (text.endswith(_JOINTS) or self.words[0].text.startswith(_JOINTS)):
                break
            text += self.take(what)
        return text.removesuffix(",")

    def measure(self, what: str) -> str:
        """A length and, if one follows, its unit."""
        numeric, text = bool(self.words) and self.words[0].numeric, self.sum(what)
        while numeric and self.has_name:
            text += f" {self.sum('The unit')}"
        self.length_taken(text)
        return text

    def length_taken(self, typed: str) -> None:
        """Called straight after the words of a length are taken."""

    # Keys and their values

    def change(self, field: Field, typed: object, thing: object) -> Any:
        """A new value for one of a thing's fields. Of its skills, only those that are named change."""
        if field is SKILLS:
            return changed_skills(SKILLS.value_in(thing), typed, self.table.rules.skills)
        return read_change(field, typed, thing)

    def fields(self, kind: Kind) -> dict[str, Field]:
        """Those that a line may set."""
        return _settable(self.table.rules, kind, len(RULE_SETS))[0]

    def settings(self, kind: Kind) -> Typed:
        """A value runs on until the next key."""
        fields, known = _settable(self.table.rules, kind, len(RULE_SETS))
        pairs, after_bare_name = list[tuple[str, Word]](), False
        while self.words:
            key = self.take("The key")
            field = fields.get(known.get(readers.key(key), ""))
            is_flag = field is not None and field.read is readers.flag
            least = int(field is not None and not is_flag)
            count = least + len(list(takewhile(lambda word: word.keyword not in known, self.words[least:])))
            if is_flag and after_bare_name and not count:
                raise Refusal(f"{shown(key)} could be part of the name, or a key. Put the name in quotes.")
            after_bare_name = field is not None and field.key in ("name", "alias")
            after_bare_name &= not any(word.quoted for word in self.words[count - 1 : count])
            if count:
                self.take(f"The value for {key}", count)
            pairs.append((field.key if field else key, self.last if count else Word("yes")))
            if field and field.is_length:
                self.length_taken(self.last.text)
        return pairs

    def changes(self, kind: Kind, typed: Typed, thing: object = None) -> Values:
        """What those settings mean. With the `thing` to change, a sign adjusts."""
        fields = self.fields(kind)
        texts = standard_keys(((key, word.text) for key, word in typed), [*fields])
        if thing is not None:
            fields = {key: replace(fields[key], read=partial(self.change, fields[key], thing=thing)) for key in texts}
        return read_values(fields, texts)

    # The end of the line

    @property
    def _reaction_names(self) -> list[str]:
        return ["catch", "float", *(reaction.name for reaction in self.table.rules.reactions)]

    @property
    def _result_ahead(self) -> int:
        """How many of the next words are a result's name."""
        typed = (joined(self.words[:count]).text for count in range(1, len(self.words[:16]) + 1))
        named = self.table.rules.results_by_name
        return max((count for count, one in enumerate(typed, 1) if _plain(one.removesuffix(",")) in named), default=0)

    def _answer(self, typed: str) -> Answer:
        return self.table.rules.results_by_name.get(_plain(typed)) or numbers.read_roll(typed)

    def answers(self) -> tuple[Answer, ...]:
        """The dice results and reactions that end a line."""
        answers = list(self.answers_read)
        while self.words:
            if name := self.keyword(*self._reaction_names):
                answers.append(Reaction(name, self._catcher() if name == "catch" else None))
            elif count := self._result_ahead:
                answers.append(self._answer(self.take("The result", count).removesuffix(",")))
            elif self.words[0].text == ",":
                del self.words[0]
            elif self.words[0].numeric or "," in self.words[0].text:
                answers += map(self._answer, self.sum("The roll").split(","))
            else:
                raise self.misuse(f"{shown(self.words[0].text)} is not a roll (a name with spaces needs quotes).")
        return tuple(answers)

    def _catcher(self) -> int:
        self.keyword("by")
        return self.climber()


def _plain(typed: str) -> str:
    return fold(typed.replace("_", " "))


def read_answers(table: Table, typed: str) -> tuple[Answer, ...]:
    """What is typed at the prompt: rolls such as "15", "2+5" or "15,12,9", and any reactions among them."""
    if "#" in typed:
        raise Refusal(f"{shown(typed)} is not a roll.")
    return Line(table, typed).answers()
