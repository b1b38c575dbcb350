"""A creature's stats and turn, its d20 tests, and what conditions and dying do to them."""

from typing import ClassVar

from topout_rules.core import (
    Ability,
    Check,
    Condition,
    ConditionRule,
    Conditions,
    Cost,
    Creature,
    Dice,
    Dying,
    Field,
    House,
    Influence,
    Influences,
    Outcome,
    Roll,
    Turn,
    Vocabulary,
    counted,
    replace,
)
from topout_rules.fields import choice, kinds, numbers, word
from topout_rules.games.common import ATHLETICS, DEAD, SPEED, D20Check, D20Sheet, besides_conditions, net

DEADLY_EXHAUSTION, SAVES_TO_SETTLE = 6, 3


class FifthSheet(D20Sheet, frozen=True, gc=False):
    exhaustion: int = 0
    slow_fall: int = 0
    stable: bool = False
    death_saves: tuple[int, int] = (0, 0)
    """Successes, and failures."""


SHEET_FIELDS = (
    *kinds.on_sheet(
        ATHLETICS,
        SPEED,
        kinds.bonus("save", "Dexterity save", "rolled against hazards", main=True),
        kinds.count("exhaustion", "Exhaustion", "each level is −2 and −5 ft", high=DEADLY_EXHAUSTION, wears_off=True),
        kinds.count("slow_fall", "Slow Fall", "it comes off the damage of each fall"),
        kinds.flag("stable", "Stable", "at 0 HP, with no death saves to make", scope="file", wears_off=True),
        Field(
            "death_saves",
            "Death saves",
            numbers.row_of(("successes", "failures"), 0, SAVES_TO_SETTLE),
            "successes, failures",
            scope="file",
            wears_off=True,
        ),
    ),
    DEAD,
)


_MOVE, _ACTION, _BOTH = 1, 2, 3
_SPENT = ("nothing", "move", "action", "both")


def _read_spent(value: object) -> int:
    return 0 if word(value) in ("0", "none") else _SPENT.index(choice(_SPENT)(value))


class MoveAndAction(Turn):
    field = Field("spent", "Used this turn", _read_spent, "nothing gives the turn back", _SPENT, _SPENT.__getitem__)

    def after(self, house: House, spent: int, cost: Cost) -> int | None:
        if cost is Cost.CLIMB:  # It takes the move, or else the action, as a Dash.
            needed = _ACTION if spent & _MOVE else _MOVE
        else:
            needed = _ACTION if cost is Cost.ACTION else _BOTH
        return None if spent & needed else spent | needed

    def left(self, house: House, spent: int) -> str:
        return ("move + action", "action", "move", "")[spent]

    def price(self, house: House, cost: Cost) -> str:
        return {Cost.CLIMB: "move or Dash", Cost.ACTION: "action", Cost.TURN: "whole turn"}[cost]


WORDS = Vocabulary(
    target="DC",
    target_in_full="Difficulty Class",
    defence="AC",
    edge=lambda edge: "advantage" if edge > 0 else "disadvantage",
    edges=("advantage", "disadvantage"),
    aid="the ally's next ability check has advantage, until the helper's next turn starts",
    reroll="Heroic Inspiration",
    added_die="Bardic Inspiration",
    float_="Feather Fall",
)
MISS, HIT, CRITICAL_HIT = Outcome("miss"), Outcome("hit", 1), Outcome("critical hit", 2)


def d20(bonus: int, influences: Influences) -> Dice:
    """Advantage and disadvantage do not stack, and any of each cancel."""
    edges = [influence.edge for influence in influences]
    return Dice(1, 20, bonus, any(edge > 0 for edge in edges) - any(edge < 0 for edge in edges))


class AbilityCheck(D20Check, frozen=True, gc=False):
    words: ClassVar[Vocabulary] = WORDS


class AttackRoll(AbilityCheck, frozen=True, gc=False):
    hit: Outcome = HIT

    def outcome(self, roll: Roll, second: int) -> Outcome:
        if roll.natural == 20:
            return CRITICAL_HIT
        return self.hit if roll.natural != 1 and roll.total + self.modifier >= self.target else MISS


CLOSE = 5.0
"""Feet, for an attack on somebody who is Prone or helpless."""


class FifthCondition(ConditionRule, frozen=True):
    hinders: tuple[str, ...] = ()
    """The rolls that have disadvantage: "check", "attack", or a save's name."""
    fails: tuple[str, ...] = ()
    """The saves that fail with no roll."""
    attacked_at: tuple[int, int] = (0, 0)
    """The edge of an attack on it, from close by and from further off."""
    close_hits_are_critical: bool = False


_HELPLESS: tuple[Ability, ...] = ("move", "act", "fly", "hold on")
_SHAKEN = FifthCondition("", "disadvantage on checks and attacks", hinders=("check", "attack"))
_STUNNED = FifthCondition(
    "Stunned",
    "no action or reaction; fails Strength and Dexterity saves; attacked with advantage; a flyer falls",
    ("act", "fly"),
    fails=("strength", "dexterity"),
    attacked_at=(1, 1),
)
_PETRIFIED = replace(
    _STUNNED,
    name="Petrified",
    meaning="falls off the wall; no turn; fails Strength and Dexterity saves; attacked with advantage",
    forbids=_HELPLESS,
)
_PARALYZED = replace(
    _PETRIFIED,
    name="Paralyzed",
    meaning=f"{_PETRIFIED.meaning}, and critically within 5 ft",
    close_hits_are_critical=True,
)

CONDITIONS = Conditions(
    (
        replace(_SHAKEN, name="Frightened"),
        FifthCondition("Grappled", "cannot move; a flyer falls", ("move", "fly")),
        FifthCondition("Incapacitated", "no action or reaction; a flyer falls", ("act", "fly")),
        _PARALYZED,
        _PETRIFIED,
        replace(_SHAKEN, name="Poisoned"),
        FifthCondition(
            "Prone",
            "attacks with disadvantage; attacked with advantage within 5 ft, else disadvantage; on the wall, a fall",
            hinders=("attack",),
            attacked_at=(1, -1),
        ),
        FifthCondition(
            "Restrained",
            "cannot move; disadvantage on attacks and Dexterity saves; attacked with advantage; a flyer falls",
            ("move", "fly"),
            hinders=("attack", "dexterity"),
            attacked_at=(1, 1),
        ),
        _STUNNED,
        replace(_PARALYZED, name="Unconscious", lays_prone=True),
    ),
    less_actions=lambda spent, lost: spent | _ACTION,
    climb_left_after_standing=0.5,
    counts=("exhaustion",),
)


def swayed(creature: Creature, roll: str, influences: Influences) -> Influences:
    """With what the creature's conditions do to this kind of roll."""
    if not (creature.conditions or creature.aid):
        return influences
    named = (Influence(rule.name, edge=-1) for rule, _ in CONDITIONS.on(creature) if roll in rule.hinders)
    gms_own = (_gms_part(one) for one in CONDITIONS.counting(creature.conditions) if not one.on)
    return (*named, *gms_own, *besides_conditions(creature, roll, influences))


def _gms_part(condition: Condition) -> Influence:
    """In "Poisoned disadvantage" the GM only spells the rule out, and does not mean it for saves too."""
    rule = CONDITIONS.rule_for(condition.name)
    return replace(condition, edge=0) if rule and rule.hinders and condition.edge < 0 else condition


def failing(creature: Creature, save: str) -> str:
    """The name of a condition that fails this save for them."""
    return next((rule.name for rule, _ in CONDITIONS.felt_by(creature) if save in rule.fails), "")


SAVES = ("dexterity", "strength", "constitution", "intelligence", "wisdom", "charisma")


def d20_test(
    creature: Creature[FifthSheet],
    roll: str,
    skill: str,
    bonus: int,
    dc: int,
    influences: Influences,
    kind: type[AbilityCheck] = AbilityCheck,
) -> Check:
    """`roll` is "check", or the name of a save."""
    influences = swayed(creature, roll, influences)
    if level := creature.sheet.exhaustion:
        influences += (Influence("exhaustion", -2 * level),)
    return kind(d20(bonus, influences), dc, net(influences)[0], influences, skill=skill, against="DC")


_DC = 10
_NATURAL_1, _NATURAL_20 = Outcome("two failures"), Outcome("1 HP back", 2)
Climber = Creature[FifthSheet]


class DeathSave(AbilityCheck, frozen=True, gc=False):
    def outcome(self, roll: Roll, second: int) -> Outcome:
        return {1: _NATURAL_1, 20: _NATURAL_20}.get(roll.natural) or AbilityCheck.outcome(self, roll, second)


class DeathSaves(Dying[FifthSheet]):
    roll_name = "death save"

    def is_stable(self, climber: Climber) -> bool:
        return climber.sheet.stable

    def progress(self, climber: Climber) -> tuple[str, str]:
        successes, failures = climber.sheet.death_saves
        count = f"{successes} {'success' if successes == 1 else 'successes'} and {counted(failures, 'failure')}"
        return f"dying {'✓' * successes}{'✗' * failures}".rstrip(), f"is dying, with {count}"

    def check(self, climber: Climber, influences: Influences) -> Check:
        return d20_test(climber, "death", "", 0, _DC, influences, kind=DeathSave)

    def after_roll(self, climber: Climber, outcome: Outcome) -> Climber:
        if outcome == _NATURAL_20:
            return _tallied(replace(climber, damage=climber.damage - 1))
        return _tallied(climber, outcome.grade, 0 if outcome.grade else 2 if outcome == _NATURAL_1 else 1)

    def after_damage(self, before: Climber, after: Climber, amount: int, critical: bool) -> Climber:
        hp, taken = before.hp or 0, amount - before.temp_hp
        if taken - (hp - before.damage) >= hp:
            return replace(after, dead=True)
        if before.down and taken > 0:
            return _tallied(replace(after, sheet=replace(after.sheet, stable=False)), failures=2 if critical else 1)
        return after

    def after_change(self, before: Climber | None, after: Climber) -> Climber:
        sheet = after.sheet
        if before and before.dead and not after.dead:
            sheet = replace(sheet, exhaustion=min(sheet.exhaustion, DEADLY_EXHAUSTION - 1))
            if sheet.death_saves == before.sheet.death_saves:
                sheet = replace(sheet, stable=True)
        if before and sheet.death_saves != before.sheet.death_saves and before.sheet.stable:
            sheet = replace(sheet, stable=False)
        return _tallied(replace(after, sheet=sheet, dead=after.dead or sheet.exhaustion >= DEADLY_EXHAUSTION))

    def stabilised(self, climber: Climber) -> Climber:
        return _tallied(climber, successes=SAVES_TO_SETTLE)


def _tallied(climber: Climber, successes: int = 0, failures: int = 0) -> Climber:
    """With so many more of each, and whatever the count then means."""
    sheet = climber.sheet
    successes, failures = successes + sheet.death_saves[0], min(SAVES_TO_SETTLE, failures + sheet.death_saves[1])
    if climber.dead:
        return replace(climber, sheet=replace(sheet, stable=False))
    if not climber.down or sheet.stable or successes >= SAVES_TO_SETTLE:
        return replace(climber, sheet=replace(sheet, stable=climber.down, death_saves=(0, 0)))
    return replace(climber, dead=failures == SAVES_TO_SETTLE, sheet=replace(sheet, death_saves=(successes, failures)))
