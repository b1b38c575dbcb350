"""How a foe attacks. The stock foes are our own, pitched against a party of about second level."""

from topout_rules.core.board import Board
from topout_rules.core.checks import Check, Outcome
from topout_rules.core.creatures import Creature, Influence, Influences, foe_part
from topout_rules.core.dice import Dice
from topout_rules.core.optional_parts import Foes, TomlTables
from topout_rules.fields import kinds
from topout_rules.games.common.total_check import net
from topout_rules.games.pathfinder.checks import CRITICAL_SUCCESS, degree_check
from topout_rules.games.pathfinder.conditions import is_off_guard, swayed, worst_penalty
from topout_rules.games.pathfinder.sheet import PathfinderSheet

_OFF_GUARD = 2
_STOCK: TomlTables = (
    {"name": "Archer", "attack": 7, "damage": "1d6+1", "ranged": True, "hp": 16, "ac": 15},
    {"name": "Brute", "attack": 10, "damage": "1d10+4", "attacks": 2, "reach": 10, "hp": 45, "ac": 17},
    {"name": "Pursuer", "attack": 8, "damage": "1d6+2", "chases": True, "athletics": 8, "hp": 18, "ac": 16},
    {"name": "Crag hawk", "attack": 7, "damage": "1d4+2", "chases": True, "fly_speed": 40, "hp": 12, "ac": 17},
)


def _attack_check(board: Board, foe: Creature, target: Creature, influences: Influences) -> Check:
    part, influences = foe_part(foe), swayed(foe, "attack", influences)
    if earlier := board.attacks_in_a_row(foe):
        influences += (Influence("multiple attacks", (-4 if part.agile else -5) * min(2, earlier)),)
    ac, name = target.defence, "AC"
    for penalty in worst_penalty(target, "ac"):
        ac, name = ac + penalty.modifier, f"{penalty.name.lower()} {name}"
    if (board.on_wall(target) and not target.climbs_freely) or is_off_guard(target):
        ac, name = ac - _OFF_GUARD, f"off-guard {name}"
    return degree_check("to hit", part.attack, ac, influences, name)


def _attack_damage(dice: Dice, outcome: Outcome) -> tuple[Dice, int]:
    return dice, 2 if outcome == CRITICAL_SUCCESS else 1


def _shove_dc(shover: Creature[PathfinderSheet]) -> int:
    return 10 + shover.sheet.athletics + net(worst_penalty(shover, "athletics"))[0]


FOES = Foes(
    _attack_check,
    attack_damage=_attack_damage,
    melee_reach=5.0,
    win_ties=True,
    sheet_keys=("athletics", "speed", "save", "quick_climb", "cat_fall"),
    stock=_STOCK,
    shove_target=_shove_dc,
    fields=(kinds.flag("agile", "Agile", "its later Strikes are at −4 and −8", path="foe.agile"),),
)
