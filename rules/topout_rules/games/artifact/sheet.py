"""The stats and house rules of Rock Wall."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec import Struct

from topout_rules.core.board import Board
from topout_rules.core.creatures import Creature
from topout_rules.core.fields import Field
from topout_rules.core.units import METRES
from topout_rules.fields import kinds, numbers
from topout_rules.games.artifact.checks import GRADES
from topout_rules.games.common.metric import MetricHouse

_FAILED_CLIMB = {"str_cdf": 2, "con_cdf": 2}


class ArtifactSheet(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """A CDF (Character Difficulty Factor) is a lasting penalty to an attribute, kept here as a positive number."""

    strength: int = 40
    constitution: int = 40
    agility: int = 40
    str_cdf: int = 0
    con_cdf: int = 0


class SurvivalHouse(MetricHouse, frozen=True, gc=False):
    exertion: Literal["flat", "percent"] = "flat"
    recovery: tuple[int, ...] = (0, 1, 2, 3, 4)


class ArtifactHouse(SurvivalHouse, frozen=True, gc=False):
    sp_metres: float = 2.0
    sp_table: tuple[int, ...] = (1, 2, 3, 4)


ArtifactSheetT = TypeVar("ArtifactSheetT", bound=ArtifactSheet)
SurvivalHouseT = TypeVar("SurvivalHouseT", bound=SurvivalHouse)
SurvivalBoard = Board[ArtifactSheet, SurvivalHouse]


def fatigue_gained(
    house: SurvivalHouse, sheet: ArtifactSheet, amounts: Mapping[str, int] | None = None
) -> tuple[int, int]:
    """The CDF that a failed climb, or a hazard's `amounts`, adds to Strength and to Constitution."""
    amounts = _FAILED_CLIMB if amounts is None else amounts
    strength, constitution = amounts.get("str_cdf", 0), amounts.get("con_cdf", 0)
    if house.exertion == "percent":
        return _share(strength, sheet.strength), _share(constitution, sheet.constitution)
    return strength, constitution


def _share(cdf: int, attribute: int) -> int:
    """5.5% of the attribute for each 2 of CDF, rounded half up, at least 1."""
    return cdf and max(1, (cdf * attribute * 55 + 1000) // 2000)


def _attribute(key: str, hint: str) -> Field:
    return Field(key, key.title(), numbers.whole(1, 1000, ("%",)), hint, main=True, is_quantity=True)


_FATIGUE = (
    kinds.count("str_cdf", "Strength fatigue", "its CDF: it comes off Strength rolls", wears_off=True),
    kinds.count("con_cdf", "Constitution fatigue", "its CDF: more than Constitution is exhaustion", wears_off=True),
)
STRENGTH, *OTHER_SHEET_FIELDS = kinds.on_sheet(
    _attribute("strength", "a d100 attribute"),
    _attribute("constitution", "more fatigue than this is exhaustion"),
    _attribute("agility", "rolled on d100 against hazards"),
    *_FATIGUE,
)
EFFECT_FIELDS = tuple(Field(field.key, field.label, field.read, path="exertion[]") for field in _FATIGUE)
SURVIVAL_FIELDS = (
    kinds.choice("exertion", "Exertion", ("flat", "percent"), "2 fatigue, or 5.5% of the attribute"),
    kinds.row("recovery", "Recovery", ("failure", *GRADES), 0),
)
SURMOUNT_FIELDS = (
    kinds.length("sp_metres", "Metres a point", METRES, "for each Surmount Point", 0.01),
    kinds.row("sp_table", "Points by result", GRADES, 0),
)


def is_exhausted(creature: Creature[ArtifactSheet]) -> bool:
    return creature.sheet.con_cdf > creature.sheet.constitution
