"""The Climb action, Grab an Edge, Aid and Strikes."""

from topout_rules.core.board import Board
from topout_rules.core.checks import FAILURE, NO_CHECK, SUCCESS, Check, Outcome, Result
from topout_rules.core.creatures import Creature, Influence, Influences
from topout_rules.core.dice import Dice, fixed
from topout_rules.core.game_parts import OwnReaction
from topout_rules.core.optional_parts import Hazards
from topout_rules.core.state import House
from topout_rules.core.wall import DOWN, UP, Section
from topout_rules.games.common.angles import rock_target, rock_working
from topout_rules.games.common.d20 import ANGLE_DC, LARGE_HOLDS, D20Game, d20_skills
from topout_rules.games.common.total_check import with_penalty
from topout_rules.games.pathfinder.checks import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    WORDS,
    DegreeCheck,
    FlatCheck,
    FullHandedGrab,
    degree_check,
)
from topout_rules.games.pathfinder.climbers import STOCK_CLIMBERS
from topout_rules.games.pathfinder.conditions import CONDITIONS, SAVES, swayed
from topout_rules.games.pathfinder.dying import DyingValue
from topout_rules.games.pathfinder.foes import FOES
from topout_rules.games.pathfinder.help import HELP
from topout_rules.games.pathfinder.sheet import SHEET_FIELDS, PathfinderSheet
from topout_rules.games.pathfinder.turn import ThreeActions

_EACH_CONDITION, _ROPE_DC, _AID_DC, _MOST_FALL_DAMAGE = 2, 15, 15, 750
_SKILLS = d20_skills(*SAVES)
_KIT_CHECK = ("kit's flat check", FlatCheck(Dice(1, 20), 5, skill="", against="DC"))


class PathfinderHouse(House, frozen=True, gc=False):
    angle_dc: tuple[int, ...] = (10, 12, 15, 20, 25, 30)


def _rock_dc(house: PathfinderHouse, section: Section) -> int:
    return rock_target(section, house.angle_dc, LARGE_HOLDS) + _EACH_CONDITION * len(section.conditions)


def _grab_an_edge(
    board: Board[PathfinderSheet, PathfinderHouse], faller: Creature[PathfinderSheet], influences: Influences
) -> Check:
    dc = _rock_dc(board.house, board.rock_of(faller))
    kind = DegreeCheck if faller.hands_free else FullHandedGrab
    skill = max(("reflex", "acrobatics"), key=lambda skill: _SKILLS.score(faller, skill))
    bonus, influences = _SKILLS.score(faller, skill), swayed(faller, skill, influences)
    return degree_check(_SKILLS.label(skill), bonus, dc, influences, kind=kind) if dc > 0 else NO_CHECK


def _d20_check(creature: Creature[PathfinderSheet], skill: str, bonus: int, dc: int, influences: Influences) -> Check:
    return degree_check(skill, bonus, dc, swayed(creature, skill.lower(), influences))


class Pathfinder(D20Game[PathfinderSheet, PathfinderHouse]):
    name = "pf2e"
    title = "Pathfinder Second Edition"
    short_title = "Pathfinder 2e"
    turn = ThreeActions()
    sheet = PathfinderSheet
    sheet_fields = SHEET_FIELDS
    house = PathfinderHouse
    house_fields = (ANGLE_DC,)
    words = WORDS
    help = HELP
    stock_climbers = STOCK_CLIMBERS
    usual_height_share = 0.6
    kit_key = "kit"
    flight_shares = {UP: 0.5, DOWN: 2.0}
    reactions = (OwnReaction("grab", "Grab an Edge", _grab_an_edge),)
    skills = _SKILLS
    results = (CRITICAL_SUCCESS, SUCCESS, FAILURE, CRITICAL_FAILURE)
    foes = FOES
    hazards = Hazards(("save",))
    d20_check = staticmethod(_d20_check)
    conditions = CONDITIONS
    dying = DyingValue()

    def rock(self, house: PathfinderHouse, section: Section) -> tuple[int, Influences]:
        return _rock_dc(house, section), ()

    def difficulty(self, house: PathfinderHouse, section: Section, on_rope: bool) -> tuple[int, int]:
        dc = min(_ROPE_DC, rock_target(section, house.angle_dc, LARGE_HOLDS)) if on_rope else _rock_dc(house, section)
        return max(0, dc), 0

    def climb_check(
        self,
        board: Board[PathfinderSheet, PathfinderHouse],
        creature: Creature[PathfinderSheet],
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> Check:
        dc = self.difficulty(board.house, section, on_rope)[0]
        influences = with_penalty(creature, influences)
        return _d20_check(creature, "Athletics", creature.sheet.athletics, dc, influences) if dc else NO_CHECK

    def climb_check_with(
        self,
        board: Board[PathfinderSheet, PathfinderHouse],
        creature: Creature[PathfinderSheet],
        skill: str,
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> Check:
        dc = self.difficulty(board.house, section, on_rope)[0]
        return self.skill_check(board, creature, skill, dc, with_penalty(creature, influences))

    def distance(
        self, board: Board[PathfinderSheet, PathfinderHouse], creature: Creature[PathfinderSheet], grade: int
    ) -> float:
        sheet = creature.sheet
        feet = 5.0 * grade + 5 * (max(0.0, sheet.speed - 20) // 20)
        if sheet.quick_climb:
            feet = max(feet, min(sheet.speed, feet + 5 * grade))
        return max(5.0, feet / 2 // 5 * 5) if sheet.kit else feet

    def climbs_can_fall(self, house: PathfinderHouse) -> bool:
        return True

    def last_chance(self, creature: Creature[PathfinderSheet]) -> tuple[str, Check] | None:
        return _KIT_CHECK if creature.sheet.kit else None

    def fall_damage(
        self, board: Board[PathfinderSheet, PathfinderHouse], creature: Creature[PathfinderSheet], drop: float
    ) -> Dice:
        feet = drop - creature.sheet.cat_fall
        return fixed(min(_MOST_FALL_DAMAGE, int(feet // 2)) if feet > 5 else 0)

    def damage_after_save(self, damage: int, outcome: Outcome) -> int:
        """A basic save."""
        return damage * 2 if outcome == CRITICAL_FAILURE else (damage, damage // 2, 0)[outcome.grade]

    def aid_check(
        self, board: Board[PathfinderSheet, PathfinderHouse], helper: Creature[PathfinderSheet], influences: Influences
    ) -> Check | None:
        return _d20_check(helper, "Athletics", helper.sheet.athletics, _AID_DC, influences)

    def aid(self, helper: Creature[PathfinderSheet], result: Result) -> Influence | None:
        bonus = -1 if result.outcome == CRITICAL_FAILURE else result.outcome.grade
        return Influence("Aid", bonus, on="check") if bonus else None  # One name for all, since they do not stack.

    def target_working(self, house: PathfinderHouse, section: Section, on_rope: bool) -> str:
        dc = self.difficulty(house, section, on_rope)[0]
        if not dc or on_rope:
            return f"DC {dc} on the rope" if dc else "No roll is needed here"
        surface = "".join(f" +{_EACH_CONDITION} {name}" for name in section.conditions)
        return rock_working("DC", dc, section, house.angle_dc, LARGE_HOLDS, surface)
