"""Which events have been set off, and by whom."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from topout_rules.core.creatures import Creature, Cue
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Happening
from topout_rules.core.state import WHOEVER, Cause, Event
from topout_rules.core.table import Table
from topout_rules.engine.climbing import Climbed
from topout_rules.engine.clocks import clock_called, running_clocks
from topout_rules.engine.fall_happenings import Fell
from topout_rules.engine.hazards import is_in_section
from topout_rules.names import fold


class Due(NamedTuple):
    event: Event
    place: int | None
    """Among the scene's events. A foe's cue has none."""
    set_off_by: Sequence[int] = ()


def newly_due(table: Table) -> list[Due]:
    """All that has been set off since this was last asked: the foes' cues, and then the events in their order."""
    due = _cues(table) if table.foes_have_cues else []
    if not table.state.events:
        return due
    news = [one for one in table.happenings[table.happenings_seen :] if type(one) in (Climbed, Fell)]
    heights = [(who, table.creatures[who].height) for who in table.climber_ids]
    anybody_moved, round_closed = heights != table.heights_seen, table.round_closed
    table.happenings_seen, table.heights_seen, table.round_closed = len(table.happenings), heights, False
    for place, event in enumerate(table.state.events):
        if event.spent:
            continue
        match event.when.kind:
            case "closing":
                if round_closed:
                    due.append(Due(event, place))
            case "fail" | "fall":
                if news and (climbers := list(_mishaps(table, event, news))):
                    due += _for_each(event, place, climbers)
            case "height":
                if anybody_moved and (climbers := _arrivals(table, event, place, news)):
                    due += _for_each(event, place, climbers)
            case _ if (set_off_by := _has_come(table, event.when)) is not None:
                mark(table, place, spent=True)
                due.append(Due(event, place, set_off_by))
    return due


def mark(table: Table, place: int, **progress: Any) -> None:
    events = table.state.events
    table.state = replace(
        table.state, events=(*events[:place], replace(events[place], **progress), *events[place + 1 :])
    )


def _cues(table: Table) -> list[Due]:
    due = []
    for who in table.foe_ids:
        part = table.creatures[who].foe
        if part and part.appears and part.hidden:
            when = (event := _as_event(who, part.appears)).when
            if _at_or_past(table, when.height) if when.kind == "height" else _has_come(table, when) is not None:
                due.append(Due(event, None))
    return due


@lru_cache(maxsize=256)
def _as_event(foe: int, cue: Cue) -> Event:
    when = Cause("opening", round=cue.round) if cue.round else Cause("height", height=cue.height or 0.0)
    return Event("", when=when, reveals=foe)


def _has_come(table: Table, when: Cause) -> Sequence[int] | None:
    """For a cause that comes once: whoever set it off, or None if it has not come."""
    if when.kind == "down":
        creature = creature_called(table, when.name)
        return [creature.id] if creature and creature.down else None
    if when.kind == "clock":
        clock = clock_called(table, when.name)
        return [] if clock and clock.is_full else None
    return [] if table.round >= when.round else None


def creature_called(table: Table, name: str) -> Creature | None:
    """By the name that the scene gave it, or else by its present one."""
    written = (table.creatures.get(who) for who, was in table.state.as_written.creatures if was == name)
    present = (creature for creature in table.creatures.values() if fold(creature.name) == fold(name))
    return next(written, None) or next(present, None)


def _at_or_past(table: Table, height: float) -> tuple[int, ...]:
    creatures, direction = table.creatures, table.direction
    return tuple([who for who in table.climber_ids if (creatures[who].height - height) * direction >= 0])


def _is_there(table: Table, event: Event, climber: Creature) -> bool:
    return is_in_section(table, climber, event.section) and event.way in (None, climber.way)


def _arrivals(table: Table, event: Event, place: int, news: Sequence[Happening]) -> list[int]:
    if (past := _at_or_past(table, event.when.height)) == event.past:
        return []
    # A move may end where its way does, and so leave it.
    climbed = {one.creature.id: one.way for one in news if isinstance(one, Climbed)}
    new = set(past).difference(event.past, event.came_for)
    arrivals = [who for who in past if who in new and event.way in (None, climbed.get(who, table[who].way))]
    mark(table, place, past=past, came_for=(*event.came_for, *arrivals))
    return arrivals


def _mishaps(table: Table, event: Event, news: Sequence[Happening]) -> Iterator[int]:
    for one in news:
        if isinstance(one, Fell) and event.when.kind == "fall":
            if not one.creature.foe and _is_there(table, event, one.creature):
                yield one.creature.id
        elif isinstance(one, Climbed) and event.when.kind == "fail":
            tried = event.section in (None, one.section) and event.way in (None, one.way)
            if tried and not (one.result.outcome.grade or one.creature.foe):
                yield one.creature.id


def _for_each(event: Event, place: int, climbers: list[int]) -> list[Due]:
    """Those who set it off together meet it together, unless it is aimed at somebody else."""
    together = all(effect.who == WHOEVER for effect in event.effects) and len(set(climbers)) == len(climbers)
    if len(climbers) > 1 and together and not event.once:
        return [Due(event, place, climbers)]
    return [Due(event, place, [who]) for who in climbers]


def is_still_to_come(table: Table) -> bool:
    """Whether rounds that merely pass will bring something."""
    timed = any(event.when.kind == "opening" and not event.spent for event in table.state.events)
    return timed or bool(running_clocks(table))
