"""The waits that are part of the plan. Each is for somebody who can go on, so that none lasts for ever."""

from topout_rules.autoplay.lead import waits_for_the_rope
from topout_rules.autoplay.sensible import can_go_on, own_action_first
from topout_rules.core.creatures import Creature
from topout_rules.core.table import Table
from topout_rules.engine.together import party_beside, together_here
from topout_rules.play.leading import Wait


def planned_wait(table: Table, climber: Creature) -> Wait | None:
    if not (awaited := _awaited_by(table, climber)):
        return None
    waiting = [climber.id]
    while (who := table.next_up(None, waiting)) is not None:
        other = table[who]
        if other.foe or other.spent or table.done(other):
            break
        if _awaited_by(table, other) != awaited or own_action_first(table, other):
            break
        waiting.append(who)
    return Wait(climber.id, awaited, tuple(waiting[1:]))


def _awaited_by(table: Table, climber: Creature) -> str:
    if together_here(table, climber, table.direction):
        return "the others" if _needs_the_others(table, climber) else ""
    return "the rope" if table.state.lead and waits_for_the_rope(table, climber) else ""


def _needs_the_others(table: Table, climber: Creature) -> bool:
    """Some are still on their way to the section's start, or are beside one who cannot go on alone."""
    start = table.wall.start_of(table.section_of(climber), table.direction)
    behind = (one for one in table.climbers if (start - one.height) * table.direction > 0 and not one.down)
    if climber.height == start and any(can_go_on(table, one) for one in behind):
        return True
    return not can_go_on(table, climber) and any(can_go_on(table, one) for one in party_beside(table, climber))
