"""Sensible play: what a creature does when nobody chooses for it.

It never rolls a check that cannot succeed, and never risks a fall that a failure makes certain.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, inf

from topout_rules.core import (
    NO_CHECK,
    UP,
    Check,
    Cost,
    Creature,
    Refusal,
    Table,
    counted,
    direction_to,
    fall_chance,
    foe_part,
    listed,
    outcome_odds,
    replace,
)
from topout_rules.engine import (
    Action,
    actions_added_by,
    at_risk_from_climb,
    climb_check,
    falls_from,
    group_can_succeed,
    hanging_from,
    next_roll,
    together_here,
    way_ahead,
    why_not_climb,
)
from topout_rules.play import (
    Attack,
    Climb,
    EndTurn,
    Finish,
    Haul,
    Heave,
    Rescue,
    Stand,
    TakeWay,
    WorkPast,
    is_free_to_choose,
    why_no_haul,
    why_no_rescue,
)

_MOST_TIMES_OVER = 10
"""Somebody who slips more than they climb still gets up in the end, by luck."""


def foes_command(table: Table, foe: Creature) -> Action:
    """For one that has a turn."""
    if foe.conditions and not (stand := Stand(foe.id)).why_not(table) and _has_time_to_stand(table, foe):
        return stand
    if target := table.target_of(foe):
        return Attack(foe.id, target.id, on_its_turn=True)
    if way := table.way_to_quarry(foe):
        return TakeWay(foe.id, way)
    quarry = table.quarry_of(foe)
    assert quarry, f"{foe.name} has no turn"
    return Climb(foe.id, direction_to(foe.height, quarry.height), quarry.height)


def _has_time_to_stand(table: Table, foe: Creature) -> bool:
    """And still attack. A climb stands it up anyway."""
    if not table.target_of(foe):
        return table.must_stand_first(foe)
    spent = table.rules.turn.after(table.house, foe.spent, Cost.CLIMB)
    return spent is not None and table.has_turn(replace(foe, spent=spent))


def own_actions(table: Table, climber: Creature) -> Iterator[Action]:
    """The uses of the game's own actions that are worth a thought, whether or not they can be made here."""
    for kind in actions_added_by(table.rules):
        if kind.taken_by != "foes":
            try:
                for use in kind.uses(table, climber):
                    if use.is_listed(table):
                        yield use
            except Refusal:
                continue


def own_action_first(table: Table, climber: Creature) -> Action | None:
    """What the game would have them do with a whole turn instead of climbing, such as a rest."""
    for use in own_actions(table, climber):
        if use.beats_climbing(table) and not use.why_not(table):
            return use
    return None


def climb_or_wait(table: Table, creature: Creature) -> Action:
    if not (stuck := why_stuck(table, creature)):
        stands = creature.conditions and table.must_stand_first(creature)
        return Stand(creature.id) if stands else Climb(creature.id, table.direction)
    if creature.penalty and not why_stuck(table, replace(creature, penalty=0)):
        return WorkPast(creature.id)
    return _way_round(table, creature) or EndTurn(creature.id, str(stuck))


def _way_round(table: Table, climber: Creature) -> Action | None:
    """From a way on which no roll can succeed, to the likeliest."""
    way = climber.way and way_ahead(table, replace(climber, way=None), table.direction)
    if not way or way.name == climber.way or table.way_for_all or why_stuck(table, replace(climber, way=way.name)):
        return None
    return TakeWay(climber.id, way.name)


def can_go_on(table: Table, climber: Creature) -> bool:
    """Whether sensible play would have them do anything with a new turn."""
    fresh = replace(climber, spent=0, turn_over=False)
    if not isinstance(climb_or_wait(table, fresh), EndTurn):
        return True
    next_turn = Table(table.freeze(throws=0))
    next_turn.creatures[climber.id] = fresh
    return own_action_first(next_turn, fresh) is not None


def why_stuck(table: Table, climber: Creature) -> Refusal | None:
    """Why sensible play will not have them climb."""
    if refusal := why_not_climb(table, climber, table.direction):
        return refusal
    together = together_here(table, climber, table.direction)
    check = _check_to_come(table, climber)
    if table.exhausted(climber) and not together and fall_chance(check):
        return Refusal(f"{climber.name} is exhausted, and a slip would be a fall.", "rescue")
    if together == "group":
        if group_can_succeed(table, climber):
            return None
        return Refusal(f"Too few can succeed on {table.wall.label(table.section_of(climber))}.", "bonus")
    if not check.can_get_on:
        hopeless = f"No roll can succeed for {climber.name} on {table.wall.label(table.section_of(climber))}"
        for use in own_actions(table, climber):
            if (refusal := use.why_not(table)) and refusal.remedy:
                return Refusal(f"{hopeless}. {refusal}", refusal.remedy)
        if table.on_rope(climber) or not table.rope_helps:
            return Refusal(f"{hopeless}, without help or a bonus.", "bonus")
        return Refusal(f"{hopeless}. A rope would help.", "rope")
    if table.climb_distance(climber) <= 0:
        return Refusal(f"{climber.name} has no speed left to climb with.", "edit")
    return None


def _check_to_come(table: Table, climber: Creature) -> Check:
    """Nobody sets out for a hard move that they would not try."""
    return climb_check(table, next_roll(table, climber, table.direction, in_this_section=True), table.direction)


def trouble_of(table: Table, climber: Creature) -> Refusal | None:
    """Why the GM may want to say what they do next."""
    if not (stuck := why_stuck(table, climber)) and (hanging := at_risk_from_climb(table, climber)):
        return Refusal(f"{climber.name}'s climb may drop {hanging.name}, so this is yours to decide.", "rescue")
    return stuck


def can_risk_it(table: Table, climber: Creature) -> bool:
    """Only exhaustion holds them back."""
    is_only_tired = table.exhausted(climber) and not why_not_climb(table, climber, table.direction)
    return is_only_tired and _check_to_come(table, climber).can_get_on


def could_fix_rope(table: Table) -> Creature | None:
    """Somebody at the top who could lower a rope to those still climbing."""
    top = table.wall.top
    if table.direction != UP or table.rope == top or table.state.anchors_failed:
        return None
    return next((climber for climber in table.climbers if climber.height == top and not table.helpless(climber)), None)


def is_at_a_fork(table: Table, climber: Creature) -> bool:
    """They have a free choice of ways to make, and have made none."""
    has_ways = len(table.wall.section_at(climber.height, table.direction).ways) > 1
    return has_ways and not (climber.way or climber.foe or climber.fly_speed) and is_free_to_choose(table, climber)


def foes_in_sight(table: Table) -> list[Creature]:
    return [foe for foe in table.foes if not (foe.hidden or foe.down)]


def foe_to_hit(table: Table, climber: Creature) -> Creature | None:
    """One whom they could attack, with the time that sensible play would spend on climbing."""
    near = (foe for foe in foes_in_sight(table) if table.reaches(climber, foe, table.rules.require_foes().melee_reach))
    return next(near, None) if table.can_afford(climber, Cost.ACTION) and not climber.foe else None


def foes_all_wait(table: Table) -> bool:
    """Those at the goal do, so a fight there is the party's to start."""
    return table.fighting and all(foe_part(foe).waits for foe in table.foes_at_goal)


def ending_past_foes(table: Table) -> Finish | None:
    """For a finished climb that only foes who wait keep open. The players read it, so it gives no true name away."""
    if not foes_all_wait(table) or any(map(table.is_dying, table.climbers)):
        return None
    names = [foe_part(foe).alias or foe.name for foe in table.foes_at_goal]
    ending = f"The party gets past {listed(names) if len(names) <= 4 else counted(len(names), 'foe')}."
    return Finish(ending, tuple(foe.id for foe in table.foes_at_goal))


def help_from_the_goal(table: Table, among: Sequence[Creature] = ()) -> Action | None:
    """Those at the goal, or these among them, rescue the exhausted and haul up the rest."""
    can_haul = table.rope is not None and table.direction == UP
    if not (table.house.rope_helps and (can_haul or table.rules.exertion)):
        return None
    at_goal = table.climbers_at_goal
    if not (helpers := [climber for climber in among or at_goal if not (climber.spent or climber.turn_over)]):
        return None
    in_need = (c for c in table.climbers if (can_haul or table.exhausted(c)) and _may_be_moved(table, c))
    behind = sorted(in_need, key=lambda c: c.height * table.direction)
    exhausted = [c for c in behind if table.exhausted(c) and not why_no_rescue(table, c)]
    on_rope = [c for c in behind if can_haul and table.on_rope(c) and not why_no_haul(table, c)]
    if not (exhausted or on_rope):
        return None
    hauls = sum(ceil(((table.rope or 0) - climber.height) / table.rules.haul_distance) for climber in on_rope)
    share = ceil(hauls / 2 / len(at_goal))  # Those on the rope climb about half of the way themselves.
    wanted: list[tuple[type[Heave], int, int]] = [(Rescue, one.id, 1) for one in exhausted]
    wanted += [(Haul, one.id, share) for one in on_rope[:1]]
    efforts = (_effort(table, kind(who, by.id), successes) for by in helpers for kind, who, successes in wanted)
    return next(filter(None, efforts), None)


def _may_be_moved(table: Table, climber: Creature) -> bool:
    if table.done(climber) or hanging_from(table, climber):  # To move a holder might drop somebody.
        return False
    return not table.forbidden_by(climber, "move") or table.helpless(climber)  # A web holds them against a haul too.


def _effort(table: Table, effort: Heave, successes: int) -> Action | None:
    """The effort, or what they had better do first. None if it is beyond them."""
    helper = table[effort.helper]
    if helper.carried_by is not None or (helper.conditions and not table.can_afford(helper, Cost.TURN)):
        return None
    for use in own_actions(table, helper):
        if use.beats_helping(table, partial(effort.check_by, table), successes) and not use.why_not(table):
            return use
    return effort if table.fit(helper) and effort.check(table).possible else None


def pace_of(table: Table, climber: Creature) -> tuple[float, float]:
    """The rounds and the falls to expect for each unit of their section that is ahead. With no chance, it takes for
    ever."""
    wall, direction, section = table.wall, table.direction, table.rock_of(climber)
    has_hard_move = table.hard_move_of(climber, direction) is not None
    there = next_roll(table, climber, direction, in_this_section=True)
    check = climb_check(table, there, direction) if table.section_of(there) == table.section_of(climber) else NO_CHECK
    odds, climbs_in_a_round = outcome_odds(check).items(), table.rules.turn.climbs(table.house)
    passes, stride = sum(share for outcome, share in odds if outcome.gets_on), table.climb_distance(climber)
    lost = sum(share * outcome.slips for outcome, share in odds if not table.on_rope(there))
    falls = fall_chance(check) if not section.together or falls_from(table, there, direction) is not None else 0.0
    if stretches := section.stretch_count(table.house.stages):
        gain, climbs_in_a_round = passes * section.length / stretches, 1
    elif has_hard_move and passes and stride:  # Each failure costs a climb, and the ground that it slips.
        left = abs(wall.start_of(table.section_of(climber), -direction) - climber.height) or section.length
        climbs = left / stride + (1 - passes + lost / stride) / passes
        return climbs / climbs_in_a_round / left, falls / passes / left
    else:
        moves = (share * table.climb_distance(climber, one) for one, share in odds if one.gets_on)
        gain = sum(moves)
        gain = max(gain - lost, gain / _MOST_TIMES_OVER)
    return (1 / (gain * climbs_in_a_round), falls / gain) if gain else (inf, 0.0)
