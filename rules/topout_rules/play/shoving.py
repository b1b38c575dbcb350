"""Shoving somebody off the wall, a ledge or the top."""

from collections.abc import Iterable
from typing import Self

from topout_rules.core.checks import CertainFailure, Check, Result
from topout_rules.core.creatures import Creature
from topout_rules.core.dice import NO_DICE
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Personal, Voice
from topout_rules.core.log import Entry
from topout_rules.core.odds import chance
from topout_rules.core.table import Table
from topout_rules.engine.acting import require, why_out_of_reach
from topout_rules.engine.action import Odds, SoloAction, shared
from topout_rules.engine.attacking import stop_waiting
from topout_rules.engine.checks import hold_check, on_the_rock
from topout_rules.engine.damage import fall_risk
from topout_rules.engine.falls import fall
from topout_rules.engine.sightings import reveal
from topout_rules.language.arguments import ANYBODY
from topout_rules.refusal import Refusal


class Shoved(Personal, frozen=True, gc=False):
    shover: Creature
    result: Result

    def tell(self, voice: Voice) -> Entry:
        target, name, shover = self.creature, voice.name(self.creature), voice.name(self.shover)
        if self.result.outcome.grade:
            entry = Entry("foe", f"{shover} shoves {name}, who holds on.", facts=(voice.fact("held", target),))
        else:
            entry = Entry("harm", f"{shover} shoves {name} off.", facts=(voice.fact("shoved", target, by=self.shover),))
        return voice.with_roll(entry, target, self.result)

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.creature, self.shover)


@shared
class Shove(SoloAction, frozen=True, tag="Shove"):
    whom: int

    name, takes, title = "shove", (ANYBODY, replace(ANYBODY, key="whom", usage="TARGET", label="Whom")), "Shove off"
    summary, search_words = "Shove somebody off the wall, a ledge or the top", "push knock throw"
    rank, letter = 20, "v"
    taken_by, cost, needs_foes = "anybody", Cost.ACTION, True

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        others = table.nearest_first(creature, table.climbers if creature.foe else table.foes)
        yield from (cls(creature.id, other.id) for other in others if not other.hidden)
        raise Refusal("There is no foe in sight to shove.")

    @property
    def target(self) -> int:
        return self.whom

    def why_not(self, table: Table) -> Refusal | None:
        target = table[self.whom]
        if self.who == self.whom:
            return Refusal(f"{target.name} needs somebody else to shove. To jump, use letgo.")
        if not target.height or table.can_fly(target):
            return Refusal(f"{target.name} {'can fly' if target.height else 'is on the ground'}, and would not fall.")
        if target.carried_by is not None:
            return Refusal(f"{target.name} is being carried. Shove {table[target.carried_by].name} instead.")
        return super().why_not(table) or why_out_of_reach(table, table[self.who], target)

    def _withstanding(self, table: Table) -> Check:
        target, shove_target = table[self.whom], table.rules.require_foes().shove_target
        if table.helpless(target):
            return CertainFailure(NO_DICE, 0, cause=table.forbidden_by(target, "hold on") or "down")
        if shove_target is None:
            return hold_check(table, target)
        to_meet = shove_target(table[self.who])
        return table.rules.skill_check(table, target, "athletics", to_meet, on_the_rock(table, target))

    def perform(self, table: Table) -> None:
        require(self.why_not(table))
        stop_waiting(table, self.whom)
        holder, shover, _ = table.active, reveal(table, self.who), reveal(table, self.whom)
        check = self._withstanding(table)
        if shover.foe and table.rules.require_foes().shove_target:
            check = replace(check, is_secret=True)
        result = table.attempt(self.whom, check, "check against the shove" if check.is_secret else "hold check")
        table.spend(self.who, Cost.ACTION)
        table.record(Shoved(table[self.whom], shover, result))
        if shover.foe:
            table.change_foe(self.who, attacks_made=shover.foe.attacks_made + 1)
        if not result.outcome.grade:
            fall(table, self.whom, result.outcome.falls)
        if shover.foe and holder != self.who:  # Like a foe's attack, it leaves the turn where it is.
            table.leave_turn_with(holder)

    def is_listed(self, table: Table) -> bool:
        return not table[self.whom].down

    def odds(self, table: Table) -> Odds:
        return Odds(1 - chance(self._withstanding(table)))

    def risk(self, table: Table) -> str:
        return fall_risk(table, [table[self.whom]])
