"""The Climb action, Grab an Edge, Aid and Strikes."""

from topout_rules.core import (
    DOWN,
    FAILURE,
    NO_CHECK,
    SUCCESS,
    UP,
    Board,
    Check,
    Creature,
    Dice,
    Foes,
    Hazards,
    House,
    Influence,
    Influences,
    Outcome,
    OwnReaction,
    Result,
    Section,
    fixed,
    foe_part,
)
from topout_rules.fields import kinds
from topout_rules.games.common import (
    ANGLE_DC,
    LARGE_HOLDS,
    Actions,
    D20Game,
    d20_skills,
    net,
    rock_target,
    with_penalty,
)
from topout_rules.games.pathfinder.rolls import (
    ACTIONS,
    CONDITIONS,
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    SAVES,
    SHEET_FIELDS,
    WORDS,
    DegreeCheck,
    DyingValue,
    FlatCheck,
    FullHandedGrab,
    PathfinderSheet,
    degree_check,
    swayed,
    worst_penalty,
)

HELP = """\
- **Climb** is one of a turn's three actions: Athletics against the DC. A success moves 5 ft, and 5 more for each full
  20 ft of Speed over 20. A critical success moves 5 more. A failure moves nothing, and a critical failure is a fall.
- *Our ruling:* the DC is 10 at 45°, 12 at 60°, 15 at 75°, 20 at 90°, 25 on an overhang and 30 on a ceiling, less 5 for
  large holds. Smooth, wet, slick and loose holds add 2 each. On a rope it is 15 at most. A move stops at a ledge, and
  at harder rock.
- **A climbing kit** halves the distance, and a DC 5 flat check then turns a fall into a plain failure.
- **Grab an Edge** is Reflex or Acrobatics against the rock's DC. A success with a hand free, or a critical success,
  stops the fall. The reaction comes back when its owner's next turn starts.
- **Flying** is at half Speed going up, and at double going down.
- **A fall** of more than 5 vertical feet deals half its length, and 750 at most.
- **Conditions** such as Frightened 2 and Grabbed have their effect, and a fall that hurts leaves the faller Prone.
- **At 0 HP** a climber is dying, and their turn is a recovery check. Dying 4 is dead.
- **Aid** is Athletics against DC 15, for +2, +1, nothing or −1 on the next skill check.
- **A climber on the wall** is off-guard, for −2 AC. A foe's second Strike in a row is at −5, and later ones at −10
  (−4 and −8 if it is agile).
- *Our ruling:* to catch or hold a friend is Athletics against the rock's DC, and DC 10 at least.
- Type a roll as its total, or as the die and the bonus: `18+9`.

Pathfinder Second Edition is published by Paizo, which has not endorsed Topout.
"""


_OFF_GUARD = 2


def _attack_check(board: Board, foe: Creature, target: Creature, influences: Influences) -> Check:
    part, influences = foe_part(foe), swayed(foe, "attack", influences)
    if earlier := board.attacks_in_a_row(foe):
        influences += (Influence("multiple attacks", (-4 if part.agile else -5) * min(2, earlier)),)
    ac, name = target.defence, "AC"
    for penalty in worst_penalty(target, "ac"):
        ac, name = ac + penalty.modifier, f"{penalty.name.lower()} {name}"
    if (board.on_wall(target) and not target.climbs_freely) or any(
        rule.off_guard for rule, _ in CONDITIONS.felt_by(target)
    ):
        ac, name = ac - _OFF_GUARD, f"off-guard {name}"
    return degree_check("to hit", part.attack, ac, influences, name)


_EACH_CONDITION, _ROPE_DC, _AID_DC, _MOST_FALL_DAMAGE = 2, 15, 15, 750
_SKILLS = d20_skills(*SAVES)
_KIT_CHECK = ("kit's flat check", FlatCheck(Dice(1, 20), 5, against="DC"))


class PathfinderHouse(House, frozen=True, gc=False):
    angle_dc: tuple[int, ...] = (10, 12, 15, 20, 25, 30)


def _rock_dc(house: PathfinderHouse, section: Section) -> int:
    return rock_target(section, house.angle_dc, LARGE_HOLDS) + _EACH_CONDITION * len(section.conditions)


def _skill_check(
    creature: Creature, skill: str, dc: int, influences: Influences, kind: type[DegreeCheck] = DegreeCheck
) -> Check:
    bonus = _SKILLS.score(creature, skill)
    return degree_check(_SKILLS.label(skill), bonus, dc, swayed(creature, skill, influences), kind=kind)


def _grab_an_edge(
    board: Board[PathfinderSheet, PathfinderHouse], faller: Creature[PathfinderSheet], influences: Influences
) -> Check:
    dc = _rock_dc(board.house, board.rock_of(faller))
    kind = DegreeCheck if faller.hands_free else FullHandedGrab
    skill = max(("reflex", "acrobatics"), key=lambda skill: _SKILLS.score(faller, skill))
    return _skill_check(faller, skill, dc, influences, kind) if dc > 0 else NO_CHECK


class Pathfinder(D20Game[PathfinderSheet, PathfinderHouse]):
    name = "pf2e"
    title = "Pathfinder Second Edition"
    short_title = "Pathfinder 2e"
    turn = Actions(ACTIONS)
    sheet = PathfinderSheet
    sheet_fields = SHEET_FIELDS
    house = PathfinderHouse
    house_fields = (ANGLE_DC,)
    words = WORDS
    help = HELP
    stock_climbers = (  # A party of about second level, for a GM who has none to hand.
        {"name": "Wren", "athletics": 7, "speed": 30, "save": 10, "hp": 26, "ac": 19},
        {"name": "Hald", "athletics": 8, "speed": 25, "save": 6, "hp": 34, "ac": 20},
        {"name": "Ysolde", "athletics": 4, "speed": 25, "save": 7, "hp": 22, "ac": 16},
        {"name": "Pim", "athletics": 5, "speed": 25, "save": 7, "hp": 28, "ac": 17},
    )
    usual_height_share = 0.6
    kit_key = "kit"
    flight_shares = {UP: 0.5, DOWN: 2.0}
    reactions = (OwnReaction("grab", "Grab an Edge", _grab_an_edge),)
    skills = _SKILLS
    results = (CRITICAL_SUCCESS, SUCCESS, FAILURE, CRITICAL_FAILURE)
    foes = Foes(
        _attack_check,
        attack_damage=lambda dice, outcome: (dice, 2 if outcome == CRITICAL_SUCCESS else 1),
        melee_reach=5.0,
        win_ties=True,
        sheet_keys=("athletics", "speed", "save", "quick_climb", "cat_fall"),
        stock=(  # The stock foes are our own, pitched against that party.
            {"name": "Archer", "attack": 7, "damage": "1d6+1", "ranged": True, "hp": 16, "ac": 15},
            {"name": "Brute", "attack": 10, "damage": "1d10+4", "attacks": 2, "reach": 10, "hp": 45, "ac": 17},
            {"name": "Pursuer", "attack": 8, "damage": "1d6+2", "chases": True, "athletics": 8, "hp": 18, "ac": 16},
            {"name": "Crag hawk", "attack": 7, "damage": "1d4+2", "chases": True, "fly_speed": 40, "hp": 12, "ac": 17},
        ),
        shove_target=lambda shover: 10 + shover.sheet.athletics + net(worst_penalty(shover, "athletics"))[0],
        fields=(kinds.flag("agile", "Agile", "its later Strikes are at −4 and −8", path="foe.agile"),),
    )
    hazards = Hazards(("save",))
    d20_check = staticmethod(_skill_check)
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
        return self.climb_check_with(board, creature, "athletics", section, on_rope, influences)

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
        return _skill_check(helper, "athletics", _AID_DC, influences)

    def aid(self, helper: Creature[PathfinderSheet], result: Result) -> Influence | None:
        bonus = -1 if result.outcome == CRITICAL_FAILURE else result.outcome.grade
        return Influence("Aid", bonus, on="check") if bonus else None  # One name for all, since they do not stack.
