"""Resting."""

from collections.abc import Callable
from typing import cast

from topout_rules.core.checks import Check, Result
from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Did
from topout_rules.core.table import Table
from topout_rules.engine.action import SoloAction
from topout_rules.engine.checks import on_next_roll
from topout_rules.games.artifact.pacing import rest_before_climbing, rest_before_helping, rest_check
from topout_rules.games.artifact.sheet import SurvivalBoard
from topout_rules.refusal import Refusal


def _board(table: Table) -> SurvivalBoard:
    """Only a game with these stats has the action."""
    return cast(SurvivalBoard, table)


class Rest(SoloAction, frozen=True, tag="Rest"):
    name, arguments, title = "rest", "[NAME] [ROLL]", "Rest"
    summary, search_words = "Rest, standing or on rope", "catch breath recover shake out"
    key, footer, cost = "r", "Rest", Cost.TURN

    def why_not(self, table: Table) -> Refusal | None:
        climber = table[self.who]
        if table.on_wall(climber) and not (table.on_rope(climber) or climber.down):
            return Refusal(f"{climber.name} is clinging: resting needs a ledge or the rope.", "rope")
        return super().why_not(table)

    def check(self, table: Table) -> Check:
        return rest_check(_board(table)[self.who], on_next_roll(table[self.who]))

    def resolve(self, table: Table, result: Result) -> None:
        sheet = _board(table)[self.who].sheet
        shed = min(_board(table).house.recovery[result.outcome.grade], max(sheet.str_cdf, sheet.con_cdf))
        sheet = replace(sheet, str_cdf=max(0, sheet.str_cdf - shed), con_cdf=max(0, sheet.con_cdf - shed))
        phrase = f"rests, and sheds {shed} fatigue" if shed else "rests, and is no better for it"
        table.record(Did(table.change(self.who, sheet=sheet), phrase, "rest", result=result))

    def is_listed(self, table: Table) -> bool:
        sheet = _board(table)[self.who].sheet
        return bool(sheet.str_cdf or sheet.con_cdf) and any(_board(table).house.recovery)

    def beats_climbing(self, table: Table) -> bool:
        climber = _board(table)[self.who]
        if climber.climbs_freely or (table.on_wall(climber) and not table.on_rope(climber)):
            return False
        return table.exhausted(climber) or rest_before_climbing(table.rules, _board(table), climber)

    def beats_helping(self, table: Table, check_of: Callable[[Creature], Check], successes: int) -> bool:
        helper = _board(table)[self.who]
        return table.exhausted(helper) or rest_before_helping(_board(table), helper, check_of, successes)
