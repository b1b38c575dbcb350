"""The conditions that decide who stays on the wall, and their penalties."""

from topout_rules.core.conditions import ConditionRule, Conditions, value_of
from topout_rules.core.creatures import Condition, Creature, Influence, Influences
from topout_rules.core.frozen import replace
from topout_rules.games.common.d20 import besides_conditions
from topout_rules.games.pathfinder.checks import EDGE
from topout_rules.games.pathfinder.turn import less_actions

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
        PathfinderCondition("Doomed", "dies at N less than dying 4", has_value=True),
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
            when_timed=PathfinderCondition("Stunned", "no action or reaction; a flyer falls", ("act", "fly")),
        ),
        PathfinderCondition(
            "Stupefied",
            "−N on Will, Perception and skills of the mind",
            has_value=True,
            lowers=tuple(_OF_THE_MIND.split()),
        ),
        replace(_PARALYZED, name="Unconscious", lays_prone=True),
    ),
    less_actions=less_actions,
    climb_left_after_standing=None,
    counts=("wounded",),
)


def swayed(creature: Creature, roll: str, influences: Influences) -> Influences:
    """With what the creature's conditions do to an "attack", or to a skill or a save by name."""
    if not (creature.conditions or creature.aid):
        return influences
    gms_own = map(_gms_part, CONDITIONS.counting(creature.conditions))
    on_attacks = (Influence(rule.name, rule.on_attacks) for rule, _ in CONDITIONS.on(creature) if roll == "attack")
    others = besides_conditions(creature, "save" if roll in SAVES else "check", influences)
    return (*worst_penalty(creature, roll), *on_attacks, *gms_own, *others)


def worst_penalty(creature: Creature, roll: str) -> Influences:
    lowering = [(rule, one) for rule, one in CONDITIONS.on(creature) if {roll, _EVERYTHING} & set(rule.lowers)]
    penalties = (Influence(rule.name, -max(value_of(one), -one.edge * EDGE)) for rule, one in lowering)
    return (min(penalties, key=lambda penalty: penalty.modifier),) if lowering else ()


def is_off_guard(creature: Creature) -> bool:
    return any(rule.off_guard for rule, _ in CONDITIONS.felt_by(creature))


def _gms_part(condition: Condition) -> Influence:
    """What the GM added to it. A value is the rule's own, and so is the −2 of "Prone -2" or "Off-guard -2"."""
    rule = CONDITIONS.rule_for(condition.name)
    if rule and (rule.has_value or (condition.modifier == -2 and rule.name in ("Prone", "Off-guard"))):
        return Influence(condition.name, dice=condition.dice)
    return condition
