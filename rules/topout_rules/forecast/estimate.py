"""Rounds worked out from distances and exact odds, for where playing them would take too long."""

from functools import lru_cache
from itertools import accumulate

from topout_rules.autoplay.sensible import pace_of
from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.state import State
from topout_rules.core.table import Table
from topout_rules.core.wall import DEGREES, UP, Section
from topout_rules.engine.conditions import without_prone
from topout_rules.play.rulings import recovered

NEVER = 1e9
"""Rounds for each unit of length where no roll can succeed. Unlike infinity, it can be added and taken away."""


def fewest_rounds(table: Table) -> float:
    """What the slowest climber needs if every roll is a plain success."""
    climbs = (abs(table.goal_height - c.height) / max(0.01, table.climb_distance(c, 1)) for c in table.climbers)
    checks = sum(section.stretch_count(table.house.stages) for section in table.wall.sections)
    return max(checks, max(climbs) / table.rules.turn.climbs(table.house))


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
        self._from_ground: dict[int, list[float]] = {}
        self.work = 0

    def rounds_left(self, who: int, height: float) -> float:
        return abs(self._rounds_to(who, self._table.goal_height) - self._rounds_to(who, height))

    def impassable(self, who: int, height: float) -> int | None:
        """The next section on their way on which no roll can succeed."""
        table, rates = self._table, self._rates_of(who)
        first = table.wall.index_at(height, table.direction)
        ahead = range(first, len(rates)) if table.direction == UP else range(first, -1, -1)
        return next((index for index in ahead if rates[index] == NEVER), None)

    def _rounds_to(self, who: int, height: float) -> float:
        wall, rates = self._table.wall, self._rates_of(who)
        if who not in self._from_ground:
            rounds = (rate * section.length for rate, section in zip(rates, wall.sections, strict=True))
            self._from_ground[who] = list(accumulate(rounds, initial=0.0))
        index = wall.index_at(height, UP)
        return self._from_ground[who][index] + (height - wall.edges[index]) * rates[index]

    def _rates_of(self, who: int) -> list[float]:
        """Rounds for each unit of length, by section."""
        if who not in self._rates:
            climber = at_their_best(self._table, self._table[who])
            one_of_each = {kind: index for index, kind in enumerate(self._kinds)}
            by_kind = {kind: self._rate(climber, index) for kind, index in one_of_each.items()}
            self._rates[who] = [by_kind[kind] for kind in self._kinds]
            self.work += 8 + 2 * len(by_kind) + len(self._kinds) // 30
        return self._rates[who]

    def _rate(self, climber: Creature, index: int) -> float:
        table = self._table
        entry = table.wall.start_of(index, table.direction)
        return min(NEVER, pace_of(table, replace(climber, height=entry)).rounds)


@lru_cache(maxsize=4)
def estimate_of(state: State) -> Estimate:
    return Estimate(Table(state))
