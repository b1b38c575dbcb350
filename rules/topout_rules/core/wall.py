"""The wall and its geometry. A height is a length along the route from the ground."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import asdict

from topout_rules.core.failures import Failure, Failures
from topout_rules.core.frozen import replace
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
Together = Literal["group", "shared"]
Stretch = tuple[float, float]
"""Where one of a section's checks starts and ends, in the direction of travel."""


def direction_to(start: float, end: float) -> int:
    return UP if end > start else DOWN


class Way(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """One of the lines up a section. Whatever is None is the section's."""

    name: str
    angle: float | None = None
    holds: Holds | None = None
    conditions: tuple[str, ...] | None = None
    target: int | None = None
    skills: tuple[str, ...] | None = None
    fail: Failures | None = None


class Section(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    length: float
    name: str = ""
    angle: float = 90.0
    holds: Holds = "small"
    conditions: tuple[str, ...] = ()
    ledge: bool = False
    target: int | None = None
    """Its own target number, in place of the one that its angle and holds give."""
    skills: tuple[str, ...] = ()
    """A climber rolls the best of them. With none, the game's own."""
    checks: int | None = None
    together: Together | None = None
    traverse: bool = False
    ways: tuple[Way, ...] = ()
    fail: Failures = ()
    """With none, the house's."""

    def way_called(self, name: str | None) -> Way | None:
        for way in self.ways:
            if way.name == name:
                return way
        return None

    def along(self, way: Way | None) -> "Section":
        """The rock that somebody on this way climbs."""
        return self if way is None else _along(self, way)

    @property
    def rocks(self) -> list["Section"]:
        """Along each of its ways, or else itself."""
        return [self.along(way) for way in self.ways] or [self]

    def stretch_count(self, stages: bool) -> int:
        """0 where it is climbed move by move. `stages` is the house rule."""
        return self.checks or (1 if stages or self.together else 0)

    @property
    def rise(self) -> float:
        """The share of its length that is vertical."""
        return 0.0 if self.traverse else _RISE[self.row]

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
    def way_names(self) -> tuple[str, ...]:
        """Ways of one name in several sections are one way."""
        return tuple(dict.fromkeys(way.name for section in self.sections for way in section.ways))

    @cached_property
    def keeps_together(self) -> bool:
        """Whether the party crosses any section together."""
        return any(section.together for section in self.sections)

    @cached_property
    def failures(self) -> frozenset[Failure]:
        """Every entry of its sections' and ways' own."""
        return frozenset(entry for section in self.sections for rock in section.rocks for entry in rock.fail)

    @cached_property
    def _has_stretches(self) -> bool:
        """Without the house rule that gives every section one."""
        return any(section.stretch_count(stages=False) for section in self.sections)

    @cached_property
    def _rises(self) -> tuple[float, ...]:
        return tuple(accumulate((s.length * s.rise for s in self.sections), initial=0.0))

    def lengths_in(self, unit: Unit) -> list[float]:
        """Each section's. Its ends are what is converted, so that a ledge's height converts to that ledge."""
        edges = [unit.converted(edge, self.unit) for edge in self.edges]
        return [max(0.01, snap(upper - lower)) for lower, upper in pairwise(edges)]

    def end_away_from(self, goal: str) -> float:
        return self.top if goal == "bottom" else 0.0

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(self.label, range(len(self.sections))))

    def label(self, index: int) -> str:
        return self.sections[index].name or f"Section {index + 1}"

    def spot(self, height: float) -> str:
        """A height in words: "the ground", "the ledge at 12 m"."""
        if height in (0, self.top):
            return "the top" if height else "the ground"
        return f"{'the ledge at ' if height in self.footholds else ''}{self.unit.spoken(height)}"

    def where(self, height: float) -> str:
        """Such as "at the top" or "on the ledge at 12 m"."""
        return f"{'on' if height in self.footholds and not 0 < height == self.top else 'at'} {self.spot(height)}"

    def place(self, height: float) -> float:
        """A height that somebody asked for, checked against this wall."""
        if height != TOP and not 0 <= height <= self.top:
            raise Refusal(f'{self.unit.words(height)} is off the wall. Give 0 to {figure(self.top)}, or "top".')
        return min(height, self.top)

    def index_at(self, height: float, direction: int) -> int:
        """The section at a height. At a boundary, the one about to be entered."""
        find = bisect_right if direction == UP else bisect_left
        return find(self.edges, height, 1, len(self.sections)) - 1

    def section_at(self, height: float, direction: int) -> Section:
        return self.sections[self.index_at(height, direction)]

    def start_of(self, index: int, direction: int) -> float:
        """The end at which a section is entered."""
        return self.edges[index if direction == UP else index + 1]

    def stretch_edges(self, index: int, stages: bool) -> tuple[float, ...]:
        """From the section's foot to its head. Empty if it has no stretches."""
        count = self.sections[index].stretch_count(stages)
        return _cut(self.edges[index], self.edges[index + 1], count) if count else ()

    def stretch_at(self, height: float, direction: int, stages: bool) -> Stretch | None:
        """At a boundary, the one about to be entered."""
        if not (stages or self._has_stretches):
            return None
        if not (edges := self.stretch_edges(self.index_at(height, direction), stages)):
            return None
        head = (bisect_right if direction == UP else bisect_left)(edges, height, 1, len(edges) - 1)
        return (edges[head - 1], edges[head]) if direction == UP else (edges[head], edges[head - 1])

    def is_beside(self, height: float, index: int) -> bool:
        """Whether a height is a ledge at either end of a section."""
        return height in self.ledges and height in self.edges[index : index + 2]

    def rise_to(self, height: float) -> float:
        """The vertical distance to the ground."""
        index = self.index_at(height, UP)
        return self._rises[index] + (height - self.edges[index]) * self.sections[index].rise

    def landing_below(self, height: float) -> float:
        count = bisect_left(self.ledges, height)
        return self.ledges[count - 1] if count else 0.0

    def foothold_above(self, height: float) -> float:
        count = bisect_right(self.ledges, height)
        return self.ledges[count] if count < len(self.ledges) else self.top

    def drop(self, start: float, end: float) -> float:
        """The vertical distance between two heights."""
        return _drop(self, start, end)

    def length_fallen(self, start: float, end: float) -> float:
        """As a fall is told: along the route, but not along a traverse."""
        spans = (span for span, section in zip(pairwise(self.edges), self.sections, strict=True) if section.traverse)
        return round(start - end - sum(max(0, min(start, head) - max(end, foot)) for foot, head in spans), 1)

    def travel(
        self, start: float, target: float, direction: int, stops_at: Callable[[Section], bool], flying: bool = False
    ) -> float:
        """Where a move from `start` toward `target` ends: there, on a foothold, or before a section that stops it."""
        index = self.index_at(start, direction)
        while True:
            edge = self.edges[index + 1 if direction == UP else index]
            if (edge - target) * direction >= 0:
                return target
            index += direction
            if edge in ((0.0, self.top) if flying else self.footholds) or stops_at(self.sections[index]):
                return edge


@lru_cache(maxsize=1024)
def _along(section: Section, way: Way) -> Section:
    own: dict[str, Any] = {key: value for key, value in asdict(way).items() if value is not None and key != "name"}
    return replace(section, ways=(), **own)


@lru_cache(maxsize=1024)
def _cut(foot: float, head: float, count: int) -> tuple[float, ...]:
    return tuple(snap(foot + (head - foot) * number / count) for number in range(count + 1))


@lru_cache(maxsize=1024)
def _drop(wall: Wall, start: float, end: float) -> float:
    return snap(wall.rise_to(start) - wall.rise_to(end))
