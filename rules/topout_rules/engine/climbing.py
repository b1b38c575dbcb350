"""One creature's climb: whether it can be made, how far it goes, and what a slip brings."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from topout_rules.core import (
    NO_CHECK,
    UNROLLED,
    UP,
    Affected,
    Cost,
    Creature,
    Did,
    EndOfEntry,
    Entry,
    FactKind,
    Personal,
    Progress,
    Refusal,
    Result,
    Table,
    Voice,
    listed,
    replace,
)
from topout_rules.engine.acting import why_forbidden, why_not_act
from topout_rules.engine.action import provoked
from topout_rules.engine.checks import (
    rock_check,
    way_ahead,
)
from topout_rules.engine.conditions import stand_up
from topout_rules.engine.damage import Hurt, take_damage, tell_moves
from topout_rules.engine.falls import fall, follow_harm
from topout_rules.engine.moves import (
    as_it_comes,
    cut_short,
    destination,
    falls_from,
    needs_rope,
    rolled_at,
    slips_to,
)

CLIMBING = "climb"
"""The purpose of a climb's roll."""


class Climbed(Personal, frozen=True, gc=False):
    start: float
    direction: int
    section: int
    result: Result
    arrived: bool
    provokes: str
    loses_grip: bool
    passengers: Sequence[Creature]
    way: str | None = None
    """The one that was tried."""
    followers: Sequence[Creature] = ()
    """Those whom a shared success takes along."""

    def tell(self, voice: Voice) -> Entry:
        creature, name, moved = self.creature, voice.name(self.creature), self.creature.height != self.start
        verb = "flies" if creature.fly_speed else "climbs" if self.direction == UP else "descends"
        slips, says = 0 if self.result.outcome.grade else 1, self.result.outcome.says
        place, where = voice.wall.spot(creature.height), voice.wall.where(creature.height)
        carrying = listed(one.name for one in (*self.passengers, *self.followers) if moved)
        progress = Progress(name, verb, place, moved, slips, self.arrived, self.loses_grip, carrying, where, says)
        facts = [voice.fact("moved", one, self.start) for one in (creature, *self.passengers)] if moved else []
        if moved and self.way and not creature.fly_speed:
            facts[0] = replace(facts[0], way=self.way)
        headline = ""
        if self.arrived:
            facts.append(voice.fact("arrived", creature))
            headline = f"{name} tops out" if creature.height else f"{name} reaches the ground"
        entry = Entry(progress.kind, progress.sentence, headline=headline, facts=tuple(facts), progress=progress)
        entry = voice.with_roll(entry, creature, replace(self.result, purpose=f"climb from {voice.length(self.start)}"))
        if self.provokes and not voice.for_players:  # It would give a foe's reach away.
            return replace(entry, details=(*entry.details, f"It provokes {self.provokes}"))
        return entry


def why_not_climb(table: Table, creature: Creature, direction: int) -> Refusal | None:
    if creature.height == (table.wall.top if direction == UP else 0) and not creature.down:
        return Refusal(f"{creature.name} is already {'at the top' if direction == UP else 'on the ground'}.")
    if refusal := why_not_act(table, creature, Cost.CLIMB, "climb"):
        return refusal
    if creature.conditions and (refusal := _why_held_back(table, creature)):
        return refusal
    if not (creature.hands_free or creature.fly_speed):
        return Refusal(f"{creature.name}'s hands are full, and climbing needs both.", "hands")
    if needs_rope(table, creature):
        if not creature.uses_rope:
            return Refusal(f"The rock crumbles too much to climb unroped, and {creature.name} is unclipped.", "clip")
        if not table.on_rope(creature) or (direction == UP and creature.height == table.rope):
            return Refusal(f"The rock crumbles: {creature.name} needs a rope fixed higher up.", "rope")
    return None


class Tried(NamedTuple):
    """A climb that has been rolled."""

    climber: Creature
    """As they were, but on the way that they tried."""
    direction: int
    result: Result
    height: float
    """Where it was rolled, and so where a failure ends."""
    provokes: str = ""


def climb(table: Table, who: int, direction: int, no_further_than: float | None = None) -> None:
    suffer(table, who, *make_climb(table, who, direction, no_further_than))


def make_climb(table: Table, who: int, direction: int, limit: float | None = None) -> tuple[Result, bool]:
    """All of a climb but what its failure brings. Returns its result, and whether they then fall."""
    tried = roll_climb(table, take_likeliest_way(table, who, direction), direction, limit)
    climbs, outcome, before, end = pay_for(table, tried), tried.result.outcome, tried.climber, tried.height
    if outcome.gets_on:
        end = cut_short(before, direction, destination(table, before, direction, climbs, outcome), limit)
    return tried.result, conclude(table, tried, end, falls_from(table, before, direction) if outcome.falls else None)


def take_likeliest_way(table: Table, who: int, direction: int) -> Creature:
    """Where there is a choice, and they have made none."""
    creature = table.creatures[who]
    way = way_ahead(table, creature, direction) if table.wall.way_names and not creature.fly_speed else None
    return take_way(table, who, way.name) if way and way.name != creature.way else creature


def take_way(table: Table, who: int, name: str, phrase: str = "chooses") -> Creature:
    table.record(Did(table.change(who, way=name), f"{phrase} {name}", "act"))
    return table[who]


def roll_climb(table: Table, climber: Creature, direction: int, limit: float | None = None) -> Tried:
    if climber.conditions and table.is_prone(climber):
        stand_up(table, climber.id)  # `climber` is still Prone, and so does not get as far.
    provokes, there = _provokes(table, climber), rolled_at(table, climber, direction, limit)
    check = rock_check(table, there, direction) if there else NO_CHECK
    result = table.attempt(climber.id, check, CLIMBING, True, partial(as_it_comes, table, climber, direction))
    return Tried(climber, direction, result, (there or climber).height, provokes)


def conclude(table: Table, tried: Tried, end: float, fall_starts: float | None) -> bool:
    """They get as far as `end`, or to where their fall starts. Returns whether they then fall."""
    before, direction, result, rolled_height, provokes = tried
    who, falls = before.id, result.outcome.falls
    if before.penalty and result is not UNROLLED:
        spend_penalty(table, tried)
    after, index = table.move(who, end), table.wall.index_at(rolled_height, direction)
    arrived = end == table.goal_height and before.height != table.goal_height and not after.foe
    carried, place, drops = table.passengers(after), len(table.happenings), falls or result.outcome.slips > 0
    climbed = Climbed(after, before.height, direction, index, result, arrived, provokes, drops, carried, before.way)
    table.record(climbed)
    if result.outcome.grade:
        return False
    falls = falls and not _takes_last_chance(table, before)
    if falls and fall_starts is not None and fall_starts != end:
        table.happenings[place] = replace(climbed, creature=table.move(who, fall_starts))
    if not before.foe:
        table.tire(who)
    return falls


def spend_penalty(table: Table, tried: Tried) -> None:
    """Where there are hard moves, a hazard's penalty waits for one."""
    if tried.result.check.dice.count or table.house.roll_each == "move":
        table.change(tried.climber.id, penalty=0)


def suffer(table: Table, who: int, result: Result, falls: bool) -> None:
    """The fall, the slip or the damage that a failure brings."""
    if falls and table.on_wall(table[who]):  # In a group, another's fall may have pulled them off already.
        fall(table, who, bool(table.rules.dying) and result.is_critical, result.outcome.damage)
    if result.outcome.slips:
        _slip(table, table[who], result.outcome.slips)
    if result.outcome.damage and not result.outcome.falls:
        before, roll = table[who], table.roller.throw(result.outcome.damage, table[who].name, "damage", is_damage=True)
        table.record(EndOfEntry())
        table.record(Hurt(take_damage(table, who, max(0, roll.total)), max(0, roll.total), roll))
        if table[who].down:
            follow_harm(table, before)


def _slip(table: Table, before: Creature, length: float) -> None:
    if (end := slips_to(table, before, length)) == before.height:
        return
    passengers, after = table.passengers(before), table.move(before.id, end)
    phrase = f"slides down {table.length(before.height - end)}, to {table.wall.spot(end)}"
    facts: tuple[FactKind, ...] = ("slid", "arrived") if end == table.goal_height and not after.foe else ("slid",)
    table.record(Did(after, phrase, "slip", before.height, facts=facts, headline=phrase))
    tell_moves(table, passengers)


def _why_held_back(table: Table, creature: Creature) -> Refusal | None:
    grounded = why_forbidden(table, creature, "fly") if creature.fly_speed else None
    return why_forbidden(table, creature, "move") or grounded


def _provokes(table: Table, climber: Creature) -> str:
    if table.is_narrated and (answers := provoked(table, climber)):
        return f"a {answers[0].title} from {listed(table[answer.foe].name for answer in answers)}"
    return ""


def pay_for(table: Table, tried: Tried) -> int:
    """Returns how many climbs the check stands for."""
    who = tried.climber.id
    creature, climbs = table.spend(who, Cost.CLIMB), 1
    if table.stretch_of(creature, tried.direction):
        creature = table.end_turn(who)
    while table.house.one_roll and tried.result.check.dice.count and table.can_afford(creature, Cost.CLIMB):
        creature, climbs = table.spend(who, Cost.CLIMB), climbs + 1
    return climbs


def _takes_last_chance(table: Table, climber: Creature) -> bool:
    if not (last_chance := table.rules.last_chance(climber)):
        return False
    purpose, check = last_chance
    saving = table.attempt(climber.id, check, purpose)
    table.record(Affected(climber, result=saving))
    return saving.outcome.grade > 0
