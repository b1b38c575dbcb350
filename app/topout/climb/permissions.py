"""What a player may do. The GM may do anything."""

from topout.climb.intents import Intent, Next, Reply, Take
from topout.climb.questions import OpenQuestion, require_possible
from topout.storage.records import Attempt
from topout_rules import Action, Command, Half, Reaction, Refusal, State, Table, climb_check, is_foregone, together_here
from topout_rules.commands import Climb
from topout_rules.view import offered_action, players_command, players_offers, public_state


def require_allowed(state: State, who: int, intent: Intent, question: OpenQuestion | None) -> None:
    if not (isinstance(intent, Next | Take | Reply) and any(climber.id == who for climber in state.climbers)):
        raise Refusal("Only the GM can do that.")
    if len(intent.rolls) > 1 or any(isinstance(roll, Reaction | Half) for roll in intent.rolls):
        raise Refusal("Give one total, for your own roll.")
    if isinstance(intent, Reply) and not (question and _may_answer(question, who, intent)):
        raise Refusal("That is for somebody else to answer.")


def _may_answer(question: OpenQuestion, who: int, reply: Reply) -> bool:
    if question.kind == "damage":
        return question.who == who
    if question.kind == "roll":
        is_wanted = any(roll.who == who for roll in question.rolls)
        return is_wanted and reply.option == ("" if reply.rolls else "roll")
    own = (option for option in question.options if (option.id, option.who) == (reply.option, who))
    return any(option.has_roll or not reply.rolls for option in own)


def players_attempt(state: State, who: int, intent: Next | Take) -> Attempt:
    """Their total can land on no roll but their own."""
    table = Table(state)
    command = _own_command(table, Table(public_state(state)), who, intent)
    if not intent.rolls:
        return Attempt(command)
    if not (isinstance(command, Action) and (check := command.check(table)) and check.dice.count):
        raise Refusal(f"{table[who].name} has no roll to make for that.")
    if not (isinstance(command, Climb) and together_here(table, table[who], command.direction) == "group"):
        return Attempt(command, intent.rolls)
    if is_foregone(check := climb_check(table, table[who], command.direction), by_degrees=True):
        return Attempt(command)
    require_possible(intent.rolls[0], check, table[who], "climb", intent.insists)
    return Attempt(command, totals=((who, intent.rolls[0]),))


def _own_command(table: Table, public: Table, who: int, intent: Next | Take) -> Command:
    if isinstance(intent, Take):
        for offer in players_offers(public, who):
            if offer.id == intent.offer:
                return offered_action(table, public, offer, intent.blank)
    elif intent.creature in (who, None) and (command := players_command(public, who)):
        return command
    raise Refusal(f"{table[who].name} cannot do that now.")
