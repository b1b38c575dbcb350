"""Who may act, and the refusals that several commands share."""

from topout_rules.core import Ability, Cost, Creature, Refusal, Table


def require(refusal: Refusal | None) -> None:
    if refusal:
        raise refusal


def why_down(creature: Creature) -> Refusal | None:
    if not creature.down:
        return None
    return Refusal(f"{creature.name} is {'dead' if creature.dead else 'down'}, and cannot act.")


def why_forbidden(table: Table, creature: Creature, ability: Ability) -> Refusal | None:
    condition = table.forbidden_by(creature, ability)
    return Refusal(f"{creature.name} is {condition}, and cannot {ability}.", "condition") if condition else None


def why_not_act(table: Table, creature: Creature, cost: Cost, phrase: str) -> Refusal | None:
    """`phrase` completes "no time left to…"."""
    if creature.down:
        return why_down(creature)
    if creature.carried_by is not None:
        return Refusal(f"{creature.name} is being carried, and has no turn.", "setdown")
    if table.can_afford(creature, cost):
        return None
    if (cost is not Cost.CLIMB or table.helpless(creature)) and (refusal := why_forbidden(table, creature, "act")):
        return refusal
    if cost is Cost.TURN and not creature.turn_over:
        lack = "already used time this round" if creature.spent else f"only {table.time_left(creature)}"
        return Refusal(f"It takes a whole turn to {phrase}, and {creature.name} has {lack}.")
    return Refusal(f"{creature.name} has no time left to {phrase} this round.")


def why_unfit(table: Table, helper: Creature, phrase: str) -> Refusal | None:
    if table.fit(helper):
        return None
    state = "down" if helper.down else table.forbidden_by(helper, "hold on") or "exhausted"
    return Refusal(f"{helper.name} is {state}, and cannot {phrase} anybody.")


def why_out_of_reach(table: Table, one: Creature, other: Creature, weapon: float | None = None) -> Refusal | None:
    """Of an arm, or of a foe's weapon with that reach."""
    reach = table.rules.arms_reach if weapon is None else weapon
    if table.reaches(one, other, reach):
        return None
    if table.on_different_ways(one, other):
        return Refusal(f"{one.name} is on {one.way}, out of reach of {other.name} on {other.way}.")
    gap = table.length(table.distance(one, other))
    if weapon is None:
        return Refusal(f"{one.name} is {gap} from {other.name}, and can reach {table.length(reach)}.")
    return Refusal(f"{other.name} is {gap} from {one.name}, whose reach is {table.length(reach)}.", "foes")
