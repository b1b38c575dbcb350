"""What lies ahead of each climber while somebody else has the turn."""

from msgspec import Struct

from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.table import Table
from topout_rules.core.wall import UP
from topout_rules.engine.checks import climb_check
from topout_rules.engine.climbing import why_not_climb
from topout_rules.engine.dying import state_in_words
from topout_rules.view.players import shows_targets
from topout_rules.view.ways import way_choices
from topout_rules.words import listed


class Outlook(Struct, frozen=True, gc=False):
    who: int
    title: str
    """It is addressed to their player: "Your next climb", "You are carried"."""
    text: str = ""
    """What they will roll, or why they will not."""
    requirement: str = ""
    """What that roll needs, unless it is withheld."""


def outlook_of(table: Table, climber: Creature) -> Outlook:
    who, is_up = climber.id, table.direction == UP
    move = "climb" if is_up else "descent"
    if climber.dead:
        return Outlook(who, "You are dead")
    if table.is_dying(climber):
        return Outlook(who, "You are dying", f"{climber.name} {state_in_words(table, climber)}")
    if climber.carried_by is not None:
        return Outlook(who, "You are carried", f"By {table[climber.carried_by].name}")
    if climber.down:
        return Outlook(who, "You are down")
    if climber.height == table.goal_height:
        return Outlook(who, "You are at the top" if is_up else "You are on the ground")
    if refusal := why_not_climb(table, replace(climber, spent=0, turn_over=False), table.direction):
        return Outlook(who, f"You cannot {'climb' if is_up else 'descend'} yet", str(refusal))
    if ways := way_choices(table, climber):
        return Outlook(who, f"Your next {move}", f"Choose between {listed(way.name for way in ways)}")
    check = climb_check(table, climber, table.direction)
    return Outlook(who, f"Your next {move}", check.what_to_roll(), check.requirement() if shows_targets(table) else "")


def next_climber(table: Table, now: int | None) -> int | None:
    """Whoever of the party acts after `now`, in this round or else the next. A foe's turn is not foretold."""
    climbers = [table[who] for who in table.order if not table[who].foe]
    waiting = [one for one in climbers if one.id != now and table.has_turn(one)]
    next_round = (one for one in climbers if table.has_turn(replace(one, spent=0, turn_over=False)))
    following = waiting[0] if waiting else next(next_round, None)
    return None if following is None or following.id == now or table.state.ending is not None else following.id
