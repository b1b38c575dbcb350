"""The conditions that decide who stays on the wall, and what they do to a d20."""

from topout_rules.core.conditions import Ability, ConditionRule, Conditions
from topout_rules.core.creatures import Condition, Creature, Influence, Influences
from topout_rules.core.frozen import replace
from topout_rules.games.common.d20 import besides_conditions
from topout_rules.games.fifth_edition.turn import without_the_action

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
    less_actions=without_the_action,
    climb_left_after_standing=0.5,
    counts=("exhaustion",),
)


def swayed(creature: Creature, roll: str, influences: Influences) -> Influences:
    """With what the creature's conditions do to this kind of roll."""
    if not (creature.conditions or creature.aid):
        return influences
    named = (Influence(rule.name, edge=-1) for rule, _ in CONDITIONS.on(creature) if roll in rule.hinders)
    gms_own = map(_gms_part, CONDITIONS.counting(creature.conditions))
    return (*named, *gms_own, *besides_conditions(creature, roll, influences))


def _gms_part(condition: Condition) -> Influence:
    """In "Poisoned disadvantage" the GM only spells the rule out, and does not mean it for saves too."""
    rule = CONDITIONS.rule_for(condition.name)
    return replace(condition, edge=0) if rule and rule.hinders and condition.edge < 0 else condition


def failing(creature: Creature, save: str) -> str:
    """The name of a condition that fails this save for them."""
    return next((rule.name for rule, _ in CONDITIONS.felt_by(creature) if save in rule.fails), "")
