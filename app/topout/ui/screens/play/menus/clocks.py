"""Ticking, adding and changing clocks in mid-climb."""

from functools import partial

from msgspec.structs import replace

from topout.choices import Choice
from topout.ui.screens.play.menus.forms import edit_form, new_form
from topout.ui.screens.play.questions import Menu, menu_unless_single
from topout.ui.screens.play.requests import FillIn, Request, Situation, preparing
from topout_rules.core.state import Clock
from topout_rules.play.stakes import AddClock, EditClock, RemoveClock, Tick

_USUAL_SIZE = 4


def clocks(now: Situation) -> Request:
    """A clock keeps its number when it is full, so that a GM can tick it blind."""
    known = now.state.clocks
    choices = [Choice[Request](f"Tick {one.name}", preparing(Tick(one.id)), _state_of(one)) for one in known]
    choices += [Choice(f"Change {one.name}…", partial(_one_clock, now, one)) for one in known]
    return menu_unless_single("Clocks:", [*choices, Choice("Add a clock", new_clock(now))])


def new_clock(now: Situation) -> FillIn:
    return replace(new_form(now, "clock", Clock("", _USUAL_SIZE), AddClock), required=("name", "size"))


def _state_of(clock: Clock) -> str:
    return f"{clock.ticks} of {clock.size}{', hidden' if clock.hidden else ''}"


def _one_clock(now: Situation, clock: Clock) -> Menu:
    shows = "Show it to the players" if clock.hidden else "Hide it from the players"
    choices: dict[str, Request] = {
        "Take a tick back": preparing(Tick(clock.id, -1)),
        shows: preparing(EditClock(clock.id, {"hidden": not clock.hidden})),
        "Edit it": edit_form(now, clock.name, "clock", clock, partial(EditClock, clock.id)),
        "Remove it": preparing(RemoveClock(clock.id)),
    }
    return Menu(f"{clock.name}, {_state_of(clock)}:", [Choice(label, request) for label, request in choices.items()])
