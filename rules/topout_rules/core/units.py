"""Metres and feet. Every length in a game is in that game's unit."""

from math import inf

from msgspec import Struct

from topout_rules import limits
from topout_rules.words import figure


class Unit(Struct, frozen=True):
    symbol: str
    plural: str
    metres: float
    metres_in_play: float
    """What a game in this unit takes it for. The metric editions of the games in feet play 5 ft as 1.5 m."""
    spellings: tuple[str, ...]
    steps: tuple[float, ...]
    """What a GM would round a length to, the coarsest first."""

    def words(self, length: float) -> str:
        return f"{figure(length)} {self.symbol}"

    def spoken(self, length: float) -> str:
        """As somebody would read it aloud."""
        return f"{shown_length(length, self.symbol)} {self.symbol}"

    def converted(self, length: float, source: "Unit") -> float:
        """A length given in `source`, in this unit. One that had to be converted has two decimals."""
        return length if source == self else round(length * source.metres / self.metres_in_play, 2)

    def step_for(self, length: float) -> float:
        """The coarsest step of which this length holds at least one."""
        return next((step for step in self.steps if step <= length), 0.001)

    def rounded(self, length: float, shortest: float = inf) -> float:
        """To what a GM would write, and within a quarter of itself. Lengths `shortest` apart stay apart."""
        step = self.step_for(min(length, shortest) / 2)
        return snap(round(length / step) * step)

    @property
    def longest(self) -> float:
        return self.converted(limits.METRES, METRES)


METRES = Unit("m", "metres", 1.0, 1.0, ("m", "m.", "metre", "metres", "meter", "meters"), (1, 0.5, 0.1))
FEET = Unit("ft", "feet", 0.3048, 0.3, ("ft", "ft.", "feet", "foot", "'", "’", "′"), (5, 1, 0.5, 0.1))
UNITS = {unit.symbol: unit for unit in (METRES, FEET)}


def shown_length(length: float, symbol: str) -> str:
    """The number that is shown for a height or a distance.

    Nobody counts parts of a foot. They are cut off, so no drop seems worth a die more, and nobody seems at the top.
    """
    if symbol == FEET.symbol:
        return str(max(int(length + 1e-6), int(length > 0)))
    return figure(round(length, 1 if length >= 10 else 2))


def snap(length: float) -> float:
    """To three decimals, so that sums of decimal lengths meet at the same point."""
    return (length * 1000 + 0.5) // 1 / 1000
