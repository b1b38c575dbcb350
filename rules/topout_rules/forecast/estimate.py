"""Rounds worked out from distances and exact odds, for where playing them would take too long."""

from functools import lru_cache
from itertools import pairwise

from topout_rules.autoplay.sensible import pace_of
from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.state import State
from topout_rules.core.table import Table
from topout_rules.core.wall import DEGREES, Section
from topout_rules.engine.conditions import without_prone
from topout_rules.play.rulings import recovered

NEVER = 1e9
"""Rounds for each unit of length where no roll can succeed. Unlike infinity, it can be added and taken away."""


def round_limit(table: Table) -> int:
    """Ten times what the slowest climber would need with every roll a success, within bounds."""
    climbs = (abs(table.goal_height - c.height) / max(0.01, table.climb_distance(c, 1)) for c in table.climbers)
    checks = sum(section.stretch_count(table.house.stages) for section in table.wall.sections)
    return round(min(20_000, max(200, 10 * max(checks, max(climbs) / table.rules.turn.climbs(table.house)))))


def at_their_best(table: Table, climber: Creature) -> Creature:
    """Rested, with a new turn, and with nothing on them that will wear off."""
    fading = table.rules.conditions.fading(climber) if table.rules.conditions else []
    lasting = tuple(one for one in without_prone(climber).conditions if one.rounds is None and one not in fading)
    return replace(recovered(table.rules, climber), spent=0, turn_over=False, conditions=lasting, bonus=None, aid=())


def _kind_of(section: Section, stages: bool) -> Section:
    """Without what makes no difference to the pace on it."""
    length = section.length if section.stretch_count(stages) else 1
    return replace(section, name="", length=length, angle=DEGREES[section.row], ledge=False)


class Estimate:
    """The rounds that each climber needs alone, if they never tire or fall."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._kinds = [
            (_kind_of(section, table.house.stages), table.rope is None or edge >= table.rope)
            for section, edge in zip(table.wall.sections, table.wall.edges, strict=False)
        ]
        self._rates: dict[int, list[float]] = {}
        self.work = 0

    def rounds_left(self, who: int, height: float) -> float:
        return sum(self._rates_of(who)[index] * length for index, length in self._ahead(height))

    def impassable(self, who: int, height: float) -> int | None:
        """The next section on their way on which no roll can succeed."""
        return next((index for index, _ in self._ahead(height) if self._rates_of(who)[index] == NEVER), None)

    def _ahead(self, height: float) -> list[tuple[int, float]]:
        """Each section on the way to the goal, with how much of it is left."""
        low, high = sorted((height, self._table.goal_height))
        left = enumerate(min(high, head) - max(low, foot) for foot, head in pairwise(self._table.wall.edges))
        return [(index, length) for index, length in left if length > 0][:: self._table.direction]

    def _rates_of(self, who: int) -> list[float]:
        """Rounds for each unit of length, by section."""
        if who not in self._rates:
            table, climber = self._table, at_their_best(self._table, self._table[who])
            starts = {kind: table.wall.start_of(index, table.direction) for index, kind in enumerate(self._kinds)}
            rates = {kind: pace_of(table, replace(climber, height=start)).rounds for kind, start in starts.items()}
            self._rates[who] = [min(NEVER, rates[kind]) for kind in self._kinds]
            self.work += 8 + 2 * len(rates) + len(self._kinds) // 30
        return self._rates[who]


@lru_cache(maxsize=4)
def estimate_of(state: State) -> Estimate:
    return Estimate(Table(state))
