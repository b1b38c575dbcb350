"""Climbers and foes: one kind of creature, on which each game hangs a sheet of its own."""

from typing import Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from topout_rules.core.dice import Dice
from topout_rules.core.frozen import replace

SheetT_co = TypeVar("SheetT_co", bound=Struct, default=Struct, covariant=True)
"""A game's own stats. Shared code leaves it open, and so can read none of them."""
Health = Literal["unhurt", "hurt", "badly hurt", "down"]
Plain = bool | int | float | str
"""A value as a scene file holds it."""


class Influence(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Something that helps or hinders a roll."""

    name: str = ""
    modifier: int = 0
    """Positive helps."""
    edge: int = 0
    """Favours if positive, slights if negative. Each game says what one is worth."""
    dice: Dice | None = None
    """Rolled straight after the check, and added to it. A negative count is taken off."""
    on: str = ""
    """The one kind of roll that it bears on and is spent by, such as "check". Empty for any."""
    until_turn_of: int | None = None
    """For aid that ends as its helper's next turn starts."""


Influences = tuple[Influence, ...]


class Condition(Influence, frozen=True, gc=False, tag="Condition"):
    """An influence that the GM put on a creature."""

    rounds: int | None = None
    starts_next_round: bool = False
    """It came after the creature's turn, so this round is not one of its `rounds`."""
    has_faded: bool = False
    """For one whose value drops with each turn: it drops no more in this round."""


class Skill(Struct, frozen=True, gc=False, tag="Skill", forbid_unknown_fields=True):
    name: str
    """In its standard spelling, such as "sleight_of_hand"."""
    score: int


class Cue(Struct, frozen=True, gc=False, tag="Cue", omit_defaults=True, forbid_unknown_fields=True):
    """What brings a hidden foe out: a round opening, or a climber reaching a height."""

    round: int | None = None
    height: float | None = None


class Foe(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """What a creature on the GM's side has besides."""

    attack: int = 0
    damage: Dice = Dice(1, 6)
    attacks: int = 1
    ranged: bool = False
    reach: float = 1.0
    ranged_attack: int | None = None
    ranged_damage: Dice | None = None
    """With either, a melee foe has a second attack, for those beyond its reach. The other is as for the first."""
    agile: bool = False
    """In a game where attacks in a row grow harder, its first kind of attack suffers less."""
    chases: bool = False
    uses_rope: bool = False
    hidden: bool = False
    appears: Cue | None = None
    waits: bool = False
    """It takes no turns until it is struck."""
    alias: str = ""
    attacks_made: int = 0
    """In this round."""
    sighting: int = 0
    """Its place, from 1, among the foes that the players have seen. 0 until they see it."""
    seen_as: str = ""
    """The name that the players know it by."""

    @property
    def shoots(self) -> bool:
        return self.ranged or self.ranged_attack is not None or self.ranged_damage is not None

    def at_range(self) -> "Foe":
        attack = self.attack if self.ranged_attack is None else self.ranged_attack
        damage, agile = self.ranged_damage or self.damage, self.agile and self.ranged
        return replace(self, ranged=True, attack=attack, damage=damage, agile=agile)


class Creature(Struct, Generic[SheetT_co], frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    sheet: SheetT_co
    id: int = 0
    """Kept through renaming and reordering. Climbers count up from 0 and foes down from -1, so that a climber's id
    says nothing of hidden foes."""
    foe: Foe | None = None

    hp: int | None = None
    temp_hp: int = 0
    damage: int = 0
    dead: bool = False
    defence: int = 10
    initiative: float | None = None
    climb_speed: float = 0.0
    fly_speed: float = 0.0
    floats: bool = False
    hands_free: bool = True
    uses_rope: bool = True
    skills: tuple[Skill, ...] = ()
    """Those that its sheet has no place for."""

    height: float = 0.0
    way: str | None = None
    """The name of the one that they are on, or have chosen, where their section has ways."""
    small_ledge: bool = False
    piton: float | None = None
    tie: int | None = None
    """The same number for everyone who is tied together."""
    hangs_from: int | None = None
    """For somebody who is down on the wall, the partner whose tie holds them there."""
    carried_by: int | None = None

    conditions: tuple[Condition, ...] = ()
    bonus: Condition | None = None
    """From the GM, for the next roll only."""
    aid: tuple[Influence, ...] = ()
    """From allies, for the next roll only."""
    penalty: int = 0
    """From hazards. The next climb spends it."""

    spent: int = 0
    """How much of this turn is used, as the game counts it."""
    turn_over: bool = False
    reacted: bool = False
    """Has made a catch, grab or Counterattack, and has not yet had that reaction back."""

    other_games: tuple[tuple[str, Plain], ...] = ()
    """Keys that a file gave for other games. Play never reads them: they only go with the party to its next wall."""

    @property
    def down(self) -> bool:
        return (self.hp is not None and self.damage >= self.hp) or self.dead

    @property
    def kind(self) -> Literal["climber", "foe"]:
        return "foe" if self.foe else "climber"

    @property
    def hidden(self) -> bool:
        return self.foe is not None and self.foe.hidden

    def conditions_on(self, *rolls: str) -> Influences:
        """Those that bear on every roll, and the narrow ones that bear on any of these."""
        return self.conditions and tuple(one for one in self.conditions if not one.on or one.on in rolls)

    @property
    def climbs_freely(self) -> bool:
        """It has a climb or fly speed, so it makes no rolls to move or to hold on."""
        return self.climb_speed > 0 or self.fly_speed > 0

    @property
    def health(self) -> Health:
        """All that the players are told of a foe's damage."""
        if self.down:
            return "down"
        if self.hp is not None and self.damage * 2 >= self.hp:
            return "badly hurt"
        return "hurt" if self.damage else "unhurt"


def foe_part(creature: Creature) -> Foe:
    """For code that is only ever given foes."""
    assert creature.foe, f"{creature.name} is no foe"
    return creature.foe
