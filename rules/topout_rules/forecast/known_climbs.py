"""What the engine made of each climb, kept so that it need not be asked again.

Runs pass through the same moments over and over. A moment is a climber, or a foe that climbs, as they stand in given
surroundings. In a game whose `climbs_are_local`, each outcome of their climb is played once, with nobody else at the
table. What a failure then brings is played in full, and so is a climb that is aided or takes anybody along.
"""

from bisect import bisect
from copy import copy
from functools import lru_cache
from itertools import accumulate
from typing import Any

from msgspec import Struct

from topout_rules.autoplay import Driver, Policy, climb_or_wait
from topout_rules.core import (
    NO_CHECK,
    Check,
    Command,
    Creature,
    Roll,
    Roller,
    Table,
    outcome_odds,
    replace,
    rolls_of,
    snap,
)
from topout_rules.engine import (
    CLIMBING,
    Climbed,
    anybody,
    bare_table,
    could_set_off,
    cut_short,
    make_climb,
    rock_check,
    rolled_at,
    settle,
    suffer,
    together_here,
)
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
    happenings: list[Any]
    climbed: Climbed
    """One of those."""
    falls: bool
    does_harm: bool
    then: "_Moment | None"
    """For their next climb in this turn, if it needs no more thought."""


class _Moment(Struct, gc=False):
    climber: Creature
    rolled_at: float
    draw: Draw
    known: dict[int, _Known | None] = {}
    """By outcome. None for one that must be played in full."""


_moments: dict[tuple[Table, Creature], _Moment | None] = {}
_MOST_MOMENTS = 60_000
"""Some 50 MB in all."""


class RememberingDriver(Driver):
    """It plays exactly as a `Driver` does with the same roller, and several times as fast."""

    def __init__(self, table: Table, policy: Policy, roller: OutcomeRoller) -> None:
        super().__init__(table, policy)
        self._roller, table.remembers = roller, True
        self._chosen: Command | None = None
        self._lone: Table | None = None

    def climb_or_wait(self, climber: Creature) -> Command:
        table = self.table
        self._chosen, self._moment = Climb(climber.id, table.direction), self._moment_of(climber)
        return self._chosen if self._moment else climb_or_wait(table, climber)

    def take(self, command: Command) -> None:
        if not (type(command) is Climb and command.direction == self.table.direction and self._recalls(command)):
            super().take(command)

    def _recalls(self, command: Climb) -> bool:
        """Takes it, and again while the turn lasts and nothing comes up. False if one is left to be played in full."""
        table, who, limit, roller = self.table, command.who, command.no_further_than, self._roller
        moment = self._moment if command is self._chosen else self._moment_of(table.creatures[who])
        if moment is None or (limit is not None and (snap(limit) - moment.rolled_at) * table.direction <= 0):
            return False
        table.take_turn(table.creatures[who])  # Before the move, which may change who else has a turn.
        own, self.tried = table.creatures[who], True
        while moment:
            if (outcome := roller.pick(moment.draw)) not in moment.known:
                moment.known[outcome] = self._played_alone(moment.climber, moment.draw.rolls[outcome])
            if not (known := moment.known[outcome]):
                roller.loaded = moment.draw.rolls[outcome]
                return False
            table.creatures[who] = climber = replace(
                known.climber, name=own.name, id=who, damage=own.damage, temp_hp=own.temp_hp, reacted=own.reacted
            )
            if limit is not None and known.climbed.result.outcome.gets_on:
                climber = table.move(who, cut_short(own, table.direction, climber.height, limit))
            for happening in known.happenings:
                table.happenings.append(replace(happening, creature=climber))
            if known.does_harm:
                suffer(table, who, known.climbed.result, known.falls)
            if known.does_harm or self._needs_settling(climber, known.climbed):
                settle(table)
                break
            moment = None if not known.then or self._may_choose_otherwise(climber) else known.then
        return True

    def _needs_settling(self, climber: Creature, climbed: Climbed) -> bool:
        table = self.table
        return bool(climber.way or climber.tie is not None or table.conditions_fade or could_set_off(table, climbed))

    def _may_choose_otherwise(self, climber: Creature) -> bool:
        """For what a moment does not know: that there is a lead, or a foe that would answer the next climb."""
        table = self.table
        if table.state.lead and (climber.height == table.state.rope or not table.on_wall(climber)):
            return True
        return bool(table.foe_ids and self._foes_answer and self._interruption(climber))

    def _moment_of(self, creature: Creature) -> _Moment | None:
        """None unless sensible play has them climb now, with a single roll."""
        table = self.table
        if creature.aid or (table.anybody_carried and table.passengers(creature)):
            return None
        try:
            return _moments[bare_table(table), anybody(creature)]
        except KeyError:
            return self._meet(anybody(creature))

    def _meet(self, climber: Creature) -> _Moment | None:
        if len(_moments) > _MOST_MOMENTS:
            _moments.clear()
        table, direction, moment = self._alone(climber), self.table.direction, None
        if together_here(table, climber, direction) != "group" and type(climb_or_wait(table, climber)) is Climb:
            there = rolled_at(table, climber, direction)
            draw = draw_for(rock_check(table, there, direction) if there else NO_CHECK)
            moment = _Moment(climber, (there or climber).height, draw) if draw else None
        return _moments.setdefault((bare_table(table), climber), moment)

    def _played_alone(self, climber: Creature, roll: Roll) -> _Known | None:
        table = self._alone(climber)
        self._spare_dice.loaded, self._spare_dice.rolls_made = roll, 0
        result, falls = make_climb(table, climber.id, table.direction)
        outcome, after, happenings = result.outcome, table[climber.id], table.happenings
        if table.roller.rolls_made or (outcome.gets_on and together_here(table, climber, table.direction)):
            return None
        climbed = next(one for one in happenings if isinstance(one, Climbed))
        does_harm = bool(falls or outcome.slips or outcome.damage or table.helpless(after))
        stops = does_harm or after.turn_over or after.foe or table.wall.keeps_together
        return _Known(after, happenings, climbed, falls, does_harm, None if stops else self._moment_of(after))

    def _alone(self, climber: Creature) -> Table:
        if self._lone is None or self._lone.bare is not bare_table(self.table):
            self._lone = copy(bare_table(self.table))
            self._lone.roller = self._spare_dice = OutcomeRoller("")
        self._lone.creatures, self._lone.happenings = {climber.id: climber}, []
        return self._lone
