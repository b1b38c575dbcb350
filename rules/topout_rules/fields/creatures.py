"""Making a creature from the values of its fields."""

from collections.abc import Mapping

from topout_rules.core.creatures import Creature, Cue, Foe
from topout_rules.core.fields import Kind, with_values
from topout_rules.core.frozen import replace
from topout_rules.core.rule_set import RuleSet
from topout_rules.core.wall import Wall
from topout_rules.fields.catalogue import all_fields
from topout_rules.refusal import Refusal


def blank_creature(rules: RuleSet, kind: Kind, height: float = 0.0) -> Creature:
    """A nameless "climber" or "foe" with every default."""
    foe = Foe(reach=rules.require_foes().melee_reach) if kind == "foe" else None
    return Creature("", rules.sheet(), foe=foe, height=height)


def new_creature(rules: RuleSet, kind: Kind, values: Mapping[str, object], wall: Wall, height: float) -> Creature:
    """`height` is where it starts unless the values say."""
    if values.get("appears"):
        values = {"hidden": True, **values}
    return placed(with_values(blank_creature(rules, kind, height), all_fields(rules, kind), values), wall)


def placed(creature: Creature, wall: Wall) -> Creature:
    """With its heights checked against the wall."""
    foe = creature.foe
    if foe and foe.appears and foe.appears.height is not None:
        foe = replace(foe, appears=Cue(height=on_wall(wall, foe.appears.height, "appears")))
    return replace(creature, height=on_wall(wall, creature.height, "height"), foe=foe)


def on_wall(wall: Wall, height: float, key: str) -> float:
    try:
        return wall.place(height)
    except Refusal as refusal:
        raise refusal.at(key) from None
