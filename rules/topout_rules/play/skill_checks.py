"""A check of any skill that the GM calls for, perhaps against one blast of damage."""

from topout_rules.core.dice import Dice
from topout_rules.core.happenings import Did, Said
from topout_rules.core.questions import NEXT_ROLL, Reaction
from topout_rules.core.skills import missing_for
from topout_rules.core.table import Command, Table
from topout_rules.engine.hazards import begin_roll, roll_skill, strike_after, takes_damage
from topout_rules.fields import numbers
from topout_rules.fields.skills import skill_name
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


@verb("check NAME…|party on SKILL DC [for DICE [half]] [ROLL…]", "Call for a check or a save, which takes no time", 72)
def read_check(line: Line) -> Command:
    who, words = _creatures(line), []
    while line.words and not line.words[0].numeric and line.words[0].keyword not in ("for", "dc", "tn"):
        words.append(line.take("The skill").text)
    if not words:
        raise line.misuse("The skill is missing.")
    skill = _in_full(line.table, skill_name(" ".join(words)))
    target = _target(line, skill)
    damage = line.amount("The damage") if line.keyword("for") else None
    check = CallForChecks(who, skill, target, damage, bool(damage and line.keyword("half")))
    _keep_rolls_apart(line, len(who), first=1 if damage and damage.count else 0)
    return check


def _creatures(line: Line) -> tuple[int, ...]:
    if not any(word.keyword == "on" for word in line.words):
        raise line.misuse('The word "on" is missing.')
    named: list[int] = []
    while not line.keyword("on"):
        if line.words and not line.words[0].quoted and line.words[0].text.endswith(","):
            line.words[0] = line.words[0]._replace(text=line.words[0].text[:-1] or "and")
        if line.keyword("party"):
            named += [climber.id for climber in line.table.climbers if not climber.down]
        elif not line.keyword("and"):
            named.append(line.creature())
    if not named:
        raise line.misuse("There is nobody to roll.")
    return tuple(dict.fromkeys(named))


def _in_full(table: Table, typed: str) -> str:
    """Three letters will do for a skill that the game or anybody here has, as in "dex"."""
    skills = table.rules.skills
    known = [*skills.saves, *skills.on_sheet, *(skill.name for one in table.creatures.values() for skill in one.skills)]
    known, name = list(dict.fromkeys(known)), skills.standard(typed)
    return known[find(name, known, "skill")] if len(name) > 2 and matches(name, known) else name


def _target(line: Line, skill: str) -> int | None:
    rules = line.table.rules
    line.keyword("dc", "tn")
    is_given = bool(line.words) and line.words[0].numeric
    if not line.takes_rolls:  # A scene's own line serves every game, whether or not that wants a target.
        return numbers.whole(-100, 1000)(line.sum("The target")) if is_given else None
    if rules.skills.takes_target(skill):
        if not is_given:
            raise line.misuse(f"The {rules.words.target} is missing.")
        return numbers.whole(-100, 1000)(line.sum("The target").removesuffix(","))
    if is_given and any(word.keyword == "for" for word in line.words):
        raise Refusal(f"{rules.skills.label(skill)} is rolled against its own score here. Leave the target out.")
    return None


def _keep_rolls_apart(line: Line, creatures: int, first: int) -> None:
    """One total for each of them is their checks, and none is taken for a hold check or a fall in between."""
    answers = list(line.answers())
    if len(answers) == first + creatures and not any(isinstance(answer, Reaction) for answer in answers):
        answers[first + 1 :] = [one for answer in answers[first + 1 :] for one in (NEXT_ROLL, answer)]
    line.answers_read = answers
