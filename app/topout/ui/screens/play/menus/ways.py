"""Which way? And the ways of a section, to change in mid-climb."""

from functools import partial

from msgspec.structs import replace

from topout.choices import Choice
from topout.climb.intents import Perform
from topout.controls.keymap import KeyHint
from topout.ui.screens.play.menus.forms import edit_form, new_form
from topout.ui.screens.play.questions import KeyMenu, Menu, free_key, menu_unless_single
from topout.ui.screens.play.requests import CANCEL, ENTER, Request, Situation, Submit
from topout_rules import limits
from topout_rules.core.fields import Values
from topout_rules.core.wall import Way
from topout_rules.play.turn import Climb
from topout_rules.play.wall_edits import AddWay, EditWay, RemoveWay
from topout_rules.view.prompt import WayChoice, way_choices


class _WayMenu(KeyMenu):
    hints = (KeyHint("a–z", "Climb that way"), KeyHint("space", "The marked one", ENTER), KeyHint("↑↓", "Move"), CANCEL)


def by_a_way(now: Situation, who: int, climb: Submit) -> Request:
    """The climb, after asking which way if they are at a fork. Any typed roll waits for it."""
    if not (ways := way_choices(now.table, now.table[who])):
        return climb
    choices: dict[str, Choice[Request]] = {}
    for way in ways:
        chosen = replace(climb, intent=Perform(Climb(who, now.table.direction, way=way.name)))
        choices[free_key(way.name, choices)] = Choice(way.name, chosen, _aside(way))
    menu = _WayMenu(f"Which way does {now.table[who].name} go?", choices)
    menu.marked = next((place for place, way in enumerate(ways) if way.is_likeliest), 0)
    return menu


def _aside(way: WayChoice) -> str:
    return " · ".join(filter(None, [str(way.odds), way.price, *way.events]))


def ways_of(now: Situation, index: int) -> Request:
    section = now.state.wall.sections[index]
    choices = [Choice[Request](way.name, partial(_one_way, now, index, way)) for way in section.ways]
    if len(section.ways) < limits.WAYS:
        choices.append(Choice("Add a way", new_form(now, "way", Way(""), partial(AddWay, index))))
    return menu_unless_single(f"The ways on {now.state.wall.label(index)}:", choices)


def _one_way(now: Situation, index: int, way: Way) -> Menu:
    form = edit_form(now, way.name, "way", now.state.wall.sections[index].along(way), partial(_edit, index, way))
    blank = new_form(now, "way", way, partial(AddWay, index))
    # A sign adjusts the value that the way has in effect, but the form shows which of them are the section's.
    form = replace(form, texts={**blank.texts, "name": way.name})
    return Menu(f"{way.name}:", [Choice("Edit it", form), Choice("Remove it", RemoveWay(way.name, (index,)))])


def _edit(index: int, way: Way, values: Values) -> EditWay:
    return EditWay(way.name, {index: values})
