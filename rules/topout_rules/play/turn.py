"""What a creature does alone with its turn: climb, wait, or one of the game's own actions."""

from collections.abc import Sequence

from topout_rules.core.checks import Result
from topout_rules.core.creatures import Creature
from topout_rules.core.game_parts import Cost, OwnAction
from topout_rules.core.happenings import Affected, Did, Personal, Voice
from topout_rules.core.log import Entry, Progress
from topout_rules.core.table import Command, Table
from topout_rules.core.units import snap
from topout_rules.core.wall import UP, Section
from topout_rules.engine.acting import require, why_not_act
from topout_rules.engine.checks import climb_check, climbs_rope, on_next_roll
from topout_rules.engine.falls import fall
from topout_rules.play.attacks import provoked
from topout_rules.refusal import Refusal
from topout_rules.words import listed


class Climbed(Personal, frozen=True, gc=False):
    start: float
    direction: int
    section: int
    result: Result
    arrived: bool
    provoked: Sequence[Creature]
    loses_grip: bool
    passengers: Sequence[Creature]

    def tell(self, voice: Voice) -> Entry:
        creature, name, moved = self.creature, voice.name(self.creature), self.creature.height != self.start
        verb = "flies" if creature.fly_speed else "climbs" if self.direction == UP else "descends"
        slips = 0 if self.result.outcome.grade else 1
        carrying = listed(one.name for one in self.passengers) if self.passengers and moved else ""
        place = voice.wall.spot(creature.height)
        progress = Progress(name, verb, place, moved, slips, self.arrived, self.loses_grip, carrying)
        details = voice.working(creature, f"climb from {voice.length(self.start)}", self.result)
        if self.provoked and not voice.for_players:  # It would give a foe's reach away.
            details += (f"It provokes a Counterattack from {listed(foe.name for foe in self.provoked)}",)
        facts = [voice.fact("moved", one, self.start) for one in (creature, *self.passengers)] if moved else []
        headline = ""
        if self.arrived:
            facts.append(voice.fact("arrived", creature))
            headline = f"{name} tops out" if creature.height else f"{name} reaches the ground"
        return Entry(progress.kind, progress.sentence, details, headline, facts=tuple(facts), progress=progress)


class Waited(Personal, frozen=True, gc=False):
    reason: str

    def tell(self, voice: Voice) -> Entry:
        progress = Progress(voice.name(self.creature), "", voice.wall.spot(self.creature.height))
        return Entry(progress.kind, progress.sentence, (self.reason,) if self.reason else (), progress=progress)


class Climb(Command, frozen=True, tag="Climb"):
    who: int
    direction: int = UP
    no_further_than: float | None = None

    def perform(self, table: Table) -> None:
        who, direction, before = self.who, self.direction, table.creatures[self.who]
        require(why_not_climb(table, before, direction))
        index, foes = table.wall.index_at(before.height, direction), provoked(table, before)
        result = table.attempt(who, climb_check(table, before, direction), "climb", by_degrees=True)
        climbs, grade = self._pay(table, result), result.outcome.grade
        if before.penalty:
            table.change(who, penalty=0)
        if grade:
            table.move(who, self._destination(table, before, index, climbs * table.climb_distance(before, grade)))
        after = table.creatures[who]
        arrived = after.height == table.goal_height and before.height != table.goal_height and not after.foe
        loses_grip = result.outcome.falls and table.on_wall(before)
        carried = table.passengers(after)
        table.record(Climbed(after, before.height, direction, index, result, arrived, foes, loses_grip, carried))
        if not grade:
            self._slip(table, before, loses_grip)

    def _pay(self, table: Table, result: Result) -> int:
        """Returns how many climbs the check stands for."""
        creature, climbs = table.spend(self.who, Cost.CLIMB), 1
        while table.house.one_roll and result.check.dice.count and not creature.turn_over:
            creature, climbs = table.spend(self.who, Cost.CLIMB), climbs + 1
        return climbs

    def _destination(self, table: Table, creature: Creature, index: int, distance: float) -> float:
        direction, on_rope = self.direction, climbs_rope(table, creature, self.direction)

        def is_harder(section: Section) -> bool:
            if creature.climbs_freely:
                return False
            target, slights = table.rules.difficulty(table.house, table.wall.sections[index], on_rope)
            next_target, next_slights = table.rules.difficulty(table.house, section, on_rope)
            return next_target > target or next_slights > slights

        if self.no_further_than is not None:
            distance = min(distance, abs(self.no_further_than - creature.height))
        furthest = snap(creature.height + direction * distance)
        if creature.fly_speed:
            return max(0.0, min(table.wall.top, furthest))
        height = table.wall.travel(creature.height, furthest, direction, is_harder)
        if table.rope is not None and (on_rope or _needs_rope(table, creature)):
            return min(height, table.rope)
        return height

    def _slip(self, table: Table, before: Creature, falls: bool) -> None:
        if falls and (last_chance := table.rules.last_chance(before)):
            purpose, check = last_chance
            saving = table.attempt(self.who, check, purpose)
            table.record(Affected(before, result=saving, purpose=purpose))
            falls = not saving.outcome.grade
        if not before.foe:
            table.tire(self.who)
        if falls:
            fall(table, self.who)


class WorkPast(Command, frozen=True, tag="WorkPast"):
    """A waiting penalty can leave a climb no chance, yet only a climb spends it. This spends it with no roll."""

    who: int

    def perform(self, table: Table) -> None:
        require(why_not_climb(table, table[self.who], table.direction))
        table.spend(self.who, Cost.CLIMB)
        table.record(Did(table.change(self.who, penalty=0), "finds no way on, and feels for better holds", "turn"))


class EndTurn(Command, frozen=True, tag="EndTurn"):
    who: int
    reason: str = ""
    """Why sensible play ends it."""

    def perform(self, table: Table) -> None:
        creature = table[self.who]
        if not (creature.turn_over or creature.down):
            table.take_turn(creature)
            table.record(Waited(table.end_turn(self.who), self.reason))


class Act(Command, frozen=True, tag="Act"):
    """An action on anything that the rules do not cover."""

    who: int
    text: str

    def perform(self, table: Table) -> None:
        require(why_not_act(table, table[self.who], Cost.ACTION, "act"))
        table.record(Did(table.spend(self.who, Cost.ACTION), self.text, "act"))


class TakeAction(Command, frozen=True, tag="TakeAction"):
    """One of the game's own actions, such as a rest."""

    who: int
    name: str

    def perform(self, table: Table) -> None:
        climber, action = table[self.who], own_action(table, self.name)
        require(why_not_take(table, climber, action))
        check = action.check(table, climber, on_next_roll(climber))
        result = table.attempt(self.who, check, action.name, by_degrees=True)
        table.spend(self.who, action.cost)
        action.resolve(table, self.who, result)


def own_action(table: Table, name: str) -> OwnAction:
    for action in table.rules.actions:
        if action.name == name:
            return action
    raise Refusal(f"There is no {name} under the {table.rules.name} rules.")


def why_not_take(table: Table, climber: Creature, action: OwnAction) -> Refusal | None:
    if climber.foe:
        return Refusal(f"{climber.name} is a foe, and only a climber can {action.name}.")
    return (not climber.down and action.why_not(table, climber)) or why_not_act(
        table, climber, action.cost, action.name
    )


def why_not_climb(table: Table, creature: Creature, direction: int) -> Refusal | None:
    if creature.height == (table.wall.top if direction == UP else 0) and not creature.down:
        return Refusal(f"{creature.name} is already {'at the top' if direction == UP else 'on the ground'}.")
    if refusal := why_not_act(table, creature, Cost.CLIMB, "climb"):
        return refusal
    if not (creature.hands_free or creature.fly_speed):
        return Refusal(f"{creature.name}'s hands are full, and climbing needs both.", "hands")
    if _needs_rope(table, creature):
        if not creature.uses_rope:
            return Refusal(f"The rock crumbles too much to climb unroped, and {creature.name} is unclipped.", "clip")
        if not table.on_rope(creature) or (direction == UP and creature.height == table.rope):
            return Refusal(f"The rock crumbles: {creature.name} needs a rope fixed higher up.", "rope")
    return None


def _needs_rope(table: Table, creature: Creature) -> bool:
    return table.needs_rope and not (creature.foe or creature.fly_speed)
