"""What can set an event off. Each cause is a class for how it is read and when it comes, and a row of `CAUSES`."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from topout_rules.core import (
    FALL,
    WHOEVER,
    Creature,
    Event,
    Field,
    Refusal,
    Scene,
    Table,
    Unit,
    When,
    fold,
    replace,
    rules_of,
    shown,
    suggestion,
)
from topout_rules.engine.climbing import Climbed
from topout_rules.engine.clocks import clock_called, running_clocks
from topout_rules.engine.damage import Fell
from topout_rules.engine.hazards import is_in_section
from topout_rules.engine.together import successes_needed
from topout_rules.fields import kinds, numbers, readers, written

Occasions = Sequence[Sequence[int]]
"""Each time that an event comes, with whoever set it off, who may be nobody."""


class News(Struct, frozen=True, gc=False):
    """What has happened since the causes were last looked for."""

    climbs: Sequence[Climbed]
    """The climbers' own, as are the falls."""
    falls: Sequence[Fell]
    anybody_moved: bool
    round_closed: bool


class Cause(Struct, frozen=True, kw_only=True):
    """An event holds its cause as a `When`. mypy rejects a cause that lacks any part with no default."""

    kind: str
    """As a save knows it, so it must never change."""
    word: str
    """With which `when` starts."""
    example: str = ""
    """Of what follows that word, if anything does."""
    title: str
    """In the editor's list, where the `aside` follows it."""
    aside: str = ""
    phrase: str
    """When it comes, such as "on a failed climb". Its detail may be there as {round}, {height} or {name}."""
    repeats: str = ""
    """How often it comes, such as "every time". Empty if it comes once."""
    is_by_somebody: bool = False
    """Its lines run for whoever set it off."""
    places: tuple[str, ...] = ()
    """Of "section" and "way", those that its form asks for."""
    is_of_the_rock: bool = False
    """Its section and way are the rock that was tried, and say nothing of who suffers."""

    def in_words(self, when: When, unit: Unit) -> str:
        return self.phrase.format(round=when.round, height=unit.words(when.height), name=when.name)

    @abstractmethod
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        """`place` is the event's among the scene's."""

    def heeds(self, event: Event, climb: Climbed) -> bool:
        """Whether it could come of this climb, which harmed nobody. A forecast looks no further if it could not."""
        return self.is_of_the_rock

    def suits(self, scene: Scene) -> bool:
        """Whether the editor offers it."""
        return True

    def read(self, detail: str, unit: Unit, written_in: Unit) -> When:
        """`detail` follows its word, and any bare length there is `written_in` that unit."""
        return When(self.kind, name=detail.strip('"'))

    def detail(self, when: When) -> str:
        """As it is typed."""
        return when.name

    def form(self, scene: Scene) -> tuple[Field, str] | None:
        """The field that asks for its detail, and the usual answer."""
        return None


class NamedCause(Cause, frozen=True, kw_only=True):
    """One whose word is followed by a name."""

    example: str = "NAME"
    noun: str
    """For "There is no … called"."""
    named: Literal["clock", "creature", None] = None
    """What it names, if that is something which the editor can rename."""

    @abstractmethod
    def names(self, scene: Scene) -> list[str]:
        """All that it could name, the likeliest last."""

    def form(self, scene: Scene) -> tuple[Field, str]:
        names = tuple(self.names(scene))
        return Field("detail", self.noun.capitalize(), readers.text(required=True), options=names), names[-1]


class Start(Cause, frozen=True):
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        return [()]


class RoundOpens(Cause, frozen=True):
    _FIELD = kinds.count("detail", "Round", "it comes as that round opens", 1, 10_000)

    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        return [()] if table.state.round >= event.when.round else ()

    def read(self, detail: str, unit: Unit, written_in: Unit) -> When:
        return When(self.kind, round=self._FIELD.read(detail))

    def detail(self, when: When) -> str:
        return str(when.round)

    def form(self, scene: Scene) -> tuple[Field, str]:
        return self._FIELD, self.example


class RoundCloses(Cause, frozen=True):
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        return [()] if news.round_closed else ()


class HeightReached(Cause, frozen=True):
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        if not news.anybody_moved or (past := at_or_past(table, event.when.height)) == event.past:
            return ()
        # A move may end where its way does, and so leave it.
        climbed = {one.creature.id: one.way for one in news.climbs}
        new = set(past).difference(event.past, event.came_for)
        arrivals = [who for who in past if who in new and event.way in (None, climbed.get(who, table[who].way))]
        mark(table, place, past=past, came_for=(*event.came_for, *arrivals))
        return _for_each(event, arrivals)

    def heeds(self, event: Event, climb: Climbed) -> bool:
        return (climb.start - event.when.height) * (climb.creature.height - event.when.height) <= 0

    def read(self, detail: str, unit: Unit, written_in: Unit) -> When:
        return When(self.kind, height=numbers.height(unit)(numbers.in_unit(detail, written_in)))

    def detail(self, when: When) -> str:
        return written(when.height)

    def form(self, scene: Scene) -> tuple[Field, str]:
        wall, ledges = scene.wall, ", ".join(map(written, scene.wall.ledges[:8]))
        hint = f"{wall.unit.plural} from the ground; the top is at {written(wall.top)}"
        field = Field("detail", "Height", numbers.height(wall.unit), hint + (ledges and f", ledges at {ledges}"))
        return field, written(wall.unit.rounded(wall.top / 2))


class ClimbFails(Cause, frozen=True):
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        failed = [one.creature.id for one in news.climbs if not one.result.outcome.grade and _is_on(event, one)]
        return _for_each(event, failed) if failed else ()

    def heeds(self, event: Event, climb: Climbed) -> bool:
        return not climb.result.outcome.grade and _is_on(event, climb)


class GroupFails(Cause, frozen=True):
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        group = [
            one
            for one in news.climbs
            if event.section in (None, one.section)
            and one.direction == table.direction
            and table.wall.sections[one.section].together == "group"
        ]
        has_failed = sum(one.result.outcome.grade > 0 for one in group) < successes_needed(len(group))
        members = [one.creature.id for one in group if event.way in (None, one.way)]
        return [members] if has_failed and members else ()

    def suits(self, scene: Scene) -> bool:
        return any(section.together == "group" for section in scene.wall.sections)


class ClimbHasResult(NamedCause, frozen=True):
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        rolled = (one for one in news.climbs if one.result.check.dice.count and _is_on(event, one))
        return _for_each(event, [one.creature.id for one in rolled if one.result.outcome.name == event.when.name])

    def names(self, scene: Scene) -> list[str]:
        names = [outcome.name for outcome in rules_of(scene).results]
        can_fall = any(entry.does == "fall" for entry in (*scene.house.fail, *scene.wall.failures))
        return [*names, FALL.name] if can_fall and FALL.name not in names else names


class ClimberLands(Cause, frozen=True):
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        fallen = (one.creature for one in news.falls)
        here = [one.id for one in fallen if is_in_section(table, one, event.section) and event.way in (None, one.way)]
        return _for_each(event, here)


class ClockFills(NamedCause, frozen=True):
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        clock = clock_called(table, event.when.name)
        return [()] if clock and clock.is_full else ()

    def names(self, scene: Scene) -> list[str]:
        return [clock.name for clock in scene.clocks]


class GoesDown(NamedCause, frozen=True):
    def occasions(self, table: Table, event: Event, place: int, news: News) -> Occasions:
        creature = creature_called(table, event.when.name)
        return [[creature.id]] if creature and creature.down else ()

    def names(self, scene: Scene) -> list[str]:
        return [creature.name for creature in (*scene.climbers, *scene.foes)]

    def suits(self, scene: Scene) -> bool:
        return bool(scene.climbers)


_IN_THE_EDITORS_ORDER: tuple[Cause, ...] = (
    Start(kind="start", word="start", title="At the start", phrase="at the start"),
    RoundOpens(
        kind="opening",
        word="round",
        example="3",
        title="In a certain round",
        aside="as it opens",
        phrase="in round {round}",
        places=("section", "way"),
    ),
    RoundCloses(
        kind="closing",
        word="round",
        title="Every round",
        aside="as it closes",
        phrase="as a round closes",
        repeats="every time",
        places=("section", "way"),
    ),
    HeightReached(
        kind="height",
        word="height",
        example="40",
        title="At a height",
        aside="when a climber reaches or passes it",
        phrase="at {height}",
        repeats="once for each climber",
        is_by_somebody=True,
        places=("way",),
    ),
    ClimbFails(
        kind="fail",
        word="fail",
        title="On a failed climb",
        phrase="on a failed climb",
        repeats="every time",
        is_by_somebody=True,
        places=("section", "way"),
        is_of_the_rock=True,
    ),
    ClimberLands(
        kind="fall",
        word="fall",
        title="After a fall",
        aside="when a climber has landed",
        phrase="after a fall",
        repeats="every time",
        is_by_somebody=True,
        places=("section", "way"),
    ),
    ClockFills(
        kind="clock", word="clock", noun="clock", named="clock", title="When a clock fills", phrase="when {name} fills"
    ),
    GoesDown(
        kind="down",
        word="down",
        noun="climber or foe",
        named="creature",
        title="When somebody is down",
        aside="a climber or a foe",
        phrase="when {name} is down",
        is_by_somebody=True,
    ),
    GroupFails(
        kind="group fail",
        word="group fail",
        title="On a failed group check",
        aside="once for the whole group",
        phrase="on a failed group check",
        repeats="every time",
        places=("section", "way"),
        is_of_the_rock=True,
    ),
    ClimbHasResult(
        kind="result",
        word="result",
        noun="result",
        title="On a certain result",
        aside="of a climb that is rolled",
        phrase="when a climb's result is {name}",
        repeats="every time",
        is_by_somebody=True,
        places=("section", "way"),
        is_of_the_rock=True,
    ),
)
CAUSES = {cause.kind: cause for cause in _IN_THE_EDITORS_ORDER}


def cause_of(event: Event) -> Cause:
    return CAUSES[event.when.kind]


def height_of(event: Event) -> float | None:
    """For one that comes at a height, which must keep to its rock."""
    return event.when.height if isinstance(cause_of(event), HeightReached) else None


def read_when(typed: str, unit: Unit, written_in: Unit) -> When:
    for cause in CAUSES.values():
        found = re.fullmatch(rf"{cause.word.replace(' ', '[ _-]')}(?: |(?![^0-9]))(.*)", typed, re.IGNORECASE)
        if found and bool(found[1]) == bool(cause.example):
            return cause.read(found[1], unit, written_in)
    if number := re.search(r"[0-9].*", typed):
        fix = f'Write "round {number[0]}" or "height {number[0]}", for that one round or that height.'
    else:
        examples = (f"{cause.word} {cause.example}".rstrip() for cause in CAUSES.values())
        fix = suggestion(readers.word(typed).partition(" ")[0], examples)
    raise Refusal(f"{shown(typed)} is no cause. {fix}")


def write_when(when: When) -> str:
    cause = CAUSES[when.kind]
    return f"{cause.word} {cause.detail(when)}".rstrip()


def awaits(table: Table, kind: type[Cause]) -> bool:
    """Whether an event with such a cause is still to come."""
    return any(isinstance(cause_of(event), kind) and not event.spent for event in table.state.events)


def is_still_to_come(table: Table) -> bool:
    """Whether rounds that merely pass will bring something."""
    return awaits(table, RoundOpens) or bool(running_clocks(table))


def mark(table: Table, place: int, **progress: Any) -> None:
    events = table.state.events
    table.state = replace(
        table.state, events=(*events[:place], replace(events[place], **progress), *events[place + 1 :])
    )


def creature_called(table: Table, name: str) -> Creature | None:
    """By the name that the scene gave it, or else by its present one."""
    as_written = (table.creatures.get(who) for who, was in table.state.as_written.creatures if was == name)
    present = (creature for creature in table.creatures.values() if fold(creature.name) == fold(name))
    return next(as_written, None) or next(present, None)


def at_or_past(table: Table, height: float) -> tuple[int, ...]:
    creatures, direction = table.creatures, table.direction
    return tuple([who for who in table.climber_ids if (creatures[who].height - height) * direction >= 0])


def _is_on(event: Event, climb: Climbed) -> bool:
    return event.section in (None, climb.section) and event.way in (None, climb.way)


def _for_each(event: Event, climbers: list[int]) -> Occasions:
    """Those who set it off together meet it together, unless it is aimed at somebody else."""
    are_several = len(climbers) > 1 and len(set(climbers)) == len(climbers)
    if are_several and not event.once and all(effect.who == WHOEVER for effect in event.effects):
        return [climbers]
    return [[who] for who in climbers]
