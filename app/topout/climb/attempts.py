"""Running a command against a saved climb, without changing the save."""

from collections.abc import Sequence

from msgspec.structs import replace

from topout.storage.records import Attempt, SavedStep
from topout.storage.save import Save
from topout_rules import Question, Refusal, RollNeeded, Step, apply
from topout_rules.play.rulings import EditScene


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
