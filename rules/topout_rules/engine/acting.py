"""Who may act, who can reach or hold whom, and the refusals that several commands share."""

from topout_rules.core import Ability, Cost, Creature, Refusal, Table


def require(refusal: Refusal | None) -> None:
    if refusal:
        raise refusal


def require_room(count: int, limit: int, things: str, lead: str = "There are already") -> None:
    """For one more of them."""
    if count >= limit:
        raise Refusal(f"{lead} {limit} {things}, which is the limit.")


def why_down(creature: Creature) -> Refusal | None:
    if not creature.down:
        return None
    return Refusal(f"{creature.name} is {'dead' if creature.dead else 'down'}, and cannot act.")


def why_forbidden(table: Table, creature: Creature, ability: Ability) -> Refusal | None:
    condition = table.forbidden_by(creature, ability)
    return Refusal(f"{creature.name} is {condition}, and cannot {ability}.", "condition") if condition else None


def why_carried(creature: Creature, phrase: str) -> Refusal | None:
    """For whatever would move them."""
    return (
        None
        if creature.carried_by is None
        else Refusal(f"{creature.name} is being carried, and cannot {phrase}.", "setdown")
    )


def why_not_act(table: Table, creature: Creature, cost: Cost, phrase: str) -> Refusal | None:
    """`phrase` completes "no time left to…"."""
    if creature.down:
        return why_down(creature)
    if creature.carried_by is not None and (cost is Cost.CLIMB or not table.fit(creature)):
        return why_carried(creature, phrase)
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


def partners_of(table: Table, climber: Creature) -> list[Creature]:
    """All who are tied to them, however far off."""
    if climber.tie is None:
        return []
    return [other for other in table.climbers if other.tie == climber.tie and other.id != climber.id]


def has_partner_in_reach(table: Table, climber: Creature) -> bool:
    return climber.tie is not None and any(table.tie_reaches(climber, other) for other in table.climbers)


def can_hold(table: Table, partner: Creature, climber: Creature) -> bool:
    is_able = partner.height > 0 and not table.helpless(partner) and partner.carried_by is None
    return is_able and table.tie_reaches(partner, climber)


def holder_of(table: Table, climber: Creature) -> Creature | None:
    """The partner from whose tie they hang, if it still holds them."""
    holder = None if climber.hangs_from is None else table.creatures.get(climber.hangs_from)
    return holder if holder and can_hold(table, holder, climber) else None


def hanging_from(table: Table, holder: Creature) -> list[Creature]:
    if holder.tie is None:
        return []
    return [climber for climber in table.climbers if climber.hangs_from == holder.id]


def untie(table: Table, who: int) -> Creature:
    tie = table[who].tie
    tied = [climber.id for climber in table.climbers if tie is not None and climber.tie == tie]
    for freed in tied if len(tied) == 2 else [who]:
        table.change(freed, tie=None)
    return table[who]
