"""An action of Scramble's own: one climber lifts another by 5 ft."""

from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Did
from topout_rules.engine.acting import why_out_of_reach
from topout_rules.engine.action import HelpingAction
from topout_rules.engine.checks import hold_check


class LegUp(HelpingAction, frozen=True, tag="scramble.LegUp"):
    name, title, summary = "lift", "Lift", "Lift somebody by 5 ft"
    search_words, letter, cost = "leg up", "l", Cost.ACTION

    def why_not(self, table):
        return super().why_not(table) or why_out_of_reach(table, table[self.helper], table[self.who])

    def check(self, table):
        return hold_check(table, table[self.helper])

    def resolve(self, table, result):
        if result.outcome.grade:
            table.move(self.who, min(table.wall.top, table[self.who].height + 5))
        phrase = "lifts" if result.outcome.grade else "cannot lift"
        table.record(Did(table[self.helper], phrase, "help", other=table[self.who], result=result))
