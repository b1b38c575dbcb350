"""The prompt: what Space will do, what to roll, and what else the GM might want."""

from collections.abc import Iterator

from msgspec import Struct

from topout_rules.autoplay import (
    could_fix_rope,
    ending_past_foes,
    foe_to_hit,
    foes_all_wait,
    foes_in_sight,
    hidden_with_no_cue,
    is_at_a_fork,
    own_actions,
    sensible_command,
    why_stuck,
)
from topout_rules.core import (
    UP,
    Command,
    Creature,
    Table,
    Tone,
    in_sentences,
    is_foregone,
    listed,
    replace,
    some_names,
)
from topout_rules.engine import Action, next_roll, odds_of_climb, provoked, why_not_climb
from topout_rules.play import Climb, EndTurn, Rescue, Stand, TakeWay, hazard_is_due, why_no_rescue
from topout_rules.view.offers import Offer, offer_of, roll_offer
from topout_rules.view.players import shows_targets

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


class Hint(Struct, frozen=True, gc=False):
    """Something else that the GM might want now. A screen shows the text, then the action's key and the phrase."""

    action: str
    phrase: str
    text: str = ""
    tone: Tone = "warn"


class PromptView(Struct, frozen=True):
    """What Space will do."""

    phrase: str
    """What they do or roll, such as "2d10 +3"."""
    space: str = ""
    """It completes "Space…": "rolls", "ends the turn", "starts round 3"."""
    who: int | None = None
    name: str = ""
    time_left: str = ""
    takes_roll: bool = False
    """A total may be typed instead."""
    hints: tuple[Hint, ...] = ()
    needs: str = ""
    """The total that the roll must reach, unless there is no roll or it is withheld."""
    requirement: str = ""
    """The same with its odds, such as "Needs 12 (72%)"."""
    outlook: str = ""
    """For a climb with no roll, the roll that is to come, such as "Next roll at 30 ft: 40%"."""
    offer: Offer | None = None
    """The obvious step of `who`."""
    ways: tuple[Offer, ...] = ()
    """If `who` is at a fork, and has not chosen."""
    group: tuple[Offer, ...] = ()
    """Everybody's roll, in a group check."""
    opens: str = ""
    """The action that Space asks about, in place of taking a step."""
    then: str = ""
    """It follows `space`, if Space goes on through whatever needs nobody after that."""

    @property
    def task(self) -> str:
        return in_sentences(self.phrase, self.requirement or self.outlook)


def prompt_view(table: Table, selected: int | None = None) -> PromptView:
    """The GM's or, at the players' copy, theirs."""
    is_public = table.state.for_players
    if table.over:
        after = Hint("next_wall", "takes the party to the next wall"), Hint("export", "exports the recap")
        return PromptView("The climb is over", "shows the recap", hints=() if is_public else after)
    command = sensible_command(table, selected)
    prompt = _asked_by(table, command) if isinstance(command, Action) else _moving_on(table)
    if is_public:
        return prompt
    in_this_turn = "and plays on in this turn" if isinstance(command, Climb | Stand) else ""
    then = in_this_turn if foes_in_sight(table) else "and plays on"
    return replace(prompt, then=then, hints=tuple(_hints(table, prompt, command)))


def _moving_on(table: Table) -> PromptView:
    """Space ends the round or the scene, and does not wait for somebody at the goal who could still attack."""
    is_due = hazard_is_due(table) and not table.state.for_players
    space = "rolls the hazard's d100" if is_due else f"starts round {table.round + 1}"
    if table.finished and ending_past_foes(table):
        return PromptView(
            f"The party is past {some_names([foe.name for foe in table.foes_at_goal], 3)}", "ends the scene"
        )
    if fighter := table.still_to_attack:
        asked = _asked_by(table, EndTurn(fighter.id))
        return asked if table.state.for_players else replace(asked, space=space, takes_roll=is_due, opens="")
    return PromptView(f"Round {table.round} is done", space, takes_roll=is_due)


def _asked_by(table: Table, action: Action) -> PromptView:
    actor = table[action.actor(table)]
    if actor.foe and table.state.for_players:
        return PromptView("The GM's turn", who=actor.id, name=actor.name)
    check, offer = action.check(table), offer_of(table, action)
    intention, opens = action.intention(table), "" if foes_all_wait(table) else action.opens(table)
    plain = intention or ("climbs" if table.direction == UP else "descends")
    time_left = "" if actor.foe or actor.down else table.time_left(actor)
    prompt = PromptView(plain, "attacks" if opens else action.space, actor.id, actor.name, time_left, offer=offer)
    is_a_climb = action == Climb(actor.id, table.direction)
    # From anybody else who is on their way, a roll that is called out is a climb.
    rolling = replace(prompt, space="rolls", takes_roll=is_a_climb or bool(actor.foe) or table.done(actor))
    if is_a_climb and (ways := way_choices(table, actor)):
        return replace(rolling, phrase="chooses a way", ways=ways)
    if (group := {one.creature.id: roll_offer(table, one.creature.id, one.check) for one in action.group(table)}) and (
        odds := action.odds(table)
    ):
        phrase = f"starts a group check for {some_names([table[who].name for who in group])}"
        requirement = odds.requirement if shows_targets(table) else odds.needs
        offer = replace(offer, chances=group[actor.id].chances)
        return replace(rolling, phrase=phrase, requirement=requirement, group=tuple(group.values()), offer=offer)
    there, place = roll_to_come(table, actor) if is_a_climb else (actor, "")
    if check is None or not check.dice.count:
        odds_there = f": {odds_of_climb(table, there, table.direction).brief}" if place and shows_targets(table) else ""
        outlook = place and f"Next roll{place}{odds_there}"
        return replace(prompt, phrase=f"{plain} with no roll" if check else plain, opens=opens, outlook=outlook)
    if shows_targets(table) and is_foregone(check, action.by_degrees):
        return replace(prompt, phrase=f"{plain}, and cannot fail")
    phrase = f"{intention and f'{intention}: '}{check.what_to_roll()}{place}"
    return replace(rolling, phrase=phrase, needs=offer.requirement and check.needs(), requirement=offer.requirement)


def roll_to_come(table: Table, climber: Creature) -> tuple[Creature, str]:
    """The climber where they will next roll, and " at 30 ft" if that is further on."""
    there = next_roll(table, climber, table.direction)
    return there, "" if there.height == climber.height else f" at {table.length(there.height)}"


def way_choices(table: Table, climber: Creature) -> tuple[Offer, ...]:
    """Empty unless they have a free choice to make, and have made none."""
    ways = table.wall.section_at(climber.height, table.direction).ways
    return tuple(offer_of(table, TakeWay(climber.id, way.name)) for way in ways if is_at_a_fork(table, climber))


def _hints(table: Table, prompt: PromptView, command: Command) -> Iterator[Hint]:
    actor, is_between_rounds = None if prompt.who is None else table[prompt.who], table.active is None
    if actor and table.is_dying(actor):
        yield from (Hint("heal", "heals"), Hint("do", "stabilises, or does more"))
    elif prompt.opens:
        yield from (Hint("do", "shoves, or does more"), Hint("end", "ends the turn"))
    elif actor and not (actor.foe or table.done(actor)):
        yield from _on_the_way(table, actor, command == Climb(actor.id, table.direction))
    elif not (actor and actor.foe) and (table.fighting or table.still_to_attack):
        yield Hint("do", "attacks, or does more")
    if table.finished and is_between_rounds:
        yield Hint("finish", "ends the scene")
    if not table.state.lead and (leader := could_fix_rope(table)):
        yield Hint("rope", "fixes the rope there", f"{leader.name} is at the top:", "good")
    if is_between_rounds and (hidden := hidden_with_no_cue(table)):
        action, phrase = ("attack", "attacks") if any(map(table.target_of, hidden)) else ("foes", "brings it out")
        yield Hint(action, phrase, f"Still hidden, {listed(foe.name for foe in hidden[:3])} could act:")
    for climber in table.climbers:
        in_need = climber is not actor and table.on_wall(climber) and not (table.fit(climber) or climber.dead)
        if in_need and any(not Rescue(climber.id, helper).why_not(table) for helper in table.climber_ids):
            yield Hint("rescue", "rescues", f"{climber.name} needs help:")
            break


def _on_the_way(table: Table, climber: Creature, climbs: bool) -> Iterator[Hint]:
    """`climbs` is whether Space has them climb."""
    climb = Climb(climber.id, table.direction)
    if stuck := why_stuck(table, climber):
        is_futile = stuck.remedy == "rescue" and why_no_rescue(table, climber)
        remedy = stuck.remedy if stuck.remedy in REMEDIES and not is_futile else ""
        yield Hint(remedy, REMEDIES.get(remedy, ""), str(stuck))
    if not climbs and (table.exhausted(climber) or not stuck) and not why_not_climb(table, climber, table.direction):
        yield Hint("climb", f"or a typed roll climbs {'anyway' if stuck else 'instead'}")
    if not climbs:
        return
    if risk := climb.risk(table):
        yield Hint("", "", risk, "danger")
    if answers := provoked(table, climber):
        yield Hint(
            answers[0].name, f"rolls its {answers[0].title} first", f"Climbing provokes {table[answers[0].foe].name}:"
        )
    elif foe := foe_to_hit(table, climber):
        yield Hint("do", "to attack", f"{foe.name} is close:")
    for use in own_actions(table, climber):
        if not use.why_not(table):
            yield Hint(use.name, "does that", f"{climber.name} could {use.name} here:", "muted")
