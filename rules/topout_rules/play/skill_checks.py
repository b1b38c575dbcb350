"""A check of any skill that the GM calls for, perhaps against one blast of damage."""

from itertools import takewhile
from typing import Any

from topout_rules.core.dice import Dice
from topout_rules.core.fields import Field
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Did, Said
from topout_rules.core.questions import NEXT_ROLL, Reaction
from topout_rules.core.skills import missing_for
from topout_rules.core.table import Command, Table
from topout_rules.engine.hazards import begin_roll, roll_skill, strike_after, takes_damage
from topout_rules.fields import numbers
from topout_rules.fields.skills import skill_name
from topout_rules.language.arguments import Value, amount_called, as_taken, flag, number_is_next, several
from topout_rules.language.line import Line
from topout_rules.language.verbs import verb
from topout_rules.names import find, matches
from topout_rules.refusal import Refusal


class CallForChecks(Command, frozen=True, tag="CallForChecks"):
    """It takes no time."""

    who: tuple[int, ...]
    skill: str
    target: int | None = None
    damage: Dice | None = None
    half: bool = False

    def perform(self, table: Table) -> None:
        if not table.in_event and (
            notice := missing_for(table.rules.skills, self.skill, map(table.__getitem__, self.who))
        ):
            table.record(Said(f"The check is of {notice}", "notice", secret=True))
        roll = self.damage and table.roller.throw(self.damage, "The check", "damage", is_damage=True)
        for place, who in enumerate(self.who):
            # An entry each, since one for all would be a secret if any of them were hidden.
            table.record(Did(table[who], "", "check"))
            begin_roll(table, self.who[place + 1 :], self.skill, self.target)
            result = roll_skill(table, who, self.skill, self.target, self.half)
            if roll and takes_damage(table, result, self.half):
                strike_after(table, who, roll.total, result, self.half, roll)


def _creatures(line: Line, what: str) -> tuple[int, ...]:
    if not any(word.keyword == "on" for word in line.words):
        raise line.misuse('The word "on" is missing.')
    named: list[int] = []
    while line.upcoming:
        if not line.words[0].quoted and line.words[0].text.endswith(","):
            line.words[0] = line.words[0]._replace(text=line.words[0].text[:-1] or "and")
        if line.keyword("party"):
            named += [climber.id for climber in line.table.climbers if not climber.down]
        elif not line.keyword("and"):
            named.append(line.creature())
    if not named:
        raise line.misuse("There is nobody to roll.")
    return tuple(dict.fromkeys(named))


def known_skills(table: Table) -> list[str]:
    """The game's saves and stats, and the skills that anybody here has."""
    skills, own = table.rules.skills, (skill.name for one in table.creatures.values() for skill in one.skills)
    return list(dict.fromkeys([*skills.saves, *skills.on_sheet, *own]))


def _skill_words(line: Line, what: str) -> str:
    words = takewhile(lambda word: not word.numeric and word.keyword not in ("dc", "tn"), line.upcoming)
    return line.take(what, len(list(words)))


def _skill_field(table: Table) -> Field:
    known = known_skills(table)

    def read(typed: object) -> str:
        """Three letters will do for one that is known, as in "dex"."""
        name = table.rules.skills.standard(skill_name(typed))
        return known[find(name, known, "skill")] if len(name) > 2 and matches(name, known) else name

    return Field("skill", "Skill", read, "a save or any skill", tuple(known), is_open=True)


def _target(line: Line, what: str) -> int | None:
    rules, skill = line.table.rules, line.values["skill"]
    line.keyword("dc", "tn")
    # A scene's own line serves every game, whether or not that wants a target.
    if number_is_next(line) and (rules.skills.takes_target(skill) or not line.takes_rolls):
        return numbers.whole(-100, 1000)(line.sum(what))
    if line.takes_rolls and rules.skills.takes_target(skill):
        raise line.misuse(f"The {rules.words.target} is missing.")
    if number_is_next(line) and any(word.keyword == "for" for word in line.words):
        raise Refusal(f"{rules.skills.label(skill)} is rolled against its own score here. Leave the target out.")
    return None


def _call_for_checks(line: Line, **values: Any) -> CallForChecks:
    """One total for each of them is their checks, and none is taken for a hold check or a fall in between."""
    check, answers = CallForChecks(**values), list(line.answers())
    first = 1 if check.damage and check.damage.count else 0
    if len(answers) == first + len(check.who) and not any(isinstance(answer, Reaction) for answer in answers):
        answers[first + 1 :] = [one for answer in answers[first + 1 :] for one in (NEXT_ROLL, answer)]
    line.answers_read = answers
    return check


SKILL = Value(key="skill", usage="SKILL", after=("on",), take=_skill_words, field=_skill_field)
TARGET = Value(
    key="target",
    usage="DC",
    take=_target,
    convert=as_taken,
    otherwise="usual",
    is_next=lambda line: "skill" in line.values,
    field=lambda table: Field("target", table.rules.words.target, str, "what the roll must meet"),
)
verb(
    "check",
    (
        several("NAME…|party", "creature", _creatures),
        SKILL,
        TARGET,
        replace(amount_called("damage"), usage="DICE", after=("for",), otherwise="none", usual=""),
        flag("half", lambda line: "damage" in line.values),
    ),
    _call_for_checks,
    "Call for a check or a save, which takes no time",
    rank=72,
    has_rolls=True,
)
