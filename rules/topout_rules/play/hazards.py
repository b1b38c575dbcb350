"""A hazard: whom it threatens, and what it does to them."""

from typing import ClassVar

from topout_rules.core.checks import Result
from topout_rules.core.creatures import Creature
from topout_rules.core.dice import D100, Roll
from topout_rules.core.happenings import Affected, Happening, Place, Voice
from topout_rules.core.log import Entry
from topout_rules.core.state import Effect, Group, Hazard
from topout_rules.core.table import Command, Table
from topout_rules.engine.attacking import strike
from topout_rules.engine.checks import skill_check
from topout_rules.language.line import Line
from topout_rules.language.verbs import verb
from topout_rules.refusal import Refusal


class HazardCame(Happening, frozen=True, gc=False):
    hazard: Hazard | None
    roll: Roll | None
    """None when the GM chose."""
    expected: bool
    """The game has hazards of its own. If not, a calm round would tell the players that the scene has some."""

    def tell(self, voice: Voice) -> Entry:
        hazard = self.hazard
        details = () if voice.for_players else (f"Hazard: {self.roll.working() if self.roll else 'the GM chose'}",)
        if hazard is None:
            return Entry("calm", "No hazard this round.", details, secret=not self.expected)
        return Entry("hazard", f"{hazard.name}! {hazard.text}".rstrip(), details, hazard.name)


class PenaltyRolled(Happening, frozen=True, gc=False):
    place: ClassVar[Place] = Place.FOLLOWS

    roll: Roll

    def tell(self, voice: Voice) -> Entry:
        return Entry("hazard", "", (f"Penalty {self.roll.total}: {self.roll.working()}",))


class ForceHazard(Command, frozen=True, tag="ForceHazard"):
    hazard: int | None

    def perform(self, table: Table) -> None:
        table.rules.require_hazards()
        suffer(table, None if self.hazard is None else table.state.hazards[self.hazard], None)


@verb("hazard HAZARD [ROLL…]", "Bring a hazard now, and leave the round open", 71, lambda rules: rules.hazards)
def read_hazard(line: Line) -> Command:
    if (hazard := hazard_named(line)) is None:
        raise Refusal("To skip the hazard, close the round with: round none")
    return ForceHazard(hazard)


def hazard_named(line: Line) -> int | None:
    line.table.rules.require_hazards()
    if line.keyword("none", "skip"):
        return None
    return line.named([hazard.name for hazard in line.table.state.hazards], "hazard")


def hazard_is_due(table: Table) -> bool:
    if not (table.rules.built_in_hazards or any(hazard.range for hazard in table.state.hazards)):
        return False
    return any(table.on_wall(climber) and not climber.down for climber in table.climbers)


def roll_hazard(table: Table) -> None:
    roll = table.roller.throw(D100, "The round", "hazard roll")
    suffer(
        table, next((h for h in table.state.hazards if h.range and h.range[0] <= roll.total <= h.range[1]), None), roll
    )


def suffer(table: Table, hazard: Hazard | None, roll: Roll | None) -> None:
    party = _exposed_to(table, hazard) if hazard else []
    if roll and hazard and hazard.section is not None and not party:
        hazard = None  # Nobody is there, so the players do not learn of it.
    table.record(HazardCame(hazard, roll, bool(table.rules.built_in_hazards)))
    if hazard is None:
        return
    # Chosen before anybody falls, so that the leader stays the leader throughout.
    threatened = [_threatened(table, party, effect.who) for effect in hazard.effects]
    for effect, targets in zip(hazard.effects, threatened, strict=True):
        penalty = 0
        if effect.penalty:
            penalty_roll = table.roller.throw(effect.penalty, hazard.name, "penalty")
            table.record(PenaltyRolled(penalty_roll))
            penalty = max(0, penalty_roll.total)
        for target in targets:
            if not table[target.id].down:
                _afflict(table, target.id, effect, penalty)


def _exposed_to(table: Table, hazard: Hazard) -> list[Creature]:
    flyers = {climber.id for climber in table.climbers if climber.fly_speed}
    party = [one for one in table.climbers if not (one.down or one.id in flyers or one.carried_by in flyers)]
    if (section := hazard.section) is None:
        return party
    there = (one for one in party if table.section_of(one) == section or table.wall.is_beside(one.height, section))
    return [climber for climber in there if not table.done(climber)]


def _threatened(table: Table, party: list[Creature], group: Group) -> list[Creature]:
    if group == "everyone":
        return [climber for climber in party if not table.done(climber)]
    on_wall = [climber for climber in party if table.on_wall(climber)]
    if group == "wall" or not on_wall:
        return on_wall
    leader = max(on_wall, key=lambda climber: (climber.height, climber.carried_by is None))
    if group == "leader":
        return [leader]
    return [climber for climber in party if climber is not leader and climber.height <= leader.height]


def _afflict(table: Table, who: int, effect: Effect, penalty: int) -> None:
    climber = table[who]
    rope = effect.rope if table.on_rope(climber) else "no help"
    if rope == "immune":
        table.record(Affected(climber, "is safe on the rope", "are safe on the rope"))
        return
    if effect.roll != "none" and _avoids(table, climber, effect).outcome.grade:
        return
    divisor = 2 if rope == "half" else 1
    if effect.ledge and table.on_wall(climber):
        table.change(who, small_ledge=True)
        table.record(Affected(climber, "finds a small ledge to stand on", "find small ledges to stand on"))
    if amounts := {key: amount // divisor for key, amount in effect.exertion if amount // divisor}:
        table.rules.require_hazards().tire(table, who, amounts)
    if share := penalty // divisor:
        table.change(who, penalty=climber.penalty + share)
        words = table.rules.penalty_words(share)
        hindrance = f"at {words} on the next climb" if words else "hampered a little"
        table.record(Affected(climber, f"is {hindrance}", f"are {hindrance}"))
    if effect.damage:
        roll = table.roller.throw(effect.damage, climber.name, "damage")
        strike(table, who, roll.total // divisor, roll)


def _avoids(table: Table, climber: Creature, effect: Effect) -> Result:
    check, purpose = skill_check(table, climber, effect.roll, effect.target), table.rules.skills.purpose(effect.roll)
    result = table.attempt(climber.id, check, purpose)
    alone, together = ("gets clear", "get clear") if result.outcome.grade else ("", "")
    table.record(Affected(climber, alone, together, result, purpose))
    return result
