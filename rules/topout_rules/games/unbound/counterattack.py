"""The Counterattack: a melee foe's answer to a climb, once a round."""

from typing import Self

from topout_rules.core.checks import Check
from topout_rules.core.creatures import Creature, foe_part
from topout_rules.core.table import Table
from topout_rules.engine.acting import require, why_down
from topout_rules.engine.action import Interruption
from topout_rules.engine.attacking import attack_check, land_attack, roll_attack, why_beyond_reach
from topout_rules.refusal import Refusal


class Counterattack(Interruption, frozen=True, tag="Counterattack"):
    name, title, summary = "counter", "Counterattack", "A foe Counterattacks, before the climb"
    rank, key = 9, "x"

    @classmethod
    def provoked_by(cls, table: Table, climber: Creature) -> list[Self]:
        # Not through `why_not`, since wording a refusal for every foe would slow a forecast.
        answers = []
        for who in () if climber.fly_speed else table.foe_ids:
            foe = table.creatures[who]
            part = foe_part(foe)
            if not (foe.reacted or part.ranged) and table.reaches(foe, climber, part.reach) and not foe.down:
                answers.append(cls(who, climber.id))
        return answers

    def why_not(self, table: Table) -> Refusal | None:
        foe = table[self.foe]
        if foe_part(foe).ranged:
            return why_down(foe) or Refusal(f"{foe.name} fights at range, and only a melee foe can Counterattack.")
        if foe.reacted:
            return why_down(foe) or Refusal(f"{foe.name} has already made a Counterattack this round.")
        return why_down(foe) or why_beyond_reach(table, foe, table[self.who])

    def check(self, table: Table) -> Check:
        return attack_check(table, table[self.foe], table[self.who])

    def perform(self, table: Table) -> None:
        require(self.why_not(table))
        attack = roll_attack(table, self.foe, self.who, "Counterattacks")
        table.change(self.foe, reacted=True)
        land_attack(table, attack)
