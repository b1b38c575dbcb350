"""Reading a whole scene's events against it: the names in them, every line, and the skills that it asks for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from topout_rules.core import (
    UNDER,
    Event,
    Field,
    Notice,
    Refusal,
    Scene,
    Table,
    Unit,
    find,
    missing_for,
    replace,
    rules_called,
    shown,
)
from topout_rules.engine import GoesDown, NamedCause, cause_of, creature_called
from topout_rules.fields import numbers, on_wall, readers
from topout_rules.language import WHO, EventLine, parse_event_line, quote, split, verb_of
from topout_rules.play import CallForChecks, unopened

_MOST_NOTICES = 5


def reviewed(scene: Scene, as_written: bool, unit: Unit | None = None) -> Scene:
    """A fault is refused if the scene has its own rules and party. With others, the GM is only told of it.

    `unit` is that of the lines' bare lengths, where it is not the game's.
    """
    review = _Review(scene, as_written, unit)
    faults = [f"this is skipped: {fault}" for fault in review.faults]
    if len(faults) > _MOST_NOTICES + 1:
        faults[_MOST_NOTICES:] = [f"{len(faults) - _MOST_NOTICES} more parts of events are skipped."]
    others = (notice for notice in scene.notices if notice.about != "events")
    skipped = (Notice(f"As things stand, {fault}", "events") for fault in faults)
    scene = replace(scene, events=review.events)
    return replace(scene, notices=(*others, *skipped, *_missing_skills(scene, review.asked)))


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
    skills, party = rules_called(scene.rules).skills, [climber.id for climber in scene.climbers]
    asked: dict[str, set[int]] = {}
    for skill, creatures in (*((skill, party) for skill in skills_rolled(scene)), *asked_by_lines):
        asked.setdefault(skills.standard(skill), set()).update(creatures)
    for skill, whose in asked.items():
        if notice := missing_for(skills, skill, (one for one in (*scene.climbers, *scene.foes) if one.id in whose)):
            yield Notice(f"The scene asks for {notice}", "events", skill)
