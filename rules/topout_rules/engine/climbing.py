"""A climb, alone or with the party: whether it can be made, how far it goes, and what a slip brings."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple

from msgspec.structs import asdict

from topout_rules.core import (
    UNROLLED,
    UP,
    Affected,
    Cost,
    Creature,
    Did,
    Entry,
    Happening,
    Personal,
    Place,
    Progress,
    Refusal,
    Result,
    Said,
    Section,
    Table,
    Together,
    Voice,
    Wanted,
    chance,
    listed,
    replace,
    snap,
)
from topout_rules.engine.acting import hanging_from, why_forbidden, why_not_act
from topout_rules.engine.action import provoked
from topout_rules.engine.checks import (
    as_climbed,
    as_it_comes,
    can_slip_off,
    climb_check,
    climbs_rope,
    way_ahead,
    way_for_all,
)
from topout_rules.engine.conditions import stand_up
from topout_rules.engine.falls import fall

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
        slips = 0 if self.result.outcome.grade else 1
        place, where = voice.wall.spot(creature.height), voice.wall.where(creature.height)
        carrying = listed(one.name for one in (*self.passengers, *self.followers) if moved)
        progress = Progress(name, verb, place, moved, slips, self.arrived, self.loses_grip, carrying, where)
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
    if _needs_rope(table, creature):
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
    provokes: str = ""


def climb(table: Table, who: int, direction: int, no_further_than: float | None = None) -> Tried:
    tried = roll_climb(table, take_likeliest_way(table, who, direction), direction)
    climbs, grade, before = pay_for(table, tried), tried.result.outcome.grade, tried.climber
    end = destination(table, before, direction, climbs, grade) if grade else before.height
    if no_further_than is not None and goes_past(before.height, end, no_further_than):
        end = snap(before.height + direction * abs(no_further_than - before.height))
    conclude(table, tried, end, slips_from(table, before, direction))
    return tried


def goes_past(start: float, end: float, limit: float) -> bool:
    return abs(limit - start) < abs(end - start)


def take_likeliest_way(table: Table, who: int, direction: int) -> Creature:
    """Where there is a choice, and they have made none."""
    creature = table.creatures[who]
    way = way_ahead(table, creature, direction) if table.wall.way_names and not creature.fly_speed else None
    return take_way(table, who, way.name) if way and way.name != creature.way else creature


def take_way(table: Table, who: int, name: str, phrase: str = "chooses") -> Creature:
    table.record(Did(table.change(who, way=name), f"{phrase} {name}", "act"))
    return table[who]


def roll_climb(table: Table, climber: Creature, direction: int) -> Tried:
    if climber.conditions and table.is_prone(climber):
        stand_up(table, climber.id)  # `climber` is still Prone, and so does not get as far.
    provokes, check = _provokes(table, climber), climb_check(table, climber, direction)
    result = table.attempt(
        climber.id, check, CLIMBING, by_degrees=True, as_it_comes=partial(as_it_comes, table, climber, direction)
    )
    return Tried(climber, direction, result, provokes)


def conclude(table: Table, tried: Tried, end: float, falls_from: float | None) -> None:
    """They get as far as `end`. A result that is a fall starts at `falls_from`, and with None is a plain failure."""
    before, direction, result, provokes = tried
    who, falls = before.id, result.outcome.falls and falls_from is not None
    if before.penalty and result is not UNROLLED:
        table.change(who, penalty=0)
    after, index = table.move(who, end), table.wall.index_at(before.height, direction)
    arrived = end == table.goal_height and before.height != table.goal_height and not after.foe
    carried, place = table.passengers(after), len(table.happenings)
    climbed = Climbed(after, before.height, direction, index, result, arrived, provokes, falls, carried, before.way)
    table.record(climbed)
    if result.outcome.grade:
        return
    falls = falls and not _takes_last_chance(table, before)
    if falls and falls_from is not None and falls_from != end:
        table.happenings[place] = replace(climbed, creature=table.move(who, falls_from))
    if not before.foe:
        table.tire(who)
    if falls:
        fall(table, who, critical=True)


def slips_from(table: Table, creature: Creature, direction: int) -> float | None:
    """Where the fall that their next climb may bring would start. None if it can bring none."""
    if not can_slip_off(table, creature, direction):
        return None
    if not (stretch := table.stretch_of(creature, direction)):
        return creature.height
    middle = _within_the_rope(table, creature, direction, snap(sum(stretch) / 2))
    return (max if direction == UP else min)(middle, creature.height)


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


def destination(table: Table, creature: Creature, direction: int, climbs: int = 1, grade: int = 1) -> float:
    """Where a success takes them."""
    if stretch := table.stretch_of(creature, direction):
        return _within_the_rope(table, creature, direction, stretch[1])
    furthest = snap(creature.height + direction * climbs * table.climb_distance(creature, grade, direction))
    stops_at = partial(_stops_at, table, creature, direction)
    height = table.wall.travel(creature.height, furthest, direction, stops_at, flying=bool(creature.fly_speed))
    return _within_the_rope(table, creature, direction, height)


def _stops_at(table: Table, creature: Creature, direction: int, section: Section) -> bool:
    """A move ends where there is a check to count, a way to choose, or rock that needs another roll."""
    if section.stretch_count(table.house.stages):
        return True
    way = section.way_called(creature.way)
    keeps_to_it = way and way_for_all(table, creature, section) in (None, way)
    if section.ways and not (keeps_to_it or creature.fly_speed):
        return True
    if creature.climbs_freely:
        return False
    here, ahead = table.rock_of(creature, direction), section.along(way)
    on_rope, difficulty = climbs_rope(table, creature, direction), partial(table.rules.difficulty, table.house)
    target, slights = difficulty(*as_climbed(table, here, on_rope))
    next_target, next_slights = difficulty(*as_climbed(table, ahead, on_rope))
    return next_target > target or next_slights > slights or (here.skills != ahead.skills and not creature.foe)


def _within_the_rope(table: Table, creature: Creature, direction: int, height: float) -> float:
    if table.rope is not None and (climbs_rope(table, creature, direction) or _needs_rope(table, creature)):
        return min(height, table.rope)
    return height


def _takes_last_chance(table: Table, climber: Creature) -> bool:
    if not (last_chance := table.rules.last_chance(climber)):
        return False
    purpose, check = last_chance
    saving = table.attempt(climber.id, check, purpose)
    table.record(Affected(climber, result=saving))
    return saving.outcome.grade > 0


def _needs_rope(table: Table, creature: Creature) -> bool:
    return table.needs_rope and not (creature.foe or creature.fly_speed)


_BEST_GRADE = 2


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
    end = destination(table, replace(climber, way=way.name) if way else climber, direction, climbs, _BEST_GRADE)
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
    able = (member for member in party if climb_check(table, member, table.direction).possible)
    return any(islice(able, max(0, successes_needed(len(party)) - 1), None))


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
    crosses = successes >= successes_needed(len(party))
    if len(party) > 1 and any(tried.result.check.dice.count for tried in tries):
        verdict = "so they all go on" if crosses else "which is too few"
        count = f"{successes or 'none'} of {len(party)} {'succeeds' if successes == 1 else 'succeed'}"
        table.record(Said(f"A group check: {count}, {verdict}.", "climb" if crosses else "slip", is_verdict=True))
    ends = (destination(table, member, direction) for member in party)  # Some may be on a rope that ends sooner.
    end = min(ends, key=lambda height: height * direction) if crosses else table[who].height
    for tried in tries:
        table.take_turn(tried.climber)
        table.end_turn(tried.climber.id)
        conclude(table, tried, end, None)


def climb_for_all(table: Table, who: int) -> None:
    start = table[who]
    if not climb(table, who, table.direction).result.outcome.grade:
        return
    place = len(table.happenings) - 1
    for other in party_beside(table, start):
        if table.is_prone(other):
            stand_up(table, other.id)
        taken_along = Tried(take_likeliest_way(table, other.id, table.direction), table.direction, UNROLLED)
        conclude(table, taken_along, table[who].height, None)
    if table.is_narrated:
        table.happenings[place:] = _as_one_move(table.happenings[place:])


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
