"""What conditions do by themselves: they knock a creature off, they end as it stands up, and they fade."""

from collections.abc import Iterable, Sequence

from topout_rules.core import (
    Condition,
    Conditions,
    Cost,
    Creature,
    Did,
    EntryKind,
    Table,
    fold,
    means_prone,
    replace,
    value_of,
)
from topout_rules.engine.edit_words import condition_name
from topout_rules.engine.falls import fall, let_go_of_passengers


def feel_new_conditions(table: Table, before: Creature) -> None:
    """For a creature whose conditions have just been changed."""
    now = table[before.id]
    knocked_down = (table.is_prone(now) and not table.is_prone(before)) or (
        table.helpless(now) and not table.helpless(before)
    )
    if now.carried_by is not None or now.down:
        return
    if table.in_the_air(replace(now, conditions=before.conditions)) and (knocked_down or not table.can_fly(now)):
        table.record(Did(now, "drops out of the air", "harm"))
        fall(table, now.id)
    elif knocked_down and table.on_wall(now):
        table.record(Did(now, "comes off the wall", "harm"))
        fall(table, now.id)
    if table.helpless(now):
        let_go_of_passengers(table, now.id)


def without_prone(creature: Creature) -> Creature:
    return replace(creature, conditions=tuple(one for one in creature.conditions if not means_prone(one)))


def stand_up(table: Table, who: int) -> None:
    table.creatures[who] = without_prone(table[who])
    table.record(Did(table[who], "stands up", "turn"))


def has_had_turn(table: Table, creature: Creature) -> bool:
    has_attacked = creature.foe is not None and creature.foe.attacks_made >= creature.foe.attacks
    return has_attacked or not table.can_afford(replace(creature, conditions=()), Cost.CLIMB)


def fade_conditions(table: Table, round_closes: bool = False) -> None:
    """Once a round for each creature: as its turn ends, or else with the round."""
    if not (known := table.rules.conditions):
        return
    for creature in table.creatures.values():
        due = [condition for condition in known.fading(creature) if not (condition.has_faded or creature.dead)]
        if due and (round_closes or has_had_turn(table, creature) or (creature.spent and not table.has_turn(creature))):
            if any((rule := known.rule_of(one)) and rule.slows for one in due):
                table.end_turn(creature.id)  # The actions that it took do not come back as it fades.
            after = (_faded(known, one) if one in due else one for one in creature.conditions)
            _wear_off(table, creature, filter(None, after), "turn")


def _faded(known: Conditions, condition: Condition) -> Condition | None:
    rule = known.rule_of(condition)
    value = value_of(condition) - (rule.fades if rule else 0)
    return replace(condition, modifier=-value, has_faded=True) if value > 0 else None


def age_conditions(table: Table, creature: Creature) -> None:
    """As a round opens."""
    kept = []
    for one in creature.conditions:
        rounds = one.rounds if one.rounds is None or one.starts_next_round else one.rounds - 1
        if rounds != 0:
            kept.append(replace(one, rounds=rounds, starts_next_round=False, has_faded=False))
    _wear_off(table, creature, kept, "ruling")


def counting(table: Table, creature: Creature) -> Sequence[Condition]:
    """Their conditions, less any that a worse one of the same name hides for now."""
    known = table.rules.conditions
    return known.counting(creature.conditions) if known else creature.conditions


def _wear_off(table: Table, before: Creature, kept: Iterable[Condition], kind: EntryKind) -> None:
    after = table.change(before.id, conditions=tuple(kept))
    left = {fold(one.name): condition_name(table.rules, one) for one in counting(table, after)}
    for one in counting(table, before):
        if fold(one.name) not in left:
            table.record(Did(before, f"is no longer {one.name}", kind))
        elif (name := left[fold(one.name)]) != condition_name(table.rules, one):
            table.record(Did(before, f"is now {name}", kind, secret=before.foe is not None))
