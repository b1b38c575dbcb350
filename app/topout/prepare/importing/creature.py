"""An imported creature, whose every value says where it came from, and the keys of the d20 games' skills and saves."""

import re
from enum import StrEnum
from textwrap import shorten
from typing import Literal

from msgspec import Struct

Plain = int | float | bool | str | None
SKILL = "skills."
"""A skill's key is this and its name, such as "skills.stealth"."""
FOREIGN = "It is another game's number, taken as it stands."


class Origin(StrEnum):
    READ = "read"
    WORKED_OUT = "worked out"
    ASSUMED = "assumed"
    CORRECTED = "corrected"


class Sourced(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A value, and where it came from."""

    value: Plain
    """None where a scene file would leave the key out."""
    origin: Origin = Origin.READ
    why: str = ""


def worked_out(value: Plain, how: str) -> Sourced:
    return Sourced(value, Origin.WORKED_OUT, how)


def assumed(value: Plain, why: str) -> Sourced:
    return Sourced(value, Origin.ASSUMED, why)


def in_doubt(value: Plain, words: str) -> Sourced:
    """The likeliest reading of words that say more than one plain number."""
    return assumed(value, f'It says "{shorten(words[:200], 70, placeholder="…")}".')


class ListedAttack(Struct, frozen=True, omit_defaults=True):
    name: str
    bonus: int
    damage: str = ""
    """Empty for one that deals none."""
    extra_damage: str = ""
    """What every hit adds, such as poison."""
    ranged: bool = False
    reach: float | None = None
    """In the game's unit. None if the stat block gives none."""
    is_agile: bool = False
    is_limited: bool = False
    """It recharges, needs a special target, or is no ordinary action."""
    per_turn: int = 1
    """How many attacks of any kind a turn has when this is one of them."""
    repeats: int = 1
    """How many of those can be this one."""
    doubt: str = ""
    """Why its damage may be wrong."""
    aim_doubt: str = ""
    """Why its bonus or its reach may be wrong."""
    left_out: str = ""
    """Damage that only some hits deal."""

    @property
    def whole_damage(self) -> str:
        return "+".join(filter(None, (self.damage, self.extra_damage))) or "0"


class Imported(Struct, frozen=True):
    kind: Literal["climber", "foe"]
    rules: str
    values: dict[str, Sourced]
    """By scene-file key."""
    level: int | None = None
    size: str = ""
    attacks: tuple[ListedAttack, ...] = ()
    melee: int | None = None
    """The chosen one's place in `attacks`."""
    ranged: int | None = None
    save_attacks: tuple[tuple[str, str, int], ...] = ()
    """The name, save and DC of each action that calls for a save. A foe cannot make these, so they are only shown."""
    notes: tuple[str, ...] = ()
    """Sentences for the GM, on what no value holds."""
    made_for: str = ""
    """Its own game, if that is not `rules`."""

    @property
    def name(self) -> str:
        return str(self.values["name"].value)

    @property
    def assumed(self) -> list[str]:
        return [key for key, value in self.values.items() if value.origin is Origin.ASSUMED]

    def table(self) -> dict[str, object]:
        """Its `[[climber]]` or `[[foe]]` table."""
        given = {key: value.value for key, value in self.values.items() if value.value is not None}
        skills = {key.removeprefix(SKILL): value for key, value in given.items() if key.startswith(SKILL)}
        table: dict[str, object] = {key: value for key, value in given.items() if not key.startswith(SKILL)}
        return table | {"skills": skills} if skills else table


class Import(Struct, frozen=True):
    """What some files or a paste hold, for one game."""

    rules: str
    creatures: tuple[Imported, ...]
    notes: tuple[str, ...] = ()
    is_guess: bool = False
    """Nothing said which game it is for, and `rules` is the likeliest."""


FIFTH, PATHFINDER = "5e", "pf2e"
ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}


def _by_skill(**skills_of: str) -> dict[str, str]:
    return dict(sorted((skill, ability) for ability, skills in skills_of.items() for skill in skills.split()))


SKILLS = {
    FIFTH: _by_skill(
        str="athletics",
        dex="acrobatics sleight_of_hand stealth",
        int="arcana history investigation nature religion",
        wis="animal_handling insight medicine perception survival",
        cha="deception intimidation performance persuasion",
    ),
    PATHFINDER: _by_skill(
        str="athletics",
        dex="acrobatics stealth thievery",
        int="arcana crafting occultism society",
        wis="medicine nature perception religion survival",
        cha="deception diplomacy intimidation performance",
    ),
}
SAVES = {
    FIFTH: {save: ability for ability, save in ABILITIES.items()},
    PATHFINDER: {"fortitude": "con", "reflex": "dex", "will": "wis"},
}
ROLLS = {game: SKILLS[game] | SAVES[game] for game in SKILLS}
"""Each game's skills and saves, with the ability that each adds."""


def key_of(roll: str) -> str:
    return {"athletics": "athletics", "dexterity": "save", "reflex": "save"}.get(roll, SKILL + roll)


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def squeezed(name: str) -> str:
    """The form in which headings, keys and field names are compared."""
    return re.sub(r"[\W_]+", "", name.casefold())
