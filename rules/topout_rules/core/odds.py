"""Exact chances. The dice are counted, and the check itself says what each total means."""

from collections.abc import Mapping
from functools import lru_cache

from topout_rules.core.checks import Check, Outcome, outcome_counts


@lru_cache(maxsize=4096)
def outcome_odds(check: Check) -> Mapping[Outcome, float]:
    """The chance of each outcome that can come, the best first."""
    counts = outcome_counts(check)
    in_order = sorted(counts, key=lambda outcome: (-outcome.grade, outcome.falls))
    return {outcome: counts[outcome] / counts.total() for outcome in in_order}


@lru_cache(maxsize=4096)
def chance(check: Check) -> float:
    """The chance of a success or better."""
    counts = outcome_counts(check)
    return sum(count for outcome, count in counts.items() if outcome.grade) / counts.total()


def is_foregone(check: Check, by_degrees: bool) -> bool:
    """It cannot fail and, where a better success does more, only one degree of success can come."""
    return chance(check) == 1 and not (by_degrees and len(outcome_odds(check)) > 1)


@lru_cache(maxsize=4096)
def fall_chance(check: Check) -> float:
    counts = outcome_counts(check)
    return sum(count for outcome, count in counts.items() if outcome.falls) / counts.total()
