"""Resting."""

from topout_rules.core.board import Board
from topout_rules.core.checks import Check, Result
from topout_rules.core.creatures import Creature, Influence
from topout_rules.core.game_parts import Cost, OwnAction
from topout_rules.core.happenings import Personal, Voice
from topout_rules.core.log import Entry
from topout_rules.games.artifact.checks import attribute_check
from topout_rules.games.artifact.sheet import ArtifactSheet, SurvivalHouse
from topout_rules.refusal import Refusal


class Rested(Personal, frozen=True, gc=False):
    result: Result
    recovered: int

    def tell(self, voice: Voice) -> Entry:
        ending = f"sheds {self.recovered} fatigue" if self.recovered else "is no better for it"
        details = voice.working(self.creature, "rest", self.result)
        return Entry("rest", f"{self.creature.name} rests, and {ending}.", details)


def can_rest(board: Board, climber: Creature) -> bool:
    return board.on_rope(climber) or not board.on_wall(climber)


class Rest(OwnAction):
    name = "rest"
    summary = "Rest, standing or on rope"
    cost = Cost.TURN
    search_words = "catch breath recover shake out"

    def why_not(self, board: Board, climber: Creature) -> Refusal | None:
        if not can_rest(board, climber):
            return Refusal(f"{climber.name} is clinging: resting needs a ledge or the rope.", "rope")
        return None

    def check(self, board: Board, climber: Creature, influences: tuple[Influence, ...]) -> Check:
        return attribute_check("Constitution", climber.sheet.constitution, influences)

    def resolve(self, board: Board, who: int, result: Result) -> None:
        sheet: ArtifactSheet = board[who].sheet
        house: SurvivalHouse = board.house
        recovered = min(house.recovery[result.outcome.grade], max(sheet.str_cdf, sheet.con_cdf))
        less = {"str_cdf": max(0, sheet.str_cdf - recovered), "con_cdf": max(0, sheet.con_cdf - recovered)}
        board.record(Rested(board.change_sheet(who, **less), result, recovered))

    def is_useful(self, board: Board, climber: Creature) -> bool:
        return bool(climber.sheet.str_cdf or climber.sheet.con_cdf) and any(board.house.recovery)


REST = Rest()
