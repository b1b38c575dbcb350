"""The GM's intents as steps, at a table where players act too."""

from collections.abc import Collection

from topout.climb.intents import Intent, Next, Perform, Reroll, Take, TypedLine
from topout_rules import Refusal, State, Table, parse
from topout_rules.autoplay.commands import Onward, RollTheRest
from topout_rules.autoplay.driver import sensible_step
from topout_rules.core.table import Command
from topout_rules.engine.action import Action
from topout_rules.language.words import verb_of
from topout_rules.play.rounds import CloseRound
from topout_rules.view.offers import action_for

OVERTAKEN = "A player acted while you typed, so that was not done."


def command_for(table: Table, intent: Next | Take) -> Command:
    if isinstance(intent, Take):
        return action_for(table, intent.offer, intent.blank)
    return sensible_step(table, intent.creature, intent.is_called)


def players_to_ask(table: Table, command: Command, at_hand: Collection[int]) -> tuple[int, ...]:
    """Who makes their own rolls in the GM's step: nobody for whom the GM is acting."""
    if not at_hand or isinstance(command, Onward):
        return ()
    if isinstance(command, RollTheRest):
        first = sensible_step(table)
        return () if isinstance(first, Action) and first.actor(table) in table.climber_ids else tuple(at_hand)
    return tuple(who for who in at_hand if who != _roller_of(table, command))


def as_meant(intent: Intent, seen: State, players: Collection[int]) -> Intent:
    """For an intent that was begun at `seen`, before these players acted. It stays with the creature it was for."""
    table, typed = Table(seen), ""
    match intent:
        case Next() | Take():
            command, rolls = command_for(table, intent), intent.rolls
        case TypedLine(line, selected) if verb_of(line)[0] != "reroll":
            (command, answers), typed = parse(table, line, selected), line.strip()
            rolls = (*answers, *intent.rolls)
        case Perform(command):
            rolls = intent.rolls
        case TypedLine() | Reroll():
            raise Refusal(OVERTAKEN)
        case _:
            return intent
    if isinstance(command, RollTheRest | Onward | CloseRound) or _roller_of(table, command) in players:
        raise Refusal(OVERTAKEN)
    return intent if isinstance(intent, Perform) else Perform(command, typed, rolls=rolls)


def _roller_of(table: Table, command: Command) -> int | None:
    if isinstance(command, Action) and not command.why_not(table) and command.check(table):
        return command.actor(table)
    return None
