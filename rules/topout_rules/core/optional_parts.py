"""The parts that a game may have or lack: foes, hazards, exertion and dying. Each is given whole or not at all."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from topout_rules.core.board import Board
from topout_rules.core.checks import Check, Outcome
from topout_rules.core.creatures import Creature, Influences
from topout_rules.core.dice import Dice
from topout_rules.core.fields import Field
from topout_rules.core.game_parts import HouseT_contra, SheetT_contra

TomlTables = tuple[Mapping[str, object], ...]
"""Tables as a scene file would hold them."""


class Foes(Struct, Generic[SheetT_contra, HouseT_contra], frozen=True):
    attack_check: Callable[
        [Board[SheetT_contra, HouseT_contra], Creature[SheetT_contra], Creature[SheetT_contra], Influences], Check
    ]
    """For a foe and its target."""
    attack_damage: Callable[[Dice, Outcome], tuple[Dice, int]] = lambda dice, outcome: (dice, 1)
    """The dice to throw for a hit, and what their total is multiplied by."""
    melee_reach: float = 1.0
    sheet_keys: tuple[str, ...] = ()
    """The stats that a foe has too."""
    stock: TomlTables = ()
    win_ties: bool = False
    """A foe goes before a climber with the same initiative."""
    shove_target: Callable[[Creature[SheetT_contra]], int] | None = None
    """What Athletics must meet to withstand this shover. With none, it is a hold check on the rock."""
    fields: tuple[Field, ...] = ()
    """Keys that only its foes have."""
    usual_attack: int = 0
    judges_hits: bool = True
    """A climber's attack can be judged from its total alone. If not, the table judges it, and gives the damage."""


class Hazards(Struct, Generic[SheetT_contra, HouseT_contra], frozen=True):
    rolls: tuple[str, ...]
    """Those that a form offers to avoid one. Any skill will do."""
    effect_fields: tuple[Field, ...] = ()
    tire: Callable[[Board[SheetT_contra, HouseT_contra], int, Mapping[str, int]], None] = lambda board, who, amounts: (
        None
    )
    """It takes an effect's amounts of the game's own kinds of exertion."""
    built_in: TomlTables = ()
    usual_penalty: str = "1d4"
    """What an improvised hazard takes off a climb."""
    usual_tiring: int = 1
    """How much of the last of its `effect_fields` a new effect starts with."""
    tiring_title: str = "Exertion"
    """For all of those, in the event editor's list."""


class Exertion(Struct, Generic[SheetT_contra, HouseT_contra], frozen=True):
    tire: Callable[[Board[SheetT_contra, HouseT_contra], int], None]
    """After a failed climb, haul or rescue."""
    is_exhausted: Callable[[Creature[SheetT_contra]], bool]
    """An exhausted climber is unfit to help, and can be rescued."""


SheetT = TypeVar("SheetT", bound=Struct, default=Struct)


class Dying(ABC, Generic[SheetT]):
    """Each method is given a climber and changes nothing, so that the odds of a death can be asked for too."""

    roll_name: ClassVar[str]

    @abstractmethod
    def is_stable(self, climber: Creature[SheetT]) -> bool:
        """For one who is down and not dead."""

    @abstractmethod
    def progress(self, climber: Creature[SheetT]) -> tuple[str, str]:
        """How near to death somebody who is dying is: in a few characters, and in words that follow their name."""

    @abstractmethod
    def check(self, climber: Creature[SheetT], influences: Influences) -> Check: ...

    @abstractmethod
    def after_roll(self, climber: Creature[SheetT], outcome: Outcome) -> Creature[SheetT]: ...

    @abstractmethod
    def after_damage(
        self, before: Creature[SheetT], after: Creature[SheetT], amount: int, critical: bool
    ) -> Creature[SheetT]:
        """`after` has lost the HP already. They have HP, and were not dead."""

    @abstractmethod
    def after_change(self, before: Creature[SheetT] | None, after: Creature[SheetT]) -> Creature[SheetT]:
        """With what follows from healing or from the GM's edit. `before` is None for one who joins the scene."""

    @abstractmethod
    def stabilised(self, climber: Creature[SheetT]) -> Creature[SheetT]: ...
