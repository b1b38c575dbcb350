"""The menus that change the party and the wall in mid-climb."""

from functools import partial

from topout.choices import Choice
from topout.prepare.summaries import section_of
from topout.storage.improvised import can_be_kept
from topout.ui.dialogs.picker import Picker
from topout.ui.screens.play.menus.clocks import clocks
from topout.ui.screens.play.menus.forms import creature_form, edit_form, initiative_form, new_form
from topout.ui.screens.play.menus.ways import ways_of
from topout.ui.screens.play.questions import Menu
from topout.ui.screens.play.requests import FillIn, Request, Situation, Submit, preparing
from topout_rules import Refusal
from topout_rules.core.wall import Section
from topout_rules.fields.creatures import blank_creature
from topout_rules.play.roster import AddClimber, MoveClimber, Remove
from topout_rules.play.rulings import EditHouse, EditScene, Recover
from topout_rules.play.wall_edits import AddSection, EditSection, MoveSection, RemoveSection


def reorder(now: Situation, step: int) -> Submit:
    climber, order = now.climber, now.table.climber_ids
    if climber.initiative is not None:
        raise Refusal(f"{climber.name} goes by initiative. {now.keys['initiative']} changes it.")
    if not 0 <= (place := order.index(climber.id) + step) < len(order):
        raise Refusal(f"{climber.name} is already {'first' if step < 0 else 'last'} in the order.")
    return preparing(MoveClimber(climber.id, place))


def party(now: Situation) -> Picker[Request]:
    name, blank = now.creature.name, blank_creature(now.table.rules, "climber", now.state.start)
    choices: dict[str, Request] = {
        "Add a climber": new_form(now, "climber", blank, AddClimber),
        f"Edit or rename {name}": creature_form(now, now.selected),
        f"Remove {name}": Remove(now.selected),
    }
    if not now.creature.foe:
        choices[f"Move {name} earlier"] = partial(reorder, now, -1)
        choices[f"Move {name} later"] = partial(reorder, now, 1)
        choices[f"Full recovery for {name}"] = Recover(now.selected)
    choices["Full recovery for the whole party"] = Recover()
    choices["Initiative for everybody"] = partial(initiative_form, now)
    choices["Save this party"] = "save_party"
    choices["Import or update characters"] = "import"
    return Picker("The party", [Choice(label, request) for label, request in choices.items()])


def wall(now: Situation) -> Picker[Request]:
    state, count = now.state, len(now.state.wall.sections)
    choices: list[Choice[Request]] = [
        Choice("Add a section on top", _new_section(now, count)),
        *(Choice(state.wall.label(i), partial(_section, now, i), section_of(state, i)) for i in reversed(range(count))),
        Choice("Clocks" if state.clocks else "Add a clock", partial(clocks, now)),
        Choice("Title, goal, and what the players see", edit_form(now, "The scene", "scene", state, EditScene)),
        Choice("House rules", edit_form(now, "House rules", "house", state.house, EditHouse)),
        *([Choice[Request]("Keep this wall among your scenes", "keep_wall")] if can_be_kept(state) else []),
    ]
    return Picker("The wall, from the top down", choices, count - now.table.section_of(now.creature))


def _new_section(now: Situation, index: int) -> FillIn:
    return new_form(now, "section", Section(0), partial(AddSection, at=index))


def _section(now: Situation, index: int) -> Menu:
    sections, label = now.state.wall.sections, now.state.wall.label(index)
    choices: list[Choice[Request]] = [
        Choice("Edit it", edit_form(now, label, "section", sections[index], partial(EditSection, index))),
        Choice("Add a section above it", _new_section(now, index + 1)),
        Choice("Add a section below it", _new_section(now, index)),
    ]
    for way, place in (("up", index + 1), ("down", index - 1)):
        if 0 <= place < len(sections):
            choices.append(Choice(f"Move it {way}", MoveSection(index, place)))
    choices.append(Choice("Remove it", RemoveSection(index)))
    choices.append(Choice("Its ways…" if sections[index].ways else "Add a way", partial(ways_of, now, index)))
    return Menu(f"{label}:", choices)
