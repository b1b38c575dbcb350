"""The hazards of the d100: rolling for one, and calling for one."""

from typing import ClassVar

from topout_rules.core.dice import D100, Roll
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Happening, Place, Voice
from topout_rules.core.log import Entry, paragraphs_of
from topout_rules.core.state import Hazard
from topout_rules.core.table import Command, Table
from topout_rules.engine.acting import require, why_down
from topout_rules.engine.hazards import afflict, exposed_to, threatened_by
from topout_rules.language.arguments import ANYBODY, Name
from topout_rules.language.line import Line
from topout_rules.language.verbs import verb
from topout_rules.refusal import Refusal


class HazardCame(Happening, frozen=True, gc=False):
    hazard: Hazard
    roll: Roll | None
    """None when the GM chose."""

    def tell(self, voice: Voice) -> Entry:
        hazard, details = self.hazard, () if voice.for_players else _dice(self.roll)
        return Entry("hazard", " ".join([f"{hazard.name}!", *paragraphs_of(hazard.text)]), details, hazard.name)


class NoHazardCame(Happening, frozen=True, gc=False):
    """It is logged only for its d100. The players hear nothing, which also hides whether the scene has hazards."""

    place: ClassVar[Place] = Place.ALONE
    roll: Roll | None

    def tell(self, voice: Voice) -> Entry:
        return Entry("calm", "The round closes.", _dice(self.roll), secret=True)


def _dice(roll: Roll | None) -> tuple[str, ...]:
    return (f"Hazard: {roll.working() if roll else 'the GM chose'}",)


class ForceHazard(Command, frozen=True, tag="ForceHazard"):
    hazard: int | None
    on: int | None = None
    """The one creature that all of it is aimed at, wherever they are."""

    def perform(self, table: Table) -> None:
        table.rules.require_hazards()
        hazard = None if self.hazard is None else table.state.hazards[self.hazard]
        if hazard is None or self.on is None:
            suffer(table, hazard, None)
            return
        require(why_down(table[self.on]) and Refusal(f"{table[self.on].name} is down, and hazards pass them by."))
        table.record(HazardCame(hazard, None))
        afflict(table, hazard, [[self.on]] * len(hazard.effects))


def hazard_is_due(table: Table) -> bool:
    if not (table.rules.built_in_hazards or (table.state.hazards and any(one.range for one in table.state.hazards))):
        return False
    for climber in table.climbers:
        if table.on_wall(climber) and not climber.down:
            return not table.state.between_rounds
    return False


def roll_hazard(table: Table) -> None:
    roll = table.roller.throw(D100, "The round", "hazard roll")
    suffer(table, _hazard_at(table, roll.total), roll)


def _hazard_at(table: Table, number: int) -> Hazard | None:
    for hazard in table.state.hazards:
        if hazard.range and hazard.range[0] <= number <= hazard.range[1]:
            return hazard
    return None


def suffer(table: Table, hazard: Hazard | None, roll: Roll | None) -> None:
    if roll and hazard and hazard.section is not None and not exposed_to(table, hazard):
        hazard = None  # Nobody is there, so the players do not learn of it.
    table.record(HazardCame(hazard, roll) if hazard else NoHazardCame(roll))
    if hazard:
        afflict(table, hazard, threatened_by(table, hazard))


def _hazard_named(line: Line) -> int | None:
    line.table.rules.require_hazards()
    return (
        None if line.keyword("none", "skip") else line.named([one.name for one in line.table.state.hazards], "hazard")
    )


def _force_hazard(line: Line, hazard: int | None, on: int | None = None) -> ForceHazard:
    if hazard is None:
        raise Refusal("To skip the hazard, close the round with: round none")
    return ForceHazard(hazard, on)


HAZARD = Name(key="hazard", usage="HAZARD", kind="hazard", label="Hazard", take=_hazard_named)
verb(
    "hazard",
    (HAZARD, replace(ANYBODY, key="on", label="On", after=("on",), otherwise="whoever it threatens")),
    _force_hazard,
    "Bring a hazard now, and leave the round open",
    rank=71,
    has_rolls=True,
    applies=lambda rules: rules.hazards,
    title="Bring a hazard",
    words="bring the hazard {hazard}[ on {on}]",
)
