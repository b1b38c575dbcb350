"""The attribute roll of The Artifact: d100 at or under a target, and better at its half, quarter and eighth."""

from topout_rules.core.checks import FAILURE, FALL, Check, Outcome, Result
from topout_rules.core.creatures import Influence
from topout_rules.core.dice import Dice, Roll
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Vocabulary
from topout_rules.games.common.total_check import causes, net

GRADES = ("Full", "half", "quarter", "eighth")
SUCCESSES = tuple(Outcome(f"{name} success", grade) for grade, name in enumerate(GRADES, 1))


class AttributeCheck(Check, frozen=True, gc=False):
    attribute: str = "Strength"
    failure_falls: bool = False

    def reduced(self, second: int) -> int:
        return self.target + self.modifier - second

    def outcome(self, roll: Roll, second: int) -> Outcome:
        # A roll is within the target's half exactly when it fits into the target twice, and so on.
        if grade := min(len(GRADES), (max(0, self.target + self.modifier - second) // roll.total).bit_length()):
            return SUCCESSES[grade - 1]
        return FALL if self.failure_falls else FAILURE

    def what_to_roll(self) -> str:
        extra = self.dice.extra
        return f"d100 {abs(extra) + 1} times, {'lowest' if extra < 0 else 'highest'}" if extra else "d100"

    def named(self, skill: str) -> Check:
        return replace(self, attribute=skill)

    def skill_name(self) -> str:
        return self.attribute

    def needs(self) -> str:
        return f"{self.reduced(0)} or under{f', less the {self.second_roll[0]}' if self.second_roll else ''}"

    def total(self, roll: Roll, second: int) -> int:
        return roll.total

    def target_in_words(self, second: int) -> str:
        return str(self.reduced(second))

    def behind(self, result: Result) -> list[str]:
        parts = [result.roll.working(), f"{self.attribute} {self.target}", *causes(Vocabulary(), self.influences)]
        if self.second_roll and result.second:
            parts.append(f"−{result.second.total} from the {self.second_roll[0]} [{result.second.working()}]")
        return parts


def attribute_check(
    attribute: str,
    score: int,
    influences: tuple[Influence, ...],
    second_roll: tuple[str, Dice] | None = None,
    failure_falls: bool = False,
) -> AttributeCheck:
    modifier, edge = net(influences)
    dice = Dice(1, 100, 0, -edge)  # Low is good, so a favour keeps the lowest.
    return AttributeCheck(dice, score, modifier, influences, second_roll, attribute, failure_falls)
