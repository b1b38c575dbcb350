"""The one phase that follows every action."""

from topout_rules.core import Command, Table
from topout_rules.engine.conditions import fade_conditions
from topout_rules.engine.events import bring_events
from topout_rules.engine.falls import drop_whoever_is_down
from topout_rules.engine.ways import leave_ended_ways


def carry_out(table: Table, command: Command) -> None:
    command.perform(table)
    settle(table)


def settle(table: Table) -> None:
    """Whatever the scene, as it now stands, brings about by itself. No command needs to think of these."""
    drop_whoever_is_down(table)
    if table.conditions_fade:
        fade_conditions(table)
    if table.state.wall.way_names:
        leave_ended_ways(table)
    if table.state.events or table.foes_have_cues:
        bring_events(table, settle)
