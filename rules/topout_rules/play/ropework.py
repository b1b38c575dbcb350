"""The rope, pitons and ties."""

from topout_rules.core.checks import Check, Result
from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Did, Personal, Said, Voice
from topout_rules.core.log import Entry
from topout_rules.core.table import Command, Table
from topout_rules.core.units import snap
from topout_rules.core.wall import UP, Section
from topout_rules.engine.acting import require, why_not_act, why_not_help, why_unfit
from topout_rules.engine.checks import hold_check, must_hold_on
from topout_rules.engine.falls import fall, holds_on
from topout_rules.engine.moves import tell_moves
from topout_rules.engine.ties import has_partner_in_reach
from topout_rules.refusal import Refusal
from topout_rules.words import listed

_HAULING_STANCE = Section(1, holds="large")


class Hauled(Personal, frozen=True, gc=False):
    """A haul or a rescue."""

    helper: Creature
    start: float
    result: Result
    purpose: str
    arrived: bool

    def tell(self, voice: Voice) -> Entry:
        climber, helper = self.creature, self.helper
        details = voice.working(helper, self.purpose, self.result)
        if not self.result.outcome.grade:
            return Entry("slip", f"{helper.name} strains, but cannot move {climber.name}.", details)
        verb = "hauls" if climber.height > self.start else "lowers"
        words = f"{helper.name} {verb} {climber.name} to {voice.wall.spot(climber.height)}"
        facts = [voice.fact("saved" if self.purpose == "rescue" else "moved", climber, self.start, by=helper.name)]
        if self.arrived:
            facts.append(voice.fact("arrived", climber, by=helper.name))
        if self.arrived or self.purpose == "rescue":
            return Entry("goal", f"{words}.", details, words, facts=tuple(facts))
        return Entry("help", f"{words}.", details, facts=tuple(facts))

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.helper, self.creature)


def heave(table: Table, who: int, helper: int, check: Check, purpose: str, destination: float) -> None:
    """A helper's whole turn, spent on moving somebody else."""
    start, result = table[who].height, table.attempt(helper, check, purpose)
    passengers = table.passengers(table[who])
    if result.outcome.grade:
        table.change(who, carried_by=None)
        table.move(who, destination)
    arrived = table[who].height == table.goal_height and start != table.goal_height
    table.record(Hauled(table[who], table.spend(helper, Cost.TURN), start, result, purpose, arrived))
    if result.outcome.grade:
        tell_moves(table, passengers)
    else:
        table.tire(helper)


class FixRope(Command, frozen=True, tag="FixRope"):
    height: float | None

    def perform(self, table: Table) -> None:
        height = None if self.height is None else table.wall.place(self.height)
        if height != table.rope:
            table.state = replace(table.state, rope=height)
            words = "taken away" if height is None else f"fixed at {table.wall.spot(height)}"
            table.record(Said(f"The rope is {words}.", "help"))


class CutRope(Command, frozen=True, tag="CutRope"):
    def perform(self, table: Table) -> None:
        if table.rope is None:
            raise Refusal("There is no rope to cut.")
        hanging = [climber.id for climber in table.climbers if table.on_rope(climber)]
        table.state = replace(table.state, rope=None)
        table.record(Said("The rope is cut!", "harm", headline="The rope is cut"))
        came_off: set[int] = set()
        for who in hanging:
            climber = table[who]
            if who not in came_off and must_hold_on(table, climber) and (climber.down or not holds_on(table, who)):
                came_off |= fall(table, who)


class Haul(Command, frozen=True, tag="Haul"):
    who: int
    helper: int

    def perform(self, table: Table) -> None:
        climber, helper = table[self.who], table[self.helper]
        require(why_no_haul(table, climber) or why_not_haul(table, helper, climber))
        heave(table, self.who, self.helper, haul_check(table, helper), "haul", haul_destination(table, climber))


def haul_check(table: Table, helper: Creature) -> Check:
    return hold_check(table, helper, _HAULING_STANCE)


def haul_destination(table: Table, climber: Creature) -> float:
    return max(0.0, min(table.rope or 0.0, snap(climber.height + table.direction * table.rules.haul_distance)))


def why_no_haul(table: Table, climber: Creature) -> Refusal | None:
    if not table.on_rope(climber):
        return Refusal(f"{climber.name} is not on the rope.", "rope" if climber.uses_rope else "clip")
    if climber.carried_by is not None:
        return Refusal(f"{climber.name} is being carried. Haul {table[climber.carried_by].name} instead.")
    if haul_destination(table, climber) == climber.height:
        return Refusal(f"{climber.name} is already {'at the anchor' if table.direction == UP else 'on the ground'}.")
    return None


def why_not_haul(table: Table, helper: Creature, climber: Creature) -> Refusal | None:
    if refusal := why_not_help(table, helper, climber, Cost.TURN, "haul") or why_unfit(table, helper, "haul"):
        return refusal
    if not table.standing(helper) or helper.height < (table.rope or 0.0):
        return Refusal(f"To haul, {helper.name} must stand at or above the rope's anchor.")
    return None


class SetPiton(Command, frozen=True, tag="SetPiton"):
    who: int

    def perform(self, table: Table) -> None:
        require(why_no_piton(table, table[self.who]))
        table.spend(self.who, table.rules.piton_cost)
        climber = table.change(self.who, piton=table[self.who].height)
        table.record(Did(climber, f"sets a piton at {table.length(climber.height)}", "help"))


def why_no_piton(table: Table, climber: Creature) -> Refusal | None:
    if not climber.height:
        return Refusal(f"{climber.name} is on the ground, where a piton would hold nothing.")
    if table.anchors_fail and table.state.anchors_failed:  # Until then it goes in, and fails when it is needed.
        return Refusal("This rock holds no piton.")
    return why_not_act(table, climber, table.rules.piton_cost, "set a piton")


class Tie(Command, frozen=True, tag="Tie"):
    """They are tied to each other, and so to anybody whom one of them was tied to."""

    who: tuple[int, ...]

    def perform(self, table: Table) -> None:
        if len(set(self.who)) < 2:
            raise Refusal("It takes two climbers or more to tie together.")
        ties = {table[who].tie for who in self.who}
        if len(ties) == 1 and None not in ties:
            return
        tied = [c for c in table.climbers if c.id in self.who or (c.tie is not None and c.tie in ties)]
        tie = 1 + max(climber.tie or 0 for climber in table.climbers)
        for climber in tied:
            table.change(climber.id, tie=tie)
        words = f"{listed(climber.name for climber in tied)} tie themselves together."
        if too_far := [climber.name for climber in tied if not has_partner_in_reach(table, table[climber.id])]:
            words += f" A tie reaches {table.length(table.house.tie_length)}, so it is no use to {listed(too_far)} yet."
        table.record(Said(words, "help"))


class Untie(Command, frozen=True, tag="Untie"):
    who: int

    def perform(self, table: Table) -> None:
        if table[self.who].tie is not None:
            table.record(Did(untie(table, self.who), "unties", "help"))


def untie(table: Table, who: int) -> Creature:
    tie = table[who].tie
    tied = [climber.id for climber in table.climbers if tie is not None and climber.tie == tie]
    for freed in tied if len(tied) == 2 else [who]:
        table.change(freed, tie=None)
    return table[who]
