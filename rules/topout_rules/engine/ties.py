"""Who can hold whom on a tie."""

from topout_rules.core import Creature, Table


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
