"""Massive damage, and death saves."""

from topout_rules.core.checks import FAILURE, SUCCESS, Check, Outcome
from topout_rules.core.creatures import Creature, Influences
from topout_rules.core.dice import Roll
from topout_rules.core.dying import Dying
from topout_rules.core.frozen import replace
from topout_rules.games.fifth_edition.checks import AbilityCheck
from topout_rules.games.fifth_edition.rolls import d20_test
from topout_rules.games.fifth_edition.sheet import DEADLY_EXHAUSTION, SAVES_TO_SETTLE, FifthSheet
from topout_rules.words import counted

_DC = 10
_NATURAL_1, _NATURAL_20 = Outcome("two failures"), Outcome("1 HP back", 2)
Climber = Creature[FifthSheet]


class DeathSave(AbilityCheck, frozen=True, gc=False):
    def outcome(self, roll: Roll, second: int) -> Outcome:
        plain = SUCCESS if roll.total + self.modifier >= self.target else FAILURE
        return {1: _NATURAL_1, 20: _NATURAL_20}.get(roll.natural, plain)


class DeathSaves(Dying[FifthSheet]):
    roll_name = "death save"

    def is_stable(self, climber: Climber) -> bool:
        return climber.sheet.stable

    def progress(self, climber: Climber) -> tuple[str, str]:
        successes, failures = climber.sheet.death_saves
        count = f"{successes} {'success' if successes == 1 else 'successes'} and {counted(failures, 'failure')}"
        return f"dying {'✓' * successes}{'✗' * failures}".rstrip(), f"is dying, with {count}"

    def check(self, climber: Climber, influences: Influences) -> Check:
        return d20_test(climber, "death", "", 0, _DC, influences, kind=DeathSave)

    def after_roll(self, climber: Climber, outcome: Outcome) -> Climber:
        if outcome == _NATURAL_20:
            return _tallied(replace(climber, damage=climber.damage - 1))
        return _tallied(climber, outcome.grade, 0 if outcome.grade else 2 if outcome == _NATURAL_1 else 1)

    def after_damage(self, before: Climber, after: Climber, amount: int, critical: bool) -> Climber:
        hp, taken = before.hp or 0, amount - before.temp_hp
        if taken - (hp - before.damage) >= hp:
            return replace(after, dead=True)
        if before.down and taken > 0:
            return _tallied(replace(after, sheet=replace(after.sheet, stable=False)), failures=2 if critical else 1)
        return after

    def after_change(self, before: Climber | None, after: Climber) -> Climber:
        sheet = after.sheet
        if before and before.dead and not after.dead:
            sheet = replace(sheet, exhaustion=min(sheet.exhaustion, DEADLY_EXHAUSTION - 1))
            if sheet.death_saves == before.sheet.death_saves:
                sheet = replace(sheet, stable=True)
        if before and sheet.death_saves != before.sheet.death_saves and before.sheet.stable:
            sheet = replace(sheet, stable=False)
        return _tallied(replace(after, sheet=sheet, dead=after.dead or sheet.exhaustion >= DEADLY_EXHAUSTION))

    def stabilised(self, climber: Climber) -> Climber:
        return _tallied(climber, successes=SAVES_TO_SETTLE)


def _tallied(climber: Climber, successes: int = 0, failures: int = 0) -> Climber:
    """With so many more of each, and whatever the count then means."""
    sheet = climber.sheet
    successes, failures = successes + sheet.death_saves[0], min(SAVES_TO_SETTLE, failures + sheet.death_saves[1])
    if climber.dead:
        return replace(climber, sheet=replace(sheet, stable=False))
    if not climber.down or sheet.stable or successes >= SAVES_TO_SETTLE:
        return replace(climber, sheet=replace(sheet, stable=climber.down, death_saves=(0, 0)))
    return replace(climber, dead=failures == SAVES_TO_SETTLE, sheet=replace(sheet, death_saves=(successes, failures)))
