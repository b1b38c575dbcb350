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

from topout_rules.autoplay import Driver, Policy, climb_or_wait, planned_wait, rope_fixer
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
    leave_ended_ways,
    make_climb,
    rock_check,
    rolled_at,
    settle,
    suffer,
    take_likeliest_way,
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
    needs_settling: bool
    """It does harm, may end their way, or may bear on whoever is tied to them."""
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
    there = rolled_at(table, take_likeliest_way(table, climber.id, direction), direction)
    draw = draw_for(rock_check(table, there, direction).without_causes() if there else NO_CHECK)
    return _Moment(bare, climber, (there or climber).height, draw) if draw else None


def _played_alone(moment: _Moment, roll: Roll) -> _Known | None:
    table = _alone(moment.bare, moment.climber, roll)
    result, falls = make_climb(table, moment.climber.id, table.direction)
    outcome, after = result.outcome, table[moment.climber.id]
    if table.roller.rolls_made or (outcome.gets_on and together_here(table, moment.climber, table.direction)):
        return None
    climbed = next(one for one in table.happenings if isinstance(one, Climbed))
    leave_ended_ways(table)
    does_harm = falls or outcome.slips or outcome.damage or table.helpless(after)
    needs_settling = bool(does_harm or after.tie is not None or (after.way and (after.foe or not table[after.id].way)))
    may_wait = table.wall.keeps_together or (
        table.state.lead and (after.height == table.rope or not table.on_wall(after))
    )
    stops = needs_settling or may_wait or after.turn_over or after.foe or len(table.happenings) > 1
    return _Known(
        after, table.happenings, climbed, falls, needs_settling, None if stops else _moment(moment.bare, after)
    )


def _as_them(own: Creature, known: Creature) -> Creature:
    return replace(known, name=own.name, id=own.id, damage=own.damage, temp_hp=own.temp_hp, reacted=own.reacted)


class RememberingDriver(Driver):
    """It plays exactly as a `Driver` does with the same roller, and several times as fast."""

    def __init__(self, table: Table, policy: Policy, roller: OutcomeRoller) -> None:
        super().__init__(table, policy)
        self._roller, table.remembers = roller, True
        self._chosen: Command | None = None

    def take_plain_turns(self) -> None:
        """With no foes, each climber in order waits as planned or climbs, until anything else comes up."""
        table, state = self.table, self.table.state
        if table.foe_ids or self._has_own_actions or self._waiting or state.ending is not None:
            return
        for who in table.order if state.last is None else (state.last, *table.order):
            climber = table.creatures.get(who)
            if (
                not climber
                or climber.turn_over
                or (climber.height == table.goal_height and not table.has_turn(climber))
            ):
                continue
            if climber.down or (state.lead and rope_fixer(table)) or not (moment := self._moment_of(climber)):
                return
            if (state.lead or table.wall.keeps_together) and (wait := planned_wait(table, climber)):
                super().take(wait)
                return
            if not self._climb(who, moment, None):
                return

    def climb_or_wait(self, climber: Creature) -> Command:
        self._chosen, self._moment = Climb(climber.id, self.table.direction), self._moment_of(climber)
        return self._chosen if self._moment else climb_or_wait(self.table, climber)

    def take(self, command: Command) -> None:
        table = self.table
        if type(command) is Climb and command.direction == table.direction:
            moment = self._moment if command is self._chosen else self._moment_of(table.creatures[command.who])
            limit = command.no_further_than
            if moment and (limit is None or (snap(limit) - moment.rolled_at) * table.direction > 0):
                self._climb(command.who, moment, limit)
                return
        super().take(command)

    def _climb(self, who: int, moment: _Moment, limit: float | None) -> bool:
        """Once, and again while the turn lasts and nothing comes up. Returns whether the turn has ended quietly."""
        table = self.table
        table.take_turn(table.creatures[who])  # Before the move, which may change who else has a turn.
        own, self.tried, may_be_answered = table.creatures[who], True, self._foes_answer and table.foe_ids
        is_watched = table.state.events or table.foes_have_cues or table.conditions_fade or may_be_answered
        while True:
            if (outcome := self._roller.pick(moment.draw)) not in moment.known:
                moment.known[outcome] = _played_alone(moment, moment.draw.rolls[outcome])
            if not (known := moment.known[outcome]):
                table.creatures[who], self._roller.loaded = _as_them(own, moment.climber), moment.draw.rolls[outcome]
                super().take(Climb(who, table.direction, limit))
                return False
            if known.then and not is_watched:  # Nothing asks where they are, or who made the climb.
                table.happenings.append(known.climbed)
            elif self._had_a_sequel(own, known, limit):
                return False
            elif not known.then or (may_be_answered and self._interruption(table.creatures[who])):
                return known.climber.turn_over
            moment = known.then

    def _had_a_sequel(self, own: Creature, known: _Known, limit: float | None) -> bool:
        """Puts the climb on the table, with whatever comes of it."""
        table = self.table
        table.creatures[own.id] = climber = _as_them(own, known.climber)
        if limit is not None and known.climbed.result.outcome.gets_on:
            climber = table.move(own.id, cut_short(own, table.direction, climber.height, limit))
        for happening in known.happenings:
            table.happenings.append(replace(happening, creature=climber))
        has_causes = table.state.events or table.foes_have_cues
        if known.needs_settling or table.conditions_fade or (has_causes and could_set_off(table, known.climbed)):
            suffer(table, own.id, known.climbed.result, known.falls)
            settle(table)
            return True
        table.happenings_seen = len(table.happenings)  # Or a later move could be taken for this climb's.
        return False

    def _moment_of(self, creature: Creature) -> _Moment | None:
        is_alone = not (creature.aid or (self.table.anybody_carried and self.table.passengers(creature)))
        return _moment(bare_table(self.table), anybody(creature)) if is_alone else None
