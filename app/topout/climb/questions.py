"""What an unfinished step asks, as plain data, and how each reply takes that step on."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import Literal, NamedTuple

from msgspec import Struct

from topout.climb.intents import GM, Reply, Warned, Who
from topout.storage import Attempt, Save, SavedStep
from topout_rules import (
    ADD_A_DIE,
    LET_FALL,
    ROLL_AGAIN,
    Action,
    Answer,
    Check,
    Creature,
    DamageNeeded,
    DecisionNeeded,
    EditScene,
    Odds,
    Question,
    Reaction,
    Refusal,
    ResultNeeded,
    RollNeeded,
    Step,
    Table,
    TableRoller,
    UnlikelyRoll,
    apply,
    capitalised,
    condensed,
    cost_of_failure,
    counted,
    in_sentences,
    percent,
    replace,
    rules_of,
)


def outcome_of(attempt: Attempt, save: Save, now: SavedStep, trusted: int | None = None) -> Step:
    """Raises whatever `apply` does."""
    how = (attempt.command, attempt.answers, attempt.table_dice or attempt.asked_of, attempt.decisions, trusted)
    if attempt.reroll:
        before = save.step(_first_try(save, now.number) - 1).state
        before = replace(before, title=now.state.title, hide_targets=now.state.hide_targets)
        return apply(before, *how, instead_of=now.state)
    return apply(now.state, *how)


def last_attempt(save: Save, now: SavedStep) -> Attempt:
    """The step that a reroll would take again."""
    number = _first_try(save, now.number)
    if attempt := save.attempt(number):
        return attempt
    raise Refusal("There is no step to reroll yet." if not number else "The last step was saved without its dice.")


def waiting_questions(save: Save, now: SavedStep) -> Sequence[Question]:
    """What the save's unfinished step asks, if it has one: a question, or each of several rolls that is not yet in."""
    if not (pending := save.pending()):
        return ()
    try:
        outcome_of(pending, save, now)
    except Question as question:
        return still_open(question, pending)
    except Refusal:  # The rules have changed since it was asked.
        pass
    return ()


def still_wanted(need: RollNeeded, attempt: Attempt) -> list[RollNeeded]:
    """Of the rolls that are asked for together, each that is not yet in."""
    given = dict(attempt.totals)
    return [need.only_for(wanted) for wanted in need.together if wanted.creature.id not in given]


def still_open(question: Question, attempt: Attempt) -> Sequence[Question]:
    """The question, or one for each of several players who have yet to answer it."""
    return (isinstance(question, RollNeeded) and still_wanted(question, attempt)) or [question]


def edits_only(attempt: Attempt | None, key: str) -> bool:
    """Whether it sets this key of the scene, and does nothing else."""
    return attempt is not None and isinstance(attempt.command, EditScene) and set(attempt.command.values) == {key}


def _first_try(save: Save, number: int) -> int:
    """A climb can be renamed while a reroll waits for its answer, so a reroll looks back past a rename."""
    while (attempt := save.attempt(number)) and (attempt.reroll or edits_only(attempt, "title")):
        number -= 1
    return number


Answers = tuple[Answer, ...]
_NO_ANSWER = "That does not answer the question."


class Option(Struct, frozen=True):
    id: str
    """It starts with the option's name, such as "catch"."""
    label: str
    aside: str = ""
    who: int | None = None
    """The climber whose player may choose it. The GM always may."""
    has_roll: bool = False
    if_had: bool = False
    """It takes a spell or a gift, which the app cannot know that anybody has."""


class WantedRoll(Struct, frozen=True):
    who: int
    name: str
    task: str


class OpenQuestion(Struct, frozen=True):
    """In the GM's words, which may hold secrets. The players' wording is in `PlayersScene`."""

    id: str
    kind: Literal["roll", "doubt", "fall", "damage", "result"]
    title: str
    story: str
    """What led to it."""
    who: int | None = None
    """The climber whose player may give the total, or who gave the one that is doubted."""
    options: tuple[Option, ...] = ()
    stakes: str = ""
    doubted: Answer = None
    """A total that the dice cannot give is most often a slip, so the GM has to give it again."""
    rolls: tuple[WantedRoll, ...] = ()
    """All that are still wanted at this moment, `who`'s first. The GM gives them in order, and a player their own."""
    is_for_phones: bool = False
    """With no phone awake, the app would have made these rolls unasked."""


class GoingOn(NamedTuple):
    """A step to try, with its answers in three parts."""

    settled: Attempt
    given: Answers = ()
    """Just now. Whoever gave them is told if they are refused."""
    ahead: Answers = ()
    """Earlier, for further on in the step. Any that no longer fit are dropped, so that they block no answer."""
    who: Who = GM
    insists: bool = False
    """Unless a player does, an odd total that they have just given goes back to them, and not to the GM."""


class Unfinished(Struct, frozen=True):
    """A step that waits for a choice, or for a doubted total."""

    question: OpenQuestion
    attempts: dict[str, Attempt]
    """How the step goes on, by option. Under "" is how it goes on after a total."""
    ahead: Answers

    def going_on(self, who: Who, reply: Reply) -> GoingOn:
        if reply.option not in self.attempts or not (reply.option or reply.rolls):
            raise Refusal(_NO_ANSWER)
        attempt = self.attempts[reply.option]
        if self.question.kind == "doubt" and reply.rolls == (self.question.doubted,):
            return GoingOn(replace(attempt, answers=attempt.answers + reply.rolls), (), self.ahead)
        if who == GM:
            acted_for = [option.who for option in self.question.options if option.id == reply.option]
            attempt = replace(attempt, asked_of=tuple(one for one in attempt.asked_of if one not in acted_for))
        return GoingOn(attempt, reply.rolls, self.ahead)


class _Filling(Unfinished, frozen=True):
    """An attack that waits for its damage."""

    table: Table

    def going_on(self, who: Who, reply: Reply) -> GoingOn:
        attempt = self.attempts[""]
        assert isinstance(attempt.command, Action)
        return GoingOn(replace(attempt, command=attempt.command.filled_in(self.table, reply.blank)))


class Collecting(Struct, frozen=True):
    """A step that waits for one roll, or for several that come in any order. It goes on when all are in."""

    question: OpenQuestion
    attempt: Attempt
    need: RollNeeded

    def going_on(self, who: Who, reply: Reply) -> GoingOn:
        attempt, answered = self.attempt, dict(self.attempt.totals)
        owners = chain(reply.rolled_by, repeat(None))
        rolls = tuple(roll for roll, owner in zip(reply.rolls, owners, strict=False) if owner not in answered)
        wanted = [one for one in still_wanted(self.need, attempt) if who in (GM, one.creature.id)]
        if reply.option == "roll":
            rolls = (None, *rolls)
        elif reply.option == "roll_rest":
            attempt, rolls = replace(attempt, table_dice=False, asked_of=()), rolls + (None,) * len(wanted)
        elif reply.option or not rolls:
            raise Refusal(_NO_ANSWER)
        if len(self.need.together) == 1:
            return GoingOn(replace(attempt, answers=self.need.earlier, totals=()), rolls, self.need.later)
        if any(roll is not None for roll in rolls[len(wanted) :]):
            raise Refusal(f"Give {counted(len(wanted), 'total')} at most.")
        for one, total in zip(wanted, rolls, strict=False):
            require_possible(total, one.check, one.creature, one.purpose, is_trusted=who == GM or reply.insists)
            attempt = replace(attempt, totals=(*attempt.totals, (one.creature.id, total)))
        return with_all_in(attempt, self.need) or GoingOn(attempt)


def with_all_in(attempt: Attempt, need: RollNeeded) -> GoingOn | None:
    """How the step goes on, if none of these rolls is still wanted."""
    if still_wanted(need, attempt):
        return None
    given = dict(attempt.totals)
    answers = need.answered_together([given[wanted.creature.id] for wanted in need.together])
    return GoingOn(replace(attempt, answers=need.earlier, totals=()), (), answers[len(need.earlier) :])


def require_possible(total: Answer, check: Check, creature: Creature, purpose: str, is_trusted: bool) -> None:
    """For a total that is kept until others are in. A slip is refused to whoever made it, and not to the last."""
    if isinstance(total, Reaction):
        raise Refusal(_NO_ANSWER)
    try:
        TableRoller(0, 0, [total], trusted=int(is_trusted)).roll(check, creature, purpose, by_degrees=False)
    except UnlikelyRoll as doubt:
        raise odd_total(doubt) from None


def odd_total(doubt: UnlikelyRoll) -> Warned:
    """A player can mend their own slip before anybody has to wait for the GM."""
    return Warned(f"{doubt} Correct it, or send it again to ask the GM.")


def doubting(question_id: str, attempt: Attempt, doubt: UnlikelyRoll, who: Who) -> Unfinished:
    before, (total, *after) = attempt.answers[: doubt.place], attempt.answers[doubt.place :]
    question = OpenQuestion(question_id, "doubt", "Total", str(doubt), None if who == GM else who, doubted=total)
    return Unfinished(question, {"": replace(attempt, answers=before)}, tuple(after))


def asking(question_id: str, attempt: Attempt, need: Question) -> Unfinished | Collecting:
    story = " ".join(entry.sentence for entry in list(condensed(need.so_far))[-2:])
    if isinstance(need, DecisionNeeded):
        offered = _fall_options(need)
        question = OpenQuestion(question_id, "fall", need.title, story, None, tuple(offered), need.choice.stakes)
        attempts = {option.id: replace(attempt, answers=answers) for option, answers in offered.items()}
        return Unfinished(question, attempts, need.later)
    if isinstance(need, ResultNeeded):
        named = (Option(key, capitalised(one.name), one.says, need.creature.id) for key, one in need.results.items())
        attempts = {key: replace(attempt, answers=need.answered(one)) for key, one in need.results.items()}
        return Unfinished(
            OpenQuestion(question_id, "result", need.title, story, None, tuple(named)), attempts, need.later
        )
    if isinstance(need, DamageNeeded):
        title = f"{need.who}'s damage{' for a critical hit' if need.is_critical else ''}, as a number or dice"
        question = OpenQuestion(question_id, "damage", title, story, need.creature.id)
        return _Filling(question, {"": attempt}, (), Table(need.state))
    assert isinstance(need, RollNeeded)
    wanted = still_wanted(need, attempt)
    if need.if_failed:
        story = f"{story} {cost_of_failure(Table(need.state), need.creature.id, need.if_failed)}".strip()
    first, rolls = wanted[0], tuple(WantedRoll(one.creature.id, one.who, _task(one.check)) for one in wanted)
    options = (Option("roll", "Roll it for them", who=first.creature.id), Option("roll_rest", "Roll all the rest"))
    title = f"{first.who}'s {first.purpose}: {_task(first.check)}. Total"
    question = OpenQuestion(question_id, "roll", title, story, first.creature.id, options)
    return Collecting(replace(question, rolls=rolls, is_for_phones=not attempt.table_dice), attempt, need)


def _task(check: Check) -> str:
    return in_sentences(check.what_to_roll(), "" if check.is_secret else Odds.of(check).requirement)


def _fall_options(need: DecisionNeeded) -> dict[Option, Answers]:
    options = {}
    for one in need.choice.options:
        aside = f"{percent(one.odds)}{one.caveat and f', {one.caveat}'}"
        option = Option(one.id, one.label, aside, one.who, one.check.dice.count > 0, one.reaction.name == "float")
        options[option] = need.answered(one.reaction)
    if miss := need.miss:
        words, name = rules_of(need.state).words, miss.creature.name
        options[Option("reroll", words.reroll, f"{name} rolls again", if_had=True)] = (*miss.answers, ROLL_AGAIN)
        if miss.is_saved_by(12):
            aside = f"{percent(sum(map(miss.is_saved_by, range(1, 7))) / 6)} that a d6 is enough"
            options[Option("boost", words.added_die, aside, if_had=True)] = (*miss.answers, ADD_A_DIE)
    options[Option("fall", "Let them fall")] = need.answered(LET_FALL)
    return dict(sorted(options.items(), key=lambda pair: pair[0].if_had))
