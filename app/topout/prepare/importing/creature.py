"""An imported creature, whose every value says where it came from, and how it is made to fit a game."""

import re
from enum import StrEnum
from textwrap import shorten
from typing import Literal

from msgspec import Struct

from topout_rules import (
    Field,
    Kind,
    Refusal,
    RuleSet,
    as_toml,
    blank_creature,
    fields_of,
    kinds,
    numbers,
    refusing_at,
    replace,
    rules_called,
    spellings,
    tidy,
)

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


_LEAST_SPEED = 0.1


def field_for(rules: RuleSet, kind: Kind, key: str) -> Field:
    if key.startswith(SKILL):
        return kinds.bonus(key, key.removeprefix(SKILL).replace("_", " ").capitalize())
    return fields_of(rules, kind)[key]


def fitted(creature: Imported, rules: RuleSet) -> Imported:
    """Its table is valid under these rules, and has every stat that a climb needs."""
    if creature.kind == "foe" and not rules.foes:
        raise Refusal(f"{creature.name} is a monster, and the {rules.name} rules have no foes.")
    if creature.rules != rules.name:
        creature = _converted(creature, rules)
    fields = fields_of(rules, creature.kind).items()
    needed = (key for key, field in fields if (field.main or key in ("athletics", "speed")) and key != "height")
    values = dict.fromkeys(needed, Sourced(None)) | creature.values
    checked = {key: _checked(field_for(rules, creature.kind, key), value, creature) for key, value in values.items()}
    return replace(creature, values=dict(sorted(checked.items(), key=lambda item: item[0].startswith(SKILL))))


def corrected(creature: Imported, key: str, typed: str) -> Imported:
    """With what the GM typed for one key. It is refused as in any form."""
    field = field_for(rules_called(creature.rules), creature.kind, key)
    return replace(creature, values=creature.values | {key: Sourced(as_plain(field, typed), Origin.CORRECTED)})


def as_plain(field: Field, value: object) -> Plain:
    """As a scene file would hold it."""
    read = field.read(value)
    plain = None if read is None else as_toml(field, read)
    assert isinstance(plain, Plain)
    return plain


def _checked(field: Field, value: Sourced, creature: Imported) -> Sourced:
    if value.value is None:
        default = field.value_in(blank_creature(rules_called(creature.rules), creature.kind))
        why = value.why or (
            "It is not given." if default is None else "It is not given, so this is the game's default."
        )
        return assumed(None if default is None else as_plain(field, default), why)
    if field.key == "speed" and value.value == 0:
        return assumed(_LEAST_SPEED, "It cannot walk, and this is the least speed that the rules take.")
    with refusing_at(field.label if field.key == "name" else f"{creature.name}: {field.label}"):
        plain = as_plain(field, value.value)
    # Dice stay as they were written, so that the GM can match them with the stat block.
    return value if field.read is numbers.dice else replace(value, value=plain)


def _converted(creature: Imported, rules: RuleSet) -> Imported:
    """As for a party from another game, lengths are converted and other numbers stand."""
    source, fields = rules_called(creature.rules), fields_of(rules, creature.kind)
    keys, values = spellings(fields.values()), {}

    def length(size: float) -> float:
        return tidy(rules.unit.converted(size, source.unit))

    for key, value in creature.values.items():
        if (field := fields.get(keys.get(key, ""))) is None:
            continue
        if field.is_length and isinstance(value.value, int | float):
            if value.value and source.unit != rules.unit:
                origin = Origin.ASSUMED if value.origin is Origin.ASSUMED else Origin.WORKED_OUT
                value = Sourced(length(value.value), origin, value.why or f"{value.value} {source.unit.symbol}")
        elif key != "name" and not isinstance(value.value, bool):
            value = assumed(value.value, FOREIGN)
        values[field.key] = value
    attacks = tuple(replace(attack, reach=attack.reach and length(attack.reach)) for attack in creature.attacks)
    notes = (*creature.notes, f"Its {source.name} skills, and what {rules.name} has no use for, are left out.")
    return replace(creature, rules=rules.name, values=values, attacks=attacks, notes=notes, made_for=source.name)
