"""The check in which dice and a bonus must meet a target."""

from collections.abc import Iterable
from typing import ClassVar

from topout_rules.core.checks import FAILURE, SUCCESS, Check, Outcome, Result
from topout_rules.core.creatures import Creature, Influence, Influences
from topout_rules.core.dice import Roll
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Vocabulary
from topout_rules.words import signed


class TotalCheck(Check, frozen=True, gc=False):
    skill: str = "Athletics"
    against: str = "TN"

    words: ClassVar[Vocabulary] = Vocabulary()

    def outcome(self, roll: Roll, second: int) -> Outcome:
        return SUCCESS if self.total(roll, second) >= self.target else FAILURE

    def named(self, skill: str) -> Check:
        return replace(self, skill=skill)

    def skill_name(self) -> str:
        return self.skill

    def needs(self) -> str:
        return str(self.target - self.modifier)

    def target_in_words(self, second: int) -> str:
        return f"{self.against} {self.target}"

    def behind(self, result: Result) -> list[str]:
        return [result.roll.working(self.skill), *causes(self.words, self.influences)]


def causes(words: Vocabulary, influences: Iterable[Influence]) -> list[str]:
    return [cause for cause in map(words.cause, influences) if cause]


def net(influences: Iterable[Influence]) -> tuple[int, int]:
    """The sum of the modifiers, and the favours less the slights."""
    modifier = edge = 0
    for influence in influences:
        modifier, edge = modifier + influence.modifier, edge + influence.edge
    return modifier, edge


def with_penalty(creature: Creature, influences: Influences) -> Influences:
    return (*influences, Influence("a hazard", -creature.penalty)) if creature.penalty else influences


def with_bonus(dice: str, bonus: int) -> str:
    return f"{dice} {signed(bonus)}"
