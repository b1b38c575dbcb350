"""The parts of a Pathbuilder export that Topout reads, under their squeezed keys."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from topout.prepare.importing.d20 import ABILITIES

Level = Annotated[int, Meta(ge=1, le=30)]
Score = Annotated[int, Meta(ge=6, le=40)]


class Abilities(Struct, rename={ability: short for short, ability in ABILITIES.items()}):
    strength: Score
    dexterity: Score
    constitution: Score
    intelligence: Score
    wisdom: Score
    charisma: Score


class Attributes(Struct):
    ancestryhp: int
    classhp: int
    bonushp: int
    bonushpperlevel: int
    speed: int
    speedbonus: int


class Armour(Struct):
    name: str = ""
    prof: str = ""
    worn: bool = False
    res: str | int = ""
    mat: str = ""


class ArmourClass(Struct):
    actotal: int | None = None
    acprofbonus: int | None = None


class Build(Struct):
    level: Level
    abilities: Abilities
    attributes: Attributes
    proficiencies: dict[str, Any]
    name: str | int = ""
    heritage: str = ""
    feats: list[list[Any] | str] = []
    specials: list[Any] = []
    equipment: list[Any] = []
    armor: list[Armour] = []
    actotal: ArmourClass | None = None
    mods: dict[str, dict[str, int]] | None = None
    """Each statistic's bonuses, by type. Older exports have none."""
