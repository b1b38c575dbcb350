"""Counts over many runs. They are whole numbers, so they add up the same in any order."""

from collections import Counter

from msgspec import Struct, field

from topout_rules.core.creatures import Creature
from topout_rules.core.happenings import BecameExhausted, Personal
from topout_rules.core.state import Clock
from topout_rules.core.table import Table
from topout_rules.engine.climbing import Climbed
from topout_rules.engine.clocks import Ticked
from topout_rules.engine.fall_happenings import Caught, Fell, WentDown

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
        self.work += len(table.happenings) + len(table.creatures) * (2 + len(table.foe_ids)) // 6 + 1
        self.work += 4 * table.event_work
        if table.state.lead or table.wall.keeps_together:  # Before each step, somebody looks at the whole party.
            self.work += 2 * len(table.happenings)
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
        if table.state.clocks or run.filled:
            for clock in table.state.clocks:
                run.note_clock(clock)
            self.clocks.update(run.filled)
        if table.state.ending is not None:
            self.endings[table.state.ending] += 1
        fates = run.fates
        for climber in table.climbers:
            if table.exhausted(climber):
                fates.add((climber.id, "exhausted"))
            if climber.down and _dies(table, climber):
                fates.add((climber.id, "dies"))
            if table.done(climber) or (run.cut_short and not run.stall):
                fates.add((climber.id, "goes_down" if climber.down else "reaches_goal"))
        self.fates.update(fates)
        met = Counter(fate for _, fate in fates)
        of_all = [f"all_{fate}" for fate in met if met[fate] == len(table.climber_ids)]
        if "all_goes_down" in of_all and not all(climber.down for climber in table.climbers):
            of_all.remove("all_goes_down")  # Somebody came round.
        self.party.update([*met, *of_all])

    def add(self, other: "Tally") -> None:
        for name in self.__struct_fields__:
            setattr(self, name, getattr(self, name) + getattr(other, name))
