"""The fields with which an event's forms offer what the scene has, in plain words."""

from collections.abc import Mapping

from msgspec.structs import replace

from topout_rules import Refusal, Scene, State
from topout_rules.core.fields import Field
from topout_rules.core.registry import rules_called
from topout_rules.core.state import UNDER, WHOEVER
from topout_rules.fields import readers
from topout_rules.names import distinct
from topout_rules.refusal import shown

_COMMON_SKILLS = ("stealth", "perception", "acrobatics", "survival")


def one_of(key: str, label: str, words: Mapping[str, str], hint: str = "") -> Field:
    """`words` gives what the form shows for each value."""
    values = dict(zip(distinct(list(words.values())), words, strict=True))
    shown_as = {value: option for option, value in values.items()}

    def read(option: object) -> str:
        if option not in values:
            raise Refusal(f"{shown(option)} is not one of the choices.")
        return values[str(option)]

    return Field(key, label, read, hint, tuple(values), lambda value: shown_as.get(value, value))


def as_text(field: Field, *keywords: str) -> Field:
    """It checks what is typed as `field` does, unless that is a keyword or an adjustment, and gives it back."""

    def read(typed: object) -> str:
        text = readers.text(10_000)(typed)
        if text.lower() not in keywords and not (field.is_quantity and text.startswith(("+", "-"))):
            field.read(text)
        return text

    return replace(field, read=read, write=None)


def sections_of(scene: Scene | State) -> dict[str, str]:
    """Each one's label, by its number."""
    return {str(index + 1): scene.wall.label(index) for index in range(len(scene.wall.sections))}


def groups_of(scene: Scene, is_set_off: bool) -> dict[str, str]:
    """Whom an event can be aimed at. `is_set_off` says whether its cause is somebody's doing."""
    groups = {
        WHOEVER: "whoever set it off",
        "everyone": "everyone not at the goal",
        "wall": "all on the wall",
        "leader": "the leader",
        "below": "those below the leader",
        **{UNDER + clock.name: f"those under {clock.name}" for clock in scene.clocks if clock.rise},
    }
    return groups if is_set_off else {who: words for who, words in groups.items() if who != WHOEVER}


def skills_in(scene: Scene) -> tuple[str, ...]:
    """The game's saves and stats, the party's skills, and some that scenes often ask for."""
    skills = rules_called(scene.rules).skills
    known = [*skills.saves, *skills.on_sheet, *(skill.name for one in scene.climbers for skill in one.skills)]
    return tuple(dict.fromkeys(name.replace("_", " ") for name in (*known, *_COMMON_SKILLS)))
