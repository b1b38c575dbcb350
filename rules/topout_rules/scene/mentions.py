"""An event's line read back: its arguments, its plain words, and where it names whatever may be renamed."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from topout_rules.core import Creature, Kind, Refusal, Table, fold, matches
from topout_rules.fields import readers, written
from topout_rules.language import (
    WHO,
    Argument,
    KeysAndValues,
    Line,
    Name,
    Named,
    Typed,
    Value,
    Verb,
    Word,
    free_text,
    parse_event_line,
    quote,
    split,
    verb_called,
    verb_of,
)
from topout_rules.scene.review import TrialLine

_FOUND_BY_NAME: tuple[Named, ...] = ("way", "clock", "hazard")
_KEYWORDS = {*"all and by catch climber clock float foe free house none on party scene section to way".split()}  # noqa: SIM905
_OPTIONAL = re.compile(r"\[([^]]*{(\w+)}[^]]*)]")


class Mention(Struct, frozen=True):
    kind: Named
    name: str
    """In full, as the scene has it, or "@who". For a section it is its number."""
    label: str
    """In plain words."""
    typed: str
    word: Word


class Reading(TrialLine):
    """A line once it has been read. If it is refused, it holds only what came before the fault."""

    def __init__(self, table: Table, line: str) -> None:
        """`table` is the scene's `trial_table`."""
        super().__init__([], table, verb_of(line)[1], "", table.climber_ids[0])
        self.start = line.strip().removesuffix(self.source)
        self.mentions: list[Mention] = []
        self.verb: Verb | None = None
        """None if the line is refused, or its action reads words that it does not declare."""
        with suppress(Refusal):
            parse_event_line(table, line, self.selected, lambda *_: self)
            self.verb = verb_called(table.rules, self.head) if self.spans or not self.last.end else None

    @property
    def comment(self) -> str:
        return self.source[self.last.end :].strip()

    def texts(self) -> dict[str, str]:
        """What a form would hold: each argument that is given, and each key that is set."""
        return {key: text for one in self._given for key, text, _ in self._parts(one) if text}

    def in_words(self, words: str) -> str:
        """By a verb's `words`. With none, it is the line with its names in full."""
        if not (self.verb and words):
            return self._in_full()
        left_out = {one.key: one.otherwise or one.usage.lower() for one in self.verb.takes}
        given = {one.key: ", ".join(plain for _, _, plain in self._parts(one)) for one in self._given}
        words = _OPTIONAL.sub(lambda part: part[1] if given.get(part[2]) else "", words)
        return words.format_map({key: given.get(key) or otherwise for key, otherwise in left_out.items()})

    def _in_full(self) -> str:
        """Whoever does an action comes first, so that they do not read as its object."""

        def label(one: Mention) -> str:
            return f"({one.label})" if one.kind == "section" else one.label

        verb, who = self.start.lower().replace("_", " "), self.spans.get("who")
        is_named_first = any(isinstance(one, Name) and one.key == "who" for one in self._given[:1])
        if not (who and is_named_first) or " " in self.head:  # An edit, such as "remove foe", does have an object.
            return verb + self.reworded(label)
        rest = self.reworded(label, slice(who.stop, len(self.source)))
        return f"for {self.reworded(label, who)}: {verb}{rest}".rstrip()

    @property
    def _given(self) -> list[Argument]:
        return [one for one in self.verb.takes if one.key in self.spans] if self.verb else []

    def _parts(self, argument: Argument) -> Iterator[tuple[str, str, str]]:
        """Each is a key, its text in a form, and its plain words."""
        span = self.spans[argument.key]
        text, mentions = self.source[span].strip(), self.mentioned(span)
        if isinstance(argument, KeysAndValues):
            for key, word in self.values[argument.key]:
                field = self.fields(argument.kind)[key]
                text = written(field.read(word.text)) if field.read is readers.flag else self.typed(word)
                yield key, text, f"{field.label} {text}"
        elif isinstance(argument, Value):
            text = (
                free_text(text)[0] if argument.is_text else split(text)[0].text if argument.take is Line.take else text
            )
            yield argument.key, text, self.reworded(lambda one: one.label, span) if mentions else text
        elif mentions:
            yield argument.key, mentions[0].name, mentions[0].label
        else:
            yield (argument.key, text, text) if isinstance(argument, Name) else (argument.key, "yes", argument.key)

    def typed(self, word: Word) -> str:
        """As the line has it, before any name was looked up."""
        return " ".join(one.text for one in split(self.source[word.start : word.end]))

    def mentioned(self, span: slice) -> list[Mention]:
        return [one for one in self.mentions if span.start <= one.word.start < span.stop]

    def reworded(self, new_word: Callable[[Mention], str | None], span: slice | None = None) -> str:
        """All after the verb, or a part of that. A mention for which there is no new word stays as it is."""
        span = span or slice(0, len(self.source))
        text = self.source[: span.stop]
        for mention in reversed(self.mentioned(span)):
            if (word := new_word(mention)) is not None:
                text = text[: mention.word.start] + word + text[mention.word.end :]
        return text[span.start :].strip()

    def _note(self, kind: Named, name: str, word: Word, label: str = "") -> None:
        typed = self.typed(word).removesuffix(",")
        name, label = ("@who", "them") if WHO.fullmatch(typed) else (name, label or name)
        self.mentions.append(Mention(kind, name, label, typed, word))

    def _one_of(self, creatures: Sequence[Creature], noun: str) -> int:
        who = super()._one_of(creatures, noun)
        self._note("creature", dict(self.table.state.as_written.creatures).get(who, self.table[who].name), self.last)
        return who

    def named(self, names: Sequence[str], noun: str) -> int:
        index = super().named(names, noun)
        if kind := next((kind for kind in _FOUND_BY_NAME if kind == noun), None):
            typed = self.typed(self.last)  # Another line may have renamed it.
            self._note(kind, names[index] if matches(typed, [names[index]]) else typed, self.last)
        return index

    def section(self) -> int:
        index = super().section()
        for number, (label, now) in enumerate(self.table.state.as_written.sections, 1):
            if now == index:
                self._note("section", str(number), self.last, label)
        return index

    def settings(self, kind: Kind) -> Typed:
        pairs, ways = super().settings(kind), [was for was, _ in self.table.state.as_written.ways]
        for key, word in pairs:
            if key == "way" and readers.word(word.text) not in readers.NOTHING and (found := matches(word.text, ways)):
                self._note("way", ways[found[0]], word)
        return pairs


def as_a_word(name: str) -> str:
    """In quotes only if it needs them, and then in those that TOML need not escape."""
    if WHO.fullmatch(name) or (name.isalpha() and fold(name) not in _KEYWORDS):
        return name
    return quote(name) if "'" in name else f"'{name}'"
