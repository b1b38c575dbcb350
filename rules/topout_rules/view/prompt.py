"""The prompt: what Space will do, what to roll, and what else the GM might want."""

from collections.abc import Iterator

from topout_rules.autoplay.driver import sensible_step
from topout_rules.autoplay.sensible import could_fix_rope, foes_all_wait, own_actions, why_stuck
from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.odds import chance, is_foregone
from topout_rules.core.table import Command, Table
from topout_rules.core.wall import UP
from topout_rules.engine.action import Action, provoked
from topout_rules.engine.checks import climb_check, slip_odds
from topout_rules.engine.climbing import why_not_climb
from topout_rules.engine.sightings import lurking
from topout_rules.engine.together import at_risk_from_climb, group_odds, party_beside, successes_needed, together_here
from topout_rules.play.dying import RollForLife
from topout_rules.play.hazards import hazard_is_due
from topout_rules.play.helping import Rescue, why_no_rescue
from topout_rules.play.leading import Wait
from topout_rules.play.telling import Finish
from topout_rules.play.turn import Climb, EndTurn, WorkPast
from topout_rules.play.ways import TakeWay
from topout_rules.view.moments import some_names
from topout_rules.view.players import shows_targets
from topout_rules.view.shapes import Hint, PromptView
from topout_rules.view.ways import way_choices
from topout_rules.words import listed, percent

REMEDIES = {
    "hands": "frees them",
    "clip": "clips in",
    "rope": "fixes the rope",
    "foes": "moves a foe",
    "rescue": "calls a rescue",
    "bonus": "gives a bonus",
    "edit": "edits them",
    "condition": "clears it",
}
"""For each action that can mend a refusal, what its key does."""
_AFTER = (Hint("", "", "next_wall", "takes the party to the next wall"), Hint("", "", "export", "exports the recap"))
_ATTACK = Hint("", "", "do", "attacks, or does more")
_IN_A_FIGHT = (Hint("", "", "do", "shoves, or does more"), Hint("", "", "end", "ends the turn"))


def prompt_view(table: Table, selected: int | None) -> PromptView:
    if table.over:
        return PromptView(
            None, "", "", "The climb is over", "shows the recap", False, () if table.state.for_players else _AFTER
        )
    who = table.next_up(selected)
    if table.state.for_players and who is not None and table[who].foe:
        return PromptView(who, table[who].name, "", "The GM's turn", "")
    step = sensible_step(table, selected)
    if isinstance(step, Finish):
        foes = some_names([foe.name for foe in table.foes_at_goal], 3)
        return PromptView(None, "", "", f"The party is past {foes}", "ends the scene", False, (_ATTACK,))
    hints = () if table.state.for_players else tuple(_hints(table, who, step))
    if not isinstance(step, Action):
        due = hazard_is_due(table) and not table.state.for_players
        space = "rolls the hazard's d100" if due else f"starts round {table.round + 1}"
        return PromptView(None, "", "", f"Round {table.round} is done", space, due, hints)
    prompt = _prompt_for(table, step, hints)
    if isinstance(step, EndTurn) and table.is_in_the_fight(table[step.who]):
        return prompt if foes_all_wait(table) else replace(prompt, space="attacks", opens="hit")
    if not (isinstance(step, Climb) and (ways := way_choices(table, table[step.who]))):
        return prompt
    return replace(prompt, ways=ways, deed=prompt.deed if shows_targets(table) else "chooses a way")


def _prompt_for(table: Table, step: Action, hints: tuple[Hint, ...]) -> PromptView:
    actor, check, intention = table[step.actor(table)], step.check(table), step.intention(table)
    if isinstance(step, Climb) and together_here(table, actor, step.direction) == "group":
        party = party_beside(table, actor)
        if len(party) > 1 and any(climb_check(table, one, step.direction).dice.count for one in party):
            return _group_prompt(table, actor, party, hints)
    time_left, plain = (
        "" if actor.foe or actor.down else table.time_left(actor),
        intention or ("climbs" if table.direction == UP else "descends"),
    )
    if check is None or not check.dice.count:
        space = "ends the turn" if isinstance(step, EndTurn) else "waits" if isinstance(step, Wait) else "goes ahead"
        return PromptView(
            actor.id, actor.name, time_left, f"{plain} with no roll" if check else plain, space, False, hints
        )
    if shows_targets(table) and is_foregone(check, step.by_degrees):
        return PromptView(actor.id, actor.name, time_left, f"{plain}, and cannot fail", "goes ahead", False, hints)
    deed = f"{intention}: {check.what_to_roll()}" if intention else check.what_to_roll()
    takes_roll = type(step) not in table.rules.actions  # A roll that is called out then is a climb.
    prompt = PromptView(actor.id, actor.name, time_left, deed, "rolls", takes_roll, hints)
    if not shows_targets(table):
        return prompt
    fall_odds = slip_odds(table, actor, step.direction) if isinstance(step, Climb) else 0
    odds = percent(chance(check)) + (f"; {percent(fall_odds)} to fall" if fall_odds else "")
    if isinstance(step, RollForLife) and (dies := step.chance_of_death(table)):
        odds += f"; {percent(dies)} to die"
    return replace(prompt, needs=check.needs(), requirement=f"{check.requirement()} ({odds})")


def _group_prompt(table: Table, actor: Creature, party: list[Creature], hints: tuple[Hint, ...]) -> PromptView:
    deed = f"starts a group check for {listed(one.name for one in party)}"
    odds = f" ({percent(group_odds(table, actor))})" if shows_targets(table) else ""
    requirement = f"{successes_needed(len(party))} of {len(party)} must succeed{odds}"
    return PromptView(actor.id, actor.name, table.time_left(actor), deed, "rolls", True, hints, "", requirement)


def _hints(table: Table, who: int | None, step: Command) -> Iterator[Hint]:
    if isinstance(step, RollForLife):
        yield Hint("", "", "heal", "heals")
        yield Hint("", "", "do", "stabilises, or does more")
    elif who is not None and table.is_in_the_fight(table[who]):
        yield from (_ATTACK,) if foes_all_wait(table) else _IN_A_FIGHT
    elif who is not None and not table[who].foe:
        yield from _choices(table, table[who], step)
    if table.finished and who is None:
        yield Hint("", "", "finish", "ends the scene")
    if not table.state.lead and (leader := could_fix_rope(table)):
        yield Hint(f"{leader.name} is at the top:", "good", "rope", "fixes the rope there")
    if who is None and (hidden := lurking(table)):
        action, deed = ("attack", "attacks") if any(map(table.target_of, hidden)) else ("foes", "brings it out")
        yield Hint(f"Still hidden, {listed(foe.name for foe in hidden[:3])} could act:", "warn", action, deed)
    for climber in table.climbers:
        in_need = climber.id != who and table.on_wall(climber) and not (table.fit(climber) or climber.dead)
        if in_need and any(not Rescue(climber.id, helper).why_not(table) for helper in table.climber_ids):
            yield Hint(f"{climber.name} needs help:", "warn", "rescue", "rescues")
            break


def _choices(table: Table, climber: Creature, step: Command) -> Iterator[Hint]:
    if isinstance(step, Wait):
        if not why_not_climb(table, climber, table.direction):
            yield Hint("", "", "climb", "or a typed roll climbs instead")
        return
    if (stuck := why_stuck(table, climber)) and not isinstance(step, WorkPast | TakeWay):
        remedy = stuck.remedy if stuck.remedy in REMEDIES else ""
        if remedy == "rescue" and why_no_rescue(table, climber):
            remedy = ""
        yield Hint(str(stuck), "warn", remedy, REMEDIES.get(remedy, ""))
        if table.exhausted(climber) and not why_not_climb(table, climber, table.direction):
            yield Hint("", "", "climb", "or a typed roll climbs anyway")
        return
    if isinstance(step, Climb) and (hanging := at_risk_from_climb(table, climber)):
        yield Hint(f"This climb may drop {hanging.name} from the tie.", "danger")
    if isinstance(step, Climb) and (answers := provoked(table, climber)):
        first = answers[0]
        yield Hint(f"{table[first.foe].name} is in reach:", "warn", first.name, f"{first.title}s first")
    elif foe := _foe_to_hit(table, climber):
        yield Hint(f"{foe.name} is close:", "warn", "do", "to attack")
    if type(step) in table.rules.actions:
        yield Hint("", "", "climb", "or a typed roll climbs instead")
        return
    for use in own_actions(table, climber):
        if not use.why_not(table):
            yield Hint(f"{climber.name} could {use.name} here:", "muted", use.name, f"to {use.name}")


def _foe_to_hit(table: Table, climber: Creature) -> Creature | None:
    """Space would spend the time on climbing."""
    near = (foe for foe in table.foes if table.reaches(climber, foe, table.rules.require_foes().melee_reach))
    foe = next((foe for foe in near if not (foe.hidden or foe.down)), None)
    return foe if table.can_afford(climber, Cost.ACTION) else None
