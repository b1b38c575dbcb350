"""What the GM does with a scene's own stakes. Each is on the Enter list only in a scene that has a use for it."""

from collections.abc import Iterator
from functools import partial

from topout.choices import Choice
from topout.ui.screens.play.menus.checks import call_for_checks
from topout.ui.screens.play.menus.clocks import clocks
from topout.ui.screens.play.questions import Ask, menu_unless_single
from topout.ui.screens.play.requests import Request, Situation, Submit, preparing
from topout_rules import Creature, limits
from topout_rules.core.creatures import foe_part
from topout_rules.fields import readers
from topout_rules.play.roster import Edit
from topout_rules.play.stakes import Say


def read_aloud(now: Situation) -> Ask:
    read = readers.text(limits.TEXT, required=True)
    return Ask("Say:", lambda text: preparing(Say(read(text))), "Everybody reads it, and it goes in the log.")


def wake(foe: Creature) -> Submit:
    return preparing(Edit(foe.id, {"waits": False}))


def stakes_choices(now: Situation) -> Iterator[tuple[str, Choice[Request]]]:
    """Each after its key."""
    state, table = now.state, now.table
    if state.events or any(one.skills for one in table.creatures.values()):
        yield "z", Choice("Make a check or a save…", partial(call_for_checks, now), "free, for one or several")
    if state.clocks:
        yield "k", Choice("Tick a clock…", partial(clocks, now), "or change one")
    if waiting := [foe for foe in table.foes if foe_part(foe).waits and not foe.down]:
        whom = menu_unless_single("Wake whom?", (Choice(foe.name, wake(foe)) for foe in waiting))
        yield "W", Choice("Wake a foe…" if waiting[1:] else f"Wake {waiting[0].name}", whom, "it starts to take turns")
