"""One climb: whether it can be made, how far it goes, and what a slip brings."""

from collections.abc import Sequence

from topout_rules.core.checks import Result
from topout_rules.core.creatures import Creature
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Affected, Personal, Voice
from topout_rules.core.log import Entry, Progress
from topout_rules.core.table import Table
from topout_rules.core.units import snap
from topout_rules.core.wall import UP, Section
from topout_rules.engine.acting import why_not_act
from topout_rules.engine.action import provoked
from topout_rules.engine.checks import climb_check, climbs_rope
from topout_rules.engine.falls import fall
from topout_rules.refusal import Refusal
from topout_rules.words import listed


class Climbed(Personal, frozen=True, gc=False):
    start: float
    direction: int
    section: int
    result: Result
    arrived: bool
    provokes: str
    loses_grip: bool
    passengers: Sequence[Creature]

    def tell(self, voice: Voice) -> Entry:
        creature, name, moved = self.creature, voice.name(self.creature), self.creature.height != self.start
        verb = "flies" if creature.fly_speed else "climbs" if self.direction == UP else "descends"
        slips = 0 if self.result.outcome.grade else 1
        place, carrying = voice.wall.spot(creature.height), listed(one.name for one in self.passengers if moved)
        progress = Progress(name, verb, place, moved, slips, self.arrived, self.loses_grip, carrying)
        details = voice.working(creature, f"climb from {voice.length(self.start)}", self.result)
        if self.provokes and not voice.for_players:  # It would give a foe's reach away.
            details += (f"It provokes {self.provokes}",)
        facts = [voice.fact("moved", one, self.start) for one in (creature, *self.passengers)] if moved else []
        headline = ""
        if self.arrived:
            facts.append(voice.fact("arrived", creature))
            headline = f"{name} tops out" if creature.height else f"{name} reaches the ground"
        return Entry(progress.kind, progress.sentence, details, headline, facts=tuple(facts), progress=progress)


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


def climb(table: Table, who: int, direction: int, no_further_than: float | None) -> None:
    before = table.creatures[who]
    index, provokes = table.wall.index_at(before.height, direction), _provokes(table, before)
    result = table.attempt(who, climb_check(table, before, direction), "climb", by_degrees=True)
    climbs, grade = _pay(table, who, result), result.outcome.grade
    if before.penalty:
        table.change(who, penalty=0)
    if grade:
        distance = climbs * table.climb_distance(before, grade)
        if no_further_than is not None:
            distance = min(distance, abs(no_further_than - before.height))
        table.move(who, _destination(table, before, direction, distance))
    after = table.creatures[who]
    arrived = after.height == table.goal_height and before.height != table.goal_height and not after.foe
    falls, carried = result.outcome.falls and table.on_wall(before), table.passengers(after)
    table.record(Climbed(after, before.height, direction, index, result, arrived, provokes, falls, carried))
    if not grade:
        _slip(table, before, falls)


def _provokes(table: Table, climber: Creature) -> str:
    if table.is_narrated and (answers := provoked(table, climber)):
        return f"a {answers[0].title} from {listed(table[answer.foe].name for answer in answers)}"
    return ""


def _pay(table: Table, who: int, result: Result) -> int:
    """Returns how many climbs the check stands for."""
    creature, climbs = table.spend(who, Cost.CLIMB), 1
    while table.house.one_roll and result.check.dice.count and not creature.turn_over:
        creature, climbs = table.spend(who, Cost.CLIMB), climbs + 1
    return climbs


def _destination(table: Table, creature: Creature, direction: int, distance: float) -> float:
    furthest, on_rope = snap(creature.height + direction * distance), climbs_rope(table, creature, direction)
    if creature.fly_speed:
        return max(0.0, min(table.wall.top, furthest))

    def is_harder(section: Section) -> bool:
        if creature.climb_speed:
            return False
        target, slights = table.rules.difficulty(table.house, table.rock_of(creature, direction), on_rope)
        next_target, next_slights = table.rules.difficulty(table.house, section, on_rope)
        return next_target > target or next_slights > slights

    height = table.wall.travel(creature.height, furthest, direction, is_harder)
    return min(height, table.rope) if table.rope is not None and (on_rope or _needs_rope(table, creature)) else height


def _slip(table: Table, before: Creature, falls: bool) -> None:
    if falls and (last_chance := table.rules.last_chance(before)):
        purpose, check = last_chance
        saving = table.attempt(before.id, check, purpose)
        table.record(Affected(before, result=saving, purpose=purpose))
        falls = not saving.outcome.grade
    if not before.foe:
        table.tire(before.id)
    if falls:
        fall(table, before.id)


def _needs_rope(table: Table, creature: Creature) -> bool:
    return table.needs_rope and not (creature.foe or creature.fly_speed)
