"""One climber's turn spent on another: a haul, a rescue, carrying, and aid."""

from collections.abc import Iterable
from typing import ClassVar, Self

from topout_rules.core import (
    UP,
    Affected,
    Check,
    Cost,
    Creature,
    Did,
    Entry,
    Personal,
    Refusal,
    Result,
    Section,
    Table,
    Voice,
    limits,
    replace,
    snap,
)
from topout_rules.engine import (
    Action,
    HelpingAction,
    fall_risk,
    hold_check,
    on_a_check,
    pick_up,
    shared,
    tell_moves,
    why_carried,
    why_out_of_reach,
    why_unfit,
)
from topout_rules.language import CLIMBER

_HAULING_STANCE = Section(1, holds="large")


class Hauled(Personal, frozen=True, gc=False):
    """A haul or a rescue."""

    helper: Creature
    start: float
    result: Result
    is_rescue: bool
    arrived: bool

    def tell(self, voice: Voice) -> Entry:
        climber, helper = self.creature, self.helper
        if not self.result.outcome.grade:
            entry = Entry("slip", f"{helper.name} strains, but cannot move {climber.name}.")
            return voice.with_roll(entry, helper, self.result)
        verb = "hauls" if climber.height > self.start else "lowers"
        banner = f"{helper.name} {verb} {climber.name}"
        words = f"{banner} to {voice.wall.spot(climber.height)}"
        facts = [voice.fact("saved" if self.is_rescue else "moved", climber, self.start, by=helper)]
        if self.arrived:
            facts.append(voice.fact("arrived", climber, by=helper))
        entry = Entry("help", f"{words}.", facts=tuple(facts))
        if self.arrived or self.is_rescue:
            entry = replace(entry, kind="goal", headline=words, banner=banner)
        return voice.with_roll(entry, helper, self.result)

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.helper, self.creature)


class Heave(HelpingAction, frozen=True):
    """A helper's whole turn, spent on moving somebody else."""

    cost, by_degrees = Cost.TURN, False
    is_rescue: ClassVar[bool] = False

    def destination(self, table: Table) -> float:
        raise NotImplementedError

    def check_by(self, table: Table, helper: Creature) -> Check:
        raise NotImplementedError

    def check(self, table: Table) -> Check:
        return self.check_by(table, table[self.helper])

    def resolve(self, table: Table, result: Result) -> None:
        start, passengers = table[self.who].height, table.passengers(table[self.who])
        if result.outcome.grade:
            table.change(self.who, carried_by=None)
            table.move(self.who, self.destination(table))
        arrived = table[self.who].height == table.goal_height and start != table.goal_height
        table.record(Hauled(table[self.who], table[self.helper], start, result, self.is_rescue, arrived))
        tell_moves(table, passengers)
        if not result.outcome.grade:
            table.tire(self.helper)


@shared(
    "haul", "Haul up or lower somebody on the rope", search_words="lower pull hoist winch rope", rank=21, letter="h"
)
class Haul(Heave, frozen=True, tag="Haul"):
    def why_not(self, table: Table) -> Refusal | None:
        helper = table[self.helper]
        if refusal := why_no_haul(table, table[self.who]) or super().why_not(table) or why_unfit(table, helper, "haul"):
            return refusal
        if not table.standing(helper) or helper.height < (table.rope or 0.0):
            return Refusal(f"To haul, {helper.name} must stand at or above the rope's anchor.")
        return None

    def check_by(self, table: Table, helper: Creature) -> Check:
        return hold_check(table, helper, _HAULING_STANCE)

    def destination(self, table: Table) -> float:
        return _hauled_to(table, table[self.who])

    def label(self, table: Table) -> tuple[str, str]:
        return "Haul up" if table.direction == UP else "Lower", table[self.who].name

    def intention(self, table: Table) -> str:
        return f"{'hauls' if table.direction == UP else 'lowers'} {table[self.who].name}"


def _hauled_to(table: Table, climber: Creature) -> float:
    return max(0.0, min(table.rope or 0.0, snap(climber.height + table.direction * table.rules.haul_distance)))


def why_no_haul(table: Table, climber: Creature) -> Refusal | None:
    if not table.on_rope(climber):
        return Refusal(f"{climber.name} is not on the rope.", "rope" if climber.uses_rope else "clip")
    if climber.carried_by is not None:
        return Refusal(f"{climber.name} is being carried. Haul {table[climber.carried_by].name} instead.")
    if _hauled_to(table, climber) == climber.height:
        return Refusal(f"{climber.name} is already {'at the anchor' if table.direction == UP else 'on the ground'}.")
    return None


@shared(
    "rescue",
    "Rescue a climber who is exhausted or down",
    key_asks_who=True,
    title="Rescue",
    phrase="make a rescue",
    rank=22,
    letter="R",
    key="R",
)
class Rescue(Heave, frozen=True, tag="Rescue"):
    is_rescue = True

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        in_need = (climber for climber in table.climbers if not why_no_rescue(table, climber))
        yield from (cls(climber.id, creature.id) for climber in table.nearest_first(creature, in_need))
        raise Refusal("Nobody needs a rescue: it is for a climber on the wall who is exhausted or down.")

    def why_not(self, table: Table) -> Refusal | None:
        return (
            why_no_rescue(table, table[self.who])
            or why_unfit(table, table[self.helper], "rescue")
            or super().why_not(table)
        )

    def check_by(self, table: Table, helper: Creature) -> Check:
        return hold_check(table, helper, table.rock_of(table[self.who]))

    def destination(self, table: Table) -> float:
        return table.wall.top if table[self.helper].height == table.wall.top else 0.0

    def label(self, table: Table) -> tuple[str, str]:
        return self.title, f"{table[self.who].name}, to {table.wall.spot(self.destination(table))}"

    def intention(self, table: Table) -> str:
        return f"rescues {table[self.who].name}"


def why_no_rescue(table: Table, climber: Creature) -> Refusal | None:
    if table.fit(climber):
        return Refusal(f"{climber.name} is neither exhausted nor down, and needs no rescue.")
    if not 0 < climber.height < table.wall.top:
        return Refusal(f"{climber.name} is already off the wall.")
    return None


@shared(
    "aid",
    "Help somebody's next roll",
    cost=Cost.ACTION,
    title="Help",
    phrase="aid anybody",
    search_words="help assist boost leg up guidance",
    rank=23,
    letter="i",
)
class Aid(HelpingAction, frozen=True, tag="Aid"):
    def why_not(self, table: Table) -> Refusal | None:
        climber = table[self.who]
        if climber.down:
            return Refusal(f"{climber.name} is down, and will make no roll.")
        too_far = why_out_of_reach(table, table[self.helper], climber) if table.rules.aid_needs_reach else None
        return super().why_not(table) or too_far

    def check(self, table: Table) -> Check | None:
        helper = table[self.helper]
        return table.rules.aid_check(table, helper, on_a_check(helper, table.rules.climbing_skill))

    def resolve(self, table: Table, result: Result) -> None:
        climber, helper = table[self.who], table[self.helper]
        if aid := table.rules.aid(helper, result):
            earlier = [one for one in climber.aid if one.name != aid.name]
            table.change(self.who, aid=(*earlier, aid)[-limits.EDGE :])
        phrase = "cannot help" if aid is None else "helps" if aid.modifier + aid.edge > 0 else "only hinders"
        table.record(Did(helper, phrase, "help", other=climber))
        table.record(Affected(helper, result=result if result.check.dice.count else None))


@shared(
    "carry",
    "Pick somebody up and carry them",
    cost=Cost.ACTION,
    has_rolls=False,
    title="Pick up",
    phrase="pick anybody up",
    search_words="piggyback lift",
    rank=24,
    letter="y",
)
class Carry(HelpingAction, frozen=True, tag="Carry"):
    def why_not(self, table: Table) -> Refusal | None:
        climber, helper = table[self.who], table[self.helper]
        if climber.carried_by == helper.id:
            return Refusal(f"{helper.name} already carries {climber.name}.")
        if table.passengers(climber):
            return Refusal(f"{climber.name} carries somebody, who must be set down first.", "setdown")
        return why_carried(helper, self.phrase) or super().why_not(table) or why_out_of_reach(table, helper, climber)

    def resolve(self, table: Table, result: Result) -> None:
        pick_up(table, self.who, table[self.helper], "picks up")


@shared(
    "setdown",
    "Set down somebody who is carried",
    cost=Cost.ACTION,
    takes=(CLIMBER,),
    has_rolls=False,
    title="Set down",
    phrase="set anybody down",
    search_words="put down drop",
    rank=25,
    letter="Y",
)
class SetDown(Action, frozen=True, tag="SetDown"):
    who: int
    """The passenger. Their carrier pays for it."""

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        yield from (cls(passenger.id) for passenger in table.passengers(creature))
        raise Refusal(f"{creature.name} is carrying nobody.")

    def actor(self, table: Table) -> int:
        if (carrier := table[self.who].carried_by) is None:
            raise Refusal(f"Nobody is carrying {table[self.who].name}.")
        return carrier

    @property
    def target(self) -> int:
        return self.who

    def risk(self, table: Table) -> str:
        passenger = replace(table[self.who], carried_by=None)
        is_dropped = table.helpless(passenger) and table.on_wall(table[self.actor(table)])
        return fall_risk(table, [passenger] if is_dropped else [])

    def resolve(self, table: Table, result: Result) -> None:
        carrier = table[self.actor(table)]
        climber = table.change(self.who, carried_by=None, small_ledge=carrier.small_ledge)
        table.record(Did(carrier, "sets down", "help", other=climber))
