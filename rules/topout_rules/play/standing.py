"""Getting up from Prone."""

from topout_rules.core.checks import Result
from topout_rules.core.game_parts import Cost
from topout_rules.core.rule_set import RuleSet
from topout_rules.core.table import Table
from topout_rules.engine.acting import why_forbidden
from topout_rules.engine.action import SoloAction, shared
from topout_rules.engine.conditions import stand_up
from topout_rules.refusal import Refusal


@shared
class Stand(SoloAction, frozen=True, tag="Stand"):
    """By itself. A climb stands a creature up as well."""

    name, search_words, has_rolls = "stand", "prone get up", False
    summary = title = "Stand up"
    rank, letter = 14, "u"
    taken_by, cost, deed = "anybody", Cost.CLIMB, "stand up"

    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        return rules.conditions is not None

    def why_not(self, table: Table) -> Refusal | None:
        creature = table[self.who]
        if not table.is_prone(creature):
            return Refusal(f"{creature.name} is not Prone.")
        return super().why_not(table) or why_forbidden(table, creature, "move")

    def resolve(self, table: Table, result: Result) -> None:
        stand_up(table, self.who)

    def intention(self, table: Table) -> str:
        return "stands up"
