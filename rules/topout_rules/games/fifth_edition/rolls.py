"""A creature's d20 test, with all that its own state does to it."""

from topout_rules.core.checks import CertainFailure, Check
from topout_rules.core.creatures import Creature, Influence, Influences
from topout_rules.core.dice import NO_DICE
from topout_rules.games.common.total_check import net
from topout_rules.games.fifth_edition.checks import AbilityCheck, d20
from topout_rules.games.fifth_edition.conditions import failing, swayed
from topout_rules.games.fifth_edition.sheet import FifthSheet

SAVES = ("dexterity", "strength", "constitution", "intelligence", "wisdom", "charisma")


def d20_test(
    creature: Creature[FifthSheet],
    roll: str,
    skill: str,
    bonus: int,
    dc: int,
    influences: Influences,
    margin: int | None = None,
    kind: type[AbilityCheck] = AbilityCheck,
) -> Check:
    """`roll` is "check", or the name of a save."""
    influences = swayed(creature, roll, influences)
    if level := creature.sheet.exhaustion:
        influences += (Influence("exhaustion", -2 * level),)
    return kind(d20(bonus, influences), dc, net(influences)[0], influences, None, skill, "DC", margin)


def check_or_save(creature: Creature[FifthSheet], skill: str, bonus: int, dc: int, influences: Influences) -> Check:
    if (save := skill.lower()) not in SAVES:
        return d20_test(creature, "check", skill, bonus, dc, influences)
    if condition := failing(creature, save):
        return CertainFailure(NO_DICE, dc, cause=condition)
    return d20_test(creature, save, skill, bonus, dc, influences)
