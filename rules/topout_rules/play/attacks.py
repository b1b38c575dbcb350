"""What a foe does: attack, hide and appear."""

from collections.abc import Iterable
from typing import Self

from topout_rules.core.checks import Check, Result
from topout_rules.core.creatures import Creature, foe_part
from topout_rules.core.frozen import replace
from topout_rules.core.table import Table
from topout_rules.engine.acting import require
from topout_rules.engine.action import FoeAction, SoloAction, shared
from topout_rules.engine.attacking import attack_check, land_attack, roll_attack, why_not_attack
from topout_rules.language.arguments import ANY_ACTOR
from topout_rules.play.roster import Edit
from topout_rules.refusal import Refusal


@shared
class Attack(FoeAction, frozen=True, tag="Attack"):
    on_its_turn: bool = False
    """At any other time, an attack leaves the turn where it is."""

    name, title, summary = "attack", "Attack", "A foe attacks"
    rank, letter, key, footer = 9, "a", "f", "Foe"
    needs_foes = True

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        on_its_turn = table.active == creature.id
        return [cls(creature.id, other.id, on_its_turn) for other in table.nearest_first(creature, table.climbers)]

    def why_not(self, table: Table) -> Refusal | None:
        return why_not_attack(table, table[self.foe], table[self.who])

    def check(self, table: Table) -> Check:
        return attack_check(table, table[self.foe], table[self.who])

    def perform(self, table: Table) -> None:
        require(self.why_not(table))
        holder = None if self.on_its_turn else table.active
        attack = roll_attack(table, self.foe, self.who)
        if self.on_its_turn:
            table.take_turn(attack.foe)
        table.change_foe(self.foe, attacks_made=foe_part(attack.foe).attacks_made + 1)
        land_attack(table, attack)
        table.leave_turn_with(holder)

    def is_listed(self, table: Table) -> bool:
        return not table[self.who].down

    def price(self, table: Table) -> str:
        return "an attack"

    def intention(self, table: Table) -> str:
        return f"attacks {table[self.who].name}"


@shared
class Hide(SoloAction, frozen=True, tag="Hide"):
    name, takes, has_rolls = "hide", (replace(ANY_ACTOR, usage="FOE", kind="foe"),), False
    summary, search_words = "Hide or reveal the foe", "reveal appear ambush"
    rank, letter = 46, "v"
    taken_by, needs_foes, is_edit = "foes", True, True

    def why_not(self, table: Table) -> Refusal | None:
        return None if table[self.who].foe else Refusal(f"{table[self.who].name} is a climber. Name a foe.")

    def resolve(self, table: Table, result: Result) -> None:
        Edit(self.who, {"hidden": not table[self.who].hidden}).perform(table)

    def label(self, table: Table) -> tuple[str, str]:
        return "Appear" if table[self.who].hidden else "Hide", ""
