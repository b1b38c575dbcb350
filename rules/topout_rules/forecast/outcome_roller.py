"""Dice for a forecast. A climb's outcome is drawn by its exact odds, so that it can be looked up unplayed."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from topout_rules.core.checks import Check
from topout_rules.core.creatures import Creature
from topout_rules.core.dice import Roll
from topout_rules.core.odds import outcome_odds
from topout_rules.core.rollers import Roller


class Draw(Struct, frozen=True, gc=False):
    """How to pick an outcome of a check with one number from 0 to 1."""

    bounds: list[float]
    rolls: list[Roll]
    """One that gives each outcome."""


@lru_cache(maxsize=4096)
def draw_for(check: Check) -> Draw | None:
    """None for a check that has a second roll, or dice added to it."""
    if check.second_roll or check.added_dice:
        return None
    if (plain := check.without_causes()) != check:
        return draw_for(plain)
    odds, dice = outcome_odds(check), check.dice
    rolls = (Roll(dice, total) for total in range(dice.lowest, dice.highest + 1))
    examples = {check.outcome(roll, 0): roll for roll in rolls}
    return Draw(list(accumulate(odds.values()))[:-1], [examples[outcome] for outcome in odds])


class OutcomeRoller(Roller):
    loaded: Roll | None = None
    """The next check's roll, if it has been picked already."""

    def pick(self, draw: Draw) -> int:
        if not draw.rolls[0].dice.count:
            return 0
        self.rolls_made += 1
        return bisect(draw.bounds, self.random())

    def roll(self, check: Check, creature: Creature, purpose: str, by_degrees: bool) -> Roll:
        if roll := self.loaded:
            self.loaded = None
            return roll
        if purpose == "climb" and (draw := draw_for(check)):
            return draw.rolls[self.pick(draw)]
        return super().roll(check, creature, purpose, by_degrees)
