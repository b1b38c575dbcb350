"""Who is on which way."""

from math import inf

from topout_rules.core import Table


def leave_ended_ways(table: Table) -> None:
    """A way is kept for as long as the rock ahead has it. A passenger is on their carrier's."""
    for who, creature in table.creatures.items():
        way = creature.way if creature.carried_by is None else table[creature.carried_by].way
        if way is not None:
            has_arrived = creature.height == table.goal_height and not creature.foe
            if has_arrived or not table.wall.section_at(creature.height, table.direction).way_called(way):
                way = None
        if way != creature.way:
            table.change(who, way=way)


def ways_to_choose_from(table: Table) -> list[str]:
    """At the forks that some climber has yet to leave, the nearest first."""
    wall, direction = table.wall, table.direction
    rear = min((one.height * direction for one in table.climbers if not table.done(one)), default=inf)
    ahead = [one for index, one in enumerate(wall.sections) if wall.start_of(index, direction) * direction >= rear]
    return list(dict.fromkeys(way.name for one in ahead[::direction] if len(one.ways) > 1 for way in one.ways))
