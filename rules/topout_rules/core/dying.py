"""What becomes of a climber at 0 HP, in a game that has rules for it. There, damage never passes HP."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from topout_rules.core.checks import Check, Outcome
from topout_rules.core.creatures import Creature, Influences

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
