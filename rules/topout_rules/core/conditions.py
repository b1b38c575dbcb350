"""The conditions that a game knows by name. The shared rules keep to what they forbid, and the game sways its rolls."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import Generic, Literal, cast

from msgspec import Struct
from typing_extensions import TypeVar

from topout_rules.core.creatures import Condition, Creature
from topout_rules.names import fold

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
    fades: int = 0
    """What its value drops by as the creature's turn ends."""
    slows: bool = False
    """Its value is a number of actions lost. If it fades too, they are a debt: until it is paid, nobody can act."""
    lays_prone: bool = False
    when_timed: "ConditionRule | None" = None
    """What it is instead, if it is given a length in rounds and no value."""


RuleT_co = TypeVar("RuleT_co", bound=ConditionRule, default=ConditionRule, covariant=True)


def means_prone(condition: Condition) -> bool:
    return condition.name.lower() == "prone"


def value_of(condition: Condition) -> int:
    return abs(condition.modifier) or 1


@lru_cache(maxsize=256)
def _standard(name: str) -> str:
    name = re.sub("(l[yi])sed$", r"\1zed", name.lower().replace(" ", "-"))  # Paralysed, immobilised, off guard
    return "off-guard" if name == "flat-footed" else name


def _length(condition: Condition) -> float:
    return inf if condition.rounds is None else condition.rounds + condition.starts_next_round


class Conditions(Generic[RuleT_co]):
    def __init__(
        self,
        rules: Iterable[RuleT_co],
        less_actions: Callable[[int, int], int],
        climb_left_after_standing: float | None,
        counts: tuple[str, ...] = (),
    ) -> None:
        self.by_name = {_standard(rule.name): rule for rule in rules}
        self.less_actions = less_actions
        """What is `spent` of a turn once so many of its actions are lost too."""
        self.climb_left_after_standing = climb_left_after_standing
        """The share of a climb that is left to one who stands up as part of it. None if that takes a whole climb."""
        self.counts = counts
        """The keys of a climber's sheet that the game speaks of as conditions."""

    def rule_for(self, name: str) -> RuleT_co | None:
        return self.by_name.get(_standard(name))

    def rule_of(self, condition: Condition) -> RuleT_co | None:
        rule = self.rule_for(condition.name)
        is_timed = rule and rule.when_timed and condition.rounds and not condition.modifier
        return cast(RuleT_co, rule.when_timed) if rule and is_timed else rule

    def outweighs(self, one: Condition, other: Condition) -> bool:
        """Whether both are the same condition of this game's, and the first has no lower a value."""
        rule = self.rule_of(one)
        if rule is None or rule is not self.rule_of(other):
            return False
        return not rule.has_value or value_of(one) >= value_of(other)

    def counting(self, held: Sequence[Condition]) -> list[Condition]:
        """Of a condition that is held twice, only the higher value counts, and of equals the later."""
        kept: list[Condition] = []
        for one in held:
            kept = [other for other in kept if not self.outweighs(one, other)]
            if not any(self.outweighs(other, one) for other in kept):
                kept.append(one)
        return kept

    def replaces(self, new: Condition, old: Condition) -> bool:
        """One of the game's own keeps its value and its length, so it goes only if the new one has as much of both."""
        if self.rule_of(new) is None:
            return fold(new.name) == fold(old.name)
        return self.outweighs(new, old) and _length(new) >= _length(old)

    def on(self, creature: Creature) -> Iterator[tuple[RuleT_co, Condition]]:
        """Those that count, of the game's own."""
        held = creature.conditions
        for condition in self.counting(held) if len(held) > 1 else held:
            if rule := self.rule_of(condition):
                yield rule, condition

    def felt_by(self, creature: Creature) -> list[tuple[RuleT_co, Condition]]:
        """With Unconscious, for somebody who is down."""
        unconscious = self.rule_for("unconscious") if creature.down else None
        return [*self.on(creature), *([(unconscious, Condition(unconscious.name))] if unconscious else [])]

    def forbidding(self, creature: Creature, ability: Ability) -> str:
        """The name of a condition of theirs that takes this away, if there is one."""
        for condition in creature.conditions:
            if (rule := self.rule_of(condition)) and ability in rule.forbids:
                return rule.name
        return ""

    def fading(self, creature: Creature) -> list[Condition]:
        return [one for one in creature.conditions if (rule := self.rule_of(one)) and rule.fades]

    def unpaid(self, creature: Creature, turn_has_begun: bool) -> str:
        """The name of a condition for which they still owe actions, if there is one."""
        debts = ((rule, one) for rule, one in self.on(creature) if rule.slows and rule.fades)
        return next(
            (rule.name for rule, one in debts if one.has_faded or not turn_has_begun or value_of(one) > rule.fades), ""
        )

    def actions_lost(self, creature: Creature) -> int:
        """A debt that has come in the middle of a turn takes the rest of that turn as well."""
        lost = (
            _EVERY_ACTION if "act" in rule.forbids or one.has_faded else value_of(one)
            for rule, one in self.on(creature)
            if rule.slows or "act" in rule.forbids
        )
        return max(lost, default=0)

    def meaning(self, condition: Condition) -> str:
        """Empty for a name that the game does not know."""
        rule = self.rule_of(condition)
        return "" if rule is None else re.sub(r"\bN\b", str(value_of(condition)), rule.meaning)


_EVERY_ACTION = 100
