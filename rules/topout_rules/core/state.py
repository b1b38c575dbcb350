"""What a scene and a climb in progress are made of. All of it is frozen."""

from typing import Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from topout_rules.core.creatures import Creature, SheetT_co
from topout_rules.core.dice import Dice
from topout_rules.core.failures import Failures
from topout_rules.core.units import snap
from topout_rules.core.wall import Wall

TerrainName = Literal["cliff", "tower", "castle", "house", "tree", "rigging", "ice", "cave", "shaft", "pit"]
WeatherName = Literal["fair", "rain", "wind", "frost", "night", "storm"]
"""What a scene looks like on the players' page. No rule reads either."""
Goal = Literal["top", "bottom"]
Group = Literal["wall", "leader", "below", "everyone", "random"]
WHOEVER, UNDER = "whoever", "under "
"""An event can also be aimed at whoever set it off, or at those under a clock, whose name follows."""
RollEach = Literal["section", "move"]
RopeHelp = Literal["no help", "half", "immune"]


class House(Struct, frozen=True, gc=False, cache_hash=True, forbid_unknown_fields=True):
    """The house rules that every game has. A game adds its own in a subclass."""

    rope_helps: bool = True
    one_roll: bool = False
    tie_length: float = 50.0
    """This default is for feet."""
    stages: bool = False
    rope_target: int | None = None
    fall_damage: Dice | None = None
    """In place of the game's, for any fall."""
    roll_each: RollEach = "move"
    fail: Failures = ()
    """With none, the game's own rule."""

    def hard_move(self, wall: Wall, index: int) -> float | None:
        """The height at which a section is rolled for. None if each move is, or each stretch."""
        if self.roll_each == "move" or wall.sections[index].stretch_count(self.stages):
            return None
        return snap((wall.edges[index] + wall.edges[index + 1]) / 2)


HouseT_co = TypeVar("HouseT_co", bound=House, default=House, covariant=True)


class Effect(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """One part of a hazard: whom it threatens, the roll that avoids it, and what it does."""

    who: str = "wall"
    """A `Group`, or one of the two more that an event has."""
    roll: str = "none"
    target: int | None = None
    """What that roll must meet, in games where the hazard says."""
    damage: Dice | None = None
    penalty: Dice | None = None
    ledge: bool = False
    rope: RopeHelp = "no help"
    exertion: tuple[tuple[str, int], ...] = ()
    """The game's own kinds of exertion, by key."""
    half: bool = False
    """A success takes half of the damage."""

    @property
    def does_harm(self) -> bool:
        return bool(self.damage or self.penalty or self.ledge or any(amount for _, amount in self.exertion))


class Hazard(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    range: tuple[int, int] | None = None
    """Its numbers on the d100. With none, it comes only when the GM calls for it."""
    text: str = ""
    effects: tuple[Effect, ...] = ()
    section: int | None = None
    """The only section that it threatens, from 0."""


class When(Struct, frozen=True, gc=False, tag="Cause", omit_defaults=True, forbid_unknown_fields=True):
    """An event's cause, by its kind in engine/causes.py, with whatever detail that kind takes."""

    kind: str
    round: int = 0
    height: float = 0.0
    name: str = ""
    """As the scene was written."""


class Event(Hazard, frozen=True, gc=False, kw_only=True):
    """A hazard with a cause in place of a range. Its name may be empty."""

    when: When
    way: str | None = None
    once: bool = False
    secret: bool = False
    lines: tuple[str, ...] = ()

    spent: bool = False
    """Nothing will set it off again."""
    past: tuple[int, ...] = ()
    """The climbers who are at or beyond its height."""
    came_for: tuple[int, ...] = ()
    """Those for whom reaching that height has set it off."""

    @property
    def is_aimed(self) -> bool:
        """Its lines are for those whom it catches, even if nobody set it off."""
        return any(effect.who != WHOEVER or effect.roll != "none" or effect.damage for effect in self.effects)


class Clock(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    size: int
    ticks: int = 0
    each_round: bool = False
    hidden: bool = False
    rise: float = 0.0
    id: int = 0
    """Kept through renaming. The scene's own count up from 0."""

    @property
    def is_full(self) -> bool:
        return self.ticks == self.size

    @property
    def level(self) -> float | None:
        """The height of its water or fire."""
        return snap(self.ticks * self.rise) if self.rise else None

    def covers(self, creature: Creature) -> bool:
        return creature.height < (self.level or 0)


class AsWritten(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """What things were called as the climb began, which is what its events still call them."""

    creatures: tuple[tuple[int, str], ...] = ()
    """Each one's id and name."""
    clocks: tuple[str, ...] = ()
    """By id."""
    sections: tuple[tuple[str, int | None], ...] = ()
    """Each one's label, and its place now, unless it is gone."""
    ways: tuple[tuple[str, str], ...] = ()
    """Each one's name then and now."""


class Notice(Struct, frozen=True, gc=False):
    """Something that the GM should know of a scene before playing it."""

    text: str
    about: Literal["file", "party", "events"] = "file"
    """What has to change for it to go."""
    missing_skill: str = ""
    """One that the scene asks for, and that somebody lacks."""


class Scene(
    Struct, Generic[SheetT_co, HouseT_co], frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """A climb before its first roll."""

    title: str
    rules: str
    game: str = ""
    """The `source` of a game from a file, so that the climb goes on as it began, whatever becomes of that file."""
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
    events: tuple[Event, ...] = ()
    clocks: tuple[Clock, ...] = ()
    hide_targets: bool = False
    """The players see no target numbers and no odds."""
    notices: tuple[Notice, ...] = ()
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
    awake: tuple[int, ...] = ()
    """The passengers whose players were at their phones after the last step. Only they are given a turn."""
    anchors_failed: bool = False
    """The players have found out that the rock holds no rope or piton."""
    climbers_made: int = 0
    foes_made: int = 0
    sightings: tuple[str, ...] = ()
    """The name under which the players met each foe, in order."""
    foes_gone: tuple[tuple[int, str], ...] = ()
    """The id of each that has been removed, and the last name that the players knew it by."""
    as_written: AsWritten = AsWritten()
    ending: str | None = None
    """The words with which the scene was finished."""
    public_ending: str = ""
    """The same with foes' names marked, if any were put there, as by @who."""
    between_rounds: bool = False
    """The scene ended as its round closed. If play goes on, the next round has only to open."""
    seed: int = 0
    throws: int = 0
    for_players: bool = False
    """This is the players' copy, which holds no secrets and cannot be played on."""
