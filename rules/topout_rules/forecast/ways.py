"""The ways compared, to show whether a choice between them is a real one."""

from collections.abc import Mapping

from msgspec.structs import asdict

from topout_rules.core.state import State
from topout_rules.forecast.differences import Differences, differences
from topout_rules.forecast.figures import Figures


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
