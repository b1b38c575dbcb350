"""The check in which dice and a bonus must meet a target, and what the rock does to it."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from topout_rules.core import (
    CONDITIONS,
    FAILURE,
    SUCCESS,
    Check,
    Creature,
    Influence,
    Influences,
    Outcome,
    Result,
    Roll,
    Section,
    Vocabulary,
)


class TotalCheck(Check, frozen=True, gc=False):
    against: str = "TN"

    words: ClassVar[Vocabulary] = Vocabulary()

    def outcome(self, roll: Roll, second: int) -> Outcome:
        return FAILURE if self.miss(roll, second) > 0 else SUCCESS

    def miss(self, roll: Roll, second: int) -> int:
        return self.target - self.total(roll, second)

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


_SLIGHTS = {name: Influence(f"{name} holds", edge=-1) for name in CONDITIONS}


def rock_target(section: Section, by_angle: Sequence[int], large_holds: int) -> int:
    if section.target is not None:
        return section.target
    return by_angle[section.row] + (large_holds if section.holds == "large" else 0)


def surface_slights(section: Section) -> tuple[Influence, ...]:
    """One for each of its conditions."""
    return tuple(_SLIGHTS[name] for name in section.conditions)
