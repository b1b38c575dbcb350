"""The conditions that a game knows by name. The shared rules keep to what they forbid, and the game sways its rolls."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from topout_rules.core.creatures import Condition, Creature

Ability = Literal["move", "act", "fly", "hold on"]
"""To act is to take an action or a reaction. Whoever cannot hold on is helpless, like somebody who is down."""
PRONE = Condition("Prone")
"""Every game with conditions has it: a fall brings it, and standing up ends it."""


class ConditionRule(Struct, frozen=True):
    """A game subclasses this to add what the condition does to rolls."""

    name: str
    meaning: str
    """In a few words, with N for its value."""
    forbids: tuple[Ability, ...] = ()
    has_value: bool = False
    """It is kept as a negative modifier, so that "Frightened 2" and "Frightened -2" are the same."""
    fades: bool = False
    """Its value drops by 1 as the creature's turn ends."""
    slows: bool = False
    """Its value is a number of actions lost."""


RuleT_co = TypeVar("RuleT_co", bound=ConditionRule, default=ConditionRule, covariant=True)


def means_prone(condition: Condition) -> bool:
    return condition.name.lower() == "prone"


def value_of(condition: Condition) -> int:
    return abs(condition.modifier) or 1


@lru_cache(maxsize=256)
def _standard(name: str) -> str:
    return name.lower().replace("lysed", "lyzed").replace("lised", "lized")  # Paralysed, immobilised


class Conditions(Generic[RuleT_co]):
    def __init__(
        self,
        rules: Iterable[RuleT_co],
        less_actions: Callable[[int, int], int],
        climb_left_after_standing: float | None,
        counts: tuple[str, ...] = (),
    ) -> None:
        self.by_name = {rule.name.lower(): rule for rule in rules}
        self.less_actions = less_actions
        """What is `spent` of a turn once so many of its actions are lost too."""
        self.climb_left_after_standing = climb_left_after_standing
        """The share of a climb that is left to one who stands up as part of it. None if that takes a whole climb."""
        self.counts = counts
        """The keys of a climber's sheet that the game speaks of as conditions."""

    def rule_for(self, name: str) -> RuleT_co | None:
        return self.by_name.get(_standard(name))

    def on(self, creature: Creature) -> Iterator[tuple[RuleT_co, Condition]]:
        for condition in creature.conditions:
            if rule := self.rule_for(condition.name):
                yield rule, condition

    def felt_by(self, creature: Creature) -> list[tuple[RuleT_co, Condition]]:
        """With Unconscious, for somebody who is down."""
        unconscious = self.rule_for("unconscious") if creature.down else None
        return [*self.on(creature), *([(unconscious, Condition(unconscious.name))] if unconscious else [])]

    def forbidding(self, creature: Creature, ability: Ability) -> str:
        """The name of a condition of theirs that takes this away, if there is one."""
        for condition in creature.conditions:
            if (rule := self.rule_for(condition.name)) and ability in rule.forbids:
                return rule.name
        return ""

    def fading(self, creature: Creature) -> list[Condition]:
        return [condition for rule, condition in self.on(creature) if rule.fades] if creature.conditions else []

    def actions_lost(self, creature: Creature) -> int:
        lost = 0
        for rule, condition in self.on(creature):
            if "act" in rule.forbids:
                return _EVERY_ACTION
            if rule.slows:
                lost = max(lost, value_of(condition))
        return lost

    def meaning(self, condition: Condition) -> str:
        """Empty for a name that the game does not know."""
        rule = self.rule_for(condition.name)
        return "" if rule is None else rule.meaning.replace("N", str(value_of(condition)))


_EVERY_ACTION = 100
