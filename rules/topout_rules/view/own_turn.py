"""What a player may do with their own climber, worked out on the players' copy."""

from topout_rules.autoplay.driver import sensible_step
from topout_rules.core.creatures import foe_part
from topout_rules.core.frozen import replace
from topout_rules.core.table import Command, Table
from topout_rules.engine.action import Action, actions_of
from topout_rules.play.turn import EndTurn, Wait
from topout_rules.refusal import Refusal
from topout_rules.view.offers import Offer, action_for, offers_for, still_to_attack


def players_step(public: Table, who: int) -> Command | None:
    """The obvious step, if it is theirs. Anybody may go on to the next round, once this one is done."""
    if public.over:
        return None
    step = sensible_step(public)
    if not isinstance(step, Action):
        if not (fighter := still_to_attack(public)):
            return step
        step = EndTurn(fighter.id)
    if step.actor(public) != who:
        return None
    return replace(step, others=()) if isinstance(step, Wait) else step


def players_offers(public: Table, who: int) -> list[Offer]:
    """On their turn, or between rounds, when those at the goal can help. None is a ruling."""
    if public.over or who not in public.climber_ids or public.active not in (who, None):
        return []
    kinds = actions_of(public.rules)
    return [offer for offer in offers_for(public, who) if not kinds[offer.name].is_edit]


def offered_action(table: Table, public: Table, offer: Offer, typed: str) -> Action:
    """What one of `players_offers` stands for at the real table, where a foe has another id."""
    action = action_for(public, offer.id, typed)
    if offer.on is None or not public[offer.on].foe:
        return action
    foe = next(foe for foe in table.foes if foe_part(foe).sighting == -offer.on)
    for real in offers_for(table, offer.who):
        if (real.name, real.on) == (offer.name, foe.id):
            return action_for(table, real.id, typed)
    raise Refusal(f"{public[offer.who].name} cannot do that now.")
