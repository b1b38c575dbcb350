"""The controls with which the GM overrules the dice, calls for a check, or changes a condition or the surface."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from topout.choices import Choice
from topout.climb import Perform
from topout.controls import KeyHint
from topout.render import Row, Span, clip
from topout.ui.dialogs import Picker
from topout.ui.screens.play.menus import edits
from topout.ui.screens.play.questions import Ask, ListQuestion, Menu, Rows, numbered
from topout.ui.screens.play.requests import CANCEL, ENTER, NOTHING, Request, RunAction, Situation, Submit, preparing
from topout.ui.widgets import BoxContent, TextField
from topout_rules import (
    ANGLES,
    CONDITIONS,
    EDGES,
    ROPE,
    CallForChecks,
    CloseRound,
    Condition,
    Creature,
    Edit,
    EditSection,
    EditWay,
    Finish,
    FixRope,
    ForceHazard,
    Line,
    Note,
    PutCondition,
    Refusal,
    Say,
    Section,
    SetDefence,
    Value,
    Values,
    as_typed,
    condition_command,
    condition_effect,
    condition_name,
    fields_of,
    figure,
    fold,
    known_skills,
    listed,
    numbers,
    read_answers,
    read_change,
    read_values,
    readers,
    replace,
    rock_ahead,
    skill_name,
    verb_called,
    way_ahead,
)


class ConditionQuestion(ListQuestion):
    """One list: what they have, to clear by its number, and what the first word typed could become."""

    hints = (
        KeyHint("enter", "Take the marked one", ENTER),
        KeyHint("tab", "Complete", "prompt.press('tab')"),
        KeyHint("↑↓", "Move"),
        CANCEL,
    )
    title, marked = "Conditions", None

    def __init__(self, now: Situation) -> None:
        self._now, self.label, self._text = now, f"{now.creature.name}'s condition:", ""

    def guide(self, text: str, width: int) -> Row:
        choices, (better, worse) = self._choices(text), self._now.table.rules.words.edges
        if self.marked is None or text.strip():  # A short list has room to say it all.
            edges = f', "{better}", "{worse}"' if better in EDGES else ""
            return (Span(f'A name, then any of "+2", "-1d4"{edges}, "on ac" and "3 rounds".', "muted"),)
        return (Span(f"{choices[self.marked].label}: ", "bold"), Span(choices[self.marked].aside))

    def box(self, text: str) -> BoxContent | None:
        return super().box(text) if self._choices(text) else None

    def rows(self, text: str) -> Rows:
        return numbered(self._choices(text), 0 if text else min(9, len(self._now.creature.conditions)))

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        choices = self._choices(field.value)
        if key == "tab":
            if self.marked is not None and choices[self.marked].label in self._completions(field.value):
                field.complete_to(f"{choices[self.marked].label} ")
            return True
        if key == "enter":
            if self.marked is None:
                raise Refusal("Type a condition, or choose one with ↑ and ↓.")
            if callable(request := choices[self.marked].value):
                request()  # One that cannot be read is refused while it can still be mended.
            return field.value
        return super().handle(key, character, field)

    def _choices(self, text: str) -> list[Choice[Request]]:
        text = text.strip()
        if text != self._text:
            self._text, self.marked = text, 0 if text else None
        completions = self._completions(text)
        is_cut_short = completions and text[-1:].isdecimal()  # No label ends in a bare number.
        as_typed = [text] if text and not is_cut_short and fold(text) not in map(fold, completions) else []
        putting = [self._putting(line) for line in (*completions, *as_typed)]
        clearings = [
            choice for choice in map(self._clearing, self._now.creature.conditions) if fold(text) in fold(choice.label)
        ]
        return [*putting, *clearings] if text else [*clearings, *putting]

    def _completions(self, text: str) -> list[str]:
        known, (start, _, rest) = self._now.table.rules.conditions, text.strip().partition(" ")
        names = [rule.name for rule in known.by_name.values()] if known else []
        names += [key.capitalize() for key in known.counts] if known and not self._now.creature.foe else []
        return [f"{name} {rest}".rstrip() for name in names if fold(name).startswith(fold(start))]

    def _putting(self, line: str) -> Choice[Request]:
        now = self._now
        try:
            command = condition_command(now.table, now.selected, line)
        except Refusal as refusal:
            return Choice(line, lambda: condition_command(now.table, now.selected, line), str(refusal))
        if isinstance(command, PutCondition):
            return Choice(line, preparing(command), condition_effect(now.table.rules, command.condition))
        hints = (field.hint for field in now.table.rules.sheet_fields if field.key in command.values)
        return Choice(line, preparing(command), next(hints))

    def _clearing(self, held: Condition) -> Choice[Request]:
        rules, others = self._now.table.rules, tuple(one for one in self._now.creature.conditions if one is not held)
        clear = preparing(Edit(self._now.selected, {"conditions": others}))
        return Choice(f"Clear {condition_name(rules, held)}", clear, condition_effect(rules, held))


def _ask(now: Situation, head: str, label: str, then: Callable[[Any], Request], offer: str = "") -> Ask:
    """For what a verb takes besides names, which is read and explained as the verb declares."""
    field = next(one for one in verb_called(now.table.rules, head).takes if isinstance(one, Value)).field(now.table)
    return Ask(label, lambda text: then(field.read(text)), field.hint, offer)


def _rope(now: Situation) -> Ask:
    def answer(text: str) -> Submit:
        line = Line(now.table, text)
        return Submit(Perform(FixRope.read(line)), line.answers() + read_answers(now.table, now.typed))

    highest = max(climber.height for climber in now.state.climbers)
    usual = figure(highest) if 0 < highest < now.state.wall.top else "top"
    return Ask("Fix the rope at:", answer, ROPE.field(now.table).hint, usual)


def switch(now: Situation, flag: str) -> Submit:
    return preparing(Edit(now.selected, {flag: not fields_of(now.table.rules, "climber")[flag].value_in(now.climber)}))


def hazard(now: Situation) -> Picker[Request]:
    numbers = fields_of(now.table.rules, "hazard")["range"]
    hazards = [(index, one.name, as_typed(numbers, one.range)) for index, one in enumerate(now.state.hazards)]
    choices: list[Choice[Request]] = [
        Choice("No hazard, and close the round", CloseRound(False, None)),
        *(Choice(f"{name}, and close the round", CloseRound(False, index), on) for index, name, on in hazards),
        *(Choice(f"{name}, now, in mid-round", ForceHazard(index), on) for index, name, on in hazards),
        Choice("Call for a check or a save", RunAction("prompt.ruling('call_check')")),
    ]
    return Picker("Force or skip a hazard", choices)


def defence(now: Situation) -> Menu:
    present = {name: name in now.state.defences for name in now.table.rules.defences}
    choices = [
        Choice(name, SetDefence(name, not has), "take it away" if has else "add it") for name, has in present.items()
    ]
    return Menu("The wall's defences", choices)


def tilt(now: Situation, step: int) -> Request:
    row = _section(now).row + step
    if not 0 <= row < len(ANGLES):
        raise Refusal(f"No angle is {'steeper than a ceiling' if step > 0 else 'easier than 45°'}.")
    return set_surface(now, "angle", ANGLES[row])


def grip(now: Situation) -> Menu:
    present = _section(now).conditions
    return Menu(
        "The surface is",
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


def _ask_for_own_target(now: Situation, change: Values, what: str) -> Ask:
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


class _SkillMenu(Menu):
    """What is typed can be a skill that nobody has."""

    def __init__(self, now: Situation, who: Sequence[int]) -> None:
        self._now, self._who = now, tuple(who)
        names = dict.fromkeys(map(now.table.rules.skills.standard, known_skills(now.table)))
        super().__init__("They roll, or type any skill", [self._choice(name) for name in names])

    def _choice(self, skill: str) -> Choice[Request]:
        table = self._now.table
        lacking = [table[who].name for who in self._who if table.rules.skills.given(table[who], skill) is None]
        aside = "nobody has a score" if len(lacking) == len(self._who) else f"no score for {listed(lacking)}"
        asks = partial(_ask_for_target, self._now, CallForChecks(self._who, skill))
        return Choice(table.rules.skills.purpose(skill), asks, aside if lacking else "")

    def _matching(self, text: str) -> Sequence[Choice[Request]]:
        if known := [choice for choice in self._choices if choice.label.lower().startswith(text.strip().lower())]:
            return known
        try:
            return [self._choice(self._now.table.rules.skills.standard(skill_name(text)))]
        except Refusal:
            return []


class _WhoRolls(ListQuestion):
    """A number or Space ticks somebody, and Enter goes on. With nobody ticked, the whole party rolls."""

    hints = (KeyHint("1–9 space", "Tick"), KeyHint("↑↓", "Move"), KeyHint("enter", "Go on", ENTER), CANCEL)
    title = label = "Who rolls?"

    def __init__(self, now: Situation) -> None:
        self._now, self._ticked = now, set[int]()
        self._able = [one for one in (*now.table.climbers, *now.table.foes) if not one.down]
        if not self._able:
            raise Refusal("There is nobody to roll.")

    def _chosen(self) -> list[Creature]:
        return [one for one in self._able if (one.id in self._ticked if self._ticked else not one.foe)]

    def guide(self, text: str, width: int) -> Row:
        names = listed(one.name for one in self._chosen()) if self._ticked else "the whole party"
        return clip([Span(f"Enter takes {names}. A number ticks one.", "muted")], width)

    def rows(self, text: str) -> Rows:
        return numbered(
            Choice(
                f"[{'x' if one.id in self._ticked else ' '}] {one.name}", NOTHING, self._now.table.wall.spot(one.height)
            )
            for one in self._able
        )

    def answer(self, text: str) -> Request:
        return _SkillMenu(self._now, [one.id for one in self._chosen()])

    def choose(self, place: int) -> bool:
        self.marked = place
        self._ticked ^= {self._able[place].id}
        return False

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        if key == "enter" and self._chosen():
            return ""
        if key == "space":
            self.choose(self.marked or 0)
        elif not super().handle(key, character, field):
            raise Refusal("Tick them by number or with Space, then press Enter.")
        return True


def _ask_for_target(now: Situation, check: CallForChecks) -> Request:
    rules, read = now.table.rules, numbers.whole(-100, 1000)
    if not rules.skills.takes_target(check.skill):
        return _ask_for_damage(check)
    return Ask(
        f"{rules.skills.purpose(check.skill)}, {rules.words.target}:",
        lambda text: _ask_for_damage(replace(check, target=read(text))),
        f"For {listed(now.table[who].name for who in check.who)}.",
        str(rules.skills.usual_target),
    )


def _ask_for_damage(check: CallForChecks) -> Ask:
    def answer(text: str) -> Request:
        if (damage := readers.optional(numbers.dice)(text or "none")) is None:
            return _call(check)
        whole, halved = (_call(replace(check, damage=damage, half=half)) for half in (False, True))
        return Menu("A success takes", [Choice("Half", halved), Choice("Nothing", whole)])

    return Ask("Damage on a failure:", answer, 'A number, dice such as "8d6", or "none". It is rolled once.', "none")


def _call(check: CallForChecks) -> Submit:
    return Submit(Perform(check, players_roll=True), prepares=True)


RULINGS: dict[str, Callable[[Situation], Request]] = {
    "rope": _rope,
    "round": lambda now: CloseRound(),
    "foes": edits.foes,
    "initiative": edits.initiative_form,
    "steeper": partial(tilt, step=1),
    "easier": partial(tilt, step=-1),
    "holds": lambda now: set_surface(now, "holds", "small" if _section(now).holds == "large" else "large"),
    "grip": grip,
    "wall": edits.wall,
    "hazard": hazard,
    "defence": defence,
    "edit": lambda now: edits.creature_form(now, now.selected),
    "party": edits.party,
    "earlier": partial(edits.reorder, step=-1),
    "later": partial(edits.reorder, step=1),
    "hands": partial(switch, flag="hands_free"),
    "kit": lambda now: switch(now, now.table.rules.kit_key),
    "clip": partial(switch, flag="uses_rope"),
    "bonus": lambda now: _ask(
        now,
        "bonus",
        f"{now.creature.name}'s next roll has:",
        lambda bonus: preparing(Edit(now.selected, {"bonus": bonus})),
    ),
    "condition": ConditionQuestion,
    "note": lambda now: _ask(now, "note", "Note:", lambda text: preparing(Note(text))),
    "call_check": _WhoRolls,
    "clocks": edits.clocks,
    "read_aloud": lambda now: _ask(now, "say", "Say:", lambda text: preparing(Say(text))),
    "finish": lambda now: _ask(now, "finish", "The scene ends:", Finish, now.state.ending or "It is over."),
}
"""By the id of their control."""
