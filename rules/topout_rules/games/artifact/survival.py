"""Exertion, rest, hazards and the wall's defences: the part of Rock Wall that `combined` has too."""

from collections.abc import Mapping
from typing import ClassVar

from topout_rules.core.board import Board
from topout_rules.core.checks import Check
from topout_rules.core.creatures import Creature, Influence, Influences
from topout_rules.core.dice import Dice
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cell, Column, Tone
from topout_rules.core.happenings import Affected, BecameExhausted, Personal, Place, Voice
from topout_rules.core.log import Entry
from topout_rules.core.optional_parts import Exertion, Hazards
from topout_rules.core.skills import Skills
from topout_rules.games.artifact.checks import attribute_check
from topout_rules.games.artifact.hazards import DEFENCES, HAZARDS, WATERFALL
from topout_rules.games.artifact.sheet import (
    EFFECT_FIELDS,
    ArtifactSheet,
    ArtifactSheetT,
    SurvivalBoard,
    SurvivalHouseT,
    fatigue_gained,
    is_exhausted,
)
from topout_rules.games.common.metric import MetricGame

ATTRIBUTES = ("agility", "strength", "constitution")
ATTRIBUTE_SKILLS = Skills({key: key for key in ATTRIBUTES}, ATTRIBUTES, "roll", ATTRIBUTES, None, 40)


class Tired(Personal, frozen=True, gc=False):
    place: ClassVar[Place] = Place.FOLLOWS

    sheet: ArtifactSheet

    def tell(self, voice: Voice) -> Entry:
        sheet = self.sheet
        fatigue = f"{sheet.str_cdf} on Strength, and {sheet.con_cdf} of {sheet.constitution} on Constitution"
        return Entry("tire", "", (f"{self.creature.name}'s fatigue is now {fatigue}",))


def _fatigue(board: SurvivalBoard, climber: Creature[ArtifactSheet]) -> Cell:
    sheet = climber.sheet
    share = sheet.con_cdf / sheet.constitution
    tone: Tone = "danger" if share >= 0.8 else "warn" if share >= 0.5 else "good"
    tip = f"Constitution CDF {sheet.con_cdf} of {sheet.constitution}; Strength CDF {sheet.str_cdf}"
    return Cell(f"{sheet.con_cdf}/{sheet.constitution}", tone, tip, min(1.0, share))


def _tire(board: SurvivalBoard, who: int, amounts: Mapping[str, int] | None = None) -> None:
    before = board[who]
    if before.climbs_freely:
        return
    sheet = before.sheet
    strength, constitution = fatigue_gained(board.house, sheet, amounts)
    after = board.change(
        who, sheet=replace(sheet, str_cdf=sheet.str_cdf + strength, con_cdf=sheet.con_cdf + constitution)
    )
    if amounts is not None:
        board.record(Affected(after, "tires", "tire"))
    board.record(Tired(after, after.sheet))
    if is_exhausted(after) and not is_exhausted(before):
        board.record(BecameExhausted(after))


class Survival(MetricGame[ArtifactSheetT, SurvivalHouseT]):
    exertion = Exertion(_tire, is_exhausted)
    defences = DEFENCES
    skills = ATTRIBUTE_SKILLS
    hazards = Hazards(ATTRIBUTES, EFFECT_FIELDS, _tire, HAZARDS, "3d6")
    columns = (
        Column(
            "Fatigue",
            "Constitution CDF (Character Difficulty Factor) against Constitution. Past it, a climber is exhausted.",
            _fatigue,
            rank=2,
        ),
    )

    def skill_check(
        self,
        board: Board[ArtifactSheetT, SurvivalHouseT],
        creature: Creature[ArtifactSheetT],
        skill: str,
        target: int,
        influences: Influences,
    ) -> Check:
        return attribute_check(self.skills.label(skill), self.skills.score(creature, skill), influences)

    def attribute_climb(
        self,
        board: SurvivalBoard,
        creature: Creature[ArtifactSheet],
        attribute: str,
        influences: Influences,
        failure_falls: bool,
    ) -> Check:
        """An attribute roll on the rock, which fatigue and a waterfall hinder."""
        if fatigue := creature.sheet.str_cdf:
            influences += (Influence("fatigue", -fatigue),)
        score = getattr(creature.sheet, attribute)
        return attribute_check(attribute.title(), score, influences, self.waterfall(board), failure_falls)

    def waterfall(self, board: SurvivalBoard) -> tuple[str, Dice] | None:
        return WATERFALL if "waterfall" in board.state.defences else None
