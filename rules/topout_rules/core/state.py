"""What a scene and a climb in progress are made of. All of it is frozen."""

from typing import Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from topout_rules.core.creatures import Creature, SheetT_co
from topout_rules.core.dice import Dice
from topout_rules.core.scenery import TerrainName, WeatherName
from topout_rules.core.wall import Wall

Goal = Literal["top", "bottom"]
Group = Literal["wall", "leader", "below", "everyone"]
RopeHelp = Literal["no help", "half", "immune"]


class House(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """The house rules that every game has. A game adds its own in a subclass."""

    rope_helps: bool = True
    one_roll: bool = False
    tie_length: float = 50.0
    """This default is for feet."""
    stages: bool = False
    rope_target: int | None = None
    fall_damage: Dice | None = None
    """In place of the game's, for any fall."""


HouseT_co = TypeVar("HouseT_co", bound=House, default=House, covariant=True)


class Effect(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """One part of a hazard: whom it threatens, the roll that avoids it, and what it does."""

    who: Group = "wall"
    roll: str = "none"
    target: int | None = None
    """What that roll must meet, in games where the hazard says."""
    damage: Dice | None = None
    penalty: Dice | None = None
    ledge: bool = False
    rope: RopeHelp = "no help"
    exertion: tuple[tuple[str, int], ...] = ()
    """The game's own kinds of exertion, by key."""


class Hazard(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    range: tuple[int, int] | None = None
    """Its numbers on the d100. With none, it comes only when the GM calls for it."""
    text: str = ""
    effects: tuple[Effect, ...] = ()
    section: int | None = None
    """The only section that it threatens, from 0."""


class Scene(
    Struct, Generic[SheetT_co, HouseT_co], frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """A climb before its first roll."""

    title: str
    rules: str
    goal: Goal = "top"
    terrain: TerrainName = "cliff"
    weather: WeatherName = "fair"
    wall: Wall
    climbers: tuple[Creature[SheetT_co], ...]
    foes: tuple[Creature[SheetT_co], ...] = ()
    rope: float | None = None
    lead: bool = False
    """The party has a rope, which its best climber takes up."""
    defences: tuple[str, ...] | None = None
    """None: roll for each when the climb starts."""
    house: HouseT_co
    hazards: tuple[Hazard, ...] = ()
    hide_targets: bool = False
    """The players see no target numbers and no odds."""
    notices: tuple[str, ...] = ()
    """For the GM: what these rules leave out of the file, and the defaults that stand in for missing stats."""

    @property
    def start(self) -> float:
        return self.wall.end_away_from(self.goal)


class State(Scene[SheetT_co, HouseT_co], frozen=True, kw_only=True):
    """A climb in progress, complete: with a command, it decides the next one."""

    defences: tuple[str, ...] = ()
    round: int = 1
    last: int | None = None
    """The id of whoever acted last this round, or holds the turn."""
    turns_begun: tuple[int, ...] = ()
    """Whose turns have started or been passed in this round, in games where that brings a reaction back."""
    attack_run: tuple[int, int] | None = None
    """The id of a foe that has attacked with nobody else acting since, and how many times."""
    anchors_failed: bool = False
    """The players have found out that the rock holds no rope or piton."""
    climbers_made: int = 0
    foes_made: int = 0
    sightings: tuple[str, ...] = ()
    """The name under which the players met each foe, in order."""
    seed: int = 0
    throws: int = 0
    for_players: bool = False
    """This is the players' copy, which holds no secrets and cannot be played on."""
