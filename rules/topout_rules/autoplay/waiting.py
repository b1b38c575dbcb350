"""The waits that are part of the plan. Each is for somebody who can go on, so that none lasts for ever.

In a lead, the best climber takes the rope up a pitch, which ends at the next ledge or the top. The others wait if that
is safer or quicker. The leader is whoever should get there soonest, so another takes over from one who is stuck.
"""

from copy import copy
from functools import lru_cache
from math import exp, inf
from typing import NamedTuple

from topout_rules.autoplay.sensible import can_go_on, foes_in_sight, own_action_first, pace_of
from topout_rules.core import NO_DICE, UP, Creature, Table, outcome_odds, replace
from topout_rules.engine import bare_table, climb_check, fall_dice, next_roll, party_beside, together_here
from topout_rules.play import Wait


def planned_wait(table: Table, climber: Creature) -> Wait | None:
    if not (awaited := _awaited_by(table, climber)):
        return None
    waiting = [climber.id]
    while (who := table.next_up(None, waiting)) is not None:
        other = table[who]
        is_ready = not (other.foe or other.spent or table.done(other))
        if not is_ready or _awaited_by(table, other) != awaited or own_action_first(table, other):
            break
        waiting.append(who)
    return Wait(climber.id, awaited, tuple(waiting[1:]))


def _awaited_by(table: Table, climber: Creature) -> str:
    if together_here(table, climber, table.direction):
        return "the others" if _needs_the_others(table, climber) else ""
    return "the rope" if table.state.lead and _waits_for_the_rope(table, climber) else ""


def _needs_the_others(table: Table, climber: Creature) -> bool:
    """Some are still on their way to the section's start, or are beside one who cannot go on alone."""
    start = table.wall.start_of(table.section_of(climber), table.direction)
    behind = (one for one in table.climbers if (start - one.height) * table.direction > 0 and not one.down)
    if climber.height == start and any(can_go_on(table, one) for one in behind):
        return True
    return not can_go_on(table, climber) and any(can_go_on(table, one) for one in party_beside(table, climber))


_MOST_FALLS = 50


class _Pitch(NamedTuple):
    rounds: float
    """With the time that falls undo."""
    is_dangerous: bool
    """Never with the rope fixed at its end."""


def rope_fixer(table: Table) -> Creature | None:
    """Whoever stands highest above the rope, if it would then reach anybody else who is on their way."""
    if table.state.anchors_failed or table.state.rope == table.wall.top:
        return None
    fixer, height, party = None, table.state.rope or 0.0, table.climbers
    for one in party:
        if one.height > height and one.height in table.wall.footholds and not table.helpless(one):
            fixer, height = one, one.height
    below = fixer and (one for one in party if one.height < height or table.direction != UP)
    return fixer if below and any(one.uses_rope and not table.done(one) for one in below) else None


def _waits_for_the_rope(table: Table, climber: Creature) -> bool:
    has_no_use_for_it = climber.height < (table.state.rope or 0.0) or climber.climbs_freely or not climber.uses_rope
    if has_no_use_for_it or table.direction != UP or table.state.anchors_failed:
        return False
    if climber.spent and climber.height != table.rope and table.on_wall(climber):
        return False  # They have set out in this turn, and finish it.
    anchor = table.wall.foothold_above(climber.height)
    if (alone := _pitch(table, climber, anchor, table.rope)) is None:
        return False
    roped = _pitch(table, climber, anchor, anchor) or alone
    is_safer = alone.is_dangerous or (  # Or a foe's blow could knock them off.
        table.rules.holds_on_when_struck(table.house) and bool(foes_in_sight(table))
    )
    if roped.rounds == inf or not (is_safer or roped.rounds < alone.rounds):
        return False
    longest_wait = inf if is_safer else alone.rounds - roped.rounds
    return _has_a_better_leader(table, climber, anchor, alone.rounds, longest_wait)


def _has_a_better_leader(table: Table, climber: Creature, anchor: float, own: float, longest_wait: float) -> bool:
    """Of two who are as good, the first in the party leads."""
    to_beat = own, table.climber_ids.index(climber.id)
    for place, other in enumerate(table.climbers):
        if other.id != climber.id and not table.done(other) and other.carried_by is None:
            pitch = _pitch(table, other, max(anchor, table.wall.foothold_above(other.height)), table.rope)
            if pitch and pitch.rounds < longest_wait and (pitch.rounds, place) < to_beat and can_go_on(table, other):
                return True
    return False


def _pitch(table: Table, climber: Creature, anchor: float, rope: float | None) -> _Pitch | None:
    """None if it has a section that the party crosses together, where a leader would wait for those who wait."""
    lasting = replace(
        climber, name="", id=0, damage=0, temp_hp=0, spent=0, turn_over=False, bonus=None, aid=(), penalty=0
    )
    return _worked_out(bare_table(table), lasting, anchor, rope)


@lru_cache(maxsize=20_000)
def _worked_out(table: Table, climber: Creature, anchor: float, rope: float | None) -> _Pitch | None:
    table = copy(table)
    table.state = replace(table.state, rope=rope)
    wall, height, rounds, falls, is_dangerous = table.wall, climber.height, 0.0, 0.0, False
    paces: dict[object, tuple[float, float]] = {}  # A long pitch has few kinds of rock.
    while height < anchor:
        index, there = wall.index_at(height, UP), replace(climber, height=height)
        if wall.sections[index].together:
            return None
        is_roped = table.on_rope(there) and height != table.rope
        end = min(wall.edges[index + 1], (table.rope or inf) if is_roped else inf)
        kind = (
            replace(wall.sections[index], name=""),
            height - wall.edges[index],
            end - height,
            is_roped,
            height == rope,
        )
        rounds_a_unit, falls_a_unit = paces[kind] = paces.get(kind) or pace_of(table, there)
        rounds += rounds_a_unit * (end - height)
        falls += 0 if is_roped else falls_a_unit * (end - height)
        is_dangerous = is_dangerous or (rope != anchor and _can_hurt(table, there, end, is_roped))
        height = end
    return _Pitch(rounds * exp(min(falls, _MOST_FALLS) / 2), is_dangerous)  # A fall undoes half of it, on average.


def _can_hurt(table: Table, climber: Creature, end: float, is_roped: bool) -> bool:
    """Whether a failure between them and `end` can do damage."""
    there = next_roll(table, climber, UP, in_this_section=True)
    if there.height >= end:
        return False
    highest = end if table.hard_move_of(climber, UP) is None else there.height
    fall = fall_dice(table, climber, table.wall.drop(highest, table.wall.landing_below(highest)))
    outcomes = outcome_odds(climb_check(table, there, UP))
    harms = (
        one.damage or (fall if one.falls else NO_DICE)
        for one in outcomes
        if not (one.falls and (is_roped or climber.floats))
    )
    return any(dice.highest > 0 for dice in harms)
