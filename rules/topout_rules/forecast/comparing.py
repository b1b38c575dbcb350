"""How the figures of two cases differ, such as those of two ways, and whether that is more than chance."""

from collections.abc import Mapping, Sequence
from math import inf, sqrt
from typing import NamedTuple

from msgspec.structs import asdict

from topout_rules.core import State
from topout_rules.forecast.figures import Z95, Figures

_LEAST_SHARE, _CLOSE_SHARE = 0.05, 0.12
_LEAST_ROUNDS, _CLOSE_SHARE_OF_ROUNDS = 0.5, 0.05


class Difference(NamedTuple):
    """One case's figure less the other's."""

    amount: float
    is_real: bool
    is_clear: bool
    """It is real, or the figures are known well enough to say that they do not differ."""


def _difference(amount: float, margin: float, least: float, close: float) -> Difference:
    """`margin` is both figures' margins of error added up, which is wide enough to be looked at again and again.

    Less than `least` is nothing to a GM, and a margin within `close` is good enough.
    """
    return Difference(amount, is_real := abs(amount) > max(margin, least), is_real or margin <= close)


class Differences(NamedTuple):
    rounds: Difference
    goes_down: Difference
    mishaps: list[Difference]
    """Stalls, falls and exhaustion."""
    stakes: list[Difference]
    """Each clock's filling, and each ending."""

    @property
    def each(self) -> list[Difference]:
        return [self.rounds, self.goes_down, *self.mishaps, *self.stakes]


def differences(one: Figures, other: Figures) -> Differences:
    def in_shares(first: float, second: float) -> Difference:
        margin = _margin_of(first, one.runs) + _margin_of(second, other.runs)
        return _difference(first - second, margin, _LEAST_SHARE, _CLOSE_SHARE)

    return Differences(
        _in_rounds(one, other),
        in_shares(one.any_down, other.any_down),
        [
            in_shares(one.stalls, other.stalls),
            in_shares(one.any_fall, other.any_fall),
            in_shares(one.any_exhausted, other.any_exhausted),
        ],
        [in_shares(*shares) for shares in stakes_of([one, other]).values()],
    )


def stakes_of(cases: Sequence[Figures]) -> dict[str, list[float]]:
    """Each clock's filling and each ending, in words, with its share of the runs in each case."""
    by_case = [
        {f"{name} fills": share for name, share in case.clocks.items()}
        | {f"Ending: {ending}": share for ending, share in case.endings.items()}
        for case in cases
    ]
    return {stake: [shares.get(stake, 0.0) for shares in by_case] for shares in by_case for stake in shares}


def _margin_of(share: float, runs: int) -> float:
    """By Agresti and Coull, whose two more runs of each kind keep a share of 0 or 1 from looking certain."""
    share = (share * runs + 2) / (runs + 4)
    return Z95 * sqrt(share * (1 - share) / (runs + 4))


def _in_rounds(one: Figures, other: Figures) -> Difference:
    """A case that never finishes takes for ever."""
    first, second = one.rounds.mean or inf, other.rounds.mean or inf
    margin = (one.rounds.mean_margin or 0) + (other.rounds.mean_margin or 0)
    close = max(_LEAST_ROUNDS, _CLOSE_SHARE_OF_ROUNDS * min(first, second))
    return _difference(0 if first == second else first - second, margin, _LEAST_ROUNDS, close)


class WayFigures(Figures, frozen=True, kw_only=True):
    name: str
    beaten_by: str | None
    """Another way at its fork that is clearly better in something, and clearly worse in nothing."""


def compared(state: State, by_way: Mapping[str, Figures]) -> list[WayFigures]:
    def better_than(name: str) -> str | None:
        rivals = (rival for rival in rivals_of(state, name) if rival in by_way)
        return next((rival for rival in rivals if _beats(differences(by_way[rival], by_way[name]))), None)

    return [WayFigures(**asdict(figures), name=name, beaten_by=better_than(name)) for name, figures in by_way.items()]


def rivals_of(state: State, name: str) -> list[str]:
    """The other ways at a way's forks."""
    forks = (section for section in state.wall.sections if section.way_called(name))
    return list(dict.fromkeys(way.name for fork in forks for way in fork.ways if way.name != name))


def is_a_real_choice(between: Differences) -> bool:
    """Each way is better in something, or they differ in a clock or an ending, which only the GM can weigh."""
    return any(stake.is_real for stake in between.stakes) or _is_better(between) == {True, False}


def _beats(between: Differences) -> bool:
    return True in _is_better(between) and not is_a_real_choice(between)


def _is_better(between: Differences) -> set[bool]:
    """For each real difference, whether it is to the first way's good."""
    # A party that goes down finishes early, which is no gain.
    costs = [*between.mishaps, between.goes_down if between.goes_down.is_real else between.rounds]
    return {cost.amount < 0 for cost in costs if cost.is_real}
