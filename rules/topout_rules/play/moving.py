"""Getting about by other means than a plain climb: another way, a leap, or a spell."""

from collections.abc import Iterable
from typing import Self

from topout_rules.core import (
    Affected,
    Check,
    Command,
    Cost,
    Creature,
    Did,
    Field,
    Refusal,
    Result,
    Table,
    Way,
    figure,
    matches,
    replace,
)
from topout_rules.engine import (
    Blank,
    Odds,
    SoloAction,
    climb_check,
    conclude,
    fall_risk,
    hanging_from,
    label_of,
    next_roll,
    odds_of_climb,
    pay_for,
    roll_climb,
    shared,
    skilled_rock_check,
    spend_penalty,
    suffer as suffer,
    take_way,
    tell_moves,
    why_carried,
    why_down,
    why_not_climb,
    write_when,
)
from topout_rules.fields import numbers, read_change
from topout_rules.language import ACTOR, CLIMBER, HEIGHT, Line, Name, Value, actor, actor_before, read_arguments
from topout_rules.play.roster import Edit


def _taker(line: Line) -> int:
    """A name that fits a way is that way, unless another follows it."""
    ways, creatures = line.table.wall.way_names, [one.name for one in line.table.creatures.values()]
    line.gather([*ways, *creatures])
    typed, is_followed = line.words[0].text if line.words else "", any(not one.numeric for one in line.upcoming[1:2])
    return line.actor(True, not matches(typed, ways) or bool(is_followed and matches(typed, creatures)))


def _way_ahead(line: Line) -> str:
    names = [way.name for way in ways_ahead(line.table, line.table[line.values["who"]])]
    return names[line.named(names, "way")]


@shared(
    "way",
    "Choose a way, or cross to another",
    taken_by="anybody",
    prepares=True,
    takes=(actor(_taker), Name(key="way", usage="WAY", kind="way", label="Way", take=_way_ahead)),
    title="Take a way",
    search_words="another route path line fork switch",
    rank=13,
    letter="w",
)
class TakeWay(SoloAction, frozen=True, tag="TakeWay"):
    way: str

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        return [cls(creature.id, way.name) for way in ways_ahead(table, creature)]

    def cost_at(self, table: Table) -> Cost | None:
        return None if is_free_to_choose(table, table[self.who]) else Cost.CLIMB

    def why_not(self, table: Table) -> Refusal | None:
        creature = table[self.who]
        if creature.carried_by is not None:
            return why_carried(creature, "choose a way")
        if not self.cost_at(table):
            return why_down(creature)
        if creature.way == self.way:
            return Refusal(f"{creature.name} is already on {self.way}.")
        return why_not_climb(table, creature, table.direction)

    def check(self, table: Table) -> Check | None:
        """A crossing gains no height, and so passes no hard move."""
        creature = self._on_it(table)
        return climb_check(table, creature, table.direction, creature.height) if self.cost_at(table) else None

    def play(self, table: Table) -> None:
        if self.cost_at(table):
            self._cross(table)
        elif table[self.who].way != self.way:
            take_way(table, self.who, self.way)

    def _cross(self, table: Table) -> None:
        before = table[self.who]
        tried = roll_climb(table, self._on_it(table), table.direction, before.height)
        pay_for(table, tried)
        falls = False
        if tried.result.outcome.gets_on:
            spend_penalty(table, tried)
            crossed = take_way(table, self.who, self.way, "crosses to")
            table.record(Affected(crossed, result=tried.result))
        else:
            table.record(Did(before, f"tries to cross to {self.way}", "act"))
            falls = conclude(table, tried, before.height, None)
        suffer(table, self.who, tried.result, falls)

    def _on_it(self, table: Table) -> Creature:
        return replace(table[self.who], way=self.way)

    def is_listed(self, table: Table) -> bool:
        return table[self.who].way != self.way

    def label(self, table: Table) -> tuple[str, str]:
        return "Cross to" if self.cost_at(table) else "Go by", self.way

    def price(self, table: Table) -> str:
        is_a_stage = self.cost_at(table) and table.stretch_of(table[self.who], table.direction)
        return "rest of the turn" if is_a_stage else super().price(table)

    def odds(self, table: Table) -> Odds:
        """Those of the next roll on it, even where the choice itself needs none."""
        creature = next_roll(table, self._on_it(table), table.direction, in_this_section=True)
        odds, skill = (
            odds_of_climb(table, creature, table.direction),
            skilled_rock_check(table, creature, table.direction)[1],
        )
        odds = replace(odds, note=f"with {table.rules.skills.label(skill)}") if skill and odds.needs else odds
        return odds if (check := self.check(table)) and check.dice.count else replace(odds, needs="")

    def risk(self, table: Table) -> str:
        """What only this way may yet set off, such as "fail: tick Alarm". The players' copy has no events."""
        here = (None, table.section_of(table[self.who]))
        return " · ".join(
            f"{write_when(event.when)}: {event.name or '; '.join(event.lines) or label_of(event, number)}"
            for number, event in enumerate(table.state.events, 1)
            if event.way == self.way and event.section in here and not (event.spent or self.who in event.past)
        )

    def intention(self, table: Table) -> str:
        return f"{'crosses to' if self.cost_at(table) else 'takes'} {self.way}"


def ways_ahead(table: Table, creature: Creature) -> tuple[Way, ...]:
    """Refuses if there are none."""
    ways = table.wall.section_at(creature.height, table.direction).ways
    if not ways or (creature.height == table.goal_height and not creature.foe):
        raise Refusal(f"{creature.name} is {table.wall.where(creature.height)}, with no ways to choose from.")
    return ways


def is_free_to_choose(table: Table, creature: Creature) -> bool:
    """They stand or fly, or are at the start of their section."""
    start = table.wall.start_of(table.section_of(creature), table.direction)
    return not table.on_wall(creature) or creature.height == start


def _height(line: Line, typed: str) -> float:
    return line.table.wall.place(read_change(HEIGHT.field(line.table), typed, line.table[line.values["who"]]))


@shared(
    "leap",
    "Leap or teleport to a height",
    taken_by="anybody",
    cost=Cost.ACTION,
    is_edit=True,
    takes=(actor_before("top", "ground", "bottom"), replace(HEIGHT, convert=_height)),
    has_rolls=False,
    title="Leap or teleport",
    search_words="jump misty step dimension door translocate",
    in_an_event=("Move somebody to a height", "move {who} to {height}"),
    rank=43,
    letter="j",
)
class Leap(SoloAction, frozen=True, tag="Leap"):
    height: float | None = None

    def why_not(self, table: Table) -> Refusal | None:
        creature = table[self.who]
        if self.height == creature.height:
            return Refusal(f"{creature.name} is already there.")
        return why_carried(creature, "leap") or super().why_not(table)

    def resolve(self, table: Table, result: Result) -> None:
        if self.height is None:
            raise Refusal("A leap needs a height.")
        start, passengers = table[self.who].height, table.passengers(table[self.who])
        creature = table.move(self.who, self.height)
        phrase = f"{'gets' if table.in_event and self.free else 'leaps'} to {table.wall.spot(creature.height)}"
        if self.height == table.goal_height and not creature.foe:
            table.record(Did(creature, phrase, "goal", start, then="!", facts=("arrived",), headline=phrase))
        else:
            table.record(Did(creature, phrase, "act", start))
        tell_moves(table, passengers)

    def risk(self, table: Table) -> str:
        return fall_risk(table, hanging_from(table, table[self.who]))

    def blank(self, table: Table) -> Blank:
        hint = f'{table.wall.unit.plural.capitalize()} from the ground, or "top". With + or −, from here.'
        return Blank(f"{table[self.who].name} leaps or teleports to:", hint)


class SwitchSpeed(SoloAction, frozen=True):
    """Its name is also the speed's key, and its title the speed in words."""

    speed: float | None = None
    """None takes away the one that they have, or else lends their walking speed."""
    caster: int | None = None
    """Whose action a new speed costs. None where it is free."""

    takes = (
        ACTOR,
        Value(
            key="speed",
            usage="SPEED",
            take=Line.measure,
            otherwise="usual",
            field=lambda table: Field("speed", "Speed", numbers.length(table.wall.unit)),
        ),
        replace(CLIMBER, key="caster", usage="CASTER", label="Cast by", after=("by",), otherwise="themselves"),
    )
    prepares, is_edit, has_rolls, phrase = True, True, False, "cast it"

    @classmethod
    def read(cls, line: Line) -> Command:
        values = read_arguments(line, cls.all_arguments())
        payer = values["who"] if line.words or line.table.rules.foes else None
        return cls(values["who"], values.get("speed"), None if values.get("free") else values.get("caster", payer))

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        free = cls(creature.id)
        if free._has_it(table) or not table.rules.foes:
            return [free]
        casters = (creature, *table.nearest_first(creature, table.climbers))
        return [*(cls(creature.id, caster=caster.id) for caster in casters), free]

    def actor(self, table: Table) -> int:
        return self.who if self.caster is None else self.caster

    def cost_at(self, table: Table) -> Cost | None:
        ends_it = self._has_it(table) if self.speed is None else not self.speed
        return None if self.caster is None or ends_it else Cost.ACTION

    def why_not(self, table: Table) -> Refusal | None:
        if refusal := super().why_not(table):
            return Refusal(f'{refusal} If the spell takes no action, end the line with "free".')
        return None if self._has_it(table) else why_down(table[self.who])

    def resolve(self, table: Table, result: Result) -> None:
        usual = 0.0 if self._has_it(table) else table.rules.walking_speed(table[self.who])
        if (speed := usual if self.speed is None else self.speed) is None:
            raise Refusal(f"Give the {self.title}, in {table.wall.unit.plural}.")
        Edit(self.who, {self.name: speed}).perform(table)

    def label(self, table: Table) -> tuple[str, str]:
        return f"{'Lose the' if self._has_it(table) else 'Gain a'} {self.title}", self._source(table)

    def _source(self, table: Table) -> str:
        if self.caster is not None:
            return f"cast by {table[self.caster].name}"
        return "" if self._has_it(table) or not table.rules.foes else "with no action"

    def blank(self, table: Table) -> Blank | None:
        climber, hint = table[self.who], f"In {table.wall.unit.plural}. A move then goes that far, with no roll."
        usual = table.rules.walking_speed(climber)
        question = Blank(f"{climber.name}'s {self.title}:", hint, usual="" if usual is None else figure(usual))
        return None if self._has_it(table) else question

    def _has_it(self, table: Table) -> bool:
        return bool(getattr(table[self.who], self.name))


@shared(
    "climb_speed",
    "Gain or lose a climb speed",
    title="climb speed",
    search_words="spider climb gecko grip slippers wild shape",
    rank=40,
    letter="w",
)
class ClimbSpeed(SwitchSpeed, frozen=True, tag="ClimbSpeed"):
    """With it, a climb needs no roll."""


@shared(
    "fly_speed",
    "Gain or lose a fly speed",
    title="fly speed",
    search_words="fly levitate wings broom",
    rank=41,
    letter="F",
)
class FlySpeed(SwitchSpeed, frozen=True, tag="FlySpeed"):
    """With it, a move needs no roll, and passes ledges."""


@shared(
    "float",
    "Float, so that falls do no damage",
    prepares=True,
    is_edit=True,
    has_rolls=False,
    search_words="feather fall gentle landing slow fall",
    rank=42,
    letter="f",
)
class Float(SoloAction, frozen=True, tag="Float"):
    def resolve(self, table: Table, result: Result) -> None:
        Edit(self.who, {"floats": not table[self.who].floats}).perform(table)

    def label(self, table: Table) -> tuple[str, str]:
        return "Stop floating" if table[self.who].floats else f"Float: {table.rules.words.float_}", ""
