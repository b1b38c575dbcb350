"""An action: something that a creature can do, with all that the language, the lists and the help know of it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import ClassVar, Literal, Self, TypedDict, TypeVar, Unpack

from msgspec import Struct
from msgspec.structs import asdict, replace

from topout_rules.core import (
    UNROLLED,
    Check,
    Command,
    Cost,
    Creature,
    Refusal,
    Result,
    RuleSet,
    Table,
    Wanted,
    chance,
    foe_part,
    percent,
)
from topout_rules.engine.acting import require, why_not_act
from topout_rules.engine.damage import Caught, Fell
from topout_rules.language import (
    ACTOR,
    ANY_ACTOR,
    CLIMBER,
    FOE,
    FREE,
    Argument,
    Line,
    Value,
    Verb,
    read_arguments,
    share,
)

Takers = Literal["climbers", "foes", "anybody"]


class Blank(Struct, frozen=True, omit_defaults=True):
    """Something to type before an action is complete."""

    question: str
    hint: str
    is_amount: bool = False
    """It is damage or healing, which rolls may follow."""
    usual: str = ""


class Odds(Struct, frozen=True, gc=False):
    """What may come of an action. `str` gives it in a few words."""

    success: float | None = None
    """None where the app counts no dice."""
    note: str = ""
    """Such as "with Acrobatics", "as a group" or "no roll"."""
    needs: str = ""
    """Such as "Needs 12"."""
    fall: float = 0.0
    death: float = 0.0
    slip: float = 0.0
    harm: float = 0.0

    @classmethod
    def of(cls, check: Check) -> Self:
        return cls(chance(check), needs=check.requirement()) if check.dice.count else cls(note="no roll")

    @property
    def brief(self) -> str:
        return self.note if self.success is None else percent(self.success)

    @property
    def requirement(self) -> str:
        """Such as "Needs 12 (72%; 5% to fall)"."""
        return self.needs and f"{self.needs} ({self.brief}{self._dangers})"

    def __str__(self) -> str:
        return self.note if self.success is None else f"{self.brief} {self.note}".rstrip() + self._dangers

    @property
    def _dangers(self) -> str:
        dangers = {"fall": self.fall, "slip": self.slip, "be hurt": self.harm, "die": self.death}
        return "".join(f"; {percent(odds)} to {end}" for end, odds in dangers.items() if odds)


class Action(Command, frozen=True, kw_only=True):
    """The class is the kind of action, and an instance is one use of it: who does it, and to whom.

    Most start from `SoloAction` or `HelpingAction`. Every game has those marked `@shared`, and lists its own.
    """

    free: bool = False
    """The GM lets it be taken at no cost. `take` sees to that, so no action need think of it."""

    name: ClassVar[str]
    """Its command, and its name in the settings."""
    takes: ClassVar[tuple[Argument, ...]] = ()
    """Its arguments, each with the key of the field that it fills."""
    has_rolls: ClassVar[bool] = True
    summary: ClassVar[str]
    """For help and the palette."""
    title: ClassVar[str]
    """For the Enter list."""
    in_an_event: ClassVar[tuple[str, str]] = ("", "")
    """Its `Verb.title` and `Verb.words`, for the event editor."""
    search_words: ClassVar[str] = ""
    rank: ClassVar[int] = 15
    """Its place in every list, the lowest first."""
    letter: ClassVar[str] = ""
    """Its key on the Enter list. With none, it gets one that is free."""
    key: ClassVar[str] = ""
    """A key of its own, for an action that is taken very often."""
    footer: ClassVar[str] = ""
    """That key's word in the footer."""
    taken_by: ClassVar[Takers] = "climbers"
    needs_foes: ClassVar[bool] = False
    key_asks_who: ClassVar[bool] = False
    """Its key offers everybody's uses of it, because the selected climber is more often its target."""
    prepares: ClassVar[bool] = False
    """It comes before a roll, so a total that was typed goes on waiting."""
    cost: ClassVar[Cost | None] = None
    by_degrees: ClassVar[bool] = True
    """A better success does more, so its roll matters even where it cannot fail."""
    phrase: ClassVar[str] = ""
    """It completes "no time left to…", where its name would not."""
    space: ClassVar[str] = "goes ahead"
    """It completes "Space…", when Space would take it with no roll."""

    # The kind

    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        return bool(rules.foes) or not cls.needs_foes

    @classmethod
    def all_arguments(cls) -> list[Argument]:
        own = [ANY_ACTOR if one is ACTOR and cls.taken_by != "climbers" else one for one in cls.takes]
        return own if any(one.key == FREE.key for one in own) else [*own, FREE]

    @classmethod
    def read(cls, line: Line) -> Command:
        return cls(**read_arguments(line, cls.all_arguments()))

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        """Each use that this creature might make of it. `Refusal` says why there are none, or no more."""
        raise NotImplementedError

    @classmethod
    def verb(cls) -> Verb:
        def read(line: Line) -> Command:
            if cls.needs_foes:
                line.table.rules.require_foes()
            use = cls.read(line)  # A game's own may know nothing of the word.
            return replace(use, free=True) if isinstance(use, Action) and line.keyword("free") else use

        has_a_cost = cls.cost or cls.cost_at is not Action.cost_at or issubclass(cls, FoeAction)
        takes = [one for one in cls.all_arguments() if has_a_cost or one is not FREE]
        return Verb(cls.name, takes, read, cls.summary, cls.rank, cls.has_rolls, cls.applies, *cls.in_an_event)

    # One use

    def actor(self, table: Table) -> int:
        """Who pays for it and rolls its check. One with neither need not say."""
        raise NotImplementedError

    @property
    def target(self) -> int | None:
        return None

    def cost_at(self, table: Table) -> Cost | None:
        return self.cost

    def why_not(self, table: Table) -> Refusal | None:
        cost = self.cost_at(table)
        return cost and why_not_act(table, table[self.actor(table)], cost, self.phrase or self.name)

    def check(self, table: Table) -> Check | None:
        return None

    def resolve(self, table: Table, result: Result) -> None:
        """What it does, once it is rolled and paid for."""
        raise NotImplementedError

    def perform(self, table: Table) -> None:
        require(self.why_not(table))
        self.play(table)

    def play(self, table: Table) -> None:
        """All of a use that is allowed. Few need more than this: roll, pay and resolve."""
        check = self.check(table)
        result = table.attempt(self.actor(table), check, self.name, self.by_degrees) if check else UNROLLED
        if cost := self.cost_at(table):
            table.spend(self.actor(table), cost)
        self.resolve(table, result)

    def with_time_lent(self, table: Table) -> Table:
        """If it is free, a copy at which its taker has just the time that it needs."""
        if not (self.free and (cost := self.cost_at(table))):
            return table
        lent = Table(table.freeze(throws=0))
        _lend_time(lent, self.actor(table), cost)
        return lent

    # How it is offered

    def is_listed(self, table: Table) -> bool:
        """Whether it is worth a row on the Enter list. Its key and its command work all the same."""
        return True

    def label(self, table: Table) -> tuple[str, str]:
        """Its title, and what tells it from the other uses."""
        return self.title, "" if self.target is None else table[self.target].name

    def price(self, table: Table) -> str:
        cost = self.cost_at(table)
        return table.rules.turn.price(table.house, cost) if cost else "free"

    def odds(self, table: Table) -> Odds | None:
        return Odds.of(check) if (check := self.check(table)) else None

    def risk(self, table: Table) -> str:
        """Whom it may hurt, and how much. It is shown before the action is taken."""
        return ""

    def blank(self, table: Table) -> Blank | None:
        return None

    def filled_in(self, table: Table, typed: str) -> Self:
        """With its blank filled in, which is any argument that is not a name."""
        line = Line(table, "")
        line.values = asdict(self)
        return replace(self, **{one.key: one.converted(line, typed) for one in self.takes if isinstance(one, Value)})

    # Sensible play

    def intention(self, table: Table) -> str:
        """For the prompt, after the actor's name, when Space would take it."""
        return f"should {self.name}"

    def opens(self, table: Table) -> str:
        """The name of an action that Space asks about in its place."""
        return ""

    def group(self, table: Table) -> list[Wanted]:
        """Everybody's roll, if it is a group check."""
        return []

    def beats_climbing(self, table: Table) -> bool:
        """A game's own action is asked this at the start of a climber's turn."""
        return False

    def beats_helping(self, table: Table, check_of: Callable[[Creature], Check], successes: int) -> bool:
        """The same for somebody at the goal, whose share of the hauling needs so many successes."""
        return False


def take(table: Table, command: Command) -> None:
    """A free action is paid for with time that is lent. It leaves its taker's own as it was, unless they fall."""
    if not (
        isinstance(command, Action) and command.free and (command.cost_at(table) or isinstance(command, FoeAction))
    ):
        command.perform(table)
        return
    before, holder, told = table[who := command.actor(table)], table.active, len(table.happenings)
    _lend_time(table, who, command.cost_at(table) or Cost.ACTION)
    table.out_of_turn, outer = (None if holder == who else who), table.out_of_turn
    try:
        command.perform(table)
    finally:  # Also for a question, which shows how things stand.
        table.out_of_turn = outer
        fell = any(isinstance(one, Fell | Caught) and one.creature.id == who for one in table.happenings[told:])
        if who in table.creatures and not fell:
            table.change(who, spent=before.spent, turn_over=before.turn_over)
            if before.foe:
                table.change_foe(who, attacks_made=before.foe.attacks_made)
    table.state = replace(table.state, last=holder) if table.state.last is None else table.state


def _lend_time(table: Table, who: int, cost: Cost) -> None:
    """No more than is needed, since one roll may stand for all the climbs that a turn has left."""
    states = (replace(table[who], spent=spent, turn_over=False) for spent in range(table.rules.turn.whole(table.house)))
    table.creatures[who] = max(states, key=lambda one: (table.can_afford(one, cost), one.spent), default=table[who])


class SoloAction(Action, frozen=True):
    who: int

    takes: ClassVar[tuple[Argument, ...]] = (ACTOR,)

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        return [cls(creature.id)]

    def actor(self, table: Table) -> int:
        return self.who


class HelpingAction(Action, frozen=True):
    """One climber does it for another."""

    who: int
    helper: int

    takes = (CLIMBER, replace(CLIMBER, key="helper", usage="HELPER", label="By", after=("by",)))

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        if len(table.climber_ids) == 1:
            raise Refusal(f"{creature.name} is the only climber.")
        return [cls(other.id, creature.id) for other in table.nearest_first(creature, table.climbers)]

    def actor(self, table: Table) -> int:
        return self.helper

    @property
    def target(self) -> int:
        return self.who

    def why_not(self, table: Table) -> Refusal | None:
        if self.who == self.helper:
            return Refusal(f"{table[self.who].name} needs somebody else for that.")
        return super().why_not(table)


class FoeAction(Action, frozen=True):
    """A foe does it to a climber."""

    foe: int
    who: int

    takes = (FOE, replace(ACTOR, label="Climber"))
    taken_by = "foes"
    key_asks_who = True

    def actor(self, table: Table) -> int:
        return self.foe

    @property
    def target(self) -> int:
        return self.who


class Interruption(FoeAction, frozen=True):
    """A foe's answer to a climb, which comes before it. Only a game's own actions are looked at for these."""

    @classmethod
    def provoked_by(cls, table: Table, climber: Creature) -> list[Self]:
        raise NotImplementedError

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        climbers = table.nearest_first(creature, filter(table.has_turn, table.climbers))
        yield from (cls(creature.id, climber.id) for climber in climbers)
        raise Refusal("No climber has a climb left in this round.")

    def is_listed(self, table: Table) -> bool:
        return False


def provoked(table: Table, climber: Creature) -> list[Interruption]:
    """What foes may do before this climber's next climb."""
    answers: list[Interruption] = []
    for kind in interruptions_of(table.rules) if table.foe_ids and not climber.foe else ():
        answers += kind.provoked_by(table, climber)
    return [answer for answer in answers if not foe_part(table[answer.foe]).waits] if answers else answers


ActionT = TypeVar("ActionT", bound=type[Action])
_SHARED: list[type[Action]] = []


class Listing(TypedDict, total=False):
    """The attributes of an `Action` that say who takes it, at what cost, and how it is typed, worded and listed."""

    taken_by: Takers
    cost: Cost
    needs_foes: bool
    is_edit: bool
    prepares: bool
    key_asks_who: bool
    takes: tuple[Argument, ...]
    has_rolls: bool
    title: str
    phrase: str
    space: str
    search_words: str
    in_an_event: tuple[str, str]
    rank: int
    letter: str
    key: str
    footer: str


def shared(name: str, summary: str, **listing: Unpack[Listing]) -> Callable[[ActionT], ActionT]:
    """Give an action to every game. Its class has only the fields of one use, and what that does."""

    def declare(action: ActionT) -> ActionT:
        for key, value in {"name": name, "summary": summary, **listing}.items():
            setattr(action, key, value)
        _SHARED.append(action)
        share(action.verb())
        return action

    return declare


@cache
def actions_added_by(rules: RuleSet) -> list[type[Action]]:
    return [kind for kind in rules.actions if issubclass(kind, Action)]


@cache
def interruptions_of(rules: RuleSet) -> list[type[Interruption]]:
    return [kind for kind in rules.actions if issubclass(kind, Interruption)]


def actions_of(rules: RuleSet) -> dict[str, type[Action]]:
    """By name, in the order of their ranks."""
    in_order = sorted((*_SHARED, *actions_added_by(rules)), key=lambda action: action.rank)
    return {action.name: action for action in in_order if action.applies(rules)}
