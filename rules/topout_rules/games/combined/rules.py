"""The Athletics check and foes of `unbound`, with the exertion, hazards and defences of `artifact`."""

from topout_rules.core import (
    Board,
    Check,
    Creature,
    Influence,
    Influences,
    Result,
    Roll,
    Section,
    replace,
    signed,
)
from topout_rules.games.artifact import rules as artifact
from topout_rules.games.artifact.resting import Rest
from topout_rules.games.artifact.survival import (
    ATTRIBUTE_SKILLS,
    ATTRIBUTES,
    OTHER_SHEET_FIELDS,
    STRENGTH,
    SURVIVAL_FIELDS,
    ArtifactSheet,
    Survival,
    SurvivalHouse,
)
from topout_rules.games.common import FALL_FIELDS, TURN_SECONDS, with_penalty
from topout_rules.games.unbound import rules as unbound
from topout_rules.games.unbound.rules import (
    SHEET_FIELDS,
    TN_FIELDS,
    USUAL_TN,
    AthleticsCheck,
    AthleticsGame,
    Counterattack,
    UnboundHouse,
    UnboundSheet,
)

HELP = f"""\
{unbound.CLIMBING}{artifact.SURVIVAL}\
- *Our ruling:* Strength's fatigue, a waiting penalty and the waterfall add up, and each full 10 is −1 on the check.

{unbound.CREDIT} {artifact.CREDIT} The blend is ours.
"""


STRAIN_PER_POINT = 10
"""Near TN 12, one point on 2d10 is worth about ten on d100."""

_UNBOUND_SHEET, _UNBOUND_HOUSE = UnboundSheet(), UnboundHouse()


class CombinedSheet(ArtifactSheet, frozen=True, gc=False):
    athletics: int = _UNBOUND_SHEET.athletics
    speed: float = _UNBOUND_SHEET.speed
    kit: bool = _UNBOUND_SHEET.kit


class CombinedHouse(SurvivalHouse, frozen=True, gc=False):
    angle_tn: tuple[int, ...] = _UNBOUND_HOUSE.angle_tn
    large_holds: int = _UNBOUND_HOUSE.large_holds


class StrainedCheck(AthleticsCheck, frozen=True, gc=False):
    """Strength CDF, a waiting penalty and the waterfall add up, and each full ten of them is −1."""

    spare_strain: int = 0
    """What is left over after the tens in `modifier`. The waterfall adds to it."""

    def total(self, roll: Roll, second: int) -> int:
        return roll.total + self.modifier - (self.spare_strain + second) // STRAIN_PER_POINT

    def needs(self) -> str:
        return f"{self.target - self.modifier}{' before the waterfall' if self.second_roll else ''}"

    def behind(self, result: Result) -> list[str]:
        parts = AthleticsCheck.behind(self, result)
        if not result.second:
            return parts
        points = (self.spare_strain + result.second.total) // STRAIN_PER_POINT
        return [*parts, f"−{points} from the waterfall [{result.second.working()}]"]


class Combined(Survival[CombinedSheet, CombinedHouse], AthleticsGame[CombinedSheet, CombinedHouse]):
    name = "combined"
    title = "Unbound Tales with The Artifact"
    short_title = "Combined"
    sheet = CombinedSheet
    # Strength matters here only to percent exertion and to a scene's own hazards.
    sheet_fields = (*SHEET_FIELDS, replace(STRENGTH, main=False), *OTHER_SHEET_FIELDS)
    house = CombinedHouse
    house_fields = (TURN_SECONDS, *TN_FIELDS, *SURVIVAL_FIELDS, *FALL_FIELDS)
    actions = (Rest, Counterattack)
    help = HELP
    credits = (unbound.AUTHOR, artifact.AUTHOR)
    stock_climbers = (
        {"name": "Wren", "athletics": 4, "speed": 8, "constitution": 45, "agility": 60, "hp": 24, "defence": 15},
        {"name": "Hald", "athletics": 3, "speed": 7, "constitution": 55, "agility": 35, "hp": 32, "defence": 14},
        {"name": "Ysolde", "athletics": 1, "speed": 6, "constitution": 40, "agility": 45, "hp": 22, "defence": 12},
        {"name": "Pim", "athletics": 2, "speed": 6, "constitution": 45, "agility": 50, "hp": 26, "defence": 13},
    )
    skills = replace(
        ATTRIBUTE_SKILLS,
        on_sheet={"athletics": "athletics", **ATTRIBUTE_SKILLS.on_sheet},
        usual_target=USUAL_TN,
        missing=0,
    )

    def climb_check(
        self,
        board: Board[CombinedSheet, CombinedHouse],
        creature: Creature[CombinedSheet],
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> Check:
        plain = self.athletics_check(board, creature, section, on_rope, influences)
        fatigue, penalty, waterfall = creature.sheet.str_cdf, creature.penalty, self.waterfall(board)
        points, spare = divmod(fatigue + penalty, STRAIN_PER_POINT)
        if not (points or waterfall):
            return plain
        cause = "fatigue and a hazard" if fatigue and penalty else "fatigue" if fatigue else "a hazard"
        influences = (*plain.influences, Influence(cause, -points)) if points else plain.influences
        modifier, spare = plain.modifier - points, spare if waterfall else 0
        return StrainedCheck(
            plain.dice, plain.target, modifier, influences, waterfall, skill=plain.skill, spare_strain=spare
        )

    def climb_check_with(
        self,
        board: Board[CombinedSheet, CombinedHouse],
        creature: Creature[CombinedSheet],
        skill: str,
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> Check:
        if skill not in ATTRIBUTES:
            return super().climb_check_with(board, creature, skill, section, on_rope, influences)
        return self.attribute_climb(board, creature, skill, with_penalty(creature, influences))

    def skill_check(
        self,
        board: Board[CombinedSheet, CombinedHouse],
        creature: Creature[CombinedSheet],
        skill: str,
        target: int,
        influences: Influences,
    ) -> Check:
        if skill in ATTRIBUTES:
            return super().skill_check(board, creature, skill, target, influences)
        skilled, no_rock = self.with_skill(creature, skill), Section(1, target=target)
        return replace(self.athletics_check(board, skilled, no_rock, False, influences), skill=self.skills.label(skill))

    def penalty_words(self, penalty: int) -> str:
        return signed(-(penalty // STRAIN_PER_POINT)) if penalty >= STRAIN_PER_POINT else ""
