"""Strength rolls that earn Surmount Points."""

from topout_rules.core import FAILURE, FALL, Board, Check, Creature, Easing, Influences, Section, figure
from topout_rules.games.artifact.resting import Rest
from topout_rules.games.artifact.survival import (
    OTHER_SHEET_FIELDS,
    STRENGTH,
    SUCCESSES,
    SURMOUNT_FIELDS,
    SURVIVAL_FIELDS,
    ArtifactHouse,
    ArtifactSheet,
    Survival,
)
from topout_rules.games.common import FALL_FIELDS, TURN_SECONDS, Seconds, with_penalty

SURVIVAL = """\
- **Fatigue** is the game's CDF (Character Difficulty Factor). A failed climb adds 2 to Strength's and 2 to
  Constitution's. With more than their Constitution, a climber is exhausted, and the next failure is a fall.
- **A rest** is a Constitution roll that takes 1 to 4 off both. *Our ruling:* it needs the whole turn, and a place to
  stand or the rope.
- **Hazards** are one d100 a round: 51–60 loose rock, 61–70 an overhang, 71–80 a stretch (a penalty of 2d10), 81–90 wet
  rock (3d6), 91–100 a ledge. A rope stops overhangs and stretches, and halves wet rock. *Our ruling:* a penalty waits
  for the next climb.
- **A wall's defences** are impervious rock (10%: a fall tears out the rope, and all on it fall), crumbling rock (10%:
  no climbing without a rope) and a waterfall (2%: 3d10 off each check).
"""
CREDIT = "*Survival Games: Rock Wall*, from The Artifact, is by Emmett O'Brian."

AUTHOR = "**Emmett O'Brian** wrote *Survival Games: Rock Wall*, from The Artifact."
HELP = f"""\
- **A climb** is d100 at or under Strength, less its fatigue. Full, half, quarter and eighth earn 1 to 4 Surmount Points
  of 2 m each. *Our ruling:* it takes the whole turn, and a move stops at a ledge.
- *Our ruling:* a fall is 1d8 for each full 3 vertical metres, and costs the turn.
{SURVIVAL}
{CREDIT}
"""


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
    stock_climbers = (
        {"name": "Wren", "strength": 55, "constitution": 45, "agility": 60, "hp": 15},
        {"name": "Hald", "strength": 70, "constitution": 55, "agility": 35, "hp": 20},
        {"name": "Ysolde", "strength": 45, "constitution": 40, "agility": 45, "hp": 15},
        {"name": "Pim", "strength": 50, "constitution": 45, "agility": 50, "hp": 15},
    )
    surface_matters = False

    def climb_check(
        self,
        board: Board[ArtifactSheet, ArtifactHouse],
        creature: Creature[ArtifactSheet],
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> Check:
        return self.attribute_climb(board, creature, "strength", with_penalty(creature, influences))

    def distance(
        self, board: Board[ArtifactSheet, ArtifactHouse], creature: Creature[ArtifactSheet], grade: int
    ) -> float:
        return board.house.sp_table[grade - 1] * board.house.sp_metres

    def easings(self, house: ArtifactHouse) -> list[Easing]:
        lengths = [figure(house.sp_metres * factor) for factor in (1.5, 2, 2.5, 3, 4, 5, 7.5, 10, 15, 25, 50)]
        cost = "each roll stands for more of the wall"
        return [
            Easing("sp_metres", metres, f"make a Surmount Point {metres} m", cost, 2 + step // 2)
            for step, metres in enumerate(lengths)
        ]
