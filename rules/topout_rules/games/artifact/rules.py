"""Strength rolls that earn Surmount Points."""

from topout_rules.core.board import Board
from topout_rules.core.checks import FAILURE, FALL, Check
from topout_rules.core.creatures import Creature, Influences
from topout_rules.core.game_parts import Easing
from topout_rules.core.wall import Section
from topout_rules.games.artifact.checks import SUCCESSES
from topout_rules.games.artifact.climbers import STOCK_CLIMBERS
from topout_rules.games.artifact.help import AUTHOR, HELP
from topout_rules.games.artifact.resting import Rest
from topout_rules.games.artifact.sheet import (
    OTHER_SHEET_FIELDS,
    STRENGTH,
    SURMOUNT_FIELDS,
    SURVIVAL_FIELDS,
    ArtifactHouse,
    ArtifactSheet,
    is_exhausted,
)
from topout_rules.games.artifact.survival import Survival
from topout_rules.games.common.metric import FALL_FIELDS, TURN_SECONDS, Seconds
from topout_rules.games.common.total_check import with_penalty
from topout_rules.words import figure


class Artifact(Survival[ArtifactSheet, ArtifactHouse]):
    name = "artifact"
    title = "The Artifact"
    turn = Seconds(action=None)
    sheet = ArtifactSheet
    sheet_fields = (STRENGTH, *OTHER_SHEET_FIELDS)
    house = ArtifactHouse
    house_fields = (TURN_SECONDS, *SURVIVAL_FIELDS, *SURMOUNT_FIELDS, *FALL_FIELDS)
    actions = (Rest,)
    results = (*reversed(SUCCESSES), FAILURE, FALL)
    help = HELP
    credits = (AUTHOR,)
    stock_climbers = STOCK_CLIMBERS
    surface_matters = False

    def climb_check(
        self,
        board: Board[ArtifactSheet, ArtifactHouse],
        creature: Creature[ArtifactSheet],
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> Check:
        influences = with_penalty(creature, influences)
        return self.attribute_climb(board, creature, "strength", influences, is_exhausted(creature))

    def hold_check(
        self,
        board: Board[ArtifactSheet, ArtifactHouse],
        creature: Creature[ArtifactSheet],
        section: Section,
        influences: Influences,
    ) -> Check:
        return self.attribute_climb(board, creature, "strength", influences, False)

    def distance(
        self, board: Board[ArtifactSheet, ArtifactHouse], creature: Creature[ArtifactSheet], grade: int
    ) -> float:
        house = board.house
        return house.sp_table[grade - 1] * house.sp_metres

    def easings(self, house: ArtifactHouse) -> list[Easing]:
        lengths = [figure(house.sp_metres * factor) for factor in (1.5, 2, 2.5, 3, 4, 5, 7.5, 10, 15, 25, 50)]
        cost = "each roll stands for more of the wall"
        return [
            Easing("sp_metres", metres, f"make a Surmount Point {metres} m", cost, 2 + step // 2)
            for step, metres in enumerate(lengths)
        ]
