"""Sensible play: the one idea of it that Space, `auto`, `onward` and the forecast share.

It never rolls a check that cannot succeed, and never risks a fall that a failure makes certain.
"""

from collections.abc import Callable
from functools import partial
from math import ceil

from topout_rules.core.checks import Check
from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.table import Command, Table
from topout_rules.core.wall import UP
from topout_rules.engine.checks import climb_check
from topout_rules.engine.ties import at_risk_from_climb
from topout_rules.play.attacks import Attack, provoked
from topout_rules.play.helping import Rescue, rescue_check, why_no_rescue
from topout_rules.play.ropework import Haul, haul_check, why_no_haul
from topout_rules.play.rounds import CloseRound
from topout_rules.play.turn import Climb, EndTurn, TakeAction, WorkPast, why_not_climb, why_not_take
from topout_rules.refusal import Refusal


def next_up(table: Table, preferred: int | None) -> int | None:
    """The preferred creature if it has a turn, else the active one."""
    if preferred in table.creatures and preferred is not None and table.has_turn(table[preferred]):
        return preferred
    return table.active


def sensible_step(table: Table, preferred: int | None = None, called: bool = False) -> Command:
    """What Space does. A roll that a player has `called` out is a choice to climb, whatever the risk."""
    who = next_up(table, preferred)
    if who is None:
        return help_from_the_goal(table) or CloseRound()
    if called and not table[who].foe:
        return Climb(who, table.direction)
    return step_for(table, table[who])


def step_for(table: Table, creature: Creature) -> Command:
    """For a creature that has a turn."""
    if creature.foe:
        if target := table.target_of(creature):
            return Attack(creature.id, target.id, on_its_turn=True)
        quarry, direction = table.quarry_of(creature), table.chase_direction(creature)
        assert quarry and direction, f"{creature.name} has no turn"
        return Climb(creature.id, direction, quarry.height)
    return own_action_first(table, creature) or climb_or_wait(table, creature)


def own_action_first(table: Table, climber: Creature) -> Command | None:
    """What the game would have them do with their turn instead of climbing, such as a rest."""
    action = None if climber.spent else table.rules.better_than_climbing(table, climber)
    return TakeAction(climber.id, action.name) if action and not why_not_take(table, climber, action) else None


def climb_or_wait(table: Table, creature: Creature) -> Command:
    if not (stuck := why_stuck(table, creature)):
        return Climb(creature.id, table.direction)
    if creature.penalty and not why_stuck(table, replace(creature, penalty=0)):
        return WorkPast(creature.id)
    return EndTurn(creature.id, str(stuck))


def why_stuck(table: Table, climber: Creature) -> Refusal | None:
    """Why sensible play will not have them climb."""
    if refusal := why_not_climb(table, climber, table.direction):
        return refusal
    if table.exhausted(climber) and not climber.climbs_freely:
        return Refusal(f"{climber.name} is exhausted, and a slip would be a fall.", "rescue")
    if not climb_check(table, climber, table.direction).possible:
        place = table.wall.label(table.section_of(climber))
        hopeless = f"No roll can succeed for {climber.name} on {place}"
        for action in table.rules.actions:
            if action.is_useful(table, climber) and (refusal := action.why_not(table, climber)):
                return Refusal(f"{hopeless}. {refusal}", refusal.remedy)
        if table.on_rope(climber) or not table.rope_helps:
            return Refusal(f"{hopeless}, without help or a bonus.", "bonus")
        return Refusal(f"{hopeless}. A rope would help.", "rope")
    if table.climb_distance(climber, 1) <= 0:
        return Refusal(f"{climber.name} has no speed left to climb with.", "edit")
    return None


def decision_needed(table: Table, climber: Creature, step: Command) -> Refusal | None:
    """Why the GM, and not sensible play, should say what this climber does next."""
    if isinstance(step, EndTurn):
        return why_stuck(table, climber)
    if isinstance(step, Climb) and (foes := provoked(table, climber)):
        return Refusal(f"{foes[0].name} may Counterattack {climber.name}, so this is yours to decide.", "counter")
    if isinstance(step, Climb) and (hanging := at_risk_from_climb(table, climber)):
        return Refusal(f"{climber.name}'s climb may drop {hanging.name}, so this is yours to decide.", "rescue")
    return None


def help_from_the_goal(table: Table) -> Command | None:
    """When the others have had their turns, those at the goal rescue the exhausted and haul up the rest."""
    can_haul = table.rope is not None and table.direction == UP
    if not table.house.rope_helps:
        return None
    party, goal = table.climbers, table.goal_height
    if not (at_goal := [climber for climber in party if climber.height == goal and not climber.down]):
        return None
    helpers = [climber for climber in at_goal if not (climber.spent or climber.turn_over)]
    if not helpers:
        return None
    behind = [climber for climber in party if climber.height != goal and not climber.down]
    behind.sort(key=lambda climber: climber.height * table.direction)
    exhausted = [c for c in behind if table.exhausted(c) and not why_no_rescue(table, c)]
    on_rope = [c for c in behind if can_haul and table.on_rope(c) and not why_no_haul(table, c)]
    if not (exhausted or on_rope):
        return None
    hauls = sum(ceil(((table.rope or 0) - climber.height) / table.rules.haul_distance) for climber in on_rope)
    share = ceil(hauls / 2 / len(at_goal))  # Those on the rope climb about half of the way themselves.
    for helper in helpers:
        for climber in exhausted:
            check_of = partial(rescue_check, table, climber=climber)
            if step := _effort(table, helper, Rescue(climber.id, helper.id), check_of, 1):
                return step
        if on_rope:
            haul = Haul(on_rope[0].id, helper.id)
            if step := _effort(table, helper, haul, partial(haul_check, table), share):
                return step
    return None


def _effort(
    table: Table, helper: Creature, effort: Command, check_of: Callable[[Creature], Check], successes: int
) -> Command | None:
    """The effort, or what they had better do first. None if it is beyond them."""
    if helper.carried_by is not None:
        return None
    action = table.rules.better_than_helping(table, helper, check_of, successes)
    if action and not why_not_take(table, helper, action):
        return TakeAction(helper.id, action.name)
    return effort if table.fit(helper) and check_of(helper).possible else None
