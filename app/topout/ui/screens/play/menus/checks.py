"""Calling for a check or a save: who, of what, how hard, and against what damage."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from topout.choices import Choice
from topout.climb.intents import Perform
from topout.ui.screens.play.questions import Ask, Checklist, Menu
from topout.ui.screens.play.requests import Request, Situation, Submit
from topout_rules import Refusal
from topout_rules.fields import numbers, readers
from topout_rules.fields.skills import skill_name
from topout_rules.play.stakes import CallForChecks
from topout_rules.words import listed


class _SkillMenu(Menu):
    """What is typed can be a skill that nobody has."""

    def __init__(self, now: Situation, who: Sequence[int]) -> None:
        self._now, self._who, skills = now, tuple(who), now.table.rules.skills
        everybodys = (skill.name for one in now.table.creatures.values() for skill in one.skills)
        names = dict.fromkeys(map(skills.standard, [*skills.saves, *skills.on_sheet, *everybodys]))
        super().__init__("They roll, or type any skill:", [self._choice(name) for name in names])

    def _choice(self, skill: str) -> Choice[Request]:
        table = self._now.table
        lacking = [table[who].name for who in self._who if table.rules.skills.given(table[who], skill) is None]
        aside = "nobody has a score" if len(lacking) == len(self._who) else f"no score for {listed(lacking)}"
        asks = partial(_ask_for_target, self._now, CallForChecks(self._who, skill))
        return Choice(table.rules.skills.purpose(skill), asks, aside if lacking else "")

    def _matching(self, text: str) -> Sequence[Choice[Request]]:
        if known := [choice for choice in self._choices if choice.label.lower().startswith(text.strip().lower())]:
            return known
        try:
            return [self._choice(self._now.table.rules.skills.standard(skill_name(text)))]
        except Refusal:
            return []


def call_for_checks(now: Situation) -> Checklist:
    able = [one for one in (*now.table.climbers, *now.table.foes) if not one.down]
    if not able:
        raise Refusal("There is nobody to roll.")
    choices = [Choice(one.name, one.id, now.table.wall.spot(one.height)) for one in able]
    party = [one.id for one in able if not one.foe]
    return Checklist("Who rolls?", choices, partial(_SkillMenu, now), party, "the whole party")


def _ask_for_target(now: Situation, check: CallForChecks) -> Request:
    rules, read = now.table.rules, numbers.whole(-100, 1000)
    if not rules.skills.takes_target(check.skill):
        return _ask_for_damage(check)
    return Ask(
        f"{rules.skills.purpose(check.skill)}, {rules.words.target}:",
        lambda text: _ask_for_damage(replace(check, target=read(text))),
        f"For {listed(now.table[who].name for who in check.who)}.",
        str(rules.skills.usual_target),
    )


def _ask_for_damage(check: CallForChecks) -> Ask:
    def answer(text: str) -> Request:
        if (damage := readers.optional(numbers.dice)(text or "none")) is None:
            return _call(check)
        whole, halved = (_call(replace(check, damage=damage, half=half)) for half in (False, True))
        return Menu("A success takes:", [Choice("Half", halved), Choice("Nothing", whole)])

    return Ask("Damage on a failure:", answer, 'A number, dice such as "8d6", or "none". It is rolled once.', "none")


def _call(check: CallForChecks) -> Submit:
    return Submit(Perform(check, players_roll=True), prepares=True)
