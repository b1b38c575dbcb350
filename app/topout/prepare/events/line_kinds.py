"""The kinds of line that an event can be given from a form, and that are shown in plain words."""

from collections.abc import Callable
from functools import partial

from topout.prepare.events.fields import sections_of
from topout.prepare.events.lines import WHO, LineKind, parts_of
from topout_rules import RuleSet, Scene, limits
from topout_rules.core.fields import Field
from topout_rules.core.registry import rules_called
from topout_rules.fields import conditions, numbers, readers
from topout_rules.fields.catalogue import fields_of
from topout_rules.scene.mentions import Reading
from topout_rules.words import capitalised


def _text(label: str, hint: str) -> Callable[[Scene], Field]:
    return lambda scene: Field("", label, readers.text(limits.TEXT, required=True), hint)


def _rules(scene: Scene) -> RuleSet:
    return rules_called(scene.rules)


def _ticks(scene: Scene) -> Field:
    return Field("", "Ticks", numbers.whole(-limits.TICKS, limits.TICKS), "-1 moves it back")


def _condition(scene: Scene) -> Field:
    known, hint = _rules(scene).conditions, f'such as "Chilled -2 3 rounds" or "Dazed {_rules(scene).words.edges[1]}"'
    options = tuple(known.by_name) if known else ()
    return Field("", "Condition", partial(conditions.condition, known), hint, options, is_open=True)


def _held_condition(scene: Scene) -> Field:
    return Field("", "Condition", readers.text(), "its name, or all")


def _bonus(scene: Scene) -> Field:
    return fields_of(_rules(scene), "climber")["bonus"]


def _dice(label: str, scene: Scene) -> Field:
    return Field("", label, numbers.amount, 'dice, such as "2d6", or a number')


def _rope(scene: Scene) -> Field:
    def read(typed: object) -> object:
        return typed if readers.word(typed) in ("off", "cut") else numbers.height(scene.wall.unit)(typed)

    hint = "fixed at the top or at a height; off: taken away; cut: those on it may fall"
    return Field("", "The rope", read, hint, ("cut", "off", "top"), is_open=True)


_ROCK = ("dc", "tn", "angle", "holds", "conditions", "skill")
LINE_KINDS = (
    LineKind("Tick a clock", "", "tick {clock}", "Tick {name}{tail}", _ticks, "1", implied="1"),
    LineKind(
        "Finish the scene",
        "with an ending",
        "finish",
        "Finish the scene: “{tail}”",
        _text("Ending", "the words with which it ends"),
        is_text=True,
    ),
    LineKind(
        "Say something",
        "once for each climber it catches",
        "say",
        "Say “{tail}”",
        _text("Words", "read aloud; @who stands for the climber's name"),
        is_text=True,
    ),
    LineKind(
        "Wake a foe",
        "it is seen, but waits until then",
        "set {foe}",
        "Wake {name}",
        usual="waits no",
        foe_starts={"waits": True},
    ),
    LineKind(
        "Bring in a foe",
        "it is unseen, and waits until then",
        "set {foe}",
        "Bring in {name}",
        usual="hidden no waits no",
        foe_starts={"hidden": True, "waits": True},
    ),
    LineKind("Send a foe away", "", "remove {foe}", "Remove {name}"),
    LineKind("Change a ledge", "it collapses, or appears", "set section {section}", "", keys=("ledge",)),
    LineKind("Change the rock", "of a section", "set section {section}", "Change {name}: {tail}", keys=_ROCK),
    LineKind("Change a way", "", "set way {way}", "Change {name}: {tail}", keys=_ROCK),
    LineKind("Give a condition", "", "condition {creature}", "Make {name} {tail}", _condition),
    LineKind(
        "Clear a condition",
        "",
        "clear {creature}",
        "Clear conditions from {name}: {tail}",
        _held_condition,
        "all",
        "all",
    ),
    LineKind(
        "Help or hinder the next roll", "", "bonus {creature}", "Give {name} {tail} on the next roll", _bonus, "-2"
    ),
    LineKind("Tie the party together", "", "tie", "Tie the party together", usual="party"),
    LineKind("Untie a climber", "", "untie {climber}", "Untie {name}"),
    LineKind("Fix, cut or take the rope", "", "rope", "The rope: {tail}", _rope, "cut"),
    LineKind("Make somebody fall", "", "letgo {climber}", "Make {name} fall"),
    LineKind(
        "Strike somebody",
        "with no roll to avoid it",
        "struck {creature}",
        "Strike {name} for {tail}",
        partial(_dice, "Damage"),
        "1d6",
    ),
    LineKind("Heal somebody", "", "heal {creature}", "Heal {name} by {tail}", partial(_dice, "Amount"), "1d6"),
    LineKind(
        "Move or change a climber",
        "",
        "set {climber}",
        "Change {name}: {tail}",
        keys=("height", "hands_free", "climb_speed", "floats"),
    ),
    LineKind(
        "Move or change a foe", "", "set {foe}", "Change {name}: {tail}", keys=("height", "chases", "attack", "damage")
    ),
    LineKind("Bring a hazard", "", "hazard {hazard}", "Bring the hazard {name}"),
    LineKind(
        "Leave yourself a note", "", "note", "Note for you: “{tail}”", _text("Note", "only you see it"), is_text=True
    ),
)


def kind_of(scene: Scene, reading: Reading) -> tuple[LineKind, dict[str, str]] | None:
    """With what its form would hold. None for a line that can only be typed."""
    if len(reading.mentions) > 1 or reading.is_refused:
        return None
    shape, name, tail = parts_of(reading)
    found = ((kind, kind.values_in(scene, reading, name, tail)) for kind in LINE_KINDS if kind.shape == shape)
    return next(((kind, values) for kind, values in found if values is not None), None)


def line_in_words(scene: Scene, reading: Reading) -> str:
    if found := kind_of(scene, reading):
        return found[0].in_words(scene, reading, found[1])
    labels = sections_of(scene)
    return capitalised(
        reading.reworded(
            lambda one: f"({labels[one.name]})" if one.kind == "section" else "them" if one.name == WHO else one.name
        )
    )
