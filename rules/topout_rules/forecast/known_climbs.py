"""What the engine made of each climb, kept so that it need not be asked again.

Runs pass through the same moments over and over. A moment is a climber as they stand, on a given wall. Short of a fall,
a climb from it changes nobody else, and each of its outcomes always leads to the same next moment. So an outcome is
drawn by its exact odds, and the engine plays it only the first time. A run goes the same way whatever is known.
"""

from bisect import bisect
from collections.abc import Hashable
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from topout_rules.autoplay.sensible import climb_or_wait
from topout_rules.core.checks import Check, Outcome
from topout_rules.core.creatures import Creature
from topout_rules.core.dice import Dice, Roll
from topout_rules.core.frozen import replace
from topout_rules.core.odds import outcome_odds
from topout_rules.core.rollers import Roller
from topout_rules.core.table import Table
from topout_rules.engine.checks import climb_check
from topout_rules.engine.settling import carry_out
from topout_rules.engine.sightings import Appeared
from topout_rules.play.turn import Climb

_MOST_MOMENTS, _MOST_WALLS = 60_000, 50
"""Some 50 MB in all."""

Mark = tuple[int, bool] | None
"""A climb's section and whether it succeeded. None if it needed no roll."""


class LoadedRoller(Roller):
    """Its next roll can be chosen."""

    loaded: Roll | None = None

    def throw(self, dice: Dice, owner: str, purpose: str) -> Roll:
        if self.loaded is None:
            return super().throw(dice, owner, purpose)
        roll, self.loaded = self.loaded, None
        return roll


class _Draw(Struct, frozen=True, gc=False):
    """How to pick an outcome of a check with one number from 0 to 1."""

    bounds: list[float]
    outcomes: list[Outcome]
    rolls: list[Roll]
    """One that gives each outcome."""


class Moment(Struct, gc=False):
    climber: Creature
    """With no name or id, and no damage unless they are down, so that more runs and more climbers meet it."""
    has_turn: bool
    draw: _Draw | None = None
    """None unless sensible play climbs now, with a single roll."""
    known: "list[tuple[Moment, Mark] | None]" = []
    """By outcome."""


_known: dict[Hashable, dict[Creature, Moment]] = {}


class KnownClimbs:
    def __init__(self, table: Table, roller: LoadedRoller) -> None:
        self._table, self._roller = table, roller
        self.marks: list[Mark] = []
        """Of the climbs that left no happening on the table."""
        self.refresh()

    def refresh(self) -> None:
        """After a change to the wall or the rope."""
        table = self._table
        if len(_known) > _MOST_WALLS:
            _known.clear()
        wall = (
            table.rules,
            table.wall,
            table.state.goal,
            table.house,
            table.state.defences,
            table.party_influences,
            table.rope,
        )
        self._rope, self._moments = table.rope, _known.setdefault(wall, {})

    def now(self, who: int) -> Moment:
        table = self._table
        climber = table.creatures[who]
        # A climb may then move or drop somebody else, and a moment does not say whose.
        if table.anybody_carried or climber.tie is not None or not table.rules.climbs_are_repeatable:
            return Moment(climber, table.has_turn(climber))
        if self._rope != table.rope:
            self.refresh()
        damage = climber.damage if climber.damage and climber.down else 0
        anybody = replace(climber, name="", id=0, damage=damage)
        return self._moments.get(anybody) or self._meet(anybody)

    def climb(self, who: int, moment: Moment, just_once: bool) -> Moment:
        """Take the moment's climb and, unless `just_once`, the known ones that follow it."""
        random, mark, unknown = self._roller.random, self.marks.append, None
        while draw := moment.draw:
            outcome = bisect(draw.bounds, random())
            if (known := moment.known[outcome]) is None:
                unknown = draw
                break
            moment = known[0]
            mark(known[1])
            if just_once:
                break
        creatures = self._table.creatures
        creatures[who] = replace(moment.climber, name=creatures[who].name, id=who, damage=creatures[who].damage)
        return self._ask_the_engine(who, moment, unknown, outcome) if unknown else moment

    def _meet(self, climber: Creature) -> Moment:
        table = self._table
        self._moments[climber] = moment = Moment(climber, table.has_turn(climber))
        if moment.has_turn and isinstance(climb_or_wait(table, climber), Climb):
            check = climb_check(table, climber, table.direction)
            if not check.second_roll:
                moment.draw = _draw_for(replace(check, influences=()))
                moment.known = [None] * len(moment.draw.outcomes)
        if len(self._moments) % 1000 == 0 and sum(map(len, _known.values())) > _MOST_MOMENTS:
            _known.clear()
        return moment

    def _ask_the_engine(self, who: int, moment: Moment, draw: _Draw, index: int) -> Moment:
        table, roller, before = self._table, self._roller, moment.climber
        first_happening, rolls_made = len(table.happenings), roller.rolls_made
        outcome, roll = draw.outcomes[index], draw.rolls[index]
        roller.loaded = roll
        carry_out(table, Climb(who, table.direction))
        after = self.now(who)
        exhausts = table.exhausted(after.climber) != table.exhausted(before)
        if (outcome.falls and table.on_wall(before)) or exhausts or roller.rolls_made != rolls_made:
            roller.rolls_made += roll.dice.count > 0
            return after
        mark = (table.section_of(before), outcome.grade > 0) if roll.dice.count else None
        moment.known[index] = after, mark
        self.marks.append(mark)
        table.happenings[first_happening:] = [
            happening for happening in table.happenings[first_happening:] if type(happening) is Appeared
        ]
        return after


@lru_cache(maxsize=4096)
def _draw_for(check: Check) -> _Draw:
    odds, dice = outcome_odds(check), check.dice
    rolls = (Roll(dice, total) for total in range(dice.lowest, dice.highest + 1))
    examples = {check.outcome(roll, 0): roll for roll in rolls}
    return _Draw(list(accumulate(odds.values()))[:-1], list(odds), [examples[outcome] for outcome in odds])
