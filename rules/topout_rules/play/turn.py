"""What a creature does alone with its turn: climb, stand up, wait, lead, or something that the rules do not cover."""

from collections.abc import Iterable, Sequence
from typing import Self

from topout_rules.core import (
    DOWN,
    UP,
    Check,
    Command,
    Cost,
    Creature,
    Did,
    Entry,
    Happening,
    Personal,
    Progress,
    Refusal,
    Result,
    RuleSet,
    Table,
    Voice,
    Wanted,
    in_sentences,
    listed,
    replace,
)
from topout_rules.engine import (
    Odds,
    SoloAction,
    at_risk_from_climb,
    climb,
    climb_as_a_group,
    climb_check,
    climb_for_all,
    fall_risk,
    group_odds,
    hanging_from,
    odds_of_climb,
    party_beside,
    shared,
    skilled_rock_check,
    stand_up,
    successes_needed,
    together_here,
    way_ahead,
    why_forbidden,
    why_not_climb,
)
from topout_rules.language import Line, read_arguments
from topout_rules.play.moving import TakeWay


@shared(
    "stand",
    "Stand up",
    taken_by="anybody",
    cost=Cost.CLIMB,
    has_rolls=False,
    title="Stand up",
    phrase="stand up",
    search_words="prone get up",
    rank=14,
    letter="u",
)
class Stand(SoloAction, frozen=True, tag="Stand"):
    """By itself. A climb stands a creature up as well."""

    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        return rules.conditions is not None

    def why_not(self, table: Table) -> Refusal | None:
        creature = table[self.who]
        if not table.is_prone(creature):
            return Refusal(f"{creature.name} is not Prone.")
        return super().why_not(table) or why_forbidden(table, creature, "move")

    def resolve(self, table: Table, result: Result) -> None:
        stand_up(table, self.who)

    def intention(self, table: Table) -> str:
        return "stands up"


@shared(
    "climb",
    "Climb up. Its key climbs toward the goal, whatever the risk",
    taken_by="anybody",
    cost=Cost.CLIMB,
    title="Climb",
    search_words="dash move",
    rank=10,
    letter="c",
    key="c",
)
class Climb(SoloAction, frozen=True, tag="Climb"):
    direction: int = UP
    no_further_than: float | None = None
    way: str | None = None
    """The one that they choose first, at a fork."""

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        return [cls(creature.id, table.direction)]

    def why_not(self, table: Table) -> Refusal | None:
        return why_not_climb(table, table[self.who], self.direction)

    def check(self, table: Table) -> Check:
        return climb_check(table, table[self.who], self.direction, self.no_further_than)

    def play(self, table: Table) -> None:
        if self.way and self.way != table[self.who].way:
            if (choice := TakeWay(self.who, self.way)).cost_at(table):
                raise Refusal(f"{table[self.who].name} is past the fork, and would have to cross to {self.way}.")
            choice.perform(table)
        if table[self.who].conditions and table.must_stand_first(table[self.who]):
            Stand(self.who).perform(table)
            if not table.can_afford(table[self.who], Cost.CLIMB):
                return
        match together_here(table, table[self.who], self.direction):
            case "group":
                climb_as_a_group(table, self.who)
            case "shared":
                climb_for_all(table, self.who)
            case None:
                climb(table, self.who, self.direction, self.no_further_than)

    def price(self, table: Table) -> str:
        if together_here(table, table[self.who], self.direction) == "group":
            return "everybody's turn"
        return "rest of the turn" if table.stretch_of(table[self.who], self.direction) else super().price(table)

    def odds(self, table: Table) -> Odds:
        if group := self.group(table):
            needs = f"{successes_needed(len(group))} of {len(group)} must succeed"
            return Odds(group_odds(table, table[self.who]), "as a group", needs)
        check = self.check(table)
        return odds_of_climb(table, table[self.who], self.direction) if check.dice.count else Odds.of(check)

    def group(self, table: Table) -> list[Wanted]:
        climber = table[self.who]
        party = party_beside(table, climber) if together_here(table, climber, self.direction) == "group" else []
        rolls = [Wanted(one, climb_check(table, one, self.direction)) for one in party]
        return rolls if rolls[1:] and any(one.check.dice.count for one in rolls) else []

    def risk(self, table: Table) -> str:
        climber = table[self.who]
        if self.direction != table.direction:
            return fall_risk(table, hanging_from(table, climber))
        hanging = at_risk_from_climb(table, climber)
        return (
            in_sentences(f"This climb may drop {hanging.name} from the tie", fall_risk(table, [hanging]))
            if hanging
            else ""
        )

    def label(self, table: Table) -> tuple[str, str]:
        return f"{'Fly' if table[self.who].fly_speed else 'Climb'} {'up' if self.direction == UP else 'down'}", ""

    def intention(self, table: Table) -> str:
        """Nothing for a plain climb, where the roll says it all."""
        climber = table[self.who]
        if climber.fly_speed or climber.foe:
            return "flies" if climber.fly_speed else "gives chase"
        skill = skilled_rock_check(table, climber, self.direction)[1]
        way = way_ahead(table, climber, self.direction)
        parts = (
            table.is_prone(climber) and "stands up",
            way and way.name != climber.way and f"takes {way.name}",
            skill and self.check(table).dice.count and f"rolls {table.rules.skills.label(skill)}",
        )
        return listed(part for part in parts if part)


@shared("retreat", "Climb away from the goal", search_words="back", rank=11, letter="d", key="d")
class Retreat(Climb, frozen=True, tag="Retreat"):
    @classmethod
    def read(cls, line: Line) -> Command:
        return cls(**read_arguments(line, cls.all_arguments()), direction=-line.table.direction)

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        return [cls(creature.id, -table.direction)]


@shared(
    "descend",
    "Climb down, on the rope if there is one",
    search_words="abseil rappel rappelling rope",
    rank=12,
    letter="",
    key="",
)
class Descend(Climb, frozen=True, tag="Descend"):
    direction: int = DOWN

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        return [cls(creature.id)]

    def is_listed(self, table: Table) -> bool:
        return False


class WorkPast(SoloAction, frozen=True, tag="WorkPast"):
    """A waiting penalty can leave a climb no chance, yet only a climb spends it. This spends it with no roll."""

    name, title, cost = "work", "Feel for better holds", Cost.CLIMB

    def why_not(self, table: Table) -> Refusal | None:
        return why_not_climb(table, table[self.who], table.direction)

    def resolve(self, table: Table, result: Result) -> None:
        table.record(Did(table.change(self.who, penalty=0), "finds no way on, and feels for better holds", "turn"))

    def intention(self, table: Table) -> str:
        return "has no chance until the hazard's penalty is worked off"


class Waited(Personal, frozen=True, gc=False):
    reason: str

    def tell(self, voice: Voice) -> Entry:
        height = self.creature.height
        progress = Progress(voice.name(self.creature), "", voice.wall.spot(height), where=voice.wall.where(height))
        return Entry(progress.kind, progress.sentence, (self.reason,) if self.reason else (), progress=progress)


@shared(
    "end",
    "End the turn",
    taken_by="anybody",
    has_rolls=False,
    title="End the turn",
    space="ends the turn",
    search_words="wait pass ready dodge",
    rank=59,
    letter="e",
    key="e",
    footer="End turn",
)
class EndTurn(SoloAction, frozen=True, tag="EndTurn"):
    reason: str = ""
    """Why sensible play ends it."""

    def resolve(self, table: Table, result: Result) -> None:
        creature = table[self.who]
        if not creature.turn_over and (table.is_dying(creature) or not creature.down):
            table.take_turn(creature)
            table.record(Waited(table.end_turn(self.who), self.reason))

    def is_listed(self, table: Table) -> bool:
        return table.has_turn(table[self.who])

    def opens(self, table: Table) -> str:
        return "hit" if table[self.who].height == table.goal_height else ""

    def intention(self, table: Table) -> str:
        if self.opens(table):
            return "can attack"
        if table[self.who].carried_by is not None:
            return "is carried, and can act"
        return "is exhausted, so hangs on" if table.exhausted(table[self.who]) else "cannot climb"


class WaitedFor(Happening, frozen=True, gc=False):
    climbers: Sequence[Creature]
    awaited: str

    def tell(self, voice: Voice) -> Entry:
        verb = "waits" if len(self.climbers) == 1 else "wait"
        return Entry("turn", f"{listed(map(voice.name, self.climbers))} {verb} for {self.awaited}.")

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return tuple(self.climbers)


class Wait(SoloAction, frozen=True, tag="Wait"):
    """It ends their turn, and the turns of those next in the order who wait for the same."""

    awaited: str
    others: tuple[int, ...] = ()

    name, space = "wait", "waits"

    def resolve(self, table: Table, result: Result) -> None:
        waiting = []
        for who in (self.who, *self.others):
            table.take_turn(table[who])
            waiting.append(table.end_turn(who))
        table.record(WaitedFor(waiting, self.awaited))

    def label(self, table: Table) -> tuple[str, str]:
        return "Wait for", self.awaited

    def intention(self, table: Table) -> str:
        return f"waits for {self.awaited}"


class FixLeadRope(SoloAction, frozen=True, tag="FixLeadRope"):
    then: Climb | None = None
    """For a roll that was called out while the rope was still to be fixed."""

    name, title = "fix", "Fix the rope"

    def resolve(self, table: Table, result: Result) -> None:
        leader = table[self.who]
        table.state = replace(table.state, rope=leader.height)
        table.record(Did(leader, f"fixes the rope at {table.wall.spot(leader.height)}", "help", facts=("roped",)))
        if self.then:
            self.then.perform(table)

    def intention(self, table: Table) -> str:
        return f"fixes the rope at {table.wall.spot(table[self.who].height)}"
