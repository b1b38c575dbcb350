"""A check: a roll, everything that bears on it, the named outcomes that it can have, and their exact odds."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import ClassVar

from msgspec import Struct

from topout_rules.core.creatures import Influence
from topout_rules.core.dice import NO_DICE, Dice, Roll, throws, totals
from topout_rules.core.failures import Failure, Failures
from topout_rules.core.frozen import replace
from topout_rules.words import in_sentences, listed, signed


class Outcome(Struct, frozen=True, gc=False, tag="Outcome", omit_defaults=True):
    name: str
    grade: int = 0
    """0 for a failure. 1 is a plain success, and more is better."""
    falls: bool = False
    """On a climb, it is a fall."""
    slips: float = 0.0
    arrives: bool = False
    damage: Dice | None = None
    """With the two before, what a climb's `fail` makes of it."""
    climbs: float | None = None
    """How far a success goes, if it is not for the game's `distance` to say."""
    says: str = ""
    """A few words for the log, such as "at a price"."""

    @property
    def gets_on(self) -> bool:
        return self.grade > 0 or self.arrives

    def __str__(self) -> str:
        return self.name


SUCCESS = Outcome("success", 1)
FAILURE = Outcome("failure")
FALL = Outcome("fall", falls=True)


class Judgement(Roll, frozen=True, gc=False):
    """It stands for a roll whose result the GM has named."""

    named: Outcome = SUCCESS


class _ByKeyword(Struct, frozen=True, gc=False, kw_only=True):
    """Kept apart, so that a game's own fields follow `second_roll` in a check's arguments."""

    skill: str = ""
    """The name of what is rolled, such as "Athletics"."""
    is_secret: bool = False
    """Its target comes from a foe's stats, so the players learn neither that nor the odds."""
    fail: Failures = ()
    """For a climb, what a failure does, in place of any fall among its own outcomes."""


class Check(_ByKeyword, frozen=True, gc=False):
    """A game subclasses this to say how a roll becomes an outcome, and how to speak of it."""

    dice: Dice
    target: int
    modifier: int = 0
    """What the app adds to the total that a player calls out. Positive helps."""
    influences: tuple[Influence, ...] = ()
    """The causes of the modifier and of any extra dice."""
    second_roll: tuple[str, Dice] | None = None
    """Dice that the GM throws straight afterwards, and their name."""

    tolerance: ClassVar[int] = 0
    """How far outside the dice's range a called total may be, for bonuses that the app does not know."""
    has_naturals: ClassVar[bool] = False
    """The die's own number matters, so the first number of a typed sum is taken for it."""
    is_flat: ClassVar[bool] = False
    """Nothing sways it, so a bonus goes on waiting for the next roll."""
    rolls_under: ClassVar[bool] = False
    """Its target is the creature's own score, which the modifier changes."""

    def outcome(self, roll: Roll, second: int) -> Outcome:
        """`second` is the total of the second roll, or 0."""
        raise NotImplementedError

    def miss(self, roll: Roll, second: int) -> int | None:
        """How far the roll falls short, for `by` in a `fail`. None if its dice give that no meaning."""
        return None

    def die(self, roll: Roll) -> int | None:
        """The same for `on`: what its one die shows, where low is bad."""
        return roll.natural if self.has_naturals else None

    def judged(self, roll: Roll, second: int) -> Outcome:
        """Its outcome, with what its `fail` makes of that."""
        own = self.outcome(roll, second)
        return self._failing(own, self.miss(roll, second), self.die(roll)) if self.fail else own

    def as_named(self, named: Outcome) -> Outcome:
        """What the GM means by a result's name: the mildest that goes by it, even if no throw could give one."""
        is_plain = named.name == FAILURE.name or not named.falls
        as_it_is = self._failing(named, 1, None) if self.fail and is_plain else named
        return next((outcome for outcome in outcome_odds(self) if outcome.name == named.name), as_it_is)

    def _failing(self, own: Outcome, miss: int | None, die: int | None) -> Outcome:
        fitting = [entry for entry in self.fail if entry.fits(not own.grade, miss, die)]
        if own.grade and not fitting:
            return own
        entry = fitting[-1] if fitting else Failure()
        plain = FALL if entry.does == "fall" else FAILURE
        name = plain.name if own.grade or own in (FAILURE, FALL) else own.name
        return Outcome(name, 0, plain.falls, entry.length, entry.does == "arrive", entry.damage)

    def what_to_roll(self) -> str:
        raise NotImplementedError

    def needs(self) -> str:
        """The total that a player must call out."""
        raise NotImplementedError

    def working(self, result: "Result") -> str:
        """The total, its target, and the dice and modifiers behind it."""
        second = result.second_total
        verdict = f"{self.total(result.roll, second)} against {self.target_in_words(second)}, {result.outcome.name}"
        return "; ".join([verdict, *self.behind(result)])

    def total(self, roll: Roll, second: int) -> int:
        """What is compared with the target."""
        return roll.total + self.modifier

    def target_in_words(self, second: int) -> str:
        return str(self.target)

    def behind(self, result: "Result") -> list[str]:
        """The dice, and then each thing that swayed them."""
        causes = listed(one.name for one in self.influences if one.name)
        modifier = [f"{signed(self.modifier)} {causes}".rstrip()] if self.modifier else []
        return [result.roll.working(self.skill), *modifier]

    def with_its_skill(self) -> str:
        """Such as "Athletics: d20 +7". Empty if there are no dice to roll."""
        return ": ".join(filter(None, (self.skill, self.what_to_roll()))) if self.dice.count else ""

    def explained(self) -> str:
        """A line for a newcomer, if this roll has words that they would have to guess."""
        return ""

    def requirement(self) -> str:
        """Such as "Needs 12". Empty if there are no dice to roll."""
        if not self.dice.count:
            return ""
        added = " ".join(dice.signed for dice in self.added_dice)
        return f"Needs {self.needs()}{added and f', before the app rolls {added}'}"

    @property
    def added_dice(self) -> list[Dice]:
        """Those of its influences, which are not yet rolled."""
        return [influence.dice for influence in self.influences if influence.dice]

    def without_causes(self) -> "Check":
        """It has the same odds. Many checks differ only in why they are as they are, so those are counted once."""
        return replace(self, influences=tuple(one for one in self.influences if one.dice)) if self.influences else self

    def adding(self, amount: int) -> "Check":
        return replace(self, modifier=self.modifier + amount) if amount else self

    def instruction(self) -> str:
        return in_sentences(self.what_to_roll(), self.requirement())

    @property
    def possible(self) -> bool:
        """Whether any throw succeeds."""
        return _can_succeed(self)

    @property
    def can_get_on(self) -> bool:
        """A throw can succeed, or a failure can arrive."""
        return self.possible or any(outcome.arrives for outcome in outcome_odds(self))

    def called(self, roll: Roll) -> int:
        """For a check that reads faces, the number that a player calls out, such as how many dice show a six."""
        return roll.total

    def thrown(self, random: Callable[[], float]) -> Roll:
        return self.dice.thrown(random)

    def rolls(self) -> Sequence[tuple[Roll, int]]:
        """For a check that reads faces, a roll for each that it can tell apart, with how often `thrown` gives it."""
        return throws(self.dice)


class NoCheck(Check, frozen=True, gc=False):
    """Stands where no roll is needed, or where a condition fails one unrolled."""

    failed_by: str = ""

    def outcome(self, roll: Roll, second: int) -> Outcome:
        return FAILURE if self.failed_by else SUCCESS

    def what_to_roll(self) -> str:
        return f"no roll, being {self.failed_by}" if self.failed_by else "no roll"

    def working(self, result: "Result") -> str:
        return f"a failure with {self.what_to_roll()}" if self.failed_by else "no roll needed"


NO_CHECK = NoCheck(NO_DICE, 0)


class Result(Struct, frozen=True, gc=False):
    check: Check
    roll: Roll
    second: Roll | None
    outcome: Outcome
    purpose: str = ""

    @property
    def second_total(self) -> int:
        return self.second.total if self.second else 0

    @property
    def is_critical(self) -> bool:
        """It is a fall by the game's own rule, whatever its `fail` makes of it."""
        roll = self.roll
        return (roll.named if isinstance(roll, Judgement) else self.check.outcome(roll, self.second_total)).falls


UNROLLED = Result(NO_CHECK, Roll(NO_DICE, 0), None, SUCCESS)


class _FacesAreRead(Exception):
    """A check's outcome takes more than the total."""


class _Total(Roll, frozen=True, gc=False):
    """It stands for every throw with this total."""

    @property  # type: ignore[misc]
    def faces(self) -> Sequence[int]:
        raise _FacesAreRead


@lru_cache(maxsize=1024)  # It is asked of every chaser, whenever the turn is looked for.
def _can_succeed(check: Check) -> bool:
    """A throw at either end usually does, which spares a forecast the counting."""
    second, ends = check.second_roll[1].lowest if check.second_roll else 0, (check.dice.highest, check.dice.lowest)
    with suppress(_FacesAreRead):
        for total in () if check.added_dice or check.dice.halved else ends:
            if check.judged(_Total(check.dice, total), second).grade:
                return True
    return any(outcome.grade for outcome in outcome_counts(check))


@lru_cache(maxsize=1024)
def _counted(check: Check) -> tuple[Counter[Outcome], bool]:
    """Totals are far fewer than throws, so faces are counted only for a check that turns out to read them."""
    try:
        check.outcome(_Total(check.dice, check.dice.lowest), 0)  # Most that read faces say so before any counting.
        return _count(check, [(_Total(check.dice, total), count) for total, count in totals(check.dice).items()]), False
    except _FacesAreRead:
        return _count(check, check.rolls()), True


def _count(check: Check, rolls: Sequence[tuple[Roll, int]]) -> Counter[Outcome]:
    seconds = totals(check.second_roll[1] if check.second_roll else NO_DICE).items()
    counts = Counter[Outcome]()
    for added, added_count in totals(Dice(0, 1, others=tuple(check.added_dice))).items():
        outcome = check.adding(added).judged
        for roll, count in rolls:
            for second, second_count in seconds:
                counts[outcome(roll, second)] += count * second_count * added_count
    return counts


def outcome_counts(check: Check) -> Counter[Outcome]:
    """How many throws give each outcome."""
    return _counted(check.without_causes())[0]


def reads_faces(check: Check) -> bool:
    return _counted(check.without_causes())[1]


def rolls_of(check: Check) -> Iterable[Roll]:
    """One for each throw that the check can tell from the others."""
    if reads_faces(check):
        return (roll for roll, _ in check.rolls())
    return (Roll(check.dice, total) for total in totals(check.dice))


def stand_ins_for(check: Check, called: int) -> dict[str, Roll]:
    """For a check that reads faces: by name, a throw for each outcome that this call can mean, the likeliest first."""
    counts, examples = Counter[str](), {}
    for roll, count in sorted(check.rolls(), key=lambda pair: pair[1]):
        if check.called(roll) == called:
            counts[name := check.outcome(roll, 0).name] += count
            examples[name] = roll
    return {name: replace(examples[name], stands_in=True) for name, _ in counts.most_common()}


def mildness(outcome: Outcome) -> tuple[float, ...]:
    """To sort by, the best first."""
    return -outcome.grade, outcome.falls, outcome.slips


@lru_cache(maxsize=4096)
def outcome_odds(check: Check) -> Mapping[Outcome, float]:
    """The chance of each outcome that can come, the best first."""
    counts = outcome_counts(check)
    return {outcome: counts[outcome] / counts.total() for outcome in sorted(counts, key=mildness)}


@lru_cache(maxsize=4096)
def chance(check: Check) -> float:
    """The chance of a success or better."""
    counts = outcome_counts(check)
    return sum(count for outcome, count in counts.items() if outcome.grade) / counts.total()


def is_foregone(check: Check, by_degrees: bool) -> bool:
    """It cannot fail and, where a better success does more, only one degree of success can come."""
    return chance(check) == 1 and not (by_degrees and len(outcome_odds(check)) > 1)


@lru_cache(maxsize=4096)
def fall_chance(check: Check) -> float:
    counts = outcome_counts(check)
    return sum(count for outcome, count in counts.items() if outcome.falls) / counts.total()
