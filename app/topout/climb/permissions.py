"""What a player may do. The GM may do anything."""

from topout.climb.intents import Intent, Next, Reply, Take
from topout.climb.questions import OpenQuestion
from topout_rules import Refusal, Table
from topout_rules.autoplay.driver import sensible_step
from topout_rules.core.questions import Reaction
from topout_rules.engine.action import Action, actions_of
from topout_rules.view.offers import Offer, action_for, offers_for


def players_offers(table: Table, who: int) -> list[Offer]:
    """On their turn, or between rounds, when those at the goal can help. None is a ruling, or for a hidden foe."""
    if who not in table.climber_ids or table.active not in (who, None):
        return []
    kinds, hidden = actions_of(table.rules), {foe.id for foe in table.foes if foe.hidden}
    return [offer for offer in offers_for(table, who) if not kinds[offer.name].is_edit and offer.on not in hidden]


def require_allowed(table: Table, who: int, intent: Intent, question: OpenQuestion | None) -> None:
    if who not in table.climber_ids or not isinstance(intent, Next | Take | Reply):
        raise Refusal("Only the GM can do that.")
    if len(intent.rolls) > 1 or any(isinstance(roll, Reaction) for roll in intent.rolls):
        raise Refusal("Give one total, for your own roll.")
    if isinstance(intent, Reply):
        asked = {"": question.who} | {option.id: option.who for option in question.options} if question else {}
        if asked.get(intent.option) != who or (intent.option == "roll" and intent.rolls):
            raise Refusal("That is for somebody else to answer.")
    elif not (action := _own_action(table, who, intent)):
        raise Refusal(f"{table[who].name} cannot do that now.")
    elif intent.rolls and not action.check(table):
        raise Refusal(f"{table[who].name} has no roll to make for that.")


def _own_action(table: Table, who: int, intent: Next | Take) -> Action | None:
    if isinstance(intent, Take):
        is_offered = any(offer.id == intent.offer for offer in players_offers(table, who))
        return action_for(table, intent.offer, intent.blank) if is_offered else None
    if table.active not in (who, None) or intent.creature not in (who, None):
        return None
    step = sensible_step(table, who, intent.is_called)
    return step if isinstance(step, Action) and step.actor(table) == who else None
