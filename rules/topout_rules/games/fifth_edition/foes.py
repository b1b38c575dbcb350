"""How a foe attacks. The stock foes are our own, pitched against a party of about third level."""

from topout_rules.core.board import Board
from topout_rules.core.checks import Check, Outcome
from topout_rules.core.creatures import Creature, Influence, Influences, foe_part
from topout_rules.core.dice import Dice
from topout_rules.core.optional_parts import Foes, TomlTables
from topout_rules.games.common.total_check import net
from topout_rules.games.fifth_edition.checks import CRITICAL_HIT, HIT, AttackRoll, d20
from topout_rules.games.fifth_edition.conditions import CLOSE, CONDITIONS, swayed
from topout_rules.games.fifth_edition.sheet import FifthSheet

_STOCK: TomlTables = (
    {"name": "Archer", "attack": 4, "damage": "1d8+1", "ranged": True, "hp": 13, "ac": 13},
    {"name": "Brute", "attack": 5, "damage": "2d6+3", "reach": 10, "hp": 42, "ac": 12},
    {"name": "Pursuer", "attack": 4, "damage": "1d6+2", "chases": True, "athletics": 4, "hp": 14, "ac": 13},
    {"name": "Crag hawk", "attack": 4, "damage": "1d4+2", "chases": True, "fly_speed": 50, "hp": 9, "ac": 14},
)


def _attack_check(board: Board, foe: Creature, target: Creature, influences: Influences) -> Check:
    influences, hit = swayed(foe, "attack", influences), HIT
    for rule, _ in CONDITIONS.felt_by(target):
        is_close = board.reaches(foe, target, CLOSE)
        influences += (Influence(f"{rule.name} target", edge=rule.attacked_at[0 if is_close else 1]),)
        hit = CRITICAL_HIT if is_close and rule.close_hits_are_critical else hit
    dice = d20(foe_part(foe).attack, influences)
    return AttackRoll(dice, target.defence, net(influences)[0], influences, skill="to hit", against="AC", hit=hit)


def _attack_damage(dice: Dice, outcome: Outcome) -> tuple[Dice, int]:
    return dice.doubled() if outcome == CRITICAL_HIT else dice, 1


def _shove_dc(shover: Creature[FifthSheet]) -> int:
    return 8 + shover.sheet.athletics


FOES = Foes(
    _attack_check,
    attack_damage=_attack_damage,
    melee_reach=5.0,
    sheet_keys=("athletics", "speed", "save", "slow_fall"),
    stock=_STOCK,
    shove_target=_shove_dc,
)
