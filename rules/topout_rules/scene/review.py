"""Reading a scene's events against it: their faults, their plain words, what they name and the skills they ask for."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

from msgspec import Struct

from topout_rules.core import (
    UNDER,
    Creature,
    Event,
    Field,
    Kind,
    Notice,
    Refusal,
    Scene,
    Table,
    Unit,
    find,
    fold,
    matches,
    missing_for,
    refusing_at,
    replace,
    rules_of,
    shown,
)
from topout_rules.engine import GoesDown, NamedCause, cause_of, creature_called
from topout_rules.fields import numbers, on_wall, readers, written
from topout_rules.language import (
    WHO,
    Argument,
    EventLine,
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
from topout_rules.play import CallForChecks, unopened

_MOST_NOTICES = 5


def reviewed(scene: Scene, as_written: bool, unit: Unit | None = None) -> Scene:
    """A fault is refused if the scene has its own rules and party. With others, the GM is only told of it.

    `unit` is that of the lines' bare lengths, where it is not the game's.
    """
    if scene.game:
        _require_dice(Table(unopened(scene)))
    review = _Review(scene, as_written, unit)
    faults = [f"this is skipped: {fault}" for fault in review.faults]
    if len(faults) > _MOST_NOTICES + 1:
        faults[_MOST_NOTICES:] = [f"{len(faults) - _MOST_NOTICES} more parts of events are skipped."]
    others = (notice for notice in scene.notices if notice.about != "events")
    skipped = (Notice(f"As things stand, {fault}", "events") for fault in faults)
    scene = replace(scene, events=review.events)
    return replace(scene, notices=(*others, *skipped, *_missing_skills(scene, review.asked)))


def _require_dice(table: Table) -> None:
    """A game's file may give a climber dice that cannot be counted, and then the scene could not even be drawn."""
    rocks = (rock for section in table.wall.sections for rock in section.rocks)
    by_difficulty = {table.rules.difficulty(table.house, rock, False): rock for rock in rocks}
    for climber, rock in product(table.climbers, by_difficulty.values()):
        with refusing_at(shown(climber.name)):
            table.rules.hold_check(table, climber, rock, ())


def has_faults(scene: Scene) -> list[bool]:
    """For each event, whether any part of it would be skipped."""
    faulty = {fault.table for fault in _Review(scene, False, None).faults}
    return [("event", place) in faulty for place in range(len(scene.events))]


class TrialLine(EventLine):
    """Read before play, so that nobody yet has the damage or the conditions that the line may count on."""

    def __init__(self, bare_lengths: list[int], *arguments: Any) -> None:
        """`bare_lengths` gains the place of each, as the number of words that come after it."""
        super().__init__(*arguments)
        self.bare_lengths = bare_lengths

    def named(self, names: Sequence[str], noun: str) -> int:
        if noun == "condition":
            self.take("The condition", len(self.upcoming))  # Only play can tell whether they will have it.
            return 0
        return super().named(names, noun)

    def length_taken(self, typed: str) -> None:
        if numbers.is_bare_number(typed):
            self.bare_lengths.append(len(self.words))

    def change(self, field: Field, typed: object, thing: object) -> Any:
        if not (field.is_quantity and (text := readers.word(typed)).startswith(("+", "-"))):
            value = super().change(field, typed, thing)
            return (
                on_wall(self.table.wall, value, "that height") if field.key in ("height", "rope") and value else value
            )
        with suppress(Refusal):
            return super().change(field, ("+" if text[0] == "-" else "-") + text[1:], thing)
        return super().change(field, typed, thing)


def trial_table(scene: Scene) -> Table:
    """Before play, but with all that the events add."""
    table = Table(unopened(scene))
    table.in_event = True
    for line in dict.fromkeys(line for event in scene.events for line in event.lines):
        with suppress(Refusal):
            if verb_of(line)[0] in ("add", "rename") and not WHO.search(line):
                parse_event_line(table, line, None).perform(table)
    return table


class _Review:
    def __init__(self, scene: Scene, as_written: bool, unit: Unit | None) -> None:
        self.scene, self.as_written, self.unit = scene, as_written, unit
        self.faults: list[Refusal] = []
        self.asked: list[tuple[str, Sequence[int]]] = []
        """Each skill that a line calls for, and whose."""
        if scene.events:
            self.table = trial_table(scene)
        self.events = tuple(self._event(event, number) for number, event in enumerate(scene.events, 1))

    def _event(self, event: Event, number: int) -> Event:
        table, when = self.table, event.when
        self._table = ("event", number - 1)
        self._place = f"[[event]] {number}{f' ({shown(event.name)})' if event.name else ''}"
        written, cause = table.state.as_written, cause_of(event)
        if isinstance(cause, NamedCause):
            names = [*cause.names(self.scene), *cause.names(table.freeze(throws=0))]  # With those that events add.
            when = replace(when, name=self._name("when", when.name, names, cause.noun))
        rising = [clock.name for clock in table.state.clocks if clock.rise]
        rising += [
            written.clocks[clock.id] for clock in table.state.clocks if clock.rise and clock.id < len(written.clocks)
        ]
        effects = tuple(
            replace(one, who=UNDER + self._name("who", one.who.removeprefix(UNDER), rising, "clock with a rise"))
            if one.who.startswith(UNDER)
            else one
            for one in event.effects
        )
        who = table.climber_ids[0] if event.is_aimed or cause.is_by_somebody else None
        if isinstance(cause, GoesDown) and not event.is_aimed and (fallen := creature_called(table, when.name)):
            who = fallen.id
        lines = tuple(self._line(line, place, who) for place, line in enumerate(event.lines, 1))
        return replace(event, when=when, effects=effects, lines=lines)

    def _fault(self, key: str, refusal: Refusal) -> None:
        self.faults.append(refusal.at(key).at(self._place, self._table))
        if self.as_written:
            raise self.faults[0] from None

    def _name(self, key: str, typed: str, names: Sequence[str], noun: str) -> str:
        names = list(dict.fromkeys(names))
        try:
            return names[find(typed, names, noun)]
        except Refusal as refusal:
            self._fault(key, refusal)
            return typed

    def _line(self, line: str, place: int, who: int | None) -> str:
        """Returns it with the unit of each bare length written, if that is not the game's."""
        bare_lengths: list[int] = []
        if self.unit and verb_of(line)[0] in ("set", "add"):  # A slip's length is inside the value of `fail`.
            line = _BARE_SLIP.sub(rf"\g<0>{self.unit.symbol}", line)
        try:
            command = parse_event_line(self.table, line, who, partial(TrialLine, bare_lengths))
            if isinstance(command, CallForChecks):
                self.asked.append((command.skill, self.table.climber_ids if WHO.search(line) else command.who))
        except Refusal as refusal:
            if not (self.unit and bare_lengths):
                self._fault(f"do, line {place}, {shown(line)}", refusal)
        if self.unit and bare_lengths:  # In the wrong unit, a height may have been off the wall, so it is read again.
            return self._line(_with_unit(line, bare_lengths, self.unit), place, who)
        return line


_BARE_SLIP = re.compile(r"\bslip (?:of )?[0-9.]+(?![0-9.]| ?(?:m|met[er]+s?|ft|feet|foot)\b|')", re.IGNORECASE)


def _with_unit(line: str, places: Sequence[int], unit: Unit) -> str:
    words = list(split(line))
    for words_after in places:
        word = words[-1 - words_after]
        words[-1 - words_after] = word._replace(text=word.text.removesuffix(",") + unit.symbol)
    return " ".join(quote(word.text) if word.quoted else word.text for word in words)


def skills_rolled(scene: Scene) -> list[str]:
    """By its rock, hazards and events, each once."""
    climbing = [skill for section in scene.wall.sections for rock in section.rocks for skill in rock.skills]
    avoiding = [effect.roll for one in (*scene.hazards, *scene.events) for effect in one.effects]
    return list(dict.fromkeys([*climbing, *(roll for roll in avoiding if roll != "none")]))


def _missing_skills(scene: Scene, asked_by_lines: Sequence[tuple[str, Sequence[int]]]) -> Iterator[Notice]:
    skills, party = rules_of(scene).skills, [climber.id for climber in scene.climbers]
    asked: dict[str, set[int]] = {}
    for skill, creatures in (*((skill, party) for skill in skills_rolled(scene)), *asked_by_lines):
        asked.setdefault(skills.standard(skill), set()).update(creatures)
    for skill, whose in asked.items():
        if notice := missing_for(skills, skill, (one for one in (*scene.climbers, *scene.foes) if one.id in whose)):
            yield Notice(f"The scene asks for {notice}", "events", skill)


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

    def __init__(self, table: Table, line: str, who: int | None = None) -> None:
        """`table` is the scene's `trial_table`. For a stunt's line, it is known `who` @who is."""
        super().__init__([], table, verb_of(line)[1], "", table.climber_ids[0] if who is None else who)
        self._them = "them" if who is None else table[who].name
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
            bare = re.fullmatch(r"([+-]?)([0-9]+\.?[0-9]*)", text) if argument.field(self.table).is_length else None
            plain = bare[1] + self.table.length(float(bare[2])) if bare else text
            yield argument.key, text, self.reworded(lambda one: one.label, span) if mentions else plain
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
        name, label = ("@who", self._them) if WHO.fullmatch(typed) else (name, label or name)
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
