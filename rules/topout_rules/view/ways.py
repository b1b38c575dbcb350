"""The question "which way?"."""

from topout_rules.core.creatures import Creature
from topout_rules.core.table import Table
from topout_rules.engine.causes import write_when
from topout_rules.engine.checks import way_ahead
from topout_rules.engine.events import label_of
from topout_rules.play.ways import TakeWay, is_free_to_choose
from topout_rules.view.players import shows_targets
from topout_rules.view.shapes import WayChoice


def way_choices(table: Table, climber: Creature) -> tuple[WayChoice, ...]:
    """Empty unless they have a free choice to make, and have made none."""
    ways = table.wall.section_at(climber.height, table.direction).ways
    if len(ways) < 2 or climber.way or climber.foe or climber.fly_speed or not is_free_to_choose(table, climber):
        return ()
    likeliest, uses = way_ahead(table, climber, table.direction), [TakeWay(climber.id, way.name) for way in ways]
    if not shows_targets(table):
        return tuple(WayChoice(use.way, "", use.price(table), False) for use in uses)
    return tuple(
        WayChoice(way.name, use.odds(table), use.price(table), way == likeliest, _events_on(table, climber, way.name))
        for way, use in zip(ways, uses, strict=True)
    )


def _events_on(table: Table, climber: Creature, way: str) -> tuple[str, ...]:
    here = (None, table.section_of(climber))
    return tuple(
        f"{write_when(event.when)}: {event.name or '; '.join(event.lines) or label_of(event, number)}"
        for number, event in enumerate(table.state.events, 1)
        if event.way == way and event.section in here and not event.spent
    )
