"""Exact chances. The dice are counted, and the check itself says what each total means."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from math import comb, perm
from typing import Any

from topout_rules.core.checks import Check, Outcome
from topout_rules.core.dice import NO_DICE, Dice, Roll


@lru_cache(maxsize=4096)
def outcome_odds(check: Check) -> Mapping[Outcome, float]:
    """The chance of each outcome that can come, the best first."""
    ways = _ways(check.without_causes())
    in_order = sorted(ways, key=lambda outcome: (-outcome.grade, outcome.falls))
    return {outcome: ways[outcome] / ways.total() for outcome in in_order}


@lru_cache(maxsize=4096)
def chance(check: Check) -> float:
    """The chance of a success or better."""
    ways = _ways(check.without_causes())
    return sum(count for outcome, count in ways.items() if outcome.grade) / ways.total()


def is_foregone(check: Check, by_degrees: bool) -> bool:
    """It cannot fail and, where a better success does more, only one degree of success can come."""
    return chance(check) == 1 and not (by_degrees and len(outcome_odds(check)) > 1)


@lru_cache(maxsize=4096)
def fall_chance(check: Check) -> float:
    ways = _ways(check.without_causes())
    return sum(count for outcome, count in ways.items() if outcome.falls) / ways.total()


@lru_cache(maxsize=1024)
def _ways(check: Check) -> Counter[Outcome]:
    dice, second = check.dice, check.second_roll[1] if check.second_roll else NO_DICE
    ways: Counter[Outcome] = Counter()
    for added, added_count in _sums(check.added_dice).items():
        outcome = check.adding(added).outcome
        for total, count in _totals(dice.count, dice.sides, dice.extra):
            roll = Roll(dice, total + dice.bonus)
            for second_total, second_count in _totals(second.count, second.sides, second.extra):
                ways[outcome(roll, second_total + second.bonus)] += count * second_count * added_count
    return ways


def _sums(added_dice: list[Dice]) -> Mapping[int, int]:
    if not added_dice:
        return {0: 1}
    import icepool

    total: Any = sum(dice.count @ icepool.d(dice.sides) for dice in added_dice)
    return dict(total.items())


@lru_cache(maxsize=256)
def _totals(count: int, sides: int, extra: int) -> tuple[tuple[int, int], ...]:
    """Each total of the kept dice, and the number of ways to throw it."""
    if not (count and extra):
        below = [_throws_below(count, sides, total) for total in range(count, count * sides + 2)]
        return tuple((total, more - fewer) for total, (fewer, more) in enumerate(pairwise(below), count))
    import icepool  # It takes a tenth of the app's start-up to import, and most climbs begin without it.

    pool = icepool.d(sides).pool(count + abs(extra))
    kept: Any = (pool.highest(count) if extra > 0 else pool.lowest(count)).sum()
    return tuple(kept.items())


@lru_cache(maxsize=4096)
def at_least(dice: Dice, total: int) -> float:
    """The chance that plain dice of one size reach a total."""
    throws: int = dice.sides**dice.count
    needed = total * (2 if dice.halved else 1) - dice.bonus
    return (throws - _throws_below(dice.count, dice.sides, needed)) / throws


def _throws_below(count: int, sides: int, total: int) -> int:
    # Inclusion and exclusion, because a long fall is thousands of dice: too many for icepool within a key.
    if total <= count:
        return 0
    if total > count * sides:
        return int(sides**count)
    throws, top = 0, total - 1
    term = comb(top, count)
    for k in range((top - count) // sides + 1):
        throws += term
        if top - sides >= count:  # Each term is (-1)^k C(count, k) C(top, count), and follows from the one before.
            term = -term * (count - k) * perm(top - count, sides) // ((k + 1) * perm(top, sides))
        top -= sides
    return throws
