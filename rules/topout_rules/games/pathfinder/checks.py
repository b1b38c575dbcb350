"""Pathfinder's checks, and their four degrees of success."""

from typing import ClassVar

from topout_rules.core.checks import FAILURE, SUCCESS, Outcome
from topout_rules.core.creatures import Influences
from topout_rules.core.dice import Dice, Roll
from topout_rules.core.game_parts import Vocabulary
from topout_rules.games.common.d20 import D20Check
from topout_rules.games.common.total_check import TotalCheck, net, with_bonus
from topout_rules.words import signed

EDGE = 2
"""What a favour adds, and a slight takes off."""

WORDS = Vocabulary(
    target="DC",
    target_in_full="Difficulty Class",
    defence="AC",
    edge=lambda edge: signed(edge * EDGE),
    edges=("+1", "-2"),
    exposed="off-guard, for −2 AC",
    aid="rolled as above",
    reroll="Hero Point",
    float_="Gentle Landing",
)
CRITICAL_FAILURE, CRITICAL_SUCCESS = Outcome("critical failure", falls=True), Outcome("critical success", 2)
_DEGREES = (CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS)
_NO_HAND_FREE = Outcome("success, but with no hand free")


class DegreeCheck(D20Check, frozen=True, gc=False):
    words: ClassVar[Vocabulary] = WORDS

    def outcome(self, roll: Roll, second: int) -> Outcome:
        margin, natural = roll.total + self.modifier - self.target, roll.natural
        degree = 3 if margin >= 10 else 2 if margin >= 0 else 1 if margin > -10 else 0
        if natural == 20:
            degree = min(3, degree + 1)
        elif natural == 1:
            degree = max(0, degree - 1)
        return _DEGREES[degree]

    def what_to_roll(self) -> str:
        return with_bonus("d20", self.dice.bonus)


class FullHandedGrab(DegreeCheck, frozen=True, gc=False):
    """With no hand free, only a critical success holds."""

    def outcome(self, roll: Roll, second: int) -> Outcome:
        outcome = DegreeCheck.outcome(self, roll, second)
        return _NO_HAND_FREE if outcome == SUCCESS else outcome

    def needs(self) -> str:
        return str(self.target + 10 - self.modifier)


class FlatCheck(TotalCheck, frozen=True, gc=False):
    def what_to_roll(self) -> str:
        return "d20"


def degree_check(
    skill: str, bonus: int, dc: int, influences: Influences, against: str = "DC", kind: type[DegreeCheck] = DegreeCheck
) -> DegreeCheck:
    modifier, edge = net(influences)
    return kind(Dice(1, 20, bonus), dc, modifier + edge * EDGE, influences, None, skill, against)
