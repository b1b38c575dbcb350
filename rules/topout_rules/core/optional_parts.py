"""The parts that a game may have or lack: foes, hazards and exertion. Each is given whole or not at all."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from topout_rules.core.board import Board
from topout_rules.core.checks import Check, Outcome
from topout_rules.core.creatures import Creature, Influences
from topout_rules.core.dice import Dice
from topout_rules.core.fields import Field
from topout_rules.core.state import Effect

TomlTables = tuple[Mapping[str, object], ...]
"""Tables as a scene file would hold them."""


class Foes(Struct, frozen=True):
    attack_check: Callable[[Board, Creature, Creature, Influences], Check]
    """For a foe and its target."""
    attack_damage: Callable[[Dice, Outcome], tuple[Dice, int]] = lambda dice, outcome: (dice, 1)
    """The dice to throw for a hit, and what their total is multiplied by."""
    melee_reach: float = 1.0
    sheet_keys: tuple[str, ...] = ()
    """The stats that a foe has too."""
    stock: TomlTables = ()
    win_ties: bool = False
    """A foe goes before a climber with the same initiative."""


class Hazards(Struct, frozen=True):
    rolls: tuple[str, ...]
    """Those that can avoid one."""
    avoid_check: Callable[[Board, Creature, Effect, Influences], tuple[Check, str]]
    """Such a roll, and its name."""
    effect_fields: tuple[Field, ...] = ()
    tire: Callable[[Board, int, Mapping[str, int]], None] = lambda board, who, amounts: None
    """It takes an effect's amounts of the game's own kinds of exertion."""
    built_in: TomlTables = ()
    usual_penalty: str = "1d4"
    """What an improvised hazard takes off a climb."""


class Exertion(Struct, frozen=True):
    tire: Callable[[Board, int], None]
    """After a failed climb, haul or rescue."""
    is_exhausted: Callable[[Creature], bool]
    """An exhausted climber is unfit to help, and can be rescued."""
