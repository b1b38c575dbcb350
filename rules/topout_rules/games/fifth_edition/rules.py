"""Climbing at half speed, a check where the rock is hard, and a fall on a bad miss."""

from collections.abc import Mapping

from topout_rules.core.board import Board
from topout_rules.core.checks import NO_CHECK, Check
from topout_rules.core.creatures import Creature, Influence, Influences
from topout_rules.core.dice import Dice
from topout_rules.core.fields import Field
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cell, Column, Cost, Easing
from topout_rules.core.happenings import Affected
from topout_rules.core.optional_parts import Hazards
from topout_rules.core.state import House
from topout_rules.core.wall import Section
from topout_rules.fields import kinds, numbers
from topout_rules.fields.readers import optional
from topout_rules.games.common.angles import rock_target, rock_working, surface_slights
from topout_rules.games.common.d20 import (
    ANGLE_DC,
    ATHLETICS,
    LARGE_HOLDS,
    SPEED,
    D20Game,
    D20Sheet,
    d20_skills,
)
from topout_rules.games.common.total_check import net, with_penalty
from topout_rules.games.fifth_edition.checks import WORDS, AbilityCheck, d20
from topout_rules.games.fifth_edition.climbers import STOCK_CLIMBERS
from topout_rules.games.fifth_edition.foes import FOES
from topout_rules.games.fifth_edition.help import HELP
from topout_rules.games.fifth_edition.turn import MoveAndAction

_MOST_EXHAUSTION, _MOST_FALL_DICE = 5, 20


class FifthSheet(D20Sheet, frozen=True, gc=False):
    exhaustion: int = 0
    slow_fall: int = 0


class FifthHouse(House, frozen=True, gc=False):
    angle_dc: tuple[int, ...] = (5, 8, 10, 15, 20, 25)
    fall_margin: int | None = 5
    hold_on_hit: bool = False


def _exhaustion(board: Board[FifthSheet, FifthHouse], climber: Creature[FifthSheet]) -> Cell:
    level = climber.sheet.exhaustion
    if not level:
        return Cell("none", "muted", "No exhaustion")
    tip = f"−{2 * level} on d20 rolls, and −{5 * level} ft of speed"
    return Cell(f"level {level}", "danger" if level > 2 else "warn", tip)


def _d20_check(
    creature: Creature[FifthSheet], skill: str, bonus: int, dc: int, influences: Influences, margin: int | None = None
) -> Check:
    if level := creature.sheet.exhaustion:
        influences += (Influence("exhaustion", -2 * level),)
    return AbilityCheck(d20(bonus, influences), dc, net(influences)[0], influences, None, skill, "DC", margin)


def _gain_exhaustion(board: Board[FifthSheet, FifthHouse], who: int, amounts: Mapping[str, int]) -> None:
    sheet = board[who].sheet
    level = min(_MOST_EXHAUSTION, sheet.exhaustion + amounts["exhaustion"])
    board.record(
        Affected(board.change(who, sheet=replace(sheet, exhaustion=level)), "gains exhaustion", "gain exhaustion")
    )


_LEVELS = Field("exhaustion", "Exhaustion", numbers.whole(0, _MOST_EXHAUSTION), "levels gained", path="exertion[]")


class FifthEdition(D20Game[FifthSheet, FifthHouse]):
    name = "5e"
    title = "Fifth edition"
    turn = MoveAndAction()
    sheet = FifthSheet
    sheet_fields = kinds.on_sheet(
        ATHLETICS,
        SPEED,
        kinds.bonus("save", "Dexterity save", "rolled against hazards", main=True),
        kinds.count("exhaustion", "Exhaustion", "each level is −2 and −5 ft", high=_MOST_EXHAUSTION, wears_off=True),
        kinds.count("slow_fall", "Slow Fall", "it comes off the damage of each fall"),
    )
    house = FifthHouse
    house_fields = (
        ANGLE_DC,
        Field("fall_margin", "Fall on a miss by", optional(numbers.whole(1, 100)), "none for never", is_quantity=True),
        kinds.flag("hold_on_hit", "Hold on when hit", "damage on the wall brings an Athletics check"),
    )
    words = WORDS
    columns = (Column("Exhaustion", "Each level is −2 on d20 rolls and −5 ft of every speed.", _exhaustion, rank=6),)
    help = HELP
    stock_climbers = STOCK_CLIMBERS
    piton_cost = Cost.ACTION
    skills = d20_skills("dexterity", "strength", "constitution", "intelligence", "wisdom", "charisma")
    foes = FOES
    hazards = Hazards(("save",), (_LEVELS,), _gain_exhaustion)
    d20_check = staticmethod(_d20_check)

    def rock(self, house: FifthHouse, section: Section) -> tuple[int, Influences]:
        return rock_target(section, house.angle_dc, LARGE_HOLDS), surface_slights(section)

    def difficulty(self, house: FifthHouse, section: Section, on_rope: bool) -> tuple[int, int]:
        dc = rock_target(section, house.angle_dc, LARGE_HOLDS)
        easy = section.holds == "large" and section.angle <= 90 and not section.conditions and section.target is None
        return (0, 0) if on_rope or easy or dc <= 0 else (dc, min(1, len(section.conditions)))

    def climb_check(
        self,
        board: Board[FifthSheet, FifthHouse],
        creature: Creature[FifthSheet],
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> Check:
        house = board.house
        if not self.difficulty(house, section, on_rope)[0]:
            return NO_CHECK
        dc, surface = self.rock(house, section)
        influences = with_penalty(creature, influences + surface)
        return _d20_check(creature, "Athletics", creature.sheet.athletics, dc, influences, house.fall_margin)

    def speed(self, creature: Creature[FifthSheet], speed: float) -> float:
        sheet = creature.sheet
        return max(0.0, speed - 5 * sheet.exhaustion)

    def distance(self, board: Board[FifthSheet, FifthHouse], creature: Creature[FifthSheet], grade: int) -> float:
        return self.speed(creature, creature.sheet.speed) / 2

    def fall_damage(self, board: Board[FifthSheet, FifthHouse], creature: Creature[FifthSheet], drop: float) -> Dice:
        return Dice(min(_MOST_FALL_DICE, int(drop // 10)), 6)

    def fall_relief(self, creature: Creature[FifthSheet]) -> int:
        return creature.sheet.slow_fall

    def climbs_can_fall(self, house: FifthHouse) -> bool:
        return house.fall_margin is not None

    def holds_on_when_struck(self, house: FifthHouse) -> bool:
        return house.hold_on_hit

    def easings(self, house: FifthHouse) -> list[Easing]:
        if house.fall_margin is None:
            return []
        wider = house.fall_margin + 5
        return [
            Easing("fall_margin", str(wider), f"fall only on a miss by {wider}", "falls are rarer"),
            Easing("fall_margin", "none", "never fall on a miss", "a failure only costs time", 5),
        ]

    def target_working(self, house: FifthHouse, section: Section, on_rope: bool) -> str:
        dc = self.difficulty(house, section, on_rope)[0]
        if not dc:
            return f"No roll {'on the rope' if on_rope else 'is needed here'}"
        return rock_working("DC", dc, section, house.angle_dc, LARGE_HOLDS)
