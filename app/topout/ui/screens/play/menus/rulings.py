"""The controls with which the GM overrules the dice, or changes the surface in play."""

from collections.abc import Mapping

from topout.choices import Choice
from topout.climb.intents import Perform
from topout.ui.dialogs.picker import Picker
from topout.ui.screens.play.questions import Ask, Menu
from topout.ui.screens.play.requests import Request, Situation, Submit, preparing
from topout_rules import Refusal, limits
from topout_rules.core.fields import Value, Values
from topout_rules.core.wall import ANGLES, CONDITIONS, Section
from topout_rules.engine.checks import rock_ahead, way_ahead
from topout_rules.fields import conditions, readers
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.key_values import read_change, read_values
from topout_rules.fields.writing import as_typed
from topout_rules.language.line import Line, read_answers
from topout_rules.play.ropework import FixRope
from topout_rules.play.roster import Edit
from topout_rules.play.rounds import CloseRound, ForceHazard
from topout_rules.play.rulings import Note, SetDefence
from topout_rules.play.stakes import Finish
from topout_rules.play.wall_edits import EditSection, EditWay
from topout_rules.words import figure


def rope(now: Situation) -> Ask:
    def answer(text: str) -> Submit:
        line = Line(now.table, text, "")
        return Submit(Perform(FixRope.read(line)), line.answers() + read_answers(now.table, now.typed))

    highest = max(climber.height for climber in now.state.climbers)
    about = f'A height in {now.state.wall.unit.plural}, "top", "off" to take it away, or "cut".'
    return Ask("Fix the rope at:", answer, about, figure(highest) if 0 < highest < now.state.wall.top else "top")


def bonus(now: Situation) -> Ask:
    better, worse = now.table.rules.words.edges
    return Ask(
        f"{now.creature.name}'s next roll has:",
        lambda text: _set(now, "bonus", conditions.bonus(text)),
        f'"+2", "-1d4", "{better}", "{worse}" or "none".',
    )


def note(now: Situation) -> Ask:
    read = readers.text(limits.TEXT, required=True)
    return Ask("Note:", lambda text: preparing(Note(read(text))), "Only the GM sees notes.")


def finish(now: Situation) -> Ask:
    read, ended = readers.text(limits.TEXT, required=True), now.state.ending
    about = 'Everybody reads it, and it goes in the recap. "none" takes an ending back.'
    return Ask(
        "The scene ends:", lambda text: Finish(None if text == "none" else read(text)), about, ended or "It is over."
    )


def switch(now: Situation, flag: str) -> Submit:
    return _set(now, flag, not fields_of(now.table.rules, "climber")[flag].value_in(now.climber))


def _set(now: Situation, key: str, value: Value) -> Submit:
    return preparing(Edit(now.selected, {key: value}))


def hazard(now: Situation) -> Picker[Request]:
    numbers = fields_of(now.table.rules, "hazard")["range"]
    hazards = [(index, one.name, as_typed(numbers, one.range)) for index, one in enumerate(now.table.state.hazards)]
    choices = [Choice[Request]("No hazard, and close the round", CloseRound(False, None))]
    choices += [Choice(f"{name}, and close the round", CloseRound(False, i), on) for i, name, on in hazards]
    choices += [Choice(f"{name}, now, in mid-round", ForceHazard(i), on) for i, name, on in hazards]
    return Picker(
        "Force or skip a hazard", [*choices, Choice("Call for a check or a save", "prompt.ruling('call_check')")]
    )


def defence(now: Situation) -> Menu:
    choices: list[Choice[Request]] = []
    for name in now.table.rules.defences:
        present = name in now.table.state.defences
        choices.append(Choice(name, SetDefence(name, not present), "take it away" if present else "add it"))
    return Menu("The wall's defences:", choices)


def tilt(now: Situation, step: int) -> Request:
    row = _section(now).row + step
    if not 0 <= row < len(ANGLES):
        raise Refusal(f"No angle is {'steeper than a ceiling' if step > 0 else 'easier than 45°'}.")
    return set_surface(now, "angle", ANGLES[row])


def switch_holds(now: Situation) -> Request:
    return set_surface(now, "holds", "small" if _section(now).holds == "large" else "large")


def grip(now: Situation) -> Menu:
    present = _section(now).conditions
    return Menu(
        "The surface is:",
        [Choice(c, set_surface(now, "conditions", c), "take it off" if c in present else "") for c in CONDITIONS],
    )


def set_surface(now: Situation, key: str, option: str) -> Request:
    """A section may have several conditions, so choosing one switches it on or off."""
    section = _section(now)
    value = sorted({*section.conditions} ^ {option}) if key == "conditions" else option
    change = read_values(fields_of(now.table.rules, "section"), {key: value})
    if key == "conditions" or section.target is None or not now.table.rules.surface_matters:
        return _edit_section(now, change)
    return _ask_for_own_target(now, change, option if key == "angle" else f"{option} holds")


def _ask_for_own_target(now: Situation, change: Mapping[str, Value], what: str) -> Ask:
    """A section's own target stands in place of its angle and holds, so changing them alone would change no roll."""
    rules, section = now.table.rules, _section(now)
    word, label = rules.words.target, now.table.wall.label(now.table.section_of(now.creature))
    field = fields_of(rules, "section")[word.lower()]
    return Ask(
        f"With {what}, its own {word} is:",
        lambda text: _edit_section(now, {**change, field.key: read_change(field, text, section)}),
        f'{label} has its own {word} {section.target}. Give a new one, "+2", or "none" to go by angle and holds.',
        "none",
    )


def _edit_section(now: Situation, change: Values) -> Submit:
    """Where there are ways, it is the one that they are on or would take."""
    index, way = now.table.section_of(now.creature), way_ahead(now.table, now.creature, now.table.direction)
    return preparing(EditWay(way.name, {index: change}) if way else EditSection(index, change))


def _section(now: Situation) -> Section:
    return rock_ahead(now.table, now.creature, now.table.direction)
