"""What the two d20 games share: feet, a sheet, DCs from the angle, and saves against a scene's own hazards."""

from abc import abstractmethod
from typing import Any, ClassVar, TypeVar

from msgspec import Struct

from topout_rules.core import (
    ANGLES,
    FEET,
    NO_CHECK,
    Board,
    Check,
    Condition,
    Creature,
    HouseT,
    Influences,
    RuleSet,
    Section,
    Skills,
    means_prone,
    signed,
)
from topout_rules.fields import kinds
from topout_rules.games.common.total_check import TotalCheck

LARGE_HOLDS = -5
LEAST_HOLD_DC = 10
USUAL_HAZARD_DC = 15

ATHLETICS = kinds.bonus("athletics", "Athletics", "added to the d20", main=True)
SPEED = kinds.length("speed", "Speed", FEET, "walking speed, in feet", 0.1, main=True)
ANGLE_DC = kinds.row("angle_dc", "DC by angle", ANGLES, -100, is_secret=True)
DEAD = kinds.flag("dead", "Dead", "no overrules a death", scope="file")


class D20Sheet(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    athletics: int = 2
    save: int = 0
    speed: float = 30.0


D20SheetT = TypeVar("D20SheetT", bound=D20Sheet)


class D20Check(TotalCheck, frozen=True, gc=False):
    tolerance: ClassVar[int] = 10
    has_naturals: ClassVar[bool] = True

    def what_to_roll(self) -> str:
        roll = f"d20 {signed(self.dice.bonus)}"
        return f"{roll} with {self.words.edge(self.dice.extra)}" if self.dice.extra else roll


def d20_skills(*saves: str) -> Skills:
    """The first of the saves is the sheet's `save`."""
    return Skills({"athletics": "athletics", saves[0]: "save"}, saves, usual_target=USUAL_HAZARD_DC)


def besides_conditions(creature: Creature, kind: str, influences: Influences) -> Influences:
    """Those that bear on this kind of roll. These games weigh conditions afresh for each kind, saves too."""
    narrow = [one for one in influences if one.on and isinstance(one, Condition)]  # Only those that bear are given.
    return (
        *narrow,
        *(one for one in influences if one.on in ("", kind) and one not in (*creature.conditions, *narrow)),
    )


class D20Game(RuleSet[D20SheetT, HouseT]):
    unit = FEET
    climbs_are_local = True
    arms_reach: ClassVar[float] = 10.0
    haul_distance: ClassVar[float] = 30.0
    reactions_return_with_turn = True

    @abstractmethod
    def d20_check(self, creature: Creature[D20SheetT], skill: str, dc: int, influences: Influences) -> Check:
        """Any skill or save, in its standard spelling."""

    @abstractmethod
    def rock(self, house: HouseT, section: Section) -> tuple[int, Influences]:
        """The DC of the rock itself, and what its surface does to the roll."""

    def hold_check(
        self, board: Board[D20SheetT, HouseT], creature: Creature[D20SheetT], section: Section, influences: Influences
    ) -> Check:
        dc, surface = self.rock(board.house, section)
        return self.d20_check(creature, "athletics", max(LEAST_HOLD_DC, dc), influences + surface)

    def skill_check(
        self,
        board: Board[D20SheetT, HouseT],
        creature: Creature[D20SheetT],
        skill: str,
        target: int,
        influences: Influences,
    ) -> Check:
        return self.d20_check(creature, skill, target, influences) if target > 0 else NO_CHECK

    def section_label(self, house: HouseT, section: Section) -> str:
        dc = self.difficulty(house, section, False)[0]
        return f"DC {dc}" if dc else "no roll"

    def report(self, board: Board[D20SheetT, HouseT], creature: Creature[D20SheetT]) -> dict[str, Any]:
        return {"defence": creature.defence, "prone": any(map(means_prone, creature.conditions))}
