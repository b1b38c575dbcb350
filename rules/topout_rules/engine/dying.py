"""Going down, dying and coming round: how each is told, and the chance of a death."""

from bisect import bisect_left

from topout_rules.core import PRONE, Creature, DidAside, Refusal, Table, at_least
from topout_rules.engine.checks import must_hold_on
from topout_rules.engine.damage import FallCost, damaged
from topout_rules.engine.fall_happenings import Died, WentDown
from topout_rules.language import quote


def state_in_words(table: Table, climber: Creature) -> str:
    """Words to follow the name of one who is down and alive. Empty if the game has no rules for that."""
    if not (dying := table.rules.dying) or climber.foe:
        return ""
    return dying.progress(climber)[1] if table.is_dying(climber) else "is stable"


def tell_fate(table: Table, before: Creature) -> None:
    """Say what damage or an edit has done to somebody who is now down."""
    after = table[before.id]
    if before.dead or not after.down:
        return
    if after.dead:
        table.record(Died(after, before.down))
    elif not before.down:
        phrase = "is down, and dying" if table.is_dying(after) else "is down"
        table.record(WentDown(after, phrase, "fall", facts=("down",), headline=phrase))
    elif table.is_narrated and (words := state_in_words(table, after)) != state_in_words(table, before):
        table.record(DidAside(after, words, "harm"))


def follow_change(table: Table, before: Creature | None, who: int) -> Creature:
    """Apply the game's rules for 0 HP after healing or an edit. `before` is None for a newcomer."""
    creature = table[who]
    if not (dying := table.rules.dying):
        return creature
    if creature.hp is not None and creature.damage > creature.hp:
        creature = table.change(who, damage=creature.hp)
    if not creature.foe:
        table.creatures[who] = creature = dying.after_change(before, creature)
    return creature


def lay_prone(table: Table, who: int) -> Creature:
    if table.rules.conditions and not table.is_prone(table[who]):
        table.change(who, conditions=(*table[who].conditions, PRONE))
    return table[who]


def chance_fall_kills(table: Table, creature: Creature, cost: FallCost, critical: bool | None = None) -> float:
    """At once, and not through the rolls that may follow. Unless told, a fall is that of their own next climb."""
    if not table.rules.dying or creature.foe or creature.dead or creature.hp is None or not cost.hurts:
        return 0.0
    if critical is None:
        critical = must_hold_on(table, creature) and not creature.down
    amounts = range(2 * creature.hp + creature.temp_hp + 1)
    least = bisect_left(amounts, True, key=lambda amount: damaged(table, creature, amount, critical).dead)
    return at_least(cost.dice, least + cost.relief)


def why_beyond_help(creature: Creature) -> Refusal | None:
    return (
        Refusal(f"{creature.name} is dead. To overrule that: set {quote(creature.name)} dead false")
        if creature.dead
        else None
    )
