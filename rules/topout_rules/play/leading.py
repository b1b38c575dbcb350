"""The steps of a party that has a plan: waiting, and fixing the leader's rope."""

from collections.abc import Sequence

from topout_rules.core.checks import Result
from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Did, Happening, Voice
from topout_rules.core.log import Entry
from topout_rules.core.table import Table
from topout_rules.engine.action import SoloAction
from topout_rules.play.turn import Climb
from topout_rules.words import listed


class WaitedFor(Happening, frozen=True, gc=False):
    climbers: Sequence[Creature]
    awaited: str

    def tell(self, voice: Voice) -> Entry:
        verb = "waits" if len(self.climbers) == 1 else "wait"
        return Entry("turn", f"{listed(map(voice.name, self.climbers))} {verb} for {self.awaited}.")

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return tuple(self.climbers)


class Wait(SoloAction, frozen=True, tag="Wait"):
    """It ends their turn, and the turns of those next in the order who wait for the same."""

    awaited: str
    others: tuple[int, ...] = ()

    name, space = "wait", "waits"

    def resolve(self, table: Table, result: Result) -> None:
        waiting = []
        for who in (self.who, *self.others):
            table.take_turn(table[who])
            waiting.append(table.end_turn(who))
        table.record(WaitedFor(waiting, self.awaited))

    def label(self, table: Table) -> tuple[str, str]:
        return "Wait for", self.awaited

    def intention(self, table: Table) -> str:
        company = f", with {listed(table[who].name for who in self.others)}" if self.others else ""
        return f"waits for {self.awaited}{company}"


class FixLeadRope(SoloAction, frozen=True, tag="FixLeadRope"):
    then: Climb | None = None
    """For a roll that was called out while the rope was still to be fixed."""

    name, title = "fix", "Fix the rope"

    def resolve(self, table: Table, result: Result) -> None:
        leader = table[self.who]
        table.state = replace(table.state, rope=leader.height)
        table.record(Did(leader, f"fixes the rope at {table.wall.spot(leader.height)}", "help"))
        if self.then:
            self.then.perform(table)

    def intention(self, table: Table) -> str:
        return f"fixes the rope at {table.wall.spot(table[self.who].height)}"
