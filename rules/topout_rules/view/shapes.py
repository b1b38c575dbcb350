"""The view of a climb: everything that a screen, an export or the players' page shows, already in words.

It is plain data, the same in shape for the GM and the players, so whatever draws it needs no rules.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from topout_rules.core import Cell, Goal, Health, Holds, Position, TerrainName, Together, Tone, WeatherName, counted
from topout_rules.view.prompt import PromptView


class RockView(Struct, frozen=True, gc=False):
    """A section's rock, or one of its ways, which has the section's values where it gives none."""

    name: str
    """Empty if it has none."""
    angle: float
    steepness: int
    """Its row of the angle table, from 0 (45°) to 5 (a ceiling)."""
    slope: str
    holds: Holds
    conditions: tuple[str, ...]
    target: str
    """Such as "TN 12", "DC 15" or "no roll". Empty if the game has none, or it is withheld. With ways, such as
    "DC 14 or DC 10"."""
    skills: tuple[str, ...]
    """Such as "Acrobatics". Empty for the game's own."""
    hard_move: float | None
    """The height of its one check, if it has one."""
    failure: str
    """What a failed climb brings, such as "a slip of 10 ft". Empty for the game's own rule."""


class SectionView(RockView, frozen=True, gc=False):
    label: str
    """Its name, or else "Section 2"."""
    start: float
    end: float
    ledge: bool
    """At its upper end."""
    traverse: bool = False
    stretches: tuple[float, ...] = ()
    """The height at which each of its checks ends, going up. Empty if it is climbed move by move."""
    together: Together | None = None
    ways: tuple[RockView, ...] = ()

    def along(self, way_name: str | None) -> "SectionView":
        """The rock on one of its ways."""
        way = next((way for way in self.ways if way.name == way_name), None)
        return replace(self, **asdict(way), label=f"{self.label} by {way.name}") if way else self

    @property
    def crossing(self) -> list[str]:
        """Such as "3 checks" and "shared". Empty for rock that is climbed move by move."""
        return list(filter(None, (counted(len(self.stretches), "check") if self.stretches else "", self.together)))


class WallView(Struct, frozen=True, cache_hash=True):
    unit: str
    metres_in_a_unit: float
    top: float
    sections: tuple[SectionView, ...]


class Heading(Struct, frozen=True, gc=False):
    """Of a column of the party panel."""

    title: str
    tip: str
    rank: int
    """In a narrow panel, the highest ranks are left out first."""
    width: int = 0
    """Room for its usual values, so that the columns stay still as those change."""
    is_number: bool = False
    is_status: bool = False
    """Its cells are words that need no heading."""
    is_list: bool = False
    """Its cells are names with commas between them, which a narrow panel may shorten."""


class CreatureView(Struct, frozen=True, gc=False, cache_hash=True):
    id: int
    name: str
    is_foe: bool
    height: float
    height_in_words: str
    position: Position
    health: Health
    cells: tuple[Cell, ...]
    """One for each of the view's `columns`."""
    notes: tuple[Cell, ...] = ()
    """Whatever else is true of them now, the most urgent first."""
    has_turn: bool = False
    arrived: bool = False
    exhausted: bool = False
    prone: bool = False
    dying: bool = False
    dead: bool = False
    hidden: bool = False
    chases: bool = False
    on_rope: bool = False
    piton: float | None = None
    tie: int | None = None
    """The same for those who are tied together. None too when it reaches no partner, so that no line is drawn."""
    hangs_from: int | None = None
    """The id of the partner whose tie alone holds them up."""
    carried_by: int | None = None
    way: str | None = None
    """The name of one of their section's ways, once they are on it or have chosen it."""


TermKind = Literal["angle", "holds", "grip", "other"]


class Term(Struct, frozen=True, gc=False):
    """One thing that bears on a climb."""

    kind: TermKind
    name: str
    """Such as "75°", "wet" or "a kit"."""
    amount: int
    """Its part of the target."""
    effect: str
    """Such as "−3" or "1 slight". Empty if it does nothing."""
    tone: Tone = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.effect or 'no effect'}"


class Surface(Struct, frozen=True):
    """The rock in front of the selected creature, and their next roll worked out."""

    section: int
    has_grip: bool
    """Angle, holds and conditions matter in this game."""
    way: str | None
    """Of the section's ways, the one that they are on or would take."""
    terms: tuple[Term, ...] = ()
    """Their amounts add up to the target."""
    target: Cell = Cell("")
    """Such as "DC 15", with "Difficulty Class" as its tip."""
    heading: str = ""
    """Whose roll the outcomes are of, or else why there is none."""
    outcomes: tuple[Cell, ...] = ()
    """The best first. Each has its chance as its gauge, and the game's name for it as its tip."""
    notes: tuple[str, ...] = ()
    """What being on the wall exposes them to, and what the game's words mean."""


class ClockView(Struct, frozen=True, gc=False):
    id: int
    """For the GM's commands. The players' are all 0."""
    name: str
    ticks: int
    size: int
    each_round: bool
    hidden: bool
    level: float | None
    """The height of its water or fire, which is never above the wall's. None if it has no rise."""
    text: str
    """Such as "2 of 10, at 20 ft"."""


class View(Struct, frozen=True):
    title: str
    game: str
    """As in `rules = "…"`."""
    for_players: bool
    round: int
    goal: Goal
    terrain: TerrainName
    weather: WeatherName
    finished: bool
    """The climb is, and so is any fight at the goal, and nobody is dying."""
    rope: float | None
    wall: WallView
    facts: tuple[Cell, ...]
    """What holds for the whole scene: the rope, the wall's defences, a kit."""
    columns: tuple[Heading, ...]
    creatures: tuple[CreatureView, ...]
    """In turn order."""
    active: int | None
    selected: int
    surface: Surface
    prompt: PromptView
    clocks: tuple[ClockView, ...] = ()
    ending: str | None = None
    """The words with which the scene was finished."""

    def creature(self, who: int) -> CreatureView:
        return next(creature for creature in self.creatures if creature.id == who)
