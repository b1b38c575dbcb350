"""The ways compared, to show whether a choice between them is a real one."""

from collections.abc import Mapping, Sequence
from math import inf

from msgspec.structs import asdict

from topout_rules.core.state import State
from topout_rules.forecast.figures import Figures


class WayFigures(Figures, frozen=True, kw_only=True):
    name: str
    beaten_by: str | None
    """Another way at its fork that is clearly better in something, and clearly worse in nothing."""


def compared(state: State, by_way: Mapping[str, Figures]) -> list[WayFigures]:
    def better_than(name: str) -> str | None:
        rivals = (way.name for section in state.wall.sections if section.way_called(name) for way in section.ways)
        return next((rival for rival in rivals if rival in by_way and _beats(by_way[rival], by_way[name])), None)

    return [WayFigures(**asdict(figures), name=name, beaten_by=better_than(name)) for name, figures in by_way.items()]


def stakes_of(cases: Sequence[Figures]) -> dict[str, list[float]]:
    """Each clock's filling and each ending, in words, with its share of the runs in each case."""
    by_case = [
        {f"{name} fills": share for name, share in case.clocks.items()}
        | {f"Ending: {ending}": share for ending, share in case.endings.items()}
        for case in cases
    ]
    return {stake: [shares.get(stake, 0.0) for shares in by_case] for shares in by_case for stake in shares}


def _beats(one: Figures, other: Figures) -> bool:
    margin = one.margin + other.margin
    # Only the GM knows whether a clock or an ending is good or bad.
    if any(max(shares) - min(shares) > margin for shares in stakes_of([one, other]).values()):
        return False
    rounds_margin = max(0.5, (one.rounds.mean_margin or 0) + (other.rounds.mean_margin or 0))
    gains = [
        (other.stalls - one.stalls) / margin,
        (other.any_fall - one.any_fall) / margin,
        (other.any_exhausted - one.any_exhausted) / margin,
        (other.any_down - one.any_down) / margin,
    ]
    # A party that goes down finishes early, which is no gain.
    if abs(gains[-1]) <= 1 and one.rounds.mean != other.rounds.mean:
        gains.append(((other.rounds.mean or inf) - (one.rounds.mean or inf)) / rounds_margin)
    return max(gains) > 1 and min(gains) >= -1
