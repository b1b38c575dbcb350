"""Athletics checks against the surface's TN, and foes."""

from typing import cast

from msgspec import Struct

from topout_rules.core.board import Board
from topout_rules.core.checks import FAILURE, SUCCESS, Check
from topout_rules.core.creatures import Creature, Influences
from topout_rules.core.dice import Dice
from topout_rules.core.game_parts import Easing, Vocabulary
from topout_rules.core.rule_set import SheetT
from topout_rules.core.skills import Skills
from topout_rules.core.state import House
from topout_rules.core.units import METRES
from topout_rules.core.wall import ANGLES, Section
from topout_rules.fields import kinds
from topout_rules.games.common.angles import rock_target, rock_working, surface_slights
from topout_rules.games.common.metric import FALL_FIELDS, TURN_SECONDS, MetricGame, MetricHouse, MetricHouseT, Seconds
from topout_rules.games.common.total_check import net, with_penalty
from topout_rules.games.unbound.checks import KIT, AthleticsCheck
from topout_rules.games.unbound.climbers import STOCK_CLIMBERS
from topout_rules.games.unbound.counterattack import Counterattack
from topout_rules.games.unbound.foes import FOES
from topout_rules.games.unbound.help import AUTHOR, HELP

USUAL_TN = 12
_ROPE = Section(1, holds="large")
"""A rope is as hard as a vertical wall with large holds."""


class UnboundSheet(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    athletics: int = 2
    speed: float = 6.0
    kit: bool = False


class UnboundHouse(MetricHouse, frozen=True, gc=False):
    angle_tn: tuple[int, ...] = (3, 6, 9, 12, 18, 21)
    large_holds: int = -3


SHEET_FIELDS = kinds.on_sheet(
    kinds.bonus("athletics", "Athletics", "added to 2d10", main=True),
    kinds.length("speed", "Speed", METRES, "a success moves half of it, in metres", 0.1, main=True),
    kinds.flag("kit", "Climber's kit", "one kit gives the whole party a favour"),
)
TN_FIELDS = (
    kinds.row("angle_tn", "TN by angle", ANGLES, -100, is_secret=True),
    kinds.bonus("large_holds", "Large holds", "added to the TN", is_secret=True),
)


def _stats(creature: Creature) -> UnboundSheet:
    """`combined` has the same ones, and the same targets, but a struct can have only one base."""
    return cast(UnboundSheet, creature.sheet)


def _targets(house: House) -> UnboundHouse:
    return cast(UnboundHouse, house)


class AthleticsGame(MetricGame[SheetT, MetricHouseT]):
    """The part of Climb a Surface that `combined` has too."""

    turn = Seconds(action=2)
    words = Vocabulary(exposed="foes have a favour, and may Counterattack")
    kit_key = "kit"
    skills = Skills({"athletics": "athletics"}, usual_target=USUAL_TN)
    foes = FOES

    def difficulty(self, house: MetricHouseT, section: Section, on_rope: bool) -> tuple[int, int]:
        target = rock_target(section, _targets(house).angle_tn, _targets(house).large_holds)
        if on_rope:
            return min(target, rock_target(_ROPE, _targets(house).angle_tn, _targets(house).large_holds)), 0
        return target, len(section.conditions)

    def climb_check(
        self,
        board: Board[SheetT, MetricHouseT],
        creature: Creature[SheetT],
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> Check:
        return self.athletics_check(board, creature, section, on_rope, with_penalty(creature, influences))

    def hold_check(
        self, board: Board[SheetT, MetricHouseT], creature: Creature[SheetT], section: Section, influences: Influences
    ) -> Check:
        return self.athletics_check(board, creature, section, False, influences)

    def athletics_check(
        self,
        board: Board[SheetT, MetricHouseT],
        creature: Creature[SheetT],
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> AthleticsCheck:
        target, slights = self.difficulty(board.house, section, on_rope)
        if slights:
            influences += surface_slights(section)
        modifier, edge = net(influences)
        return AthleticsCheck(Dice(2, 10, _stats(creature).athletics, edge), target, modifier, influences)

    def distance(self, board: Board[SheetT, MetricHouseT], creature: Creature[SheetT], grade: int) -> float:
        return _stats(creature).speed / 2

    def walking_speed(self, creature: Creature[SheetT]) -> float | None:
        return _stats(creature).speed

    def party_influences(self, board: Board[SheetT, MetricHouseT]) -> Influences:
        return (KIT,) if any(_stats(climber).kit for climber in board.climbers) else ()

    def holds_on_when_struck(self, house: MetricHouseT) -> bool:
        return True

    def easings(self, house: MetricHouseT) -> list[Easing]:
        lengths = [house.turn_seconds * factor for factor in (2, 3, 5, 10)]
        cost = "there are more climbs, and so more rolls, in a turn"
        return [
            Easing("turn_seconds", str(seconds), f"make a turn {seconds} seconds", cost, 5 + step)
            for step, seconds in enumerate(lengths)
        ]

    def target_working(self, house: MetricHouseT, section: Section, on_rope: bool) -> str:
        target = self.difficulty(house, section, on_rope)[0]
        if on_rope:
            return f"TN {target} on the rope"
        return rock_working("TN", target, section, _targets(house).angle_tn, _targets(house).large_holds)


class Unbound(AthleticsGame[UnboundSheet, UnboundHouse]):
    name = "unbound"
    title = "Unbound Tales"
    sheet = UnboundSheet
    sheet_fields = SHEET_FIELDS
    house = UnboundHouse
    house_fields = (TURN_SECONDS, *TN_FIELDS, *FALL_FIELDS)
    help = HELP
    credits = (AUTHOR,)
    stock_climbers = STOCK_CLIMBERS
    actions = (Counterattack,)
    results = (SUCCESS, FAILURE)
