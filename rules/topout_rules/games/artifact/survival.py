"""Attribute rolls, exertion, hazards and the wall's defences: the part of Rock Wall that `combined` has too.

The hazards' ranges, chances and effects are the author's.
"""

from collections.abc import Mapping
from typing import ClassVar, Literal, TypeVar

from msgspec import Struct

from topout_rules.core import (
    FAILURE,
    METRES,
    Affected,
    BecameExhausted,
    Board,
    Cell,
    Check,
    Column,
    Creature,
    Defence,
    Dice,
    Entry,
    Exertion,
    Failure,
    Failures,
    Field,
    Hazards,
    Influence,
    Influences,
    Outcome,
    Personal,
    Result,
    Roll,
    Skills,
    TomlTables,
    Tone,
    Voice,
    replace,
)
from topout_rules.fields import kinds, numbers
from topout_rules.games.common import MetricGame, MetricHouse, TotalCheck, causes, net

GRADES = ("Full", "half", "quarter", "eighth")
SUCCESSES = tuple(Outcome(f"{name} success", grade) for grade, name in enumerate(GRADES, 1))


class AttributeCheck(TotalCheck, frozen=True, gc=False):
    rolls_under: ClassVar[bool] = True

    def reduced(self, second: int) -> int:
        return self.target + self.modifier - second

    def outcome(self, roll: Roll, second: int) -> Outcome:
        # A roll is within the target's half exactly when it fits into the target twice, and so on.
        if grade := min(len(GRADES), (max(0, self.target + self.modifier - second) // roll.total).bit_length()):
            return SUCCESSES[grade - 1]
        return FAILURE

    def miss(self, roll: Roll, second: int) -> int:
        return roll.total - self.reduced(second)

    def what_to_roll(self) -> str:
        extra = self.dice.extra
        return f"d100 {abs(extra) + 1} times, {'lowest' if extra < 0 else 'highest'}" if extra else "d100"

    def needs(self) -> str:
        return f"{self.reduced(0)} or under{f', less the {self.second_roll[0]}' if self.second_roll else ''}"

    def explained(self) -> str:
        return "Roll low: within an eighth of the target is best"

    def total(self, roll: Roll, second: int) -> int:
        return roll.total

    def target_in_words(self, second: int) -> str:
        return str(self.reduced(second))

    def behind(self, result: Result) -> list[str]:
        parts = [result.roll.working(), f"{self.skill} {self.target}", *causes(self.words, self.influences)]
        if result.outcome.grade > 1:
            parts.append(f"low is good: it is within one {GRADES[result.outcome.grade - 1]} of what was needed")
        if self.second_roll and result.second:
            parts.append(f"−{result.second.total} from the {self.second_roll[0]} [{result.second.working()}]")
        return parts


def attribute_check(
    attribute: str,
    score: int,
    influences: tuple[Influence, ...],
    second_roll: tuple[str, Dice] | None = None,
) -> AttributeCheck:
    modifier, edge = net(influences)
    dice = Dice(1, 100, 0, -edge)  # Low is good, so a favour keeps the lowest.
    return AttributeCheck(dice, score, modifier, influences, second_roll, skill=attribute)


_FAILED_CLIMB = {"str_cdf": 2, "con_cdf": 2}


class ArtifactSheet(Struct, frozen=True, gc=False, cache_hash=True, forbid_unknown_fields=True):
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
    house: SurvivalHouse, sheet: ArtifactSheet, amounts: Mapping[str, int] = _FAILED_CLIMB
) -> tuple[int, int]:
    """The CDF that a failed climb, or a hazard's `amounts`, adds to Strength and to Constitution."""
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


WATERFALL = ("waterfall", Dice(3, 10))

DEFENCES = {
    "impervious": Defence("impervious rock", "a fall tears out the rope or a piton", 10, holds_no_anchor=True),
    "loose": Defence("crumbling rock", "nobody can climb it without a rope", 10, needs_rope=True),
    "waterfall": Defence("a waterfall", "3d10 comes off every climb and hold check", 2),
}

HAZARDS: TomlTables = (
    {
        "name": "Loose rock",
        "range": "51-60",
        "text": "A hold breaks away under the leader, and stones rattle down.",
        "effect": [
            {"who": "leader", "roll": "agility", "con_cdf": 2},
            {"who": "below", "roll": "agility", "damage": "1d6"},
        ],
    },
    {
        "name": "Overhang",
        "range": "61-70",
        "text": "The rock bulges, and arms must take the weight.",
        "who": "wall",
        "roll": "agility",
        "str_cdf": 2,
        "con_cdf": 2,
        "rope": "immune",
    },
    {
        "name": "Stretch between holds",
        "range": "71-80",
        "text": "The next hold is a long way off.",
        "who": "everyone",
        "penalty": "2d10",
        "rope": "immune",
    },
    {
        "name": "Wet rock or moss",
        "range": "81-90",
        "text": "The holds ahead are slimy.",
        "who": "everyone",
        "penalty": "3d6",
        "rope": "half",
    },
    {
        "name": "Ledge",
        "range": "91-100",
        "text": "There is room to stand and rest.",
        "who": "wall",
        "ledge": True,
    },
)


ATTRIBUTES = ("agility", "strength", "constitution")
ATTRIBUTE_SKILLS = Skills({key: key for key in ATTRIBUTES}, ATTRIBUTES, "roll", ATTRIBUTES, None, 40)


class Tired(Personal, frozen=True, gc=False):
    place = "follows"

    sheet: ArtifactSheet

    def tell(self, voice: Voice) -> Entry:
        sheet = self.sheet
        fatigue = f"{sheet.str_cdf} on Strength, and {sheet.con_cdf} of {sheet.constitution} on Constitution"
        return Entry("tire", "", (f"{self.creature.name}'s fatigue is now {fatigue}",))


def _fatigue(board: SurvivalBoard, climber: Creature[ArtifactSheet]) -> Cell:
    sheet = climber.sheet
    share = sheet.con_cdf / sheet.constitution
    tone: Tone = "danger" if share >= 0.8 else "warn" if share >= 0.5 else "good"
    tip = f"Constitution CDF {sheet.con_cdf} of {sheet.constitution}; Strength CDF {sheet.str_cdf}"
    return Cell(f"{sheet.con_cdf}/{sheet.constitution}", tone, tip, min(1.0, share))


def _tire(board: SurvivalBoard, who: int, amounts: Mapping[str, int] = _FAILED_CLIMB) -> None:
    before = board[who]
    if before.climbs_freely:
        return
    sheet = before.sheet
    strength, constitution = fatigue_gained(board.house, sheet, amounts)
    after = board.change(
        who, sheet=replace(sheet, str_cdf=sheet.str_cdf + strength, con_cdf=sheet.con_cdf + constitution)
    )
    if amounts is not _FAILED_CLIMB:
        board.record(Affected(after, "tires", "tire"))
    board.record(Tired(after, after.sheet))
    if is_exhausted(after) and not is_exhausted(before):
        board.record(
            BecameExhausted(
                after,
                "is exhausted",
                "harm",
                then=": the next slip on the wall is a fall",
                facts=("exhausted",),
                headline="is exhausted",
            )
        )


class Survival(MetricGame[ArtifactSheetT, SurvivalHouseT]):
    exertion = Exertion(_tire, is_exhausted)
    defences = DEFENCES
    skills = ATTRIBUTE_SKILLS
    hazards = Hazards(
        ATTRIBUTES,
        tuple(Field(field.key, field.label, field.read, path="exertion[]") for field in _FATIGUE),
        _tire,
        HAZARDS,
        "3d6",
        usual_tiring=5,
        tiring_title="Fatigue",
    )
    columns = (
        Column(
            "Fatigue",
            "Exertion so far: Constitution CDF (Character Difficulty Factor). Past Constitution, they are exhausted.",
            _fatigue,
            rank=2,
        ),
    )

    def skill_check(
        self,
        board: Board[ArtifactSheetT, SurvivalHouseT],
        creature: Creature[ArtifactSheetT],
        skill: str,
        target: int,
        influences: Influences,
    ) -> Check:
        return attribute_check(self.skills.label(skill), self.skills.score(creature, skill), influences)

    def attribute_climb(
        self,
        board: SurvivalBoard,
        creature: Creature[ArtifactSheet],
        attribute: str,
        influences: Influences,
    ) -> Check:
        """An attribute roll on the rock, which fatigue and a waterfall hinder."""
        if fatigue := creature.sheet.str_cdf:
            influences += (Influence("fatigue", -fatigue),)
        score = getattr(creature.sheet, attribute)
        return attribute_check(attribute.title(), score, influences, self.waterfall(board))

    def usual_fail(self, house: SurvivalHouseT, is_exhausted: bool) -> Failures:
        return (Failure("fall"),) if is_exhausted else ()

    def waterfall(self, board: SurvivalBoard) -> tuple[str, Dice] | None:
        return WATERFALL if "waterfall" in board.state.defences else None
