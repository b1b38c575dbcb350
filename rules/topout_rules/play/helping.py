"""One climber's turn spent on another: a rescue, carrying, and aid."""

from topout_rules import limits
from topout_rules.core.checks import Check
from topout_rules.core.creatures import Creature
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Affected, Did
from topout_rules.core.table import Command, Table
from topout_rules.engine.acting import require, why_not_act, why_not_help, why_out_of_reach, why_unfit
from topout_rules.engine.checks import hold_check, on_next_roll
from topout_rules.engine.falls import pick_up
from topout_rules.play.ropework import heave
from topout_rules.refusal import Refusal


class Rescue(Command, frozen=True, tag="Rescue"):
    who: int
    helper: int

    def perform(self, table: Table) -> None:
        climber, helper = table[self.who], table[self.helper]
        require(why_no_rescue(table, climber) or why_not_rescue(table, helper, climber))
        safety = table.wall.top if helper.height == table.wall.top else 0.0
        heave(table, self.who, self.helper, rescue_check(table, helper, climber), "rescue", safety)


def rescue_check(table: Table, helper: Creature, climber: Creature) -> Check:
    return hold_check(table, helper, table.rock_of(climber))


def why_no_rescue(table: Table, climber: Creature) -> Refusal | None:
    if table.fit(climber):
        return Refusal(f"{climber.name} is neither exhausted nor down, and needs no rescue.")
    if not 0 < climber.height < table.wall.top:
        return Refusal(f"{climber.name} is already off the wall.")
    return None


def why_not_rescue(table: Table, helper: Creature, climber: Creature) -> Refusal | None:
    return why_unfit(table, helper, "rescue") or why_not_help(table, helper, climber, Cost.TURN, "make a rescue")


class Carry(Command, frozen=True, tag="Carry"):
    who: int
    helper: int

    def perform(self, table: Table) -> None:
        require(why_not_carry(table, table[self.helper], table[self.who]))
        pick_up(table, self.who, table.spend(self.helper, Cost.ACTION), "picks up")


def why_not_carry(table: Table, helper: Creature, climber: Creature) -> Refusal | None:
    if climber.carried_by == helper.id:
        return Refusal(f"{helper.name} already carries {climber.name}.")
    if table.passengers(climber):
        return Refusal(f"{climber.name} carries somebody, who must be set down first.", "setdown")
    return why_not_help(table, helper, climber, Cost.ACTION, "pick anybody up") or why_out_of_reach(
        table, helper, climber
    )


class SetDown(Command, frozen=True, tag="SetDown"):
    who: int

    def perform(self, table: Table) -> None:
        passenger = table[self.who]
        require(why_not_set_down(table, passenger))
        assert passenger.carried_by is not None
        carrier = table.spend(passenger.carried_by, Cost.ACTION)
        climber = table.change(self.who, carried_by=None, small_ledge=carrier.small_ledge)
        table.record(Did(carrier, "sets down", "help", other=climber))


def why_not_set_down(table: Table, climber: Creature) -> Refusal | None:
    if climber.carried_by is None:
        return Refusal(f"Nobody is carrying {climber.name}.")
    return why_not_act(table, table[climber.carried_by], Cost.ACTION, "set anybody down")


class Aid(Command, frozen=True, tag="Aid"):
    who: int
    helper: int

    def perform(self, table: Table) -> None:
        climber, helper = table[self.who], table[self.helper]
        require(why_not_aid(table, helper, climber))
        check = aid_check(table, helper)
        result = table.attempt(self.helper, check, "aid", by_degrees=True) if check else None
        aid = table.rules.aid(helper, result)
        if aid:
            earlier = [one for one in climber.aid if one.name != aid.name]
            table.change(self.who, aid=(*earlier, aid)[-limits.EDGE :])
        helpful = aid is not None and aid.modifier + aid.edge > 0
        deed = "helps" if helpful else "only hinders" if aid else "cannot help"
        table.record(Did(table.spend(self.helper, Cost.ACTION), deed, "help", other=climber))
        table.record(Affected(helper, result=result, purpose="aid"))


def aid_check(table: Table, helper: Creature) -> Check | None:
    return table.rules.aid_check(table, helper, helper.conditions + on_next_roll(helper))


def why_not_aid(table: Table, helper: Creature, climber: Creature) -> Refusal | None:
    if climber.down:
        return Refusal(f"{climber.name} is down, and will make no roll.")
    return why_not_help(table, helper, climber, Cost.ACTION, "aid anybody")
