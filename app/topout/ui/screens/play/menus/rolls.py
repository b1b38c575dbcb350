"""What a step asks of the table: the totals that players call out, and what they do about a fall."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from topout.choices import Choice
from topout.storage.records import Attempt
from topout.ui.screens.play.requests import Ask, AskRoll, Continue, FallMenu, Move, Request, Situation, free_key
from topout.ui.screens.play.typed_rolls import read_rolls
from topout_rules import DecisionNeeded, Question, Refusal, RollNeeded, Table
from topout_rules.core.log import condensed
from topout_rules.core.questions import LET_FALL, Reaction, UnlikelyRoll
from topout_rules.core.table import Command
from topout_rules.engine.action import Blank
from topout_rules.language.line import Line
from topout_rules.words import percent

OPEN_IN_A_FALL = ("undo", "help", "details", "quit")
"""The actions whose keys still work while a fall waits for its answer."""


def question_for(attempt: Attempt, question: Question, keys: Mapping[str, str]) -> Request:
    if isinstance(question, DecisionNeeded):
        return _fall_menu(attempt, question, keys)
    assert isinstance(question, RollNeeded)

    so_far = replace(attempt, answers=question.earlier)

    def answer(text: str) -> Continue:
        return Continue(so_far, read_rolls(Table(question.state), text), question.later)

    rolled = {
        "roll": Continue(so_far, (None,), question.later),
        "roll_rest": Continue(replace(so_far, table_dice=False), (), question.later),
    }
    asked = question.for_players(hide_targets=False)
    return AskRoll(f"{asked.title}: {asked.task}. Total:", answer, _story(question), rolled=rolled)


def _fall_menu(attempt: Attempt, question: DecisionNeeded, keys: Mapping[str, str]) -> FallMenu:
    def taking(reaction: Reaction) -> Continue:
        return Continue(replace(attempt, answers=question.answered(reaction)), later=question.later)

    fall = question.choice
    choices: dict[str, Choice[Request]] = {}
    reserved = [keys[action] for action in (*OPEN_IN_A_FALL, "reroll")]
    initials = [option.reaction.name[0] for option in fall.options]
    for option in fall.options:
        key = option.reaction.name[0]
        if key in choices or key in reserved:
            key = free_key(option.label, [*choices, *reserved, *initials])
        if key:
            aside = f"{percent(option.odds)}, {option.caveat}".removesuffix(", ")
            choices[key] = Choice(option.label, taking(option.reaction), aside)
    if miss := question.miss:
        key = keys["reroll"] if len(keys["reroll"]) == 1 else free_key("reroll", [*choices, *reserved])
        again = Continue(replace(attempt, answers=miss.answers_to_reroll), later=question.later)
        choices[key] = Choice(Table(question.state).rules.words.reroll, again, f"{miss.creature.name} rolls again")
    choices["space"] = Choice("Let them fall", taking(LET_FALL))
    return FallMenu(fall.title, choices, fall.stakes, _story(question))


def _story(question: Question) -> str:
    return " ".join(entry.sentence for entry in list(condensed(question.so_far))[-2:])


def doubt_about(attempt: Attempt, doubt: UnlikelyRoll, table: Table) -> AskRoll:
    """A total that the rules tolerate but the dice cannot give is most often a slip, so it takes a second Enter."""
    before, (total, *after) = attempt.answers[: doubt.place], attempt.answers[doubt.place :]

    def answer(text: str) -> Continue:
        typed = read_rolls(table, text)
        if typed == (total,):
            return Continue(replace(attempt, answers=(*before, total)), tuple(after))
        return Continue(replace(attempt, answers=before), (*typed, *after))

    return AskRoll("Total:", answer, f"{doubt} Enter takes it anyway.", str(total))


def ask_for(now: Situation, wanted: Blank, command: Callable[[str], Command]) -> Ask:
    if wanted.is_amount and now.typed:
        hint = f"Enter takes {now.typed} as the amount. Type the amount, and {now.typed} is the roll that follows."
        return Ask(wanted.question, _with_rolls(now, command), hint)
    if wanted.is_amount:
        return Ask(wanted.question, _with_rolls(now, command), wanted.hint, wanted.usual)
    return Ask(wanted.question, lambda text: Move(command(text), (), True), wanted.hint, wanted.usual)


def _with_rolls(now: Situation, command: Callable[[str], Command]) -> Callable[[str], Request]:
    """The first number is the amount, whether it was typed before the key or after. Any others are rolls."""

    def answer(text: str) -> Move:
        line = Line(now.table, f"{text}, {now.typed}".strip(", "), "")
        if not line.words:
            raise Refusal("Type a number or dice, or press Esc.")
        return Move(command(line.sum("The amount").removesuffix(",")), line.answers())

    return answer
