"""A climb, alone or with the party: whether it can be made, how far it goes, and what a slip brings."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple

from msgspec.structs import asdict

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
    Happening,
    Personal,
    Place,
    Progress,
    Refusal,
    Result,
    Said,
    Table,
    Together,
    Voice,
    Wanted,
    chance,
    listed,
    replace,
)
from topout_rules.engine.acting import hanging_from, why_forbidden, why_not_act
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
    climb_check,
    cut_short,
    destination,
    falls_from,
    needs_rope,
    rolled_at,
    slips_to,
    without_a_drop,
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
        if moved and self.way:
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
    suffer(table, *_move(table, who, direction, no_further_than))


def _move(table: Table, who: int, direction: int, limit: float | None = None) -> tuple[Tried, bool]:
    """All of a climb but what its failure brings."""
    tried = roll_climb(table, take_likeliest_way(table, who, direction), direction, limit)
    climbs, outcome, before, end = pay_for(table, tried), tried.result.outcome, tried.climber, tried.height
    if outcome.gets_on:
        end = cut_short(before, direction, destination(table, before, direction, climbs, outcome), limit)
    return tried, conclude(table, tried, end, falls_from(table, before, direction) if outcome.falls else None)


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


def suffer(table: Table, tried: Tried, falls: bool) -> None:
    """The fall, the slip or the damage that a failure brings."""
    who, result = tried.climber.id, tried.result
    if falls and table.on_wall(table[who]):  # In a group, another's fall may have pulled them off already.
        fall(table, who, result.is_critical, result.outcome.damage)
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


def together_here(table: Table, creature: Creature, direction: int) -> Together | None:
    """A foe climbs alone, and so does anybody who turns back."""
    wall = table.state.wall
    if not wall.keeps_together or direction != table.direction or creature.foe:
        return None
    return wall.section_at(creature.height, direction).together


def party_beside(table: Table, climber: Creature) -> list[Creature]:
    """Themselves too, in party order. A passenger goes with their carrier, and one who is held fast stays."""
    level = (one for one in table.climbers if one.height == climber.height and one.carried_by is None)
    return [one for one in level if not (one.down or (one.conditions and table.cannot_travel(one)))]


def at_risk_from_climb(table: Table, climber: Creature) -> Creature | None:
    """Somebody who hangs from this climber or from one who goes with them, and whom their next climb might drop."""
    direction = table.direction
    holders = party_beside(table, climber) if together_here(table, climber, direction) else [climber]
    if not (hanging := [one for holder in holders for one in hanging_from(table, holder)]):
        return None
    way = way_ahead(table, climber, direction)
    climbs = table.rules.turn.climbs(table.house, climber.spent) if table.house.one_roll else 1
    end = destination(
        table, replace(climber, way=way.name) if way else climber, direction, climbs, table.rules.results[0]
    )
    return next((one for one in hanging if end == 0 or abs(end - one.height) > table.house.tie_length), None)


def group_odds(table: Table, climber: Creature) -> float:
    """The chance that half or more of those beside them succeed."""
    party, by_successes = party_beside(table, climber), [1.0]
    for odds in (chance(climb_check(table, member, table.direction)) for member in party):
        either = zip([*by_successes, 0.0], [0.0, *by_successes], strict=True)
        by_successes = [as_many * (1 - odds) + one_fewer * odds for as_many, one_fewer in either]
    return min(1.0, sum(by_successes[successes_needed(len(party)) :]))


def group_can_succeed(table: Table, climber: Creature) -> bool:
    party = party_beside(table, climber)
    able = (member for member in party if climb_check(table, member, table.direction).can_get_on)
    return any(islice(able, max(0, successes_needed(len(party)) - 1), None))


def tally_of(successes: int, members: int) -> str:
    return f"{successes or 'none'} of {members} {'succeeds' if successes == 1 else 'succeed'}"


def successes_needed(members: int) -> int:
    return (members + 1) // 2


def climb_as_a_group(table: Table, who: int) -> None:
    direction = table.direction
    party = [take_likeliest_way(table, member.id, direction) for member in party_beside(table, table[who])]
    tries = []
    for place, member in enumerate(party, 1):
        later = (Wanted(one, climb_check(table, one, direction)) for one in party[place:])
        table.roller.begin_one_of_several(later)
        tries.append(roll_climb(table, member, direction))
    successes = sum(tried.result.outcome.grade > 0 for tried in tries)
    crosses = sum(tried.result.outcome.gets_on for tried in tries) >= successes_needed(len(party))
    if len(party) > 1 and any(tried.result.check.dice.count for tried in tries):
        verdict = "so they all go on" if crosses else "which is too few"
        count = tally_of(successes, len(party))
        table.record(Said(f"A group check: {count}, {verdict}.", "climb" if crosses else "slip", is_verdict=True))
    ends = (destination(table, member, direction) for member in party)  # Some may be on a rope that ends sooner.
    end = min(ends, key=lambda height: height * direction) if crosses else table[who].height
    concluded = []
    for tried in map(_held_by_the_group, tries) if crosses else tries:
        table.take_turn(tried.climber)
        table.end_turn(tried.climber.id)
        concluded.append((tried, conclude(table, tried, end, falls_from(table, tried.climber, direction))))
    for tried, falls in concluded:
        suffer(table, tried, falls)


def _held_by_the_group(tried: Tried) -> Tried:
    return tried._replace(result=replace(tried.result, outcome=without_a_drop(tried.result.outcome)))


def climb_for_all(table: Table, who: int) -> None:
    start, place = table[who], len(table.happenings)
    tried, falls = _move(table, who, table.direction)
    if tried.result.outcome.gets_on:
        for other in party_beside(table, start):
            if table.is_prone(other):
                stand_up(table, other.id)
            follower = take_likeliest_way(table, other.id, table.direction)
            conclude(table, Tried(follower, table.direction, UNROLLED, start.height), table[who].height, None)
        if table.is_narrated:
            table.happenings[place:] = _as_one_move(table.happenings[place:])
    suffer(table, tried, falls)


class _Followed(Climbed, frozen=True, gc=False):
    """The sentence of the one who rolled tells of it."""

    place: ClassVar[Place] = Place.FOLLOWS

    def tell(self, voice: Voice) -> Entry:
        return replace(super().tell(voice), details=(), rolls=())


def _as_one_move(happenings: list[Happening]) -> list[Happening]:
    """Whatever the others did to get ready comes first."""
    first, *rest = (one for one in happenings if isinstance(one, Climbed))
    followers = [one for climbed in rest for one in (climbed.creature, *climbed.passengers)]
    readying = [one for one in happenings if not isinstance(one, Climbed)]
    return [*readying, replace(first, followers=followers), *(_Followed(**asdict(one)) for one in rest)]
