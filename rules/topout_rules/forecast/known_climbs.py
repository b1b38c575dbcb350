"""What the engine made of each climb, kept so that it need not be asked again.

Runs pass through the same moments over and over. A moment is a climber, or a foe that climbs, as they stand in given
surroundings. Each outcome of their climb is played once, on a table that holds the moment and nothing else. A rule
that looks further, such as at the round or at another creature, fails there, and so that climb is always played in
full. A run goes the same way whatever is known.
"""

from bisect import bisect
from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, NoReturn

from msgspec import Struct
from msgspec.structs import astuple

from topout_rules.autoplay.driver import Driver, Policy, instead_of_climbing
from topout_rules.autoplay.sensible import climb_or_wait
from topout_rules.core.checks import Check, rolls_of
from topout_rules.core.creatures import Creature
from topout_rules.core.dice import Roll
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Personal
from topout_rules.core.odds import outcome_odds
from topout_rules.core.rollers import Roller
from topout_rules.core.state import State
from topout_rules.core.table import Command, Table
from topout_rules.engine.checks import climb_check
from topout_rules.engine.climbing import goes_past
from topout_rules.play.turn import Climb


class Draw(Struct, frozen=True, gc=False):
    """How to pick an outcome of a check with one number from 0 to 1."""

    bounds: list[float]
    rolls: list[Roll]
    """One that gives each outcome."""


@lru_cache(maxsize=4096)
def draw_for(check: Check) -> Draw | None:
    """None for a check that has a second roll, or dice added to it."""
    if check.second_roll or check.added_dice:
        return None
    if (plain := check.without_causes()) != check:
        return draw_for(plain)
    odds, examples = outcome_odds(check), {check.outcome(roll, 0): roll for roll in rolls_of(check)}
    return Draw(list(accumulate(odds.values()))[:-1], [examples[outcome] for outcome in odds])


class OutcomeRoller(Roller):
    loaded: Roll | None = None
    """The next check's roll, if it has been picked already."""

    def pick(self, draw: Draw) -> int:
        if not draw.rolls[0].dice.count:
            return 0
        self.rolls_made += 1
        return bisect(draw.bounds, self.random())

    def roll(self, check: Check, creature: Creature, purpose: str, by_degrees: bool) -> Roll:
        if roll := self.loaded:
            self.loaded = None
            return roll
        if purpose == "climb" and (draw := draw_for(check)):
            return draw.rolls[self.pick(draw)]
        return super().roll(check, creature, purpose, by_degrees)


_MOST_MOMENTS, _MOST_SURROUNDINGS = 60_000, 50
"""Some 50 MB in all."""
_IN_THE_STATE = ("rules", "goal", "wall", "house", "defences", "rope", "lead")
_ON_THE_TABLE = ("party_influences", "anybody_carried", "way_for_all")
"""The surroundings. Whatever is not listed is out of a remembered climb's sight."""
_surroundings_of = attrgetter(*(f"state.{name}" for name in _IN_THE_STATE), *_ON_THE_TABLE)
_NOBODY = Creature("", Struct(), id=10**6, damage=-1, temp_hp=-1)


def _as(climber: Creature, other: Creature) -> Creature:
    """With the other's name, id and wounds. A moment has nobody's, so that more runs and more climbers meet it."""
    return replace(climber, name=other.name, id=other.id, damage=other.damage, temp_hp=other.temp_hp)


def _out_of_sight(*_: object) -> NoReturn:
    raise LookupError


_Anybody = type(
    "_Anybody", (Creature,), {"down": False, **dict.fromkeys(("name", "damage", "temp_hp"), property(_out_of_sight))}
)


class _OneCreature(dict[int, Creature]):
    __iter__ = __len__ = __contains__ = get = keys = values = items = _out_of_sight


class _LoneTable(Table):
    """It has the surroundings, room for one climber, and no dice."""

    def __init__(self, table: Table) -> None:
        in_sight: dict[str, Any] = {name: getattr(table.state, name) for name in _IN_THE_STATE}
        self.dice = OutcomeRoller("")
        self.dice.random = _out_of_sight
        super().__init__(State(title="", climbers=(), **in_sight), self.dice)
        vars(self).update({name: getattr(table, name) for name in _ON_THE_TABLE}, state=SimpleNamespace(**in_sight))
        del self.climber_ids, self.foe_ids, self.order

    def seat(self, climber: Creature) -> Creature:
        self.creatures, self.happenings = _OneCreature({climber.id: _Anybody(*astuple(climber))}), []
        return self[climber.id]

    def take_turn(self, creature: Creature) -> None:
        """That is done at the real table."""


class _Known(Struct, frozen=True, gc=False):
    climber: Creature
    happenings: list[Personal]


class _Moment(Struct, gc=False):
    climber: Creature
    has_nothing_else: bool = False
    """Whatever the others do, there is nothing that they would do instead of climbing."""
    draw: Draw | None = None
    """None unless sensible play can climb now, with a single roll."""
    known: dict[int, _Known | None] = {}
    """By outcome. None where the climb depends on more than the moment."""


class _Memory:
    """Of one set of surroundings."""

    def __init__(self, table: Table) -> None:
        self.table = _LoneTable(table)
        self.moments: dict[Creature, _Moment] = {}

    def meet(self, climber: Creature) -> _Moment:
        if len(self.moments) % 1000 == 999 and sum(len(one.moments) for one in _memories.values()) > _MOST_MOMENTS:
            _memories.clear()
        moment = self.moments[climber] = _Moment(climber)
        table, seated = self.table, self.table.seat(climber)
        with suppress(Exception):  # A true fault comes again at the real table.
            if isinstance(climb_or_wait(table, seated), Climb):
                moment.draw = draw_for(climb_check(table, seated, table.direction))
            moment.has_nothing_else = not instead_of_climbing(table, seated)
        return moment

    def play(self, climber: Creature, roll: Roll) -> _Known | None:
        table = self.table
        table.dice.loaded = roll
        try:
            Climb(table.seat(climber).id, table.direction).perform(table)
        except Exception:
            return None
        after = Creature(*astuple(table[climber.id]))
        personal = [one for one in table.happenings if isinstance(one, Personal)]
        return _Known(after, personal) if after == _as(after, _NOBODY) and personal == table.happenings else None


_memories: dict[Hashable, _Memory] = {}


class RememberingDriver(Driver):
    """It plays exactly as a `Driver` does with the same roller, and several times as fast."""

    def __init__(self, table: Table, policy: Policy, roller: OutcomeRoller) -> None:
        super().__init__(table, policy)
        self._roller = roller
        self._surroundings: Hashable = None
        self._climb: Command | None = None

    def choice_of(self, climber: Creature) -> Command:
        table, moment = self.table, self._moment_of(climber)
        if not moment.has_nothing_else and (step := instead_of_climbing(table, climber)):
            return step
        if not moment.draw:
            return climb_or_wait(table, climber)
        self._climb, self._moment = Climb(climber.id, table.direction), moment
        return self._climb

    def perform(self, step: Command) -> None:
        table = self.table
        if type(step) is not Climb or step.direction != table.direction:
            step.perform(table)
            return
        moment = self._moment if step is self._climb else self._moment_of(table.creatures[step.who])
        if not moment.draw:
            step.perform(table)
            return
        outcome, limit = self._roller.pick(moment.draw), step.no_further_than
        if outcome not in moment.known:
            moment.known[outcome] = self._memory.play(moment.climber, moment.draw.rolls[outcome])
        known = moment.known[outcome]
        if known is None or (limit is not None and goes_past(moment.climber.height, known.climber.height, limit)):
            self._roller.loaded = moment.draw.rolls[outcome]
            step.perform(table)
        else:
            self._repeat(step.who, known)

    def _moment_of(self, creature: Creature) -> _Moment:
        if (surroundings := _surroundings_of(self.table)) != self._surroundings:
            if len(_memories) > _MOST_SURROUNDINGS:
                _memories.clear()
            self._surroundings = surroundings
            self._memory = _memories.get(surroundings) or _memories.setdefault(surroundings, _Memory(self.table))
        anybody = _as(creature, _NOBODY)
        return self._memory.moments.get(anybody) or self._memory.meet(anybody)

    def _repeat(self, who: int, known: _Known) -> None:
        table = self.table
        table.take_turn(table.creatures[who])  # Before the move, which may change who else has a turn.
        before = table.creatures[who]
        table.creatures[who] = climber = _as(known.climber, before)
        if climber.reacted and not before.reacted:
            climber = table.change(who, reacted=False)
        for happening in known.happenings:
            table.happenings.append(replace(happening, creature=climber))
