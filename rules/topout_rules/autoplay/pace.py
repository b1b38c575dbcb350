"""How fast a climber gets up the rock ahead, and at what risk, by the exact odds of their roll there."""

from math import inf
from typing import NamedTuple

from topout_rules.core.creatures import Creature
from topout_rules.core.odds import chance, fall_chance, outcome_odds
from topout_rules.core.table import Table
from topout_rules.engine.checks import climb_check


class Pace(NamedTuple):
    """For each unit of length."""

    rounds: float
    """Infinite where no roll can succeed."""
    falls: float
    """The results to expect that are falls."""


def pace_of(table: Table, climber: Creature) -> Pace:
    check, section = climb_check(table, climber, table.direction), table.rock_of(climber)
    if stretches := section.stretch_count(table.house.stages):
        gain, rolls_in_a_round = chance(check) * section.length / stretches, 1
    else:
        odds, rolls_in_a_round = outcome_odds(check).items(), table.rules.turn.climbs(table.house)
        gain = sum(share * table.climb_distance(climber, outcome.grade) for outcome, share in odds if outcome.grade)
    if not gain:
        return Pace(inf, 0.0)
    return Pace(1 / (gain * rolls_in_a_round), 0.0 if section.together else fall_chance(check) / gain)
