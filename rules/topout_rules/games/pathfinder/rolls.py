"""A creature's stats and turn, its checks with their four degrees, and what conditions and dying do to them."""

from typing import ClassVar

from topout_rules.core import (
    FAILURE,
    FEET,
    SUCCESS,
    Check,
    Condition,
    ConditionRule,
    Conditions,
    Creature,
    Dice,
    Dying,
    Influence,
    Influences,
    Outcome,
    Roll,
    Vocabulary,
    replace,
    signed,
    value_of,
)
from topout_rules.fields import kinds
from topout_rules.games.common import ATHLETICS, DEAD, SPEED, D20Check, D20Sheet, TotalCheck, besides_conditions, net

DEADLY = 4
"""The dying value at which a climber is dead."""


class PathfinderSheet(D20Sheet, frozen=True, gc=False):
    speed: float = 25.0
    kit: bool = False
    quick_climb: bool = False
    cat_fall: float = 0.0
    dying: int = 0
    wounded: int = 0


SHEET_FIELDS = (
    *kinds.on_sheet(
        ATHLETICS,
        SPEED,
        kinds.bonus("save", "Reflex", "rolled to Grab an Edge, and against hazards", main=True),
        kinds.flag("kit", "Climbing kit", "half the distance, but a DC 5 flat check stops a fall"),
        kinds.flag("quick_climb", "Quick Climb", "5 ft more on a success, and 10 on a critical one"),
        kinds.length("cat_fall", "Cat Fall", FEET, "feet taken off a fall"),
        kinds.count("dying", "Dying", f"{DEADLY} is dead", high=DEADLY, scope="file", wears_off=True),
        kinds.count("wounded", "Wounded", "added to the dying value at 0 HP", high=DEADLY, wears_off=True),
    ),
    DEAD,
)


ACTIONS = 3


EDGE = 2
"""What a favour adds, and a slight takes off."""

WORDS = Vocabulary(
    target="DC",
    target_in_full="Difficulty Class",
    defence="AC",
    edge=lambda edge: signed(edge * EDGE),
    edges=("+1", "-2"),
    exposed="Climbers are off-guard, for −2 AC",
    aid="rolled as above",
    reroll="Hero Point",
    float_="Gentle Landing",
)
CRITICAL_FAILURE, CRITICAL_SUCCESS = Outcome("critical failure", falls=True), Outcome("critical success", 2)
_DEGREES = (CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS)


class DegreeCheck(D20Check, frozen=True, gc=False):
    words: ClassVar[Vocabulary] = WORDS

    def outcome(self, roll: Roll, second: int) -> Outcome:
        margin, natural = roll.total + self.modifier - self.target, roll.natural
        degree = 3 if margin >= 10 else 2 if margin >= 0 else 1 if margin > -10 else 0
        return _DEGREES[max(0, min(3, degree + (natural == 20) - (natural == 1)))]


class FullHandedGrab(DegreeCheck, frozen=True, gc=False):
    """With no hand free, only a critical success holds."""

    def outcome(self, roll: Roll, second: int) -> Outcome:
        outcome = DegreeCheck.outcome(self, roll, second)
        return Outcome("success, but with no hand free") if outcome == SUCCESS else outcome

    def needs(self) -> str:
        return str(self.target + 10 - self.modifier)


class FlatCheck(TotalCheck, frozen=True, gc=False):
    def what_to_roll(self) -> str:
        return "d20"


def degree_check(
    skill: str, bonus: int, dc: int, influences: Influences, against: str = "DC", kind: type[DegreeCheck] = DegreeCheck
) -> DegreeCheck:
    modifier, edge = net(influences)
    return kind(Dice(1, 20, bonus), dc, modifier + edge * EDGE, influences, skill=skill, against=against)


SAVES = ("reflex", "fortitude", "will")
_EVERYTHING = "everything"
_OF_THE_MIND = (
    "will perception arcana crafting lore occultism society medicine nature religion survival"
    " deception diplomacy intimidation performance"
)


class PathfinderCondition(ConditionRule, frozen=True):
    lowers: tuple[str, ...] = ()
    """What its value comes off: skills and saves by name, "attack" and "ac". Only the worst of these counts."""
    off_guard: bool = False
    on_attacks: int = 0
    """A penalty of another type, so it counts as well."""


_SICKENED = PathfinderCondition(
    "Sickened", "−N on checks, saves, attacks and AC", has_value=True, lowers=(_EVERYTHING,)
)
_PARALYZED = PathfinderCondition(
    "Paralyzed", "falls off the wall; no turn; off-guard", ("move", "act", "fly", "hold on"), off_guard=True
)

CONDITIONS = Conditions(
    (
        PathfinderCondition(
            "Clumsy",
            "−N on AC, Reflex, Acrobatics, Stealth and Thievery",
            has_value=True,
            lowers=("ac", "reflex", "acrobatics", "stealth", "thievery"),
        ),
        PathfinderCondition("Doomed", "the dying value that kills is N lower", has_value=True),
        PathfinderCondition(
            "Drained",
            "−N on Fortitude; take N times their level off HP yourself",
            has_value=True,
            lowers=("fortitude",),
        ),
        PathfinderCondition("Enfeebled", "−N on Athletics", has_value=True, lowers=("athletics",)),
        replace(_SICKENED, name="Frightened", meaning=f"{_SICKENED.meaning}; 1 less as each turn ends", fades=1),
        PathfinderCondition("Grabbed", "cannot move; off-guard; a flyer falls", ("move", "fly"), off_guard=True),
        PathfinderCondition("Immobilized", "cannot move; a flyer falls", ("move", "fly")),
        PathfinderCondition("Off-guard", "−2 AC", off_guard=True),
        _PARALYZED,
        PathfinderCondition("Petrified", "falls off the wall; no turn", _PARALYZED.forbids),
        PathfinderCondition("Prone", "off-guard; −2 on attacks; on the wall, a fall", off_guard=True, on_attacks=-2),
        PathfinderCondition(
            "Restrained",
            "cannot move; no action or reaction; off-guard; a flyer falls",
            ("move", "act", "fly"),
            off_guard=True,
        ),
        _SICKENED,
        PathfinderCondition("Slowed", "loses N of its 3 actions", has_value=True, slows=True),
        PathfinderCondition(
            "Stunned",
            "loses the next N of its actions, and has no reaction until then",
            has_value=True,
            slows=True,
            fades=3,
            when_timed=PathfinderCondition("Stunned", "no turn or reaction; a flyer falls", ("move", "act", "fly")),
        ),
        PathfinderCondition(
            "Stupefied",
            "−N on Will, Perception and skills of the mind",
            has_value=True,
            lowers=tuple(_OF_THE_MIND.split()),
        ),
        replace(_PARALYZED, name="Unconscious", lays_prone=True),
    ),
    less_actions=lambda spent, lost: min(ACTIONS, spent + lost),
    climb_left_after_standing=None,
    counts=("wounded",),
)


def swayed(creature: Creature, roll: str, influences: Influences) -> Influences:
    """With what the creature's conditions do to an "attack", or to a skill or a save by name."""
    if not (creature.conditions or creature.aid):
        return influences
    gms_own = (_gms_part(one) for one in CONDITIONS.counting(creature.conditions) if not one.on)
    on_attacks = (Influence(rule.name, rule.on_attacks) for rule, _ in CONDITIONS.on(creature) if roll == "attack")
    others = besides_conditions(creature, "save" if roll in SAVES else "check", influences)
    return (*worst_penalty(creature, roll), *on_attacks, *gms_own, *others)


def worst_penalty(creature: Creature, roll: str) -> Influences:
    lowering = [(rule, one) for rule, one in CONDITIONS.on(creature) if {roll, _EVERYTHING} & set(rule.lowers)]
    penalties = (Influence(rule.name, -max(value_of(one), -one.edge * EDGE)) for rule, one in lowering)
    return (min(penalties, key=lambda penalty: penalty.modifier),) if lowering else ()


def _gms_part(condition: Condition) -> Influence:
    """What the GM added to it. A value is the rule's own, and so is the −2 of "Prone -2" or "Off-guard -2"."""
    rule = CONDITIONS.rule_for(condition.name)
    if rule and (rule.has_value or (condition.modifier == -2 and rule.name in ("Prone", "Off-guard"))):
        return Influence(condition.name, dice=condition.dice)
    return condition


Climber = Creature[PathfinderSheet]


class RecoveryCheck(DegreeCheck, frozen=True, gc=False):
    is_flat: ClassVar[bool] = True


class DyingValue(Dying[PathfinderSheet]):
    roll_name = "recovery check"

    def is_stable(self, climber: Climber) -> bool:
        return not climber.sheet.dying

    def progress(self, climber: Climber) -> tuple[str, str]:
        return f"dying {climber.sheet.dying}", f"is dying {climber.sheet.dying}"

    def check(self, climber: Climber, influences: Influences) -> Check:
        return degree_check("", 0, 10 + climber.sheet.dying, (), kind=RecoveryCheck)

    def after_roll(self, climber: Climber, outcome: Outcome) -> Climber:
        step = -outcome.grade or (2 if outcome == CRITICAL_FAILURE else 1)
        return _with_dying(climber, climber.sheet.dying + step)

    def after_damage(self, before: Climber, after: Climber, amount: int, critical: bool) -> Climber:
        if amount >= 2 * (before.hp or 0):
            return replace(after, dead=True)
        if not after.down or amount <= before.temp_hp:
            return after
        return _with_dying(after, (after.sheet.dying or after.sheet.wounded) + (2 if critical else 1))

    def after_change(self, before: Climber | None, after: Climber) -> Climber:
        after = self._with_its_value(before, after)
        return after if after.dead else _with_dying(after, after.sheet.dying)  # They may be newly Doomed.

    def _with_its_value(self, before: Climber | None, after: Climber) -> Climber:
        dying, was_dying = after.sheet.dying, before.sheet.dying if before else 0
        if after.dead:
            return after
        if before and before.dead and dying == was_dying:
            return _with_dying(after, 0)
        if dying != was_dying:  # The GM's word, or the file's.
            after = replace(after, damage=after.hp or 0) if dying else after
            return _with_dying(replace(after, sheet=replace(after.sheet, dying=was_dying)), dying if after.hp else 0)
        # One who joins at 0 HP and wounded has been dying already.
        if after.down and not (before.down if before else after.sheet.wounded):
            return _with_dying(after, 1 + after.sheet.wounded)
        return after if after.down else _with_dying(after, 0)

    def stabilised(self, climber: Climber) -> Climber:
        return _with_dying(climber, 0)


def _with_dying(climber: Climber, value: int) -> Climber:
    sheet, value = climber.sheet, max(0, min(DEADLY, value))
    wounded = min(DEADLY, sheet.wounded + 1) if sheet.dying and not value else sheet.wounded
    climber = replace(climber, dead=False, sheet=replace(sheet, dying=value, wounded=wounded))
    doom = [one for one in climber.conditions if one.name.lower() == "doomed"]
    if value < DEADLY - max(map(value_of, doom), default=0):
        return climber
    return replace(climber, dead=True, conditions=tuple(one for one in climber.conditions if one not in doom))
