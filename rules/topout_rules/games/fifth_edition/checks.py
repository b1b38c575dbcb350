"""The d20 tests of fifth edition."""

from typing import ClassVar

from topout_rules.core.checks import FAILURE, FALL, SUCCESS, Outcome
from topout_rules.core.creatures import Influences
from topout_rules.core.dice import Dice, Roll
from topout_rules.core.game_parts import Vocabulary
from topout_rules.games.common.d20 import D20Check
from topout_rules.games.common.total_check import with_bonus

WORDS = Vocabulary(
    target="DC",
    target_in_full="Difficulty Class",
    defence="AC",
    edge=lambda edge: "advantage" if edge > 0 else "disadvantage",
    edges=("advantage", "disadvantage"),
    aid="the ally's next ability check has advantage, until the helper's next turn starts",
    reroll="Heroic Inspiration",
    float_="Feather Fall",
)
MISS, HIT, CRITICAL_HIT = Outcome("miss"), Outcome("hit", 1), Outcome("critical hit", 2)


def d20(bonus: int, influences: Influences) -> Dice:
    """Advantage and disadvantage do not stack, and any of each cancel."""
    advantage = disadvantage = False
    for influence in influences:
        advantage, disadvantage = advantage or influence.edge > 0, disadvantage or influence.edge < 0
    return Dice(1, 20, bonus, advantage - disadvantage)


class AbilityCheck(D20Check, frozen=True, gc=False):
    fall_margin: int | None = None
    """A miss by this much is a fall."""

    words: ClassVar[Vocabulary] = WORDS

    def outcome(self, roll: Roll, second: int) -> Outcome:
        miss = self.target - roll.total - self.modifier
        if miss <= 0:
            return SUCCESS
        return FALL if self.fall_margin is not None and miss >= self.fall_margin else FAILURE

    def what_to_roll(self) -> str:
        roll = with_bonus("d20", self.dice.bonus)
        return f"{roll} with {WORDS.edge(self.dice.extra)}" if self.dice.extra else roll


class AttackRoll(AbilityCheck, frozen=True, gc=False):
    hit: Outcome = HIT

    def outcome(self, roll: Roll, second: int) -> Outcome:
        if roll.natural == 20:
            return CRITICAL_HIT
        return self.hit if roll.natural != 1 and roll.total + self.modifier >= self.target else MISS
