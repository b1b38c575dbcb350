"""A climb before it is made: how far it would go, the roll that it would meet, and what a failure would bring.

Where each section has one hard move, a climb is rolled there. So most of this asks about the climber as they would
be at that place, from where their next climb is that very roll.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import inf

from topout_rules.core import (
    FAILURE,
    FALL,
    NO_CHECK,
    SUCCESS,
    UP,
    Check,
    Creature,
    Outcome,
    Section,
    Table,
    chance,
    fall_chance,
    outcome_odds,
    replace,
    snap,
)
from topout_rules.engine.action import Odds
from topout_rules.engine.checks import as_climbed, climbs_rope, rock_ahead, rock_check, way_for_all
from topout_rules.engine.local import local


def destination(table: Table, creature: Creature, direction: int, climbs: int = 1, outcome: Outcome = SUCCESS) -> float:
    """Where a success takes them."""
    end = _as_far_as_it_goes(table, creature, direction, climbs, outcome)
    if table.hard_move_of(creature, direction) is None:
        return end
    return next(islice(_rolls_before(table, creature, direction, end), 1, None), end)


def _as_far_as_it_goes(
    table: Table, creature: Creature, direction: int, climbs: int = 1, outcome: Outcome = SUCCESS
) -> float:
    if stretch := table.stretch_of(creature, direction):
        return _within_the_rope(table, creature, direction, stretch[1])
    furthest = snap(creature.height + direction * climbs * table.climb_distance(creature, outcome, direction))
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
    if table.rope is not None and (climbs_rope(table, creature, direction) or needs_rope(table, creature)):
        return min(height, table.rope)
    return height


def needs_rope(table: Table, creature: Creature) -> bool:
    return table.needs_rope and not (creature.foe or creature.fly_speed)


def cut_short(creature: Creature, direction: int, end: float, limit: float | None) -> float:
    """The end of a move that may go no further than `limit`."""
    if limit is None or abs(limit - creature.height) >= abs(end - creature.height):
        return end
    return snap(creature.height + direction * abs(limit - creature.height))


# Which roll


def _rolls_before(table: Table, creature: Creature, direction: int, end: float) -> Iterator[float]:
    """The height of each hard move, or first stretch, that needs a roll of them. One that is level with them counts,
    and one that is level with `end` does not."""
    wall = table.wall
    sections = range(wall.index_at(creature.height, direction), wall.index_at(end, -direction) + direction, direction)
    for index in () if creature.climbs_freely else sections:
        height = table.house.hard_move(wall, index) or wall.start_of(index, direction)
        is_on_the_way = creature.height * direction <= height * direction < end * direction
        if is_on_the_way and rock_check(table, _moved_to(creature, height), direction).dice.count:
            yield height


def rolled_at(table: Table, creature: Creature, direction: int, limit: float | None = None) -> Creature | None:
    """The creature where their next climb is rolled. None if it would pass no hard move."""
    if table.hard_move_of(creature, direction) is None:
        return creature
    height = _next_hard_move(table, creature, direction)
    if height is None or (cut_short(creature, direction, direction * inf, limit) - height) * direction <= 0:
        return None
    return _moved_to(creature, height)


@local
def _next_hard_move(table: Table, creature: Creature, direction: int) -> float | None:
    """If their next climb gets that far."""
    return next(_rolls_before(table, creature, direction, _as_far_as_it_goes(table, creature, direction)), None)


def _moved_to(creature: Creature, height: float | None) -> Creature:
    return (
        creature if height is None or height == creature.height else replace(creature, height=height, small_ledge=False)
    )


def next_roll(table: Table, creature: Creature, direction: int, in_this_section: bool = False) -> Creature:
    """The creature where they will next roll, however many climbs away. With no roll to come, as they are."""
    if there := rolled_at(table, creature, direction):
        return there
    wall = table.wall
    end = wall.start_of(wall.index_at(creature.height, direction), -direction)
    later = _rolls_before(table, creature, direction, end if in_this_section else wall.top * (direction == UP))
    return _moved_to(creature, next(later, None))


def climb_check(table: Table, creature: Creature, direction: int, limit: float | None = None) -> Check:
    """That of their next climb."""
    there = rolled_at(table, creature, direction, limit)
    return rock_check(table, there, direction) if there else NO_CHECK


# What a failure brings


def falls_from(table: Table, creature: Creature, direction: int) -> float | None:
    """Where the fall that their next climb may bring would start. None if it can bring none.

    A stretch's check takes even somebody who stands on to the wall. The game's own rule drops nobody from a section
    that is crossed together.
    """
    if not (stretch := table.stretch_of(creature, direction)):
        there = rolled_at(table, creature, direction)
        return there.height if there and table.on_wall(there) else None
    rock = rock_ahead(table, creature, direction)
    if rock.together and not (rock.fail or table.house.fail):
        return None
    middle = _within_the_rope(table, creature, direction, snap(sum(stretch) / 2))
    return (max if direction == UP else min)(middle, creature.height)


def slips_to(table: Table, creature: Creature, length: float) -> float:
    """From where they are now."""
    if not table.on_wall(creature) or table.on_rope(creature):
        return creature.height
    return max(table.wall.landing_below(creature.height), snap(creature.height - length))


def as_it_comes(table: Table, creature: Creature, direction: int, outcome: Outcome) -> Outcome:
    """The outcome of their next climb, without a fall or a slip that it cannot bring."""
    there = rolled_at(table, creature, direction) or creature
    if outcome.falls:
        return without_a_drop(outcome) if falls_from(table, there, direction) is None else outcome
    return outcome if slips_to(table, there, outcome.slips) < there.height else without_a_drop(outcome)


def without_a_drop(outcome: Outcome) -> Outcome:
    """A miss that is no fall is not called one."""
    name = FAILURE.name if outcome.name == FALL.name else outcome.name
    return replace(outcome, name=name, falls=False, slips=0.0, damage=None if outcome.falls else outcome.damage)


# The odds


def climb_outcomes(table: Table, creature: Creature, direction: int) -> list[tuple[Outcome, float]]:
    """Each that their next climb can have, as it would come, with its chance."""
    odds = outcome_odds(climb_check(table, creature, direction))
    return [(as_it_comes(table, creature, direction, outcome), share) for outcome, share in odds.items()]


def slip_odds(table: Table, creature: Creature, direction: int) -> float:
    """The chance that the next climb ends in a fall, caught or not, before any reaction."""
    if falls_from(table, creature, direction) is None or table.forbidden_by(creature, "move"):
        return 0.0
    odds = fall_chance(climb_check(table, creature, direction))
    last_chance = table.rules.last_chance(creature)
    return odds * (1 - chance(last_chance[1])) if last_chance else odds


def odds_of_climb(table: Table, creature: Creature, direction: int) -> Odds:
    """Those of their next climb, with all that it risks."""
    outcomes = climb_outcomes(table, creature, direction)
    return replace(
        Odds.of(climb_check(table, creature, direction)),
        fall=slip_odds(table, creature, direction),
        slip=sum(share for outcome, share in outcomes if outcome.slips),
        harm=sum(share for outcome, share in outcomes if outcome.damage and not outcome.falls),
    )
