"""Athletics checks against the surface's TN, and foes."""

from typing import ClassVar, Self, cast

from msgspec import Struct

from topout_rules.core import (
    ANGLES,
    FAILURE,
    METRES,
    SUCCESS,
    Board,
    Check,
    Creature,
    Dice,
    Easing,
    Foes,
    House,
    Influence,
    Influences,
    Refusal,
    Section,
    SheetT,
    Skills,
    Table,
    Vocabulary,
    foe_part,
    signed,
)
from topout_rules.engine import (
    Interruption,
    attack_check,
    land_attack,
    roll_attack,
    why_down,
    why_out_of_reach,
)
from topout_rules.fields import kinds
from topout_rules.games.common import (
    FALL_FIELDS,
    TURN_SECONDS,
    MetricGame,
    MetricHouse,
    MetricHouseT,
    Seconds,
    TotalCheck,
    net,
    rock_target,
    surface_slights,
    with_penalty,
)

CLIMBING = """\
- **A climb** is 2d10 plus Athletics, and must meet the TN (target number). It takes 2 of a turn's 6 seconds and moves
  half Speed. A failure moves nothing, and is no fall.
- **The TN** is 3 at 45°, 6 at 60°, 9 at 75°, 12 at 90°, 18 on an overhang and 21 on a ceiling. Large holds take off 3.
- **Favours and slights** cancel, and each one left adds a die: keep the best two for favour, the worst two for slight.
  Smooth, wet, slick and loose holds are a slight each. A kit in the party is a favour.
- **Struck** on the wall, a climber makes a hold check or falls. Attackers have a favour against them, and a climb
  provokes a Counterattack.
- *Our ruling:* a move stops at a ledge, and at the edge of harder rock. A rope is TN 9 at most, with no slights.
- *Our ruling:* a fall is 1d8 for each full 3 vertical metres, and costs the turn.
"""
CREDIT = "*Climb a Surface*, from Unbound Tales, is by Tailkinker."

AUTHOR = "**Tailkinker** wrote *Climb a Surface*, from Unbound Tales."
HELP = f"{CLIMBING}\n{CREDIT}\n"


class TwoDiceCheck(TotalCheck, frozen=True, gc=False):
    def what_to_roll(self) -> str:
        extra = self.dice.extra
        keep = f", {'best' if extra > 0 else 'worst'} 2," if extra else ""
        return f"{2 + abs(extra)}d10{keep} {signed(self.dice.bonus)}"

    def explained(self) -> str:
        edge, kept = ("favour", "best") if self.dice.extra > 0 else ("slight", "worst")
        cancel = "A favour helps, a slight hinders, and they cancel" * any(one.edge for one in self.influences)
        return f"Each {edge} adds a die, and the {kept} two count" if self.dice.extra else cancel


class AthleticsCheck(TwoDiceCheck, frozen=True, gc=False):
    tolerance: ClassVar[int] = 10


def _attack_check(board: Board, foe: Creature, target: Creature, influences: Influences) -> Check:
    if board.on_wall(target) and not target.climbs_freely:
        influences += (Influence("a target on the wall", edge=1),)
    modifier, edge = net(influences)
    dice = Dice(2, 10, foe_part(foe).attack, edge)
    return TwoDiceCheck(dice, target.defence, modifier, influences, skill="attack", against="Defence")


class Counterattack(Interruption, frozen=True, tag="Counterattack"):
    name, title, summary = "counter", "Counterattack", "A foe Counterattacks, before the climb"
    rank, key = 9, "x"

    @classmethod
    def provoked_by(cls, table: Table, climber: Creature) -> list[Self]:
        # Not through `why_not`, since wording a refusal for every foe would slow a forecast.
        answers = []
        for who in () if climber.fly_speed else table.foe_ids:
            foe = table.creatures[who]
            part = foe_part(foe)
            if not (foe.reacted or part.ranged) and table.reaches(foe, climber, part.reach) and not foe.down:
                answers.append(cls(who, climber.id))
        return answers

    def why_not(self, table: Table) -> Refusal | None:
        foe = table[self.foe]
        if foe_part(foe).ranged:
            return why_down(foe) or Refusal(f"{foe.name} fights at range, and only a melee foe can Counterattack.")
        if foe.reacted:
            return why_down(foe) or Refusal(f"{foe.name} has already made a Counterattack this round.")
        return why_down(foe) or why_out_of_reach(table, foe, table[self.who], foe_part(foe).reach)

    def check(self, table: Table) -> Check:
        return attack_check(table, table[self.foe], table[self.who])

    def play(self, table: Table) -> None:
        attack = roll_attack(table, self.foe, self.who, "Counterattacks")
        table.change(self.foe, reacted=True)
        land_attack(table, attack)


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
    words = Vocabulary(exposed="Foes attack climbers with an extra die")
    kit_key = "kit"
    skills = Skills({"athletics": "athletics"}, usual_target=USUAL_TN)
    foes = Foes(
        _attack_check,
        sheet_keys=("athletics", "speed"),
        stock=(  # The stock foes are our own, pitched against Defence 12 to 15 and about 25 HP.
            {"name": "Archer", "attack": 1, "damage": "1d6", "ranged": True, "hp": 10, "defence": 12},
            {"name": "Brute", "attack": 3, "damage": "2d6", "reach": 3, "hp": 30, "defence": 11},
            {"name": "Pursuer", "attack": 2, "damage": "1d6", "chases": True, "athletics": 3, "speed": 8, "hp": 12},
            {
                "name": "Crag hawk",
                "attack": 1,
                "damage": "1d4",
                "chases": True,
                "fly_speed": 10,
                "hp": 6,
                "defence": 14,
            },
        ),
    )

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
        return AthleticsCheck(
            Dice(2, 10, _stats(creature).athletics, edge), target, modifier, influences, skill="Athletics"
        )

    def distance(self, board: Board[SheetT, MetricHouseT], creature: Creature[SheetT], grade: int) -> float:
        return _stats(creature).speed / 2

    def party_influences(self, board: Board[SheetT, MetricHouseT]) -> Influences:
        return (Influence("a kit", edge=1),) if any(_stats(climber).kit for climber in board.climbers) else ()

    def holds_on_when_struck(self, house: MetricHouseT) -> bool:
        return True

    def easings(self, house: MetricHouseT) -> list[Easing]:
        lengths = [house.turn_seconds * factor for factor in (2, 3, 5, 10)]
        cost = "there are more climbs, and so more rolls, in a turn"
        return [
            Easing("turn_seconds", str(seconds), f"make a turn {seconds} seconds", cost, 5 + step)
            for step, seconds in enumerate(lengths)
        ]


class Unbound(AthleticsGame[UnboundSheet, UnboundHouse]):
    name = "unbound"
    title = "Unbound Tales"
    sheet = UnboundSheet
    sheet_fields = SHEET_FIELDS
    house = UnboundHouse
    house_fields = (TURN_SECONDS, *TN_FIELDS, *FALL_FIELDS)
    help = HELP
    credits = (AUTHOR,)
    stock_climbers = (
        {"name": "Wren", "athletics": 4, "speed": 8, "hp": 24, "defence": 15},
        {"name": "Hald", "athletics": 3, "speed": 7, "hp": 32, "defence": 14},
        {"name": "Ysolde", "athletics": 1, "speed": 6, "hp": 22, "defence": 12},
        {"name": "Pim", "athletics": 2, "speed": 6, "hp": 26, "defence": 13},
    )
    actions = (Counterattack,)
    results = (SUCCESS, FAILURE)
