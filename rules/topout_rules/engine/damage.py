"""Taking damage, and what a fall would cost."""

from collections.abc import Iterable

from msgspec import Struct

from topout_rules.core import NO_DICE, Creature, Dice, Table, at_least, replace


def damaged(table: Table, before: Creature, amount: int, critical: bool = False) -> Creature:
    """As they would be after it. Temporary HP go first."""
    absorbed, dying = min(before.temp_hp, amount), table.rules.dying
    after = replace(before, temp_hp=before.temp_hp - absorbed, damage=before.damage + amount - absorbed)
    if dying is None or after.hp is None:
        return after
    if after.damage > after.hp:
        after = replace(after, damage=after.hp)
    return after if after.foe or after.dead or not amount else dying.after_damage(before, after, amount, critical)


def take_damage(table: Table, who: int, amount: int, critical: bool = False) -> Creature:
    table.creatures[who] = after = damaged(table, table[who], amount, critical)
    return after


class FallCost(Struct, frozen=True):
    caught: bool
    """By the rope or a piton, with no height lost."""
    landing: float
    dice: Dice
    goes_down: float | None
    """None for a creature without HP."""
    onto_piton: bool = False
    relief: int = 0
    """It comes off what the dice give."""

    @property
    def hurts(self) -> bool:
        return self.dice.highest > self.relief

    @property
    def damage(self) -> str:
        return f"{self.dice} damage{f' less {self.relief}' if self.relief else ''}" if self.hurts else "no damage"


def fall_cost(table: Table, creature: Creature) -> FallCost:
    """What a fall from here would bring if nobody stopped it."""
    faller = creature if creature.carried_by is None else table[creature.carried_by]
    piton = None if table.anchors_fail else faller.piton
    landing = table.wall.landing_below(faller.height)
    caught = (table.on_rope(faller) and not table.anchors_fail) or (piton is not None and piton >= faller.height)
    onto_piton = not caught and piton is not None and piton > landing
    if caught:
        landing = faller.height
    elif onto_piton and piton is not None:
        landing = piton
    harmless = caught or faller.floats or creature.floats
    dice = NO_DICE if harmless else fall_dice(table, creature, table.wall.drop(faller.height, landing))
    relief, goes_down = table.rules.fall_relief(creature), None
    if creature.hp is not None:
        left = creature.hp + creature.temp_hp - creature.damage
        goes_down = at_least(dice, left + relief) if left > 0 else 1.0
    return FallCost(caught, landing, dice, goes_down, onto_piton, relief)


def fall_dice(table: Table, creature: Creature, drop: float) -> Dice:
    return table.house.fall_damage or table.rules.fall_damage(table, creature, drop)


def could_fall(table: Table, creature: Creature) -> bool:
    """A passenger is on the wall if their carrier is, but one who can fly would stay in the air."""
    return table.on_wall(creature) and not table.can_fly(creature)


def falls_with(table: Table, faller: Creature) -> list[Creature]:
    """The faller, and those of their passengers who cannot fly clear."""
    return [faller, *(passenger for passenger in table.passengers(faller) if not table.can_fly(passenger))]


def fall_hurts(table: Table, faller: Creature) -> bool:
    """Whether a fall from here has any damage to deal."""
    return any(fall_cost(table, one).hurts for one in falls_with(table, faller))


def fall_risk(table: Table, fallers: Iterable[Creature]) -> str:
    """Such as "A fall of 30 ft for Ana: 3d6 damage". Falls that would do no harm are left out."""
    costs = ((one, fall_cost(table, one)) for faller in fallers for one in falls_with(table, faller))
    return "; ".join(
        f"A fall of {table.length(table.wall.length_fallen(one.height, cost.landing))} for {one.name}: {cost.damage}"
        for one, cost in costs
        if cost.hurts
    )


def fall_words(table: Table, cost: FallCost) -> str:
    """Such as "4d8 damage, to the ledge at 20 m"."""
    where = f"the piton at {table.length(cost.landing)}" if cost.onto_piton else table.wall.spot(cost.landing)
    return f"{cost.damage}, to {where}"
