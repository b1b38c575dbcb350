"""Runs, and their tally. In each, the driver plays until the climb is over, or is seen to be going nowhere.

A run that would take too long is cut short, and the rest of it is estimated from distances and exact odds.
"""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from math import inf

from msgspec import Struct, field

from topout_rules.autoplay import FORECAST, Driver, pace_of, why_stuck
from topout_rules.core import (
    DEGREES,
    BecameExhausted,
    Clock,
    Creature,
    House,
    Personal,
    Scene,
    Section,
    State,
    Table,
    replace,
)
from topout_rules.engine import (
    Caught,
    Climbed,
    Fell,
    RoundCloses,
    Ticked,
    WentDown,
    awaits,
    is_still_to_come,
    settle,
    why_not_climb,
    without_prone,
)
from topout_rules.forecast.known_climbs import OutcomeRoller, RememberingDriver
from topout_rules.play import CloseRound, Open, recovered, unopened

NEVER = 1e9
"""Rounds for each unit of length where no roll can succeed. Unlike infinity, it can be added and taken away."""


def round_limit(table: Table) -> int:
    """Ten times what the slowest climber would need with every roll a success, within bounds."""
    climbs = (abs(table.goal_height - c.height) / max(0.01, table.climb_distance(c)) for c in table.climbers)
    checks = sum(section.stretch_count(table.house.stages) for section in table.wall.sections)
    return round(min(20_000, max(200, 10 * max(checks, max(climbs) / table.rules.turn.climbs(table.house)))))


def at_their_best(table: Table, climber: Creature) -> Creature:
    """Rested, with a new turn, and with nothing on them that will wear off."""
    fading = table.rules.conditions.fading(climber) if table.rules.conditions else []
    lasting = tuple(one for one in without_prone(climber).conditions if one.rounds is None and one not in fading)
    return replace(recovered(table.rules, climber), spent=0, turn_over=False, conditions=lasting, bonus=None, aid=())


def _kind_of(section: Section, house: House) -> Section:
    """Without what makes no difference to the pace on it."""
    length = section.length if section.stretch_count(house.stages) or house.roll_each == "section" else 1
    return replace(section, name="", length=length, angle=DEGREES[section.row], ledge=False)


class Estimate:
    """The rounds that each climber needs alone, if they never tire or fall."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._kinds = [
            (_kind_of(section, table.house), table.rope is None or edge >= table.rope)
            for section, edge in zip(table.wall.sections, table.wall.edges, strict=False)
        ]
        self._rates: dict[int, list[float]] = {}
        self.work = 0

    def rounds_left(self, who: int, height: float) -> float:
        return sum(self._rates_of(who)[index] * length for index, length in self._ahead(height))

    def impassable(self, who: int, height: float) -> int | None:
        """The next section on their way on which no roll can succeed."""
        return next((index for index, _ in self._ahead(height) if self._rates_of(who)[index] == NEVER), None)

    def _ahead(self, height: float) -> list[tuple[int, float]]:
        """Each section on the way to the goal, with how much of it is left."""
        low, high = sorted((height, self._table.goal_height))
        left = enumerate(min(high, head) - max(low, foot) for foot, head in pairwise(self._table.wall.edges))
        return [(index, length) for index, length in left if length > 0][:: self._table.direction]

    def _rates_of(self, who: int) -> list[float]:
        """Rounds for each unit of length, by section."""
        if who not in self._rates:
            table, climber = self._table, at_their_best(self._table, self._table[who])
            starts = {kind: table.wall.start_of(index, table.direction) for index, kind in enumerate(self._kinds)}
            rates = {kind: pace_of(table, replace(climber, height=start))[0] for kind, start in starts.items()}
            self._rates[who] = [min(NEVER, rates[kind]) for kind in self._kinds]
            self.work += 8 + 2 * len(rates) + len(self._kinds) // 30
        return self._rates[who]


@lru_cache(maxsize=4)
def estimate_of(state: State) -> Estimate:
    return Estimate(Table(state))


_FATES: dict[type, str] = {Fell: "falls", Caught: "caught", BecameExhausted: "exhausted", WentDown: "goes_down"}


class Run(Struct):
    """What has happened in one run so far."""

    rounds: int = 0
    stall: str = ""
    """Why it can go no further."""
    cut_short: bool = False
    """It used up its work, and the rest of its rounds are an estimate."""
    work: int = 0
    """A measure of computing time that is the same on every machine. A happening is 1."""
    falls: int = 0
    fates: set[tuple[int, str]] = field(default_factory=set)
    checks: list[tuple[int, bool]] = field(default_factory=list)
    filled: set[str] = field(default_factory=set)
    """The clocks that have been full, by their names as the run began."""
    clock_names: dict[int, str] = field(default_factory=dict)

    def note_clock(self, clock: Clock) -> None:
        name = self.clock_names.setdefault(clock.id, clock.name)
        if clock.is_full:
            self.filled.add(name)

    def count_round(self, table: Table) -> None:
        """Count the happenings, and then drop them, so that a long run needs little memory."""
        for happening in table.happenings:
            if type(happening) is Climbed:
                if happening.result.check.dice.count and not happening.creature.foe:
                    self.checks.append((happening.section, happening.result.outcome.grade > 0))
            elif type(happening) in _FATES and isinstance(happening, Personal) and not happening.creature.foe:
                self.fates.add((happening.creature.id, _FATES[type(happening)]))
                self.falls += type(happening) is Fell
            elif type(happening) is Ticked:
                self.note_clock(happening.clock)
        # Whatever they do, every creature is looked at in a round, and every foe looks at every climber.
        looks = len(table.creatures) * (2 + len(table.foe_ids)) // 6 + 1
        # With a plan, somebody also looks at the whole party before each move.
        moves = len(table.happenings) * (3 if table.state.lead or table.wall.keeps_together else 1)
        self.work += looks + moves + 4 * table.event_work
        table.happenings.clear()
        table.happenings_seen = table.event_work = 0


def _dies(table: Table, climber: Creature) -> bool:
    """Whoever is still dying as a run ends makes the rest of their rolls."""
    while (dying := table.rules.dying) and table.is_dying(climber):
        climber = dying.after_roll(
            climber, table.attempt(climber.id, dying.check(climber, ()), dying.roll_name).outcome
        )
    return climber.dead


class Tally(Struct):
    """Counts over many runs. They are whole numbers, so they add up the same in any order."""

    runs: int = 0
    work: int = 0
    rolls: int = 0
    cut_short: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    """How many runs finished in each number of rounds."""
    stalls: Counter[str] = field(default_factory=Counter)
    fates: Counter[tuple[int, str]] = field(default_factory=Counter)
    """Runs in which a climber, by id, met a fate."""
    party: Counter[str] = field(default_factory=Counter)
    """Runs in which anybody met a fate, and those in which all reached the goal or all went down."""
    checks: Counter[tuple[int, bool]] = field(default_factory=Counter)
    """Climb checks by section and success."""
    clocks: Counter[str] = field(default_factory=Counter)
    """Runs in which each was full."""
    endings: Counter[str] = field(default_factory=Counter)

    def record(self, table: Table, run: Run) -> None:
        """Count one run that has been played out."""
        self.runs += 1
        self.work += run.work
        self.rolls += table.roller.rolls_made
        self.cut_short += run.cut_short
        if run.stall:
            self.stalls[run.stall] += 1
        else:
            self.rounds[run.rounds] += 1
        self.checks.update(run.checks)
        for clock in table.state.clocks:
            run.note_clock(clock)
        self.clocks.update(run.filled)
        if table.state.ending is not None:
            self.endings[table.state.ending] += 1
        party = table.climbers
        down = [one for one in party if one.down]
        gets_there = run.cut_short and not run.stall
        there = [one for one in party if (gets_there or one.height == table.goal_height) and not one.down]
        met = {
            "exhausted": filter(table.exhausted, party),
            "dies": [one for one in down if _dies(table, one)],
            "goes_down": down,
            "reaches_goal": there,
        }
        run.fates.update([(one.id, fate) for fate in met for one in met[fate]])
        self.fates.update(run.fates)
        self.party.update({fate for _, fate in run.fates})
        self.party["all_goes_down"] += len(down) == len(party)
        self.party["all_reaches_goal"] += len(there) == len(party)

    def add(self, other: "Tally") -> None:
        for name in self.__struct_fields__:
            setattr(self, name, getattr(self, name) + getattr(other, name))


WORK_IN_A_RUN = 10_000
_MOST_IDLE_ROUNDS = 30
"""How long a party that is too tired to go on waits for a change, such as a ledge to rest on."""
_TOO_TIRED = "the climbers get too tired to finish"
_OBSTACLES = {
    "hands": "a climber's hands are full",
    "condition": "a condition holds a climber still",
    "clip": "crumbling rock needs everyone on the rope",
    "rope": "crumbling rock needs a rope above the climbers",
}


class Playout:
    def __init__(self, state: State, seed: str, way_for_all: str | None = None, remembers: bool = True) -> None:
        self.table = table = Table(state, roller := OutcomeRoller(seed))
        self.run, self._start, table.way_for_all = Run(), state, way_for_all
        self._standing: object = None
        is_remembered = remembers and table.rules.climbs_are_local
        self._driver = RememberingDriver(table, FORECAST, roller) if is_remembered else Driver(table, FORECAST)

    def play(self, most_rounds: int, most_work: int, roll_defences: bool = False) -> Run:
        table, run, driver, idle_rounds = self.table, self.run, self._driver, 0
        for clock in table.state.clocks:
            run.note_clock(clock)
        if roll_defences:  # Otherwise the opening would only be words.
            Open(roll_defences).perform(table)
        settle(table)
        run.rounds = 0 if table.finished else 1
        while not (run.stall or run.cut_short):
            if type(driver) is RememberingDriver:
                driver.take_plain_turns()
            if table.finished:
                break
            if type(command := driver.next_command()) is not CloseRound:
                driver.take(command)
                continue
            idle_rounds = 0 if driver.tried or self._time_tells() else idle_rounds + 1
            run.stall = self._dead_end(idle_rounds) or (self._why_so_slow() if run.rounds >= most_rounds else "")
            if not run.stall:
                driver.take(command)
                run.count_round(table)
                # No estimate can say what a clock will bring, so a run that has one going is played for longer.
                is_spent = run.work >= most_work and (run.work >= 5 * most_work or not is_still_to_come(table))
                run.cut_short = is_spent and not table.finished
                run.rounds += not (table.finished or is_spent)
        run.count_round(table)
        if run.cut_short:
            run.stall = self._estimate_the_rest(most_rounds)
        return run

    def _estimate_the_rest(self, most_rounds: int) -> str:
        """What is left goes as much slower than the bare odds as what was played. Returns why it stalls, if it does."""
        table, run, estimate = self.table, self.run, estimate_of(self._start)
        climbing = [(before, table[before.id]) for before in self._start.climbers if not table.done(table[before.id])]
        for _, now in climbing:
            if (index := estimate.impassable(now.id, now.height)) is not None:
                return f"no roll can succeed on {table.wall.label(index)}"
        left = [estimate.rounds_left(now.id, now.height) for _, now in climbing]
        gained = sum(estimate.rounds_left(before.id, before.height) for before, _ in climbing) - sum(left)
        needed = run.rounds + round(max(left) * (run.rounds * len(climbing) / max(gained, 1e-6)))
        run.rounds = min(needed, most_rounds)  # It stalls at the limit, as one that is played out does.
        return self._why_so_slow() if needed > most_rounds else ""

    def _time_tells(self) -> bool:
        """Whether a round in which nobody could do anything may still bring an end nearer."""
        table, before = self.table, self._standing
        self._standing = table.state.clocks, [climber.damage for climber in table.climbers if climber.hp]
        return is_still_to_come(table) or (before != self._standing and awaits(table, RoundCloses))

    def _dead_end(self, idle_rounds: int) -> str:
        """Why nobody who is left will ever move, or "" if somebody may."""
        if not idle_rounds:
            return ""
        causes = [self._lasting_obstacle(climber) for climber in self.table.climbers if not self.table.done(climber)]
        is_hopeless = idle_rounds >= _MOST_IDLE_ROUNDS or (all(causes) and not awaits(self.table, RoundCloses))
        return (causes[0] if all(causes) else _TOO_TIRED) if is_hopeless else ""

    def _lasting_obstacle(self, climber: Creature) -> str:
        """What would still stop them if they were fresh."""
        table, fresh = self.table, at_their_best(self.table, climber)
        if refusal := why_not_climb(table, fresh, table.direction):
            return _OBSTACLES.get(refusal.remedy or "", "nobody left can climb")
        return f"no roll can succeed on {table.wall.label(table.section_of(fresh))}" if why_stuck(table, fresh) else ""

    def _why_so_slow(self) -> str:
        table = self.table
        if self.run.falls > len(table.climber_ids):
            return "falls keep undoing the climb"
        left = (climber for climber in table.climbers if not table.done(climber))
        tired = any(recovered(table.rules, climber).sheet != climber.sheet for climber in left)
        return _TOO_TIRED if tired else "too few rolls succeed"


class Batch(Struct, frozen=True):
    state: State
    roll_defences: bool
    seed: int
    runs: range
    work_in_a_run: int = WORK_IN_A_RUN
    most_rounds: int | None = None
    way_for_all: str | None = None

    def play(self, work: float = inf) -> Tally:
        """As many of its runs as that much work allows, and at least one."""
        tally, playout, most_rounds = Tally(), None, self.most_rounds or round_limit(Table(self.state))
        for number in self.runs:
            if playout is None or playout.table.roller.rolls_made:  # With no dice, every run goes the same way.
                # A run's dice depend on its number alone, never on who plays it or after what.
                playout = Playout(self.state, f"{self.seed}/{number}", self.way_for_all)
                playout.play(most_rounds, self.work_in_a_run, self.roll_defences)
            tally.record(playout.table, playout.run)
            if tally.work >= work:
                break
        return tally


def state_of(scene: Scene) -> State:
    return scene if isinstance(scene, State) else unopened(scene)


def affordable(work: int, scene: Scene) -> int:
    """Less for a large and varied party, since little that is learnt about one of them holds for another."""
    return round(work / max(1, len({climber.sheet for climber in scene.climbers}) / 12))
