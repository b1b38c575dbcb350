"""Climbing at half speed, a check where the rock is hard, and a fall on a bad miss."""

from collections.abc import Mapping

from topout_rules.core.board import Board
from topout_rules.core.checks import NO_CHECK, Check, Result
from topout_rules.core.creatures import Creature, Influence, Influences
from topout_rules.core.dice import Dice
from topout_rules.core.fields import Field
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost, Easing
from topout_rules.core.happenings import Affected
from topout_rules.core.optional_parts import Hazards
from topout_rules.core.state import House
from topout_rules.core.wall import Section
from topout_rules.engine.fall_happenings import Died
from topout_rules.fields import kinds, numbers
from topout_rules.fields.readers import optional
from topout_rules.games.common.angles import rock_target, rock_working, surface_slights
from topout_rules.games.common.d20 import ANGLE_DC, LARGE_HOLDS, D20Game, d20_skills
from topout_rules.games.common.total_check import with_penalty
from topout_rules.games.fifth_edition.checks import WORDS
from topout_rules.games.fifth_edition.climbers import STOCK_CLIMBERS
from topout_rules.games.fifth_edition.conditions import CONDITIONS
from topout_rules.games.fifth_edition.dying import DeathSaves
from topout_rules.games.fifth_edition.foes import FOES
from topout_rules.games.fifth_edition.help import HELP
from topout_rules.games.fifth_edition.rolls import SAVES, check_or_save, d20_test
from topout_rules.games.fifth_edition.sheet import DEADLY_EXHAUSTION, SHEET_FIELDS, FifthSheet
from topout_rules.games.fifth_edition.turn import MoveAndAction

_MOST_FALL_DICE = 20


class FifthHouse(House, frozen=True, gc=False):
    angle_dc: tuple[int, ...] = (5, 8, 10, 15, 20, 25)
    fall_margin: int | None = 5
    hold_on_hit: bool = False


def _gain_exhaustion(board: Board[FifthSheet, FifthHouse], who: int, amounts: Mapping[str, int]) -> None:
    before = board[who]
    level = min(DEADLY_EXHAUSTION, before.sheet.exhaustion + amounts["exhaustion"])
    after = board.change(who, sheet=replace(before.sheet, exhaustion=level), dead=level == DEADLY_EXHAUSTION)
    board.record(Affected(after, "gains exhaustion", "gain exhaustion"))
    if after.dead:
        board.record(Died(after, before.down))


_LEVELS = Field("exhaustion", "Exhaustion", numbers.whole(0, DEADLY_EXHAUSTION), "levels gained", path="exertion[]")


class FifthEdition(D20Game[FifthSheet, FifthHouse]):
    name = "5e"
    title = "Fifth edition"
    turn = MoveAndAction()
    sheet = FifthSheet
    sheet_fields = SHEET_FIELDS
    house = FifthHouse
    house_fields = (
        ANGLE_DC,
        Field("fall_margin", "Fall on a miss by", optional(numbers.whole(1, 100)), "none for never", is_quantity=True),
        kinds.flag("hold_on_hit", "Hold on when hit", "damage on the wall brings an Athletics check"),
    )
    words = WORDS
    help = HELP
    stock_climbers = STOCK_CLIMBERS
    piton_cost = Cost.ACTION
    skills = d20_skills(*SAVES)
    foes = FOES
    hazards = Hazards(("save",), (_LEVELS,), _gain_exhaustion)
    d20_check = staticmethod(check_or_save)
    conditions = CONDITIONS
    dying = DeathSaves()
    aid_needs_reach = True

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
        return d20_test(creature, "check", "Athletics", creature.sheet.athletics, dc, influences, house.fall_margin)

    def speed(self, creature: Creature[FifthSheet], speed: float) -> float:
        sheet = creature.sheet
        return max(0.0, speed - 5 * sheet.exhaustion)

    def distance(self, board: Board[FifthSheet, FifthHouse], creature: Creature[FifthSheet], grade: int) -> float:
        return self.speed(creature, creature.sheet.speed) / 2

    def fall_damage(self, board: Board[FifthSheet, FifthHouse], creature: Creature[FifthSheet], drop: float) -> Dice:
        return Dice(min(_MOST_FALL_DICE, int(drop // 10)), 6)

    def fall_relief(self, creature: Creature[FifthSheet]) -> int:
        return creature.sheet.slow_fall

    def aid(self, helper: Creature[FifthSheet], result: Result) -> Influence:
        return Influence(f"{helper.name}'s aid", edge=1, on="check", until_turn_of=helper.id)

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
