"""Dying, wounded, and the recovery check."""

from typing import ClassVar

from topout_rules.core.checks import Check, Outcome
from topout_rules.core.conditions import value_of
from topout_rules.core.creatures import Creature, Influences
from topout_rules.core.dying import Dying
from topout_rules.core.frozen import replace
from topout_rules.games.pathfinder.checks import CRITICAL_FAILURE, DegreeCheck, degree_check
from topout_rules.games.pathfinder.sheet import DEADLY, PathfinderSheet

Climber = Creature[PathfinderSheet]


class RecoveryCheck(DegreeCheck, frozen=True, gc=False):
    is_flat: ClassVar[bool] = True


class DyingValue(Dying[PathfinderSheet]):
    roll_name = "recovery check"

    def is_stable(self, climber: Climber) -> bool:
        return not climber.sheet.dying

    def progress(self, climber: Climber) -> tuple[str, str]:
        return f"dying {climber.sheet.dying}", f"is dying {climber.sheet.dying}"

    def check(self, climber: Climber, influences: Influences) -> Check:
        return degree_check("", 0, 10 + climber.sheet.dying, (), kind=RecoveryCheck)

    def after_roll(self, climber: Climber, outcome: Outcome) -> Climber:
        step = -outcome.grade or (2 if outcome == CRITICAL_FAILURE else 1)
        return _with_dying(climber, climber.sheet.dying + step)

    def after_damage(self, before: Climber, after: Climber, amount: int, critical: bool) -> Climber:
        if amount >= 2 * (before.hp or 0):
            return replace(after, dead=True)
        if not after.down or amount <= before.temp_hp:
            return after
        return _with_dying(after, (after.sheet.dying or after.sheet.wounded) + (2 if critical else 1))

    def after_change(self, before: Climber | None, after: Climber) -> Climber:
        after = self._with_its_value(before, after)
        return after if after.dead else _with_dying(after, after.sheet.dying)  # They may be newly Doomed.

    def _with_its_value(self, before: Climber | None, after: Climber) -> Climber:
        dying, was_dying = after.sheet.dying, before.sheet.dying if before else 0
        if after.dead:
            return after
        if before and before.dead and dying == was_dying:
            return _with_dying(after, 0)
        if dying != was_dying:  # The GM's word, or the file's.
            after = replace(after, damage=after.hp or 0) if dying else after
            return _with_dying(replace(after, sheet=replace(after.sheet, dying=was_dying)), dying if after.hp else 0)
        # One who joins at 0 HP and wounded has been dying already.
        if after.down and not (before.down if before else after.sheet.wounded):
            return _with_dying(after, 1 + after.sheet.wounded)
        return after if after.down else _with_dying(after, 0)

    def stabilised(self, climber: Climber) -> Climber:
        return _with_dying(climber, 0)


def _with_dying(climber: Climber, value: int) -> Climber:
    sheet, value = climber.sheet, max(0, min(DEADLY, value))
    wounded = min(DEADLY, sheet.wounded + 1) if sheet.dying and not value else sheet.wounded
    climber = replace(climber, dead=False, sheet=replace(sheet, dying=value, wounded=wounded))
    doom = [one for one in climber.conditions if one.name.lower() == "doomed"]
    if value < DEADLY - max(map(value_of, doom), default=0):
        return climber
    return replace(climber, dead=True, conditions=tuple(one for one in climber.conditions if one not in doom))
