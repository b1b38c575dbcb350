"""The wall and its geometry. A height is a length along the route from the ground."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal, get_args

from msgspec import Struct

from topout_rules.core.units import UNITS, Unit, snap
from topout_rules.refusal import Refusal
from topout_rules.words import figure

UP, DOWN = 1, -1
TOP = float("inf")
"""The height "top", until there is a wall to measure."""

ANGLES = ("45°", "60°", "75°", "90°", "overhang", "ceiling")
DEGREES = (45.0, 60.0, 75.0, 90.0, 120.0, 180.0)
"""The angle that each row of the table stands for."""
_STEEPEST = (45.0, 60.0, 75.0, 90.0, 179.9999)
_RISE = (0.71, 0.87, 0.97, 1.0, 0.87, 0.0)

Holds = Literal["small", "large"]
HOLDS: tuple[Holds, ...] = get_args(Holds)
CONDITIONS = ("smooth", "wet", "slick", "loose")


class Section(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    length: float
    name: str = ""
    angle: float = 90.0
    holds: Holds = "small"
    conditions: tuple[str, ...] = ()
    ledge: bool = False
    target: int | None = None
    """Its own target number, in place of the one that its angle and holds give."""

    @property
    def row(self) -> int:
        """Its row in the angle table: between two rows, the harder."""
        return bisect_left(_STEEPEST, self.angle)

    @property
    def slope(self) -> str:
        return ANGLES[self.row] if self.angle in DEGREES else f"{figure(self.angle)}°"


class Wall(Struct, frozen=True, dict=True, cache_hash=True, forbid_unknown_fields=True):
    sections: tuple[Section, ...]
    unit_symbol: str = "m"

    @classmethod
    def of(cls, sections: Iterable[Section], unit: Unit) -> "Wall":
        """Refuses a wall that is too high."""
        wall = cls(tuple(sections), unit.symbol)
        if wall.top > unit.longest:
            raise Refusal(f"the wall is {unit.words(wall.top)} high, and the limit is {unit.words(unit.longest)}.")
        return wall

    @cached_property
    def unit(self) -> Unit:
        return UNITS[self.unit_symbol]

    @cached_property
    def edges(self) -> tuple[float, ...]:
        """The ground, then the upper end of each section."""
        return tuple(map(snap, accumulate((s.length for s in self.sections), initial=0.0)))

    @cached_property
    def top(self) -> float:
        return self.edges[-1]

    @cached_property
    def ledges(self) -> tuple[float, ...]:
        return tuple(edge for edge, below in zip(self.edges[1:-1], self.sections, strict=False) if below.ledge)

    @cached_property
    def footholds(self) -> frozenset[float]:
        """Every height at which a climber stands."""
        return frozenset((0.0, *self.ledges, self.top))

    @cached_property
    def _rises(self) -> tuple[float, ...]:
        return tuple(accumulate((s.length * _RISE[s.row] for s in self.sections), initial=0.0))

    def lengths_in(self, unit: Unit) -> list[float]:
        """Each section's. Its ends are what is converted, so that a ledge's height converts to that ledge."""
        edges = [unit.converted(edge, self.unit) for edge in self.edges]
        return [max(0.01, snap(upper - lower)) for lower, upper in pairwise(edges)]

    def end_away_from(self, goal: str) -> float:
        return self.top if goal == "bottom" else 0.0

    def label(self, index: int) -> str:
        return self.sections[index].name or f"Section {index + 1}"

    def spot(self, height: float) -> str:
        """A height in words: "the ground", "the ledge at 12 m"."""
        if height in (0, self.top):
            return "the top" if height else "the ground"
        return f"{'the ledge at ' if height in self.footholds else ''}{self.unit.spoken(height)}"

    def place(self, height: float) -> float:
        """A height that somebody asked for, checked against this wall."""
        if height != TOP and not 0 <= height <= self.top:
            raise Refusal(f'{self.unit.words(height)} is off the wall. Give 0 to {figure(self.top)}, or "top".')
        return min(height, self.top)

    def index_at(self, height: float, direction: int) -> int:
        """The section at a height. At a boundary, the one about to be entered."""
        find = bisect_right if direction == UP else bisect_left
        return find(self.edges, height, 1, len(self.sections)) - 1

    def is_beside(self, height: float, index: int) -> bool:
        """Whether a height is a ledge at either end of a section."""
        return height in self.ledges and height in self.edges[index : index + 2]

    def rise_to(self, height: float) -> float:
        """The vertical distance to the ground."""
        index = self.index_at(height, UP)
        return self._rises[index] + (height - self.edges[index]) * _RISE[self.sections[index].row]

    def landing_below(self, height: float) -> float:
        count = bisect_left(self.ledges, height)
        return self.ledges[count - 1] if count else 0.0

    def drop(self, start: float, end: float) -> float:
        """The vertical distance between two heights."""
        return snap(self.rise_to(start) - self.rise_to(end))

    def travel(self, start: float, target: float, direction: int, is_harder: Callable[[Section], bool]) -> float:
        """Where a move from `start` toward `target` ends: there, on a foothold, or at harder rock."""
        index = self.index_at(start, direction)
        while True:
            edge = self.edges[index + 1 if direction == UP else index]
            if (edge - target) * direction >= 0:
                return target
            index += direction
            if edge in self.footholds or is_harder(self.sections[index]):
                return edge
