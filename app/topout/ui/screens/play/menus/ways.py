"""Which way? And the ways of a section, to change in mid-climb."""

from functools import partial

from msgspec.structs import replace

from topout.choices import Choice
from topout.ui.screens.play.menus.forms import edit_form, new_form
from topout.ui.screens.play.questions import Menu, menu_unless_single
from topout.ui.screens.play.requests import Request, Situation
from topout_rules import limits
from topout_rules.core.fields import Values
from topout_rules.core.wall import Way
from topout_rules.play.wall_edits import AddWay, EditWay, RemoveWay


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
