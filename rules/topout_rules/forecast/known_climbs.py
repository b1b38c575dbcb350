"""What the engine made of each climb, kept so that it need not be asked again.

Runs pass through the same moments over and over. A moment is a climber, or a foe that climbs, as they stand in given
surroundings. In a game whose `climbs_are_local`, each outcome of their climb is played once, with nobody else at the
table. What a failure then brings is played in full, and so is a climb that is aided or takes anybody along.
"""

from bisect import bisect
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
        if purpose == CLIMBING and (draw := draw_for(check.without_causes())):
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
    bare: Table
    climber: Creature
    rolled_at: float
    draw: Draw
    known: dict[int, _Known | None] = {}
    """By outcome. None for one that must be played in full."""


class _OneRoll(OutcomeRoller):
    """It needs no seed, since a climb that asks for any more dice is not remembered."""

    def __init__(self, roll: Roll | None) -> None:
        self.loaded, self.rolls_made, self.random = roll, 0, lambda: 0.0


def _alone(bare: Table, climber: Creature, roll: Roll | None = None) -> Table:
    table = Table.__new__(Table)  # `copy` would be a tenth of the time that a climb takes to learn.
    vars(table).update(vars(bare), creatures={climber.id: climber}, happenings=[], roller=_OneRoll(roll))
    return table


@lru_cache(maxsize=50_000)  # Some 50 MB in all.
def _moment(bare: Table, climber: Creature) -> _Moment | None:
    """None unless sensible play has them climb now, with a single roll."""
    table, direction = _alone(bare, climber), bare.direction
    if together_here(table, climber, direction) == "group" or type(climb_or_wait(table, climber)) is not Climb:
        return None
    there = rolled_at(table, climber, direction)
    draw = draw_for(rock_check(table, there, direction).without_causes() if there else NO_CHECK)
    return _Moment(bare, climber, (there or climber).height, draw) if draw else None


def _played_alone(moment: _Moment, roll: Roll) -> _Known | None:
    table = _alone(moment.bare, moment.climber, roll)
    result, falls = make_climb(table, moment.climber.id, table.direction)
    outcome, after = result.outcome, table[moment.climber.id]
    if table.roller.rolls_made or (outcome.gets_on and together_here(table, moment.climber, table.direction)):
        return None
    climbed = next(one for one in table.happenings if isinstance(one, Climbed))
    does_harm = bool(falls or outcome.slips or outcome.damage or table.helpless(after))
    stops = does_harm or after.turn_over or after.foe or table.wall.keeps_together
    return _Known(after, table.happenings, climbed, falls, does_harm, None if stops else _moment(moment.bare, after))


class RememberingDriver(Driver):
    """It plays exactly as a `Driver` does with the same roller, and several times as fast."""

    def __init__(self, table: Table, policy: Policy, roller: OutcomeRoller) -> None:
        super().__init__(table, policy)
        self._roller, table.remembers = roller, True
        self._chosen: Command | None = None

    def climb_or_wait(self, climber: Creature) -> Command:
        self._chosen, self._moment = Climb(climber.id, self.table.direction), self._moment_of(climber)
        return self._chosen if self._moment else climb_or_wait(self.table, climber)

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
                moment.known[outcome] = _played_alone(moment, moment.draw.rolls[outcome])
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
            has_a_sequel = known.does_harm or climber.way or climber.tie is not None or table.conditions_fade
            if has_a_sequel or could_set_off(table, known.climbed):
                settle(table)
                break
            # A moment knows nothing of a lead, nor of a foe that would answer the next climb.
            pauses = table.state.lead and (climber.height == table.state.rope or not table.on_wall(climber))
            moment = (
                None
                if pauses or (known.then and table.foe_ids and self._foes_answer and self._interruption(climber))
                else known.then
            )
        return True

    def _moment_of(self, creature: Creature) -> _Moment | None:
        is_alone = not (creature.aid or (self.table.anybody_carried and self.table.passengers(creature)))
        return _moment(bare_table(self.table), anybody(creature)) if is_alone else None
