"""A section that the party crosses together: by a group check, or on one climber's roll."""

from itertools import islice

from msgspec.structs import asdict

from topout_rules.core import (
    UNROLLED,
    Creature,
    Entry,
    Happening,
    Said,
    Table,
    Together,
    Voice,
    Wanted,
    chance,
    replace,
)
from topout_rules.engine.acting import hanging_from
from topout_rules.engine.checks import (
    way_ahead,
)
from topout_rules.engine.climbing import Climbed, Tried, conclude, make_climb, roll_climb, suffer, take_likeliest_way
from topout_rules.engine.conditions import stand_up
from topout_rules.engine.moves import (
    climb_check,
    destination,
    falls_from,
    without_a_drop,
)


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
        suffer(table, tried.climber.id, tried.result, falls)


def _held_by_the_group(tried: Tried) -> Tried:
    return tried._replace(result=replace(tried.result, outcome=without_a_drop(tried.result.outcome)))


def climb_for_all(table: Table, who: int) -> None:
    start, place = table[who], len(table.happenings)
    result, falls = make_climb(table, who, table.direction)
    if result.outcome.gets_on:
        for other in party_beside(table, start):
            if table.is_prone(other):
                stand_up(table, other.id)
            follower = take_likeliest_way(table, other.id, table.direction)
            conclude(table, Tried(follower, table.direction, UNROLLED, start.height), table[who].height, None)
        if table.is_narrated:
            table.happenings[place:] = _as_one_move(table.happenings[place:])
    suffer(table, who, result, falls)


class _Followed(Climbed, frozen=True, gc=False):
    """The sentence of the one who rolled tells of it."""

    place = "follows"

    def tell(self, voice: Voice) -> Entry:
        return replace(super().tell(voice), details=(), rolls=())


def _as_one_move(happenings: list[Happening]) -> list[Happening]:
    """Whatever the others did to get ready comes first."""
    first, *rest = (one for one in happenings if isinstance(one, Climbed))
    followers = [one for climbed in rest for one in (climbed.creature, *climbed.passengers)]
    readying = [one for one in happenings if not isinstance(one, Climbed)]
    return [*readying, replace(first, followers=followers), *(_Followed(**asdict(one)) for one in rest)]
