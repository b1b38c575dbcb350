"""What the engine made of each climb, kept so that it need not be asked again.

Runs pass through the same moments over and over. A moment is a climber, or a foe that climbs, as they stand in given
surroundings. In a game whose `climbs_are_local`, each outcome of their climb is played once, with nobody else at the
table. A fall, a slip, damage, and a climb that is aided or takes anybody along, are always played in full.
"""

from bisect import bisect
from copy import copy
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from topout_rules.autoplay import Driver, Policy, bare_table, climb_or_wait, surroundings_of
from topout_rules.core import Check, Command, Creature, Personal, Roll, Roller, Table, outcome_odds, replace, rolls_of
from topout_rules.engine import CLIMBING, Climbed, Hurt, climb_check, cut_short, settle, together_here
from topout_rules.play import Climb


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
    odds, examples = outcome_odds(check), {check.judged(roll, 0): roll for roll in rolls_of(check)}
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
        if purpose == CLIMBING and (draw := draw_for(check)):
            return draw.rolls[self.pick(draw)]
        return super().roll(check, creature, purpose, by_degrees)


class _Known(Struct, frozen=True, gc=False):
    climber: Creature
    happenings: list[Personal]
    then: "_Moment | None"
    """For their next climb in this turn."""


class _Moment(Struct, gc=False):
    climber: Creature
    draw: Draw
    known: dict[int, _Known | None] = {}
    """By outcome. None for one that must be played in full."""


_moments: dict[tuple[Table, Creature], _Moment | None] = {}
_MOST_MOMENTS = 60_000
"""Some 50 MB in all."""


class RememberingDriver(Driver):
    """It plays exactly as a `Driver` does with the same roller, and about twice as fast."""

    def __init__(self, table: Table, policy: Policy, roller: OutcomeRoller) -> None:
        super().__init__(table, policy)
        self._roller, self._surroundings = roller, ()
        self._chosen: Command | None = None
        self._lone: Table | None = None

    def climb_or_wait(self, climber: Creature) -> Command:
        table = self.table
        self._chosen, self._moment = Climb(climber.id, table.direction), self._moment_of(climber)
        return self._chosen if self._moment else climb_or_wait(table, climber)

    def take(self, command: Command) -> None:
        """A climb is taken again while the turn lasts, unless something has come up that could change the choice."""
        table = self.table
        if type(command) is not Climb or command.direction != table.direction:
            super().take(command)
            return
        moment = self._moment if command is self._chosen else self._moment_of(table.creatures[command.who])
        if command.no_further_than is not None and table.house.roll_each == "section":
            moment = None  # It may stop short of the hard move, and so need no roll.
        while moment and (known := self._picked_from(moment, command.no_further_than)):
            table.take_turn(table.creatures[command.who])  # Before the move, which may change who else has a turn.
            own = table.creatures[command.who]
            table.creatures[own.id] = climber = replace(
                known.climber, name=own.name, id=own.id, damage=own.damage, temp_hp=own.temp_hp, reacted=own.reacted
            )
            for happening in known.happenings:
                table.happenings.append(replace(happening, creature=climber))
            self.tried, state = True, table.state
            settle(table)
            if not (
                (moment := known.then)
                and not (climber.foe or state.lead or state.wall.keeps_together)
                and table.state is state
                and table.creatures.get(own.id) is climber
                and (not state.events or surroundings_of(table) == self._surroundings)
                and not (self._foes_answer and self._interruption(climber))
            ):
                return
        super().take(command)

    def _picked_from(self, moment: _Moment, limit: float | None) -> _Known | None:
        """None for an outcome that must be played in full, whose roll then waits in the roller."""
        if (outcome := self._roller.pick(moment.draw)) not in moment.known:
            moment.known[outcome] = self._played_alone(moment.climber, moment.draw.rolls[outcome])
        known = moment.known[outcome]
        if (
            known
            and cut_short(moment.climber, self.table.direction, known.climber.height, limit) == known.climber.height
        ):
            return known
        self._roller.loaded = moment.draw.rolls[outcome]
        return None

    def _moment_of(self, creature: Creature) -> _Moment | None:
        """None unless sensible play has them climb now, with a single roll. It has nobody's name or wounds, so that
        more runs and more climbers meet it."""
        table = self.table
        if creature.aid or (table.anybody_carried and table.passengers(creature)):
            return None
        if (surroundings := surroundings_of(table)) != self._surroundings:
            self._surroundings, self._bare, self._lone = surroundings, bare_table(*surroundings), None
        anybody = replace(creature, name="", id=0, damage=0, temp_hp=0, reacted=False)
        try:
            return _moments[self._bare, anybody]
        except KeyError:
            return self._meet(anybody)

    def _meet(self, climber: Creature) -> _Moment | None:
        if len(_moments) > _MOST_MOMENTS:
            _moments.clear()
        table = self._alone(climber)
        climbs = (
            together_here(table, climber, table.direction) != "group" and type(climb_or_wait(table, climber)) is Climb
        )
        draw = draw_for(climb_check(table, climber, table.direction)) if climbs else None
        return _moments.setdefault((self._bare, climber), _Moment(climber, draw) if draw else None)

    def _played_alone(self, climber: Creature, roll: Roll) -> _Known | None:
        table = self._alone(climber)
        self._spare_dice.loaded, self._spare_dice.rolls_made = roll, 0
        Climb(climber.id, table.direction).perform(table)
        after, happenings = table[climber.id], [one for one in table.happenings if isinstance(one, Personal)]
        takes_others = together_here(table, climber, table.direction) and after.height != climber.height
        if (
            takes_others
            or table.roller.rolls_made
            or any(type(one) is Hurt or (type(one) is Climbed and one.loses_grip) for one in happenings)
        ):
            return None
        return _Known(after, happenings, None if after.turn_over else self._moment_of(after))

    def _alone(self, climber: Creature) -> Table:
        if self._lone is None:
            self._lone = copy(self._bare)
            self._lone.roller = self._spare_dice = OutcomeRoller("")
        self._lone.creatures, self._lone.happenings = {climber.id: climber}, []
        return self._lone
