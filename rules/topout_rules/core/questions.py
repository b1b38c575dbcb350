"""Questions for the table. A step that needs a roll or a decision stops, and is run again with the answers so far."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from topout_rules.core.checks import Check, Outcome, chance
from topout_rules.core.creatures import Creature
from topout_rules.core.log import Entry
from topout_rules.core.state import State
from topout_rules.refusal import Refusal
from topout_rules.words import percent


class Sum(Struct, frozen=True, tag="Sum"):
    """A roll typed as a sum, such as 18+9. In some games its first number is the die."""

    total: int
    first: int

    def __str__(self) -> str:
        return f"{self.first}{self.total - self.first:+d}"


class Half(Struct, frozen=True, tag="Half"):
    """A roll of damage typed as 9/2, for a target who takes only half of it."""

    total: int | None
    """None leaves the roll to the app."""

    def __str__(self) -> str:
        return f"{'_' if self.total is None else self.total}/2"


class Reaction(Struct, frozen=True, tag="Reaction"):
    """One of the options for stopping a fall."""

    name: str
    helper: int | None = None

    def __str__(self) -> str:
        return f'"{self.name}"'


LET_FALL = Reaction("fall")
ROLL_AGAIN = Reaction("reroll")
"""Straight after a check's answer, it has that check rolled once more."""
ADD_A_DIE = Reaction("die")
"""In the same place, it has a die added to that check. The next answer is what the die showed."""
NEXT_MOVE = Reaction("next move")
"""Among the answers for many moves, it keeps those after it from the rest of the move that is under way."""
NEXT_ROLL = Reaction("next roll")
"""The same among the answers for several creatures who roll one after another."""

Answer = int | Sum | Half | Reaction | Outcome | None
"""None leaves one roll to the app. An outcome answers a check by itself, or says what the total before it means."""


class FallOption(Struct, frozen=True):
    reaction: Reaction
    who: int
    """The faller or the helper: whoever would roll for it."""
    label: str
    check: Check
    caveat: str = ""
    """What it risks or costs."""

    @property
    def id(self) -> str:
        return f"{self.reaction.name} {self.who}"

    @property
    def odds(self) -> float:
        return chance(self.check)

    def in_words(self, with_odds: bool) -> str:
        notes = "; ".join(filter(None, (percent(self.odds) if with_odds else "", self.caveat)))
        return f"{self.label} ({notes})" if notes else self.label


class Decision(Struct, frozen=True):
    """A decision that the players have to make about somebody."""

    creature: Creature
    title: str
    stakes: str
    options: tuple[FallOption, ...]
    stakes_without_odds: str


class Miss(Struct, frozen=True):
    """A climber's failed check, while it is the last roll of the step."""

    creature: Creature
    purpose: str
    answers: tuple[Answer, ...]
    """With these, the step goes as before as far as this check. `ROLL_AGAIN` or `ADD_A_DIE` may follow."""
    is_saved_by: Callable[[int], bool]
    """Whether so much more would turn a fall into none, or else the failure into a success."""


class Wanted(Struct, frozen=True):
    """One of several creatures' rolls of the same check."""

    creature: Creature
    check: Check
    is_a_players: bool = True
    """If not, the app rolls it."""


class Question(Exception):
    """The step waits for the table. Apply it again with `answered(...)` as its rolls."""

    def __init__(self, title: str, earlier: Sequence[Answer], creature: Creature, later: Sequence[Answer] = ()) -> None:
        """`later` is what was given for a later fall or move. It goes after the answer, and after any roll for it."""
        super().__init__(title)
        self.title, self.creature, self.who = title, creature, creature.name
        self.earlier, self.later = tuple(earlier), tuple(later)
        self.falling: tuple[int, ...] = ()
        """The ids of those who have come off the wall, and have neither been stopped nor landed yet."""
        self.so_far: Sequence[Entry] = ()
        self.state: State
        """With `so_far`, how things stand in the middle of the step. It is for showing, not for playing on."""

    def answered(self, answer: Answer) -> tuple[Answer, ...]:
        return (*self.earlier, answer)


class RollNeeded(Question):
    """With table dice, a player's roll. None as the answer leaves it to the app."""

    def __init__(
        self,
        earlier: Sequence[Answer],
        creature: Creature,
        purpose: str,
        check: Check,
        later: Sequence[Answer],
        next_to_roll: Sequence[Wanted] = (),
    ) -> None:
        super().__init__(f"{creature.name}'s {purpose} is needed", earlier, creature, later)
        self.purpose, self.check = purpose, check
        self.if_failed: Sequence[str] = ()
        """The lines that a stunt's failure would bring."""
        self._next_to_roll = next_to_roll

    @property
    def together(self) -> list[Wanted]:
        """This roll, and those of the other players who make the same check straight after it."""
        return [Wanted(self.creature, self.check), *(one for one in self._next_to_roll if one.is_a_players)]

    def only_for(self, wanted: Wanted) -> "RollNeeded":
        """One of `together` as a question of its own. It is for showing, not for answering."""
        alone = RollNeeded(self.earlier, wanted.creature, self.purpose, wanted.check, self.later)
        alone.state, alone.so_far, alone.falling = self.state, self.so_far, self.falling
        alone.if_failed = self.if_failed
        return alone

    def answered_together(self, totals: Sequence[Answer]) -> tuple[Answer, ...]:
        """`totals` are in the order of `together`. Any that are left off the end are asked for later."""
        answers, left = [totals[0]], list(totals[1:])
        for one in self._next_to_roll:
            if left:
                answers += [NEXT_ROLL, left.pop(0)] if one.is_a_players else [NEXT_ROLL]
        return (*self.earlier, *answers, *self.later)

    def answered(self, answer: Answer) -> tuple[Answer, ...]:
        return (*self.earlier, answer, *self.later)


class DecisionNeeded(Question):
    """The answer is one of the options' reactions, or `LET_FALL`."""

    def __init__(self, earlier: Sequence[Answer], choice: Decision, miss: Miss | None, later: Sequence[Answer]) -> None:
        held_back = (NEXT_MOVE, *later) if later and later[0] != NEXT_ROLL else later
        super().__init__(choice.title, earlier, choice.creature, held_back)
        self.choice, self.miss = choice, miss


class ResultNeeded(Question):
    """A total that was called out can mean several results. The answer is one of `results`."""

    def __init__(
        self, earlier: Sequence[Answer], creature: Creature, title: str, results: list[Outcome], later: Sequence[Answer]
    ) -> None:
        super().__init__(title, earlier, creature, later)
        self.results = {f"result {place}": result for place, result in enumerate(results)}
        """By the id of the option, the best first."""


class DamageNeeded(Question):
    """An attack has hit, and only its player knows its dice. Apply it again once `filled_in` has given the damage."""

    def __init__(self, creature: Creature, is_critical: bool) -> None:
        super().__init__(f"{creature.name}'s damage is needed", (), creature)
        self.is_critical = is_critical
        """Only the GM is told, since it may tell of a foe's defence."""


class UnlikelyRoll(Refusal):
    """A total that the dice cannot give without some bonus that the app does not know of."""

    def __init__(self, reason: str, place: int) -> None:
        super().__init__(reason)
        self.place = place
        """Which of the step's answers it is, from 0."""
