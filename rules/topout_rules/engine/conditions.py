"""What conditions do by themselves: they knock a creature off, they end as it stands up, and they fade."""

from topout_rules.core.conditions import means_prone, value_of
from topout_rules.core.creatures import Condition, Creature
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Did
from topout_rules.core.table import Table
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
    if not (conditions := table.rules.conditions):
        return
    for creature in table.creatures.values():
        due = [condition for condition in conditions.fading(creature) if not condition.has_faded]
        if (
            due
            and not creature.dead
            and (round_closes or has_had_turn(table, creature) or (creature.spent and not table.has_turn(creature)))
        ):
            after = (_faded(table, creature, one) if one in due else one for one in creature.conditions)
            table.change(creature.id, conditions=tuple(filter(None, after)))


def _faded(table: Table, creature: Creature, condition: Condition) -> Condition | None:
    if not (value := value_of(condition) - 1):
        table.record(Did(creature, f"is no longer {condition.name}", "turn"))
        return None
    table.record(Did(creature, f"is now {condition.name} {value}", "turn", secret=creature.foe is not None))
    return replace(condition, modifier=-value, has_faded=True)
