"""Climbing at half speed, a check where the rock is hard, and a fall on a bad miss."""

from collections.abc import Mapping

from topout_rules.core import (
    NO_CHECK,
    NO_DICE,
    Affected,
    Board,
    Check,
    Cost,
    Creature,
    Dice,
    Easing,
    Failure,
    Failures,
    Field,
    Foes,
    Hazards,
    House,
    Influence,
    Influences,
    NoCheck,
    Result,
    RollEach as RollEach,
    Section,
    foe_part,
    replace,
)
from topout_rules.engine import Died
from topout_rules.fields import kinds, numbers, optional
from topout_rules.games.common import (
    ANGLE_DC,
    LARGE_HOLDS,
    D20Game,
    d20_skills,
    net,
    rock_target,
    surface_slights,
    with_penalty,
)
from topout_rules.games.fifth_edition.rolls import (
    CLOSE,
    CONDITIONS,
    CRITICAL_HIT,
    DEADLY_EXHAUSTION,
    HIT,
    SAVES,
    SHEET_FIELDS,
    WORDS,
    AttackRoll,
    DeathSaves,
    FifthSheet,
    MoveAndAction,
    d20,
    d20_test,
    failing,
    swayed,
)

HELP = """\
- **A turn** is a move and an action. A climb takes the move, or else the action (Dash), and covers half of Speed, or
  all of a climb speed.
- **Large holds** at 90° or less need no roll while they are dry and sound. *Our ruling:* nor does a rope.
- *Our ruling:* any other section has one hard move, at its middle, and passing it is an Athletics check. The DC is 5 at
  45°, 8 at 60°, 10 at 75°, 15 at 90°, 20 on an overhang and 25 on a ceiling, less 5 for large holds. Smooth, wet, slick
  or loose holds give disadvantage.
- *Our ruling:* a miss ends at the hard move, and a miss by 5 or more is a fall from there. A move stops at a ledge, and
  at harder rock.
- **A fall** is 1d6 for each full 10 vertical feet, and 20d6 at most.
- **Exhaustion** is −2 on d20 rolls and −5 ft of speed for each level.
- **Conditions** such as Restrained and Prone have their effect, and a fall that hurts leaves the faller Prone.
- **At 0 HP** a climber makes death saves, and damage is a failure. Their HP maximum in left-over damage kills.
- **An attack** is d20 against AC. A natural 1 misses, and a natural 20 hits and doubles the damage dice.
- *Our ruling:* to catch or hold a friend is Athletics against the rock's DC, and DC 10 at least.
- Type a roll as its total, or as the die and the bonus: `18+5`.

This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the Coast LLC,
available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0
International License, available at https://creativecommons.org/licenses/by/4.0/legalcode. We have adapted it.
"""


def _attack_check(board: Board, foe: Creature, target: Creature, influences: Influences) -> Check:
    influences, hit = swayed(foe, "attack", influences), HIT
    for rule, _ in CONDITIONS.felt_by(target):
        is_close = board.reaches(foe, target, CLOSE)
        influences += (Influence(f"{rule.name} target", edge=rule.attacked_at[0 if is_close else 1]),)
        hit = CRITICAL_HIT if is_close and rule.close_hits_are_critical else hit
    dice = d20(foe_part(foe).attack, influences)
    return AttackRoll(dice, target.defence, net(influences)[0], influences, skill="to hit", against="AC", hit=hit)


_MOST_FALL_DICE = 20


class FifthHouse(House, frozen=True, gc=False):
    angle_dc: tuple[int, ...] = (5, 8, 10, 15, 20, 25)
    fall_margin: int | None = 5
    hold_on_hit: bool = False
    roll_each: RollEach = "section"


def _gain_exhaustion(board: Board[FifthSheet, FifthHouse], who: int, amounts: Mapping[str, int]) -> None:
    before = board[who]
    level = min(DEADLY_EXHAUSTION, before.sheet.exhaustion + amounts["exhaustion"])
    after = board.change(who, sheet=replace(before.sheet, exhaustion=level), dead=level == DEADLY_EXHAUSTION)
    board.record(Affected(after, "gains exhaustion", "gain exhaustion"))
    if after.dead:
        board.record(Died.of(after, before.down))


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
    stock_climbers = (  # A party of about third level, for a GM who has none to hand.
        {"name": "Wren", "athletics": 5, "speed": 30, "save": 5, "hp": 24, "ac": 15},
        {"name": "Hald", "athletics": 5, "speed": 30, "save": 1, "hp": 31, "ac": 17},
        {"name": "Ysolde", "athletics": 0, "speed": 30, "save": 2, "hp": 20, "ac": 12},
        {"name": "Pim", "athletics": 2, "speed": 30, "save": 2, "hp": 24, "ac": 14},
    )
    piton_cost = Cost.ACTION
    skills = d20_skills(*SAVES)
    foes = Foes(
        _attack_check,
        attack_damage=lambda dice, outcome: (dice.doubled() if outcome == CRITICAL_HIT else dice, 1),
        melee_reach=5.0,
        sheet_keys=("athletics", "speed", "save", "slow_fall"),
        stock=(  # The stock foes are our own, pitched against that party.
            {"name": "Archer", "attack": 4, "damage": "1d8+1", "ranged": True, "hp": 13, "ac": 13},
            {"name": "Brute", "attack": 5, "damage": "2d6+3", "reach": 10, "hp": 42, "ac": 12},
            {"name": "Pursuer", "attack": 4, "damage": "1d6+2", "chases": True, "athletics": 4, "hp": 14, "ac": 13},
            {"name": "Crag hawk", "attack": 4, "damage": "1d4+2", "chases": True, "fly_speed": 50, "hp": 9, "ac": 14},
        ),
        shove_target=lambda shover: 8 + shover.sheet.athletics,
    )
    hazards = Hazards(
        ("save",),
        (Field("exhaustion", "Exhaustion", numbers.whole(0, DEADLY_EXHAUSTION), "levels gained", path="exertion[]"),),
        _gain_exhaustion,
        tiring_title="Exhaustion",
    )
    conditions = CONDITIONS
    dying = DeathSaves()
    aid_needs_reach = True

    def d20_check(self, creature: Creature[FifthSheet], skill: str, dc: int, influences: Influences) -> Check:
        if condition := failing(creature, skill):
            return NoCheck(NO_DICE, dc, failed_by=condition)
        name, bonus = self.skills.label(skill), self.skills.score(creature, skill)
        return d20_test(creature, skill if skill in SAVES else "check", name, bonus, dc, influences)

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
        if not self.difficulty(board.house, section, on_rope)[0]:
            return NO_CHECK
        dc, surface = self.rock(board.house, section)
        influences = with_penalty(creature, influences + surface)
        return d20_test(creature, "check", "Athletics", creature.sheet.athletics, dc, influences)

    def speed(self, creature: Creature[FifthSheet], speed: float) -> float:
        return max(0.0, speed - 5 * creature.sheet.exhaustion)

    def distance(self, board: Board[FifthSheet, FifthHouse], creature: Creature[FifthSheet], grade: int) -> float:
        return self.speed(creature, creature.sheet.speed) / 2

    def fall_damage(self, board: Board[FifthSheet, FifthHouse], creature: Creature[FifthSheet], drop: float) -> Dice:
        return Dice(min(_MOST_FALL_DICE, int(drop // 10)), 6)

    def fall_relief(self, creature: Creature[FifthSheet]) -> int:
        return creature.sheet.slow_fall

    def aid(self, helper: Creature[FifthSheet], result: Result) -> Influence:
        return Influence(f"{helper.name}'s aid", edge=1, on="check", until_turn_of=helper.id)

    def usual_fail(self, house: FifthHouse, is_exhausted: bool) -> Failures:
        return () if house.fall_margin is None else (Failure("fall", by=house.fall_margin),)

    def holds_on_when_struck(self, house: FifthHouse) -> bool:
        return house.hold_on_hit

    def easings(self, house: FifthHouse) -> list[Easing]:
        if house.fall_margin is None or house.fail:
            return []
        wider = house.fall_margin + 5
        return [
            Easing("fall_margin", str(wider), f"fall only on a miss by {wider}", "falls are rarer"),
            Easing("fall_margin", "none", "never fall on a miss", "a failure only costs time", 5),
        ]
