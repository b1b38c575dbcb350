"""The prompt: what Space will do, what to roll, and what else the GM might want."""

from collections.abc import Iterator
from typing import NamedTuple

from topout_rules.autoplay.sensible import next_up, sensible_step, why_stuck
from topout_rules.core.checks import Check
from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.odds import chance, is_foregone
from topout_rules.core.table import Command, Table
from topout_rules.core.wall import UP
from topout_rules.engine.checks import climb_check, on_next_roll, slip_odds
from topout_rules.engine.sightings import lurking
from topout_rules.engine.ties import at_risk_from_climb
from topout_rules.play.attacks import Attack, attack_check, provoked
from topout_rules.play.hazards import hazard_is_due
from topout_rules.play.helping import Rescue, rescue_check, why_no_rescue, why_not_rescue
from topout_rules.play.ropework import Haul, haul_check
from topout_rules.play.turn import Climb, EndTurn, TakeAction, WorkPast, own_action, why_not_climb, why_not_take
from topout_rules.view.players import shows_targets
from topout_rules.view.shapes import Hint, PromptView
from topout_rules.words import listed, percent

REMEDIES = {
    "hands": "frees them",
    "clip": "clips in",
    "rope": "fixes the rope",
    "foes": "moves a foe",
    "rescue": "calls a rescue",
    "bonus": "gives a bonus",
    "counter": "Counterattacks first",
    "edit": "edits them",
}
"""For each action that can mend a refusal, what its key does."""
_AFTER = (Hint("", "", "next_wall", "takes the party to the next wall"), Hint("", "", "export", "exports the recap"))


def prompt_view(table: Table, selected: int | None) -> PromptView:
    if table.finished:
        return PromptView(
            None, "", "", "The climb is over", "shows the recap", False, () if table.state.for_players else _AFTER
        )
    who = next_up(table, selected)
    if table.state.for_players and who is not None and table[who].foe:
        return PromptView(who, table[who].name, "", "The GM's turn", "")
    step = sensible_step(table, selected)
    task = _task(table, step)
    hints = () if table.state.for_players else tuple(_hints(table, who, step))
    if task is None:
        due = hazard_is_due(table) and not table.state.for_players
        space = "rolls the hazard's d100" if due else f"starts round {table.round + 1}"
        return PromptView(None, "", "", f"Round {table.round} is done", space, due, hints)
    actor, check = task.actor, task.check
    time_left = "" if actor.foe else table.time_left(actor)
    if check is None or not check.dice.count:
        deed = task.deed if check is None else f"{task.deed} with no roll"
        space = "ends the turn" if isinstance(step, EndTurn) else "goes ahead"
        return PromptView(actor.id, actor.name, time_left, deed, space, False, hints)
    if shows_targets(table) and is_foregone(check, by_degrees=not isinstance(step, Haul | Rescue)):
        deed = task.deed or ("climbs" if table.direction == UP else "descends")
        return PromptView(actor.id, actor.name, time_left, f"{deed}, and cannot fail", "goes ahead", False, hints)
    deed = f"{task.deed}: {check.what_to_roll()}" if task.deed else check.what_to_roll()
    takes_roll = not isinstance(step, TakeAction)  # A roll that is called out then is a climb.
    prompt = PromptView(actor.id, actor.name, time_left, deed, "rolls", takes_roll, hints)
    if not shows_targets(table):
        return prompt
    odds = percent(chance(check)) + (f"; {percent(task.fall_odds)} to fall" if task.fall_odds else "")
    return replace(prompt, needs=check.needs(), requirement=f"{check.requirement()} ({odds})")


class _Task(NamedTuple):
    actor: Creature
    deed: str
    """Empty for a plain climb, where the roll says it all."""
    check: Check | None = None
    fall_odds: float = 0.0


def _task(table: Table, step: Command) -> _Task | None:
    """None for a step that is no creature's."""
    match step:
        case Climb():
            actor = table[step.who]
            deed = "flies" if actor.fly_speed else "gives chase" if actor.foe else ""
            check = climb_check(table, actor, step.direction)
            if not (deed or check.dice.count):
                deed = "climbs" if step.direction == UP else "descends"
            return _Task(actor, deed, check, slip_odds(table, actor, step.direction))
        case Attack():
            actor, target = table[step.foe], table[step.who]
            return _Task(actor, f"attacks {target.name}", attack_check(table, actor, target))
        case TakeAction():
            actor, action = table[step.who], own_action(table, step.name)
            return _Task(actor, f"should {step.name}", action.check(table, actor, on_next_roll(actor)))
        case Haul():
            actor, verb = table[step.helper], "hauls" if table.direction == UP else "lowers"
            return _Task(actor, f"{verb} {table[step.who].name}", haul_check(table, actor))
        case Rescue():
            actor, climber = table[step.helper], table[step.who]
            return _Task(actor, f"rescues {climber.name}", rescue_check(table, actor, climber))
        case WorkPast():
            return _Task(table[step.who], "has no chance until the hazard's penalty is worked off")
        case EndTurn():
            actor = table[step.who]
            return _Task(actor, "is exhausted, so hangs on" if table.exhausted(actor) else "cannot climb")
    return None


def _hints(table: Table, who: int | None, step: Command) -> Iterator[Hint]:
    if who is not None and not table[who].foe:
        yield from _choices(table, table[who], step)
    if leader := could_fix_rope(table):
        yield Hint(f"{leader.name} is at the top:", "good", "rope", "fixes the rope there")
    if who is None and (hidden := lurking(table)):
        action, deed = ("attack", "attacks") if any(map(table.target_of, hidden)) else ("foes", "brings it out")
        yield Hint(f"Still hidden, {listed(foe.name for foe in hidden[:3])} could act:", "warn", action, deed)
    for climber in table.climbers:
        in_need = climber.id != who and table.on_wall(climber) and not table.fit(climber)
        if in_need and any(not why_not_rescue(table, helper, climber) for helper in table.climbers):
            yield Hint(f"{climber.name} needs help:", "warn", "rescue", "rescues")
            break


def could_fix_rope(table: Table) -> Creature | None:
    """Somebody at the top who could lower a rope to those still climbing."""
    if table.state.goal != "top" or table.rope == table.wall.top or table.state.anchors_failed:
        return None
    return next((climber for climber in table.climbers if climber.height == table.wall.top and not climber.down), None)


def _choices(table: Table, climber: Creature, step: Command) -> Iterator[Hint]:
    if (stuck := why_stuck(table, climber)) and not isinstance(step, WorkPast):
        remedy = stuck.remedy if stuck.remedy in REMEDIES else ""
        if remedy == "rescue" and why_no_rescue(table, climber):
            remedy = ""
        yield Hint(str(stuck), "warn", remedy, REMEDIES.get(remedy, ""))
        if table.exhausted(climber) and not why_not_climb(table, climber, table.direction):
            yield Hint("", "", "climb", "or a typed roll climbs anyway")
        return
    if isinstance(step, Climb) and (hanging := at_risk_from_climb(table, climber)):
        yield Hint(f"This climb may drop {hanging.name} from the tie.", "danger")
    if isinstance(step, Climb) and (foes := provoked(table, climber)):
        yield Hint(f"{foes[0].name} is in reach:", "warn", "counter", REMEDIES["counter"])
    elif foe := _foe_to_hit(table, climber):
        yield Hint(f"{foe.name} is close:", "warn", "do", "to attack")
    if isinstance(step, TakeAction):
        yield Hint("", "", "climb", "or a typed roll climbs instead")
        return
    for action in table.rules.actions:
        if action.is_useful(table, climber) and not why_not_take(table, climber, action):
            yield Hint(f"{climber.name} could {action.name} here:", "muted", action.name, f"to {action.name}")


def _foe_to_hit(table: Table, climber: Creature) -> Creature | None:
    """Space would spend the time on climbing."""
    near = (foe for foe in table.foes if table.reaches(climber, foe, table.rules.require_foes().melee_reach))
    foe = next((foe for foe in near if not (foe.hidden or foe.down)), None)
    return foe if table.can_afford(climber, Cost.ACTION) else None
