"""The actions that play on."""

from msgspec.structs import replace

from topout.storage.records import Attempt
from topout.ui.screens.play.requests import Continue, Move, Situation
from topout_rules import Refusal
from topout_rules.autoplay.commands import Onward, RollTheRest
from topout_rules.autoplay.driver import sensible_step


def next_step(now: Situation) -> Move:
    return Move(sensible_step(now.table, now.selected, called=bool(now.typed)))


def roll_next(now: Situation) -> Move:
    """The next step, with its first roll left to the app."""
    return next_step(now) if now.typed else replace(next_step(now), rolls=(None,))


def roll_the_rest(now: Situation) -> Continue:
    """The rest of the round, with no roll asked for."""
    return Continue(Attempt(RollTheRest()))


def onward(now: Situation) -> Move:
    if now.table.finished:
        raise Refusal("The climb is over, so there is nowhere to go on to.")
    return Move(Onward())
