"""What an unfinished step asks, as plain data, and how each reply takes that step on."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from topout.climb.intents import Reply
from topout.storage.records import Attempt
from topout_rules import DecisionNeeded, Question, Refusal, RollNeeded, Table
from topout_rules.core.log import condensed
from topout_rules.core.questions import LET_FALL, Answer, UnlikelyRoll
from topout_rules.words import percent

Answers = tuple[Answer, ...]


class Option(Struct, frozen=True):
    id: str
    """It starts with the option's name, such as "catch"."""
    label: str
    aside: str = ""
    who: int | None = None
    """The climber whose player may choose it. The GM always may."""


class OpenQuestion(Struct, frozen=True):
    """In the GM's words, which may hold secrets. The players' wording is in `PlayersScene`."""

    id: str
    kind: Literal["roll", "doubt", "fall"]
    title: str
    story: str
    """What led to it."""
    who: int | None = None
    """The climber whose player may give the total."""
    options: tuple[Option, ...] = ()
    stakes: str = ""
    doubted: Answer = None
    """A total that the dice cannot give is most often a slip, so the GM has to give it again."""


class Unfinished(Struct, frozen=True):
    question: OpenQuestion
    attempts: dict[str, Attempt]
    """How the step goes on, by option. Under "" is the way for a total."""
    later: Answers
    """Those that were typed ahead, for after the reply."""

    def going_on(self, reply: Reply) -> tuple[Attempt, Answers]:
        """The attempt with the answers that are settled, and the rolls after them, which may yet be doubted."""
        if reply.option not in self.attempts or not (reply.option or reply.rolls):
            raise Refusal("That does not answer the question.")
        attempt = self.attempts[reply.option]
        if self.question.kind == "doubt" and reply.rolls == (self.question.doubted,):
            return _with(attempt, attempt.answers + reply.rolls), self.later
        return attempt, reply.rolls + self.later


def doubting(question_id: str, attempt: Attempt, doubt: UnlikelyRoll) -> Unfinished:
    before, (total, *after) = attempt.answers[: doubt.place], attempt.answers[doubt.place :]
    question = OpenQuestion(question_id, "doubt", "Total", str(doubt), doubted=total)
    return Unfinished(question, {"": _with(attempt, before)}, tuple(after))


def asking(question_id: str, attempt: Attempt, need: Question) -> Unfinished:
    story = " ".join(entry.sentence for entry in list(condensed(need.so_far))[-2:])
    if isinstance(need, DecisionNeeded):
        ways = _ways_out(need)
        question = OpenQuestion(question_id, "fall", need.choice.title, story, None, tuple(ways), need.choice.stakes)
        return Unfinished(question, {way.id: _with(attempt, answers) for way, answers in ways.items()}, need.later)
    assert isinstance(need, RollNeeded)
    asked, so_far = need.for_players(hide_targets=False), _with(attempt, need.earlier)
    options = (Option("roll", "Roll it for them", who=asked.who), Option("roll_rest", "Roll all the rest"))
    attempts = {
        "": so_far,
        "roll": _with(attempt, (*need.earlier, None)),
        "roll_rest": replace(so_far, table_dice=False),
    }
    question = OpenQuestion(question_id, "roll", f"{asked.title}: {asked.task}. Total", story, asked.who, options)
    return Unfinished(question, attempts, need.later)


def _ways_out(need: DecisionNeeded) -> dict[Option, Answers]:
    ways = {}
    for way in need.choice.options:
        who = need.creature.id if way.reaction.helper is None else way.reaction.helper
        aside = f"{percent(way.odds)}, {way.caveat}".removesuffix(", ")
        ways[Option(f"{way.reaction.name} {who}", way.label, aside, who)] = need.answered(way.reaction)
    if miss := need.miss:
        label = Table(need.state).rules.words.reroll
        ways[Option("reroll", label, f"{miss.creature.name} rolls again")] = miss.answers_to_reroll
    return ways | {Option("fall", "Let them fall"): need.answered(LET_FALL)}


def _with(attempt: Attempt, answers: Answers) -> Attempt:
    return replace(attempt, answers=answers)
