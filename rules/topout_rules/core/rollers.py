"""Where rolls and decisions come from: a seeded stream, or the table."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from topout_rules.core.checks import Check, Judgement, Outcome, is_foregone, mildness, reads_faces, stand_ins_for
from topout_rules.core.creatures import Creature
from topout_rules.core.dice import Dice, Roll
from topout_rules.core.frozen import replace
from topout_rules.core.questions import (
    ADD_A_DIE,
    LET_FALL,
    NEXT_MOVE,
    NEXT_ROLL,
    ROLL_AGAIN,
    Answer,
    Decision,
    DecisionNeeded,
    Half,
    Miss,
    Reaction,
    ResultNeeded,
    RollNeeded,
    Sum,
    UnlikelyRoll,
    Wanted,
)
from topout_rules.refusal import Refusal
from topout_rules.words import counted, listed


class Roller:
    """Throws every die from one seeded stream, and takes only the reactions that are free."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random
        self.rolls_made = 0

    def throw(self, dice: Dice, owner: str, purpose: str, is_damage: bool = False) -> Roll:
        """A roll that is the GM's to make."""
        self.rolls_made += dice.count > 0
        return dice.thrown(self.random)  # The one method whose sequence Python keeps the same between versions.

    def roll(self, check: Check, creature: Creature, purpose: str, by_degrees: bool) -> Roll:
        """A creature's check. A climber's is a player's to make."""
        self.rolls_made += check.dice.count > 0
        return check.thrown(self.random)

    def begin_one_of_many(self) -> None:
        """Called before each move of a command that makes many."""

    def begin_one_of_several(self, next_to_roll: Iterable[Wanted]) -> None:
        """Called before each roll of a check that several creatures make in turn. `next_to_roll` may go unread."""

    def pass_over(self) -> None:
        """The roll that was begun is not made after all."""

    @contextmanager
    def in_secret(self) -> Iterator[None]:
        """Meanwhile, no player is asked for a roll or offered a second one."""
        yield

    @property
    def answers_left(self) -> int:
        return 0

    def rolls_again(self, creature: Creature, purpose: str, is_saved_by: Callable[[int], bool]) -> bool:
        """Asked after each check that fails."""
        return False

    def added_die(self, creature: Creature) -> int:
        """Asked next. What a die that is added to the check shows, if one is."""
        return 0

    def choose(self, describe: Callable[[], Decision], free: Iterator[Reaction], worth_asking: bool) -> Reaction:
        """`describe` is called only if the options are wanted. The `free` ones risk and cost nothing."""
        return next(free, LET_FALL) if worth_asking else LET_FALL


class TableRoller(Roller):
    """Takes the answers given at the table, in order, and throws the rest.

    Each throw depends only on the seed and on how many came before, so undo brings the same dice back.
    """

    def __init__(
        self,
        seed: int,
        throws: int,
        answers: Sequence[Answer],
        asks_for_rolls: bool | Collection[int] = False,
        asks_for_decisions: bool = False,
        trusted: int | None = None,
    ) -> None:
        """Answers after the first `trusted` must be totals that the dice can give."""
        self.seed, self.throws = seed, throws
        self._asks_for_rolls, self._asks_for_decisions = asks_for_rolls, asks_for_decisions
        self.rolls_made = 0
        self._given, self._left = len(answers), deque(answers)
        self._so_far: list[Answer] = []
        """One answer for each roll and decision, given or not. With these, the step goes the same way again."""
        self._trusted = len(answers) if trusted is None else trusted
        self._miss: Miss | None = None
        self._many_moves = self._several_roll = self._in_secret = False
        self._next_to_roll: Iterable[Wanted] = ()

    def throw(self, dice: Dice, owner: str, purpose: str, is_damage: bool = False) -> Roll:
        return self._answered(dice, f"{owner}'s {purpose}", None, is_damage)

    def roll(self, check: Check, creature: Creature, purpose: str, by_degrees: bool) -> Roll:
        next_to_roll, self._next_to_roll = self._next_to_roll, ()
        if not self._has_a_roll and self._is_a_players(check, creature, by_degrees):
            others = () if NEXT_ROLL in self._left else next_to_roll
            wanted = [replace(w, is_a_players=self._is_a_players(w.check, w.creature, by_degrees)) for w in others]
            raise RollNeeded(self._so_far, creature, purpose, check, self._left, wanted)
        roll = self._answered(check.dice, f"{creature.name}'s {purpose}", check)
        return self._told_apart(check, creature, purpose, check.called(roll)) if roll.stands_in else roll

    def _told_apart(self, check: Check, creature: Creature, purpose: str, total: int) -> Roll:
        """By the result's name after the total, or by asking. Where nobody is asked, it is the likeliest."""
        rolls, lead = stand_ins_for(check, total), f"{creature.name}'s {purpose} is {total}"
        is_unsettled, is_alone = len(rolls) > 1, not (self._many_moves or self._several_roll)
        if self._left and isinstance(named := self._left[0], Outcome):
            if named.name in rolls and (is_unsettled or is_alone) and self._takes(named):
                return rolls[named.name]
            if is_unsettled:
                raise Refusal(f"{lead}, which is {listed(rolls, 'or')}. To judge it {named}, give that with no total.")
        if is_unsettled and self._asks_for_decisions and not (creature.foe or self._in_secret):
            results = sorted((check.outcome(roll, 0) for roll in rolls.values()), key=mildness)
            raise ResultNeeded(self._so_far, creature, f"{lead}. Which result is that?", results, self._left)
        return next(iter(rolls.values()))

    def begin_one_of_many(self) -> None:
        self._many_moves = True
        self._takes(NEXT_MOVE)

    def begin_one_of_several(self, next_to_roll: Iterable[Wanted]) -> None:
        self._next_to_roll, self._several_roll = next_to_roll, True
        self._takes(NEXT_ROLL)

    def pass_over(self) -> None:
        self._next_to_roll = ()
        if self._so_far[-1:] == [NEXT_ROLL] and self._has_a_roll:
            self._so_far.append(self._left.popleft())

    @contextmanager
    def in_secret(self) -> Iterator[None]:
        was_secret, self._in_secret = self._in_secret, True
        yield
        self._in_secret, self._miss = was_secret, None

    @property
    def answers_left(self) -> int:
        return len(self._left)

    def _is_a_players(self, check: Check, creature: Creature, by_degrees: bool) -> bool:
        asked = self._asks_for_rolls
        is_asked = asked if isinstance(asked, bool) else creature.id in asked
        is_theirs = is_asked and check.dice.count > 0 and not (creature.foe or self._in_secret)
        return is_theirs and not is_foregone(check, by_degrees)

    def added_die(self, creature: Creature) -> int:
        """The app throws a d6, and a player may have any die up to a d12."""
        if not self._takes(ADD_A_DIE):
            return 0
        is_called = self._has_a_roll and self._left[0] is not None
        return self.throw(Dice(1, 12 if is_called else 6), creature.name, "added die").total

    def rolls_again(self, creature: Creature, purpose: str, is_saved_by: Callable[[int], bool]) -> bool:
        if self._takes(ROLL_AGAIN):
            return True
        if not creature.foe:
            self._miss = Miss(creature, purpose, tuple(self._so_far), is_saved_by)
        return False

    def choose(self, describe: Callable[[], Decision], free: Iterator[Reaction], worth_asking: bool) -> Reaction:
        later, reaction = list(self._left), LET_FALL
        held_back = later[:1] == [NEXT_MOVE]
        # A GM who types a round's rolls ahead cannot have known of this fall, so none of them is its damage.
        typed_ahead = self._many_moves and self._has_a_roll
        if not later or held_back or typed_ahead or later[0] == NEXT_ROLL:
            if self._asks_for_decisions and worth_asking:
                raise DecisionNeeded(self._so_far, describe(), self._miss, later[1:] if held_back else later)
        elif isinstance(later[0], Reaction):
            reaction = later[0]
            self._left.popleft()
        self._so_far.append(reaction)
        return reaction

    def refuse_leftovers(self) -> None:
        spare = [answer for answer in self._left if answer not in (None, NEXT_MOVE, NEXT_ROLL)]
        if spare and isinstance(spare[0], Reaction):
            raise Refusal(f"No fall is left in this step for {spare[0]} to stop.")
        if spare:
            needs = counted(self.rolls_made, "roll") if self.rolls_made else "no roll"
            raise Refusal(f"This step has {needs}, so there is nothing for {' '.join(map(str, spare[:5]))} to answer.")

    @property
    def _has_a_roll(self) -> bool:
        """A reaction waits for its fall, and answers no roll before it."""
        return bool(self._left) and not isinstance(self._left[0], Reaction)

    def _takes(self, mark: Answer) -> bool:
        """Use up the next answer, if it is this one."""
        if not self._left or self._left[0] != mark:
            return False
        self._so_far.append(self._left.popleft())
        return True

    def _answered(self, dice: Dice, name: str, check: Check | None, is_damage: bool = False) -> Roll:
        if not dice.count:
            roll = Roll(dice, dice.bonus)
            return roll.halved() if is_damage and self._takes(Half(None)) else roll
        self.rolls_made += 1
        self._miss = None
        place = self._given - len(self._left)
        answer = self._left.popleft() if self._has_a_roll else None
        self._so_far.append(answer)
        if not isinstance(answer, Half):
            return self._as_answered(dice, answer, name, check, place)
        if not is_damage:
            raise Refusal(f"Only damage can be halved, and {answer} would be {name}. For the next roll, write _/2.")
        return self._as_answered(dice, answer.total, name, check, place).halved()

    def _as_answered(self, dice: Dice, answer: Answer, name: str, check: Check | None, place: int) -> Roll:
        if isinstance(answer, Outcome):
            if check is None:
                raise Refusal(f"{name} is {dice}, so it needs a number. To have it rolled, put _ before {answer}.")
            return Judgement(dice, 0, named=answer)
        if not isinstance(answer, int | Sum):
            self.throws += 1
            return (check or dice).thrown(Random(f"{self.seed}/{self.throws}").random)
        if check and reads_faces(check):
            for roll in stand_ins_for(check, answer if isinstance(answer, int) else answer.total).values():
                return roll
            raise Refusal(f"{name} is {check.what_to_roll()}, so it cannot be {answer}.")
        roll = _called(dice, answer, name, check)
        if place >= self._trusted and not dice.lowest <= roll.total <= dice.highest:
            raise UnlikelyRoll(
                f"{name} is {dice}, which gives {dice.lowest} to {dice.highest}, not {roll.total}.", place
            )
        return roll.halved() if dice.halved else roll


def _called(dice: Dice, answer: int | Sum, name: str, check: Check | None) -> Roll:
    """A total that somebody called out, if it can be one of these dice."""
    total = answer.total if isinstance(answer, Sum) else answer
    die = answer.first if isinstance(answer, Sum) and check and check.has_naturals else None
    if total == 0 and dice == Dice(1, 10):
        total = 10  # The die's own face reads 0.
    if die is not None and not 1 <= die <= dice.sides:
        raise Refusal(f"In {answer}, the first number is the die, and a d{dice.sides} cannot show {die}.")
    # With the die known, a bonus that differs from the sheet's is plainly meant.
    tolerance = (check.tolerance if check else 0) + (dice.sides if die else 0)
    low, high = dice.lowest - tolerance, dice.highest + tolerance
    if not low <= total <= high:
        raise Refusal(f"{name} is {dice}, so it cannot be {total}. Give {low} to {high}.")
    return Roll(dice, total, called_die=die)
