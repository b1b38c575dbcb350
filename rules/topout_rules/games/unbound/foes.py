"""How a foe attacks. The stock foes are our own, pitched against Defence 12 to 15 and about 25 HP."""

from topout_rules.core.board import Board
from topout_rules.core.checks import Check
from topout_rules.core.creatures import Creature, Influences, foe_part
from topout_rules.core.dice import Dice
from topout_rules.core.optional_parts import Foes, TomlTables
from topout_rules.games.common.total_check import net
from topout_rules.games.unbound.checks import TARGET_ON_WALL, TwoDiceCheck

_STOCK: TomlTables = (
    {"name": "Archer", "attack": 1, "damage": "1d6", "ranged": True, "hp": 10, "defence": 12},
    {"name": "Brute", "attack": 3, "damage": "2d6", "reach": 3, "hp": 30, "defence": 11},
    {"name": "Pursuer", "attack": 2, "damage": "1d6", "chases": True, "athletics": 3, "speed": 8, "hp": 12},
    {"name": "Crag hawk", "attack": 1, "damage": "1d4", "chases": True, "fly_speed": 10, "hp": 6, "defence": 14},
)


def _attack_check(board: Board, foe: Creature, target: Creature, influences: Influences) -> Check:
    if board.on_wall(target) and not target.climbs_freely:
        influences += (TARGET_ON_WALL,)
    modifier, edge = net(influences)
    dice = Dice(2, 10, foe_part(foe).attack, edge)
    return TwoDiceCheck(dice, target.defence, modifier, influences, skill="attack", against="Defence")


FOES = Foes(_attack_check, sheet_keys=("athletics", "speed"), stock=_STOCK)
