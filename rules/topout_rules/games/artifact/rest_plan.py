"""When a rest saves time: the expected rounds to the end of a task, for each place in it and level of fatigue.

A task is a row of places, one plain success apart, and is solved from its end backward. Fatigue is counted in levels,
of which a failure adds one.
"""

from collections.abc import Sequence

from msgspec import Struct

_WAIT_FOR_A_LEDGE, _WAIT_FOR_RESCUE = 10, 3
"""The rounds that somebody who is worn out on bare rock can expect to hang there."""


class Odds(Struct, frozen=True):
    """Of one roll."""

    failure: float
    moves: tuple[tuple[int, float], ...]
    """Each is a number of places, and its chance."""


class Place(Struct, frozen=True):
    odds: Sequence[Odds]
    """By level. Past the last, they are exhausted or cannot succeed."""
    can_rest: bool


class RestPlan:
    def __init__(
        self, places: Sequence[Place], levels: int, roll_rounds: float, rest_rounds: float, has_rescuer: bool = False
    ) -> None:
        """`places` start next to the end. A roll takes `roll_rounds`, and shedding a level takes `rest_rounds`."""
        self._places, self._levels, self._has_rescuer = places, levels, has_rescuer
        self._roll_rounds, self._rest_rounds = roll_rounds, rest_rounds
        self._rounds = [[0.0] * (levels + 1)]
        """By places left and then by level."""
        self._rests: dict[int, list[bool]] = {}

    def rests(self, places_left: int, level: int) -> bool:
        """For somebody who is free to rest now."""
        if places_left not in self._rests:
            while len(self._rounds) < places_left:
                nearer = len(self._rounds)
                self._rounds.append(self._solve(nearer, self._places[nearer - 1].can_rest)[0])
            self._rests[places_left] = self._solve(places_left, can_rest=True)[1]
        return self._rests[places_left][min(level, self._levels)]

    def _solve(self, places_left: int, can_rest: bool) -> tuple[list[float], list[bool]]:
        """By level: the expected rounds from this place, and whether they start with a rest."""
        by_level, rest = self._places[places_left - 1].odds, self._rest_rounds
        rounds, rests = [0.0] * (self._levels + 1), [False] * (self._levels + 1)
        if not by_level:
            return rounds, rests  # Nobody gets past this place, so it is as good as the end.
        worn_out, rolls = len(by_level), self._rolls(places_left, by_level)
        once_rested = _resting_off_failures(rolls[0], by_level[0], rest)
        for level in range(worn_out, self._levels + 1):
            rounds[level] = _WAIT_FOR_A_LEDGE + level * rest + once_rested
            if self._has_rescuer and worn_out == self._levels:  # Only the exhausted are rescued.
                rounds[level] = min(rounds[level], _WAIT_FOR_RESCUE)
        for level in reversed(range(worn_out)):
            odds = by_level[level]
            rounds[level] = rolls[level] + odds.failure * rounds[level + 1]
            if can_rest:
                rounds[level] = min(rounds[level], _resting_off_failures(rolls[level], odds, rest))
        if can_rest:
            for level in range(1, self._levels + 1):
                if rest + rounds[level - 1] < rounds[level]:
                    rounds[level], rests[level] = rest + rounds[level - 1], True
        return rounds, rests

    def _rolls(self, places_left: int, by_level: Sequence[Odds]) -> list[float]:
        """By level: the time of one roll, and of all that follows its successes."""
        rolls = []
        for level, odds in enumerate(by_level):
            rounds = self._roll_rounds
            for places, chance in odds.moves:
                if places < places_left:
                    rounds += chance * self._rounds[places_left - places][level]
            rolls.append(rounds)
        return rolls


def _resting_off_failures(roll: float, odds: Odds, rest: float) -> float:
    return (roll + odds.failure * rest) / (1 - odds.failure)
