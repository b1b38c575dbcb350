"""The one check of a game from a file: its dice, what the file makes of each throw, and its words."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, product
from math import floor, prod
from typing import Any

from msgspec import Struct

from topout_rules.core import (
    Dice,
    Outcome,
    Result,
    Roll,
    Vocabulary,
    faces_by_group,
    listed,
    outcome_odds,
    refusing_at,
    replace,
    require_countable,
    signed,
    snap,
)
from topout_rules.game_files.formulas import DiceFormula, Formula, Names
from topout_rules.games.common import TotalCheck, causes

Numbers = tuple[tuple[str, float], ...]
"""Names with their values, as the key of a cache."""
_NO_DICE_LEFT = Dice(1, 1)
"""An empty pool is still a check, with one throw, and not a climb that needs none."""


class NamedResult(Struct, frozen=True):
    name: str
    when: Formula | None = None
    climbs: Formula | None = None
    slips: Formula | None = None
    falls: bool = False
    says: str = ""
    grade: int = 0

    @property
    def by_itself(self) -> Outcome:
        """With no throw to say more."""
        slips = max(0.0, self.slips({})) if self.slips and not self.slips.names else 0.0
        return Outcome(self.name, self.grade, self.falls, slips, says=self.says)

    def outcome(self, names: Names) -> Outcome:
        climbs, slips = (max(0.0, snap(length(names))) if length else 0.0 for length in (self.climbs, self.slips))
        return Outcome(self.name, self.grade, self.falls, slips, climbs=climbs if self.grade else None, says=self.says)


class Rolling(Struct, frozen=True, eq=False):
    """All that a file says of how a check is rolled."""

    game: str
    words: Vocabulary
    groups: dict[str, DiceFormula]
    total: Formula
    call: str
    miss: Formula
    results: Sequence[NamedResult]
    readings: Sequence[Formula]
    """The total, and whatever else the formulas make of the dice."""
    names_edge: bool


class FileCheck(TotalCheck, frozen=True, gc=False, kw_only=True):
    """Its `dice` are the groups that have any."""

    rolling: Rolling
    groups: tuple[str, ...]
    """The names of those."""
    numbers: Numbers
    """The stats, `stat` and `edge`."""
    more_throws: int = 0
    """Of which the best counts or, if negative, the worst."""
    is_attack: bool = False

    def outcome(self, roll: Roll, second: int) -> Outcome:
        names = self._names_for(roll)
        outcome = next(one for one in self.rolling.results if not one.when or one.when(names)).outcome(names)
        return replace(outcome, grade=1) if self.is_attack and outcome.grade else outcome  # No hit is critical.

    def total(self, roll: Roll, second: int) -> int:
        return int(self._names_for(roll)["total"])

    def called(self, roll: Roll) -> int:
        return self.total(roll, 0)

    def miss(self, roll: Roll, second: int) -> int:
        return floor(self.rolling.miss(self._names_for(roll)))

    def die(self, roll: Roll) -> int | None:
        return roll.faces[0] if len(roll.faces) == 1 and self.groups else None

    def thrown(self, random: Callable[[], float]) -> Roll:
        if not self.more_throws:
            return self.dice.thrown(random)
        return min((self.dice.thrown(random) for _ in range(1 + abs(self.more_throws))), key=self._rank)

    def rolls(self) -> Sequence[tuple[Roll, int]]:
        """A throw is the one that counts in all the ways in which none outranks it, less those in which none is it."""
        read = {name for formula in (self.rolling.total, *self.rolling.readings) for name in formula.names}
        numbers = tuple(one for one in (*self.numbers, ("target", self.target - self.modifier)) if one[0] in read)
        kinds, throws = _kinds_of_throw(self.rolling, self.dice, self.groups, numbers), 1 + abs(self.more_throws)
        if throws > 1:
            kinds = sorted(kinds, key=lambda kind: self._rank(kind[0]), reverse=True)
        so_far = zip(kinds, accumulate(count for _, count in kinds), strict=True)
        return [(roll, most**throws - (most - count) ** throws) for (roll, count), most in so_far]

    def _rank(self, roll: Roll) -> list[float]:
        """Of several throws, the lowest in rank counts. Only throws that are alike tie."""
        outcome, results = self.outcome(roll, 0), [one.name for one in self.rolling.results]
        merits = (results.index(outcome.name), -(outcome.climbs or 0), outcome.slips, self.miss(roll, 0))
        likeness = _likeness(self.rolling, self._names_for(roll), self.die(roll))
        return [one if self.more_throws > 0 else -one for one in (*merits, *likeness)]

    def _names_for(self, roll: Roll) -> dict[str, Any]:
        names: dict[str, Any] = dict.fromkeys(self.rolling.groups, ())
        names.update(self.numbers, target=self.target - self.modifier)
        names.update(zip(self.groups, map(tuple, roll.groups), strict=False))
        names["total"] = floor(self.rolling.total(names))
        return names

    # Its words

    def explained(self) -> str:
        return "A favour helps the roll, and a slight hinders it" * any(one.edge for one in self.influences)

    def what_to_roll(self) -> str:
        return _words(self.without_causes())[0]

    def needs(self) -> str:
        return _words(self.without_causes())[1]

    def target_in_words(self, second: int) -> str:
        words = self.rolling.words
        return f"{words.defence if self.is_attack else words.target} {self.target - self.modifier}"

    def behind(self, result: Result) -> list[str]:
        faces = " and ".join(", ".join(map(str, group)) for group in result.roll.groups)
        shown = ", as called" if result.roll.stands_in else f": {faces}" if self.groups else ""
        stat = f"{self.skill} {dict(self.numbers)['stat']}"
        parts = (self.dice_in_words + shown, self.throws_in_words, stat, result.outcome.says)
        return [*filter(None, parts), *causes(self.rolling.words, self.influences)]

    @property
    def dice_in_words(self) -> str:
        """Where a game has several groups, each is named."""
        groups = zip(self.groups, self.dice.groups, strict=False)
        named = len(self.rolling.groups) > 1
        each = (f"{replace(one, others=())}{f' ({name})'.replace('_', ' ') * named}" for name, one in groups)
        return listed(each) or "no dice"

    @property
    def throws_in_words(self) -> str:
        more = self.more_throws
        return f"{'best' if more > 0 else 'worst'} of {1 + abs(more)} throws" if more else ""


@lru_cache(maxsize=4096)
def dice_for(rolling: Rolling, numbers: Numbers, target: int) -> tuple[Dice, tuple[str, ...]]:
    """With the names of the groups that have any."""
    names = dict(numbers, target=target)
    groups = {name: dice for name, formula in rolling.groups.items() if (dice := formula(names)).count}
    first, *others = groups.values() or [_NO_DICE_LEFT]
    with refusing_at(f"{rolling.game}: dice"):
        require_countable(dice := replace(first, others=tuple(others)))
    return dice, tuple(groups)


def _likeness(rolling: Rolling, names: dict[str, Any], die: int | None) -> tuple[float, ...]:
    """What is the same for throws that nothing in the file can tell apart. It adds the total to `names`."""
    names["total"] = total = floor(rolling.total(names))
    return (total, die or 0, *[reading(names) for reading in rolling.readings])


@lru_cache(maxsize=256)
def _kinds_of_throw(rolling: Rolling, dice: Dice, groups: tuple[str, ...], numbers: Numbers) -> list[tuple[Roll, int]]:
    """Thousands of throws are a few kinds, and mostly the same kinds at any target."""
    names: dict[str, Any] = dict.fromkeys(rolling.groups, ()) | dict(numbers)
    counts, examples, by_group = Counter[tuple[float, ...]](), {}, faces_by_group(dice)
    is_one_die = dice.count == 1 and len(groups) == 1
    for faces, ways in zip(product(*by_group), product(*(one.values() for one in by_group)), strict=True):
        names.update(zip(groups, faces, strict=False))
        counts[kind := _likeness(rolling, names, faces[0][0] if is_one_die else None)] += prod(ways)
        examples[kind] = faces
    return [(dice.in_order(examples[kind]), count) for kind, count in counts.items()]


@lru_cache(maxsize=1024)
def _words(check: FileCheck) -> tuple[str, str]:
    """What to roll, and what it needs."""
    rolling, rolls = check.rolling, [(roll, check.called(roll)) for roll, _ in check.rolls()]
    bonus, *others = {total - roll.total for roll, total in rolls}
    is_a_sum = not (others or rolling.call) and all(one.startswith("sum") for one in rolling.total.readings)
    call = rolling.call or re.sub(r"^count\(\w+, ?([0-9]+)\)$", r"counting \1 or more", rolling.total.text)
    dice = check.dice_in_words
    if check.groups:
        dice += f" {signed(bonus)}" * bool(bonus) if is_a_sum else f", {call}"
    passing = {total for roll, total in rolls if check.outcome(roll, 0).grade}
    failing = {total for roll, total in rolls if not check.outcome(roll, 0).grade}
    if passing and (not failing or min(passing) > max(failing)):
        # Dice that explode skip some totals, and then the target itself is the plainest to name.
        needs = str(
            min(min(passing), max(max(failing) + 1, check.target - check.modifier)) if failing else min(passing)
        )
    elif passing and max(passing) < min(failing):
        needs = f"{min(failing) - 1} or less"
    else:
        needs = next((one.name for one in reversed(list(outcome_odds(check))) if one.grade), "a bonus")
    return ", ".join(filter(None, (dice, check.throws_in_words))), needs
