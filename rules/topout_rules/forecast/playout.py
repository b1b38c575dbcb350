"""One run: the driver plays until the climb is over, or is seen to be going nowhere."""

from topout_rules.autoplay.driver import FORECAST, Driver
from topout_rules.autoplay.sensible import why_stuck
from topout_rules.core.creatures import Creature
from topout_rules.core.state import State
from topout_rules.core.table import Table
from topout_rules.engine.causes import RoundCloses, awaits, is_still_to_come
from topout_rules.engine.climbing import why_not_climb
from topout_rules.engine.settling import settle
from topout_rules.forecast.estimate import at_their_best, estimate_of
from topout_rules.forecast.known_climbs import OutcomeRoller, RememberingDriver
from topout_rules.forecast.tally import Run
from topout_rules.play.rounds import CloseRound, Open
from topout_rules.play.rulings import recovered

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
        roller, policy = OutcomeRoller(seed), FORECAST
        self.table, self.run = Table(state, roller), Run()
        self._standing: object = None
        self.table.way_for_all = way_for_all
        self._driver = RememberingDriver(self.table, policy, roller) if remembers else Driver(self.table, policy)

    def open(self, roll_defences: bool) -> None:
        """The opening is skipped where it would only be words."""
        for clock in self.table.state.clocks:
            self.run.note_clock(clock)
        if roll_defences:
            Open(roll_defences).perform(self.table)
        settle(self.table)

    def play(self, most_rounds: int, most_work: int) -> Run:
        table, run, driver, idle_rounds = self.table, self.run, self._driver, 0
        run.rounds = 0 if table.finished else 1
        while not table.finished:
            if type(step := driver.next_step()) is not CloseRound:
                driver.take(step)
                continue
            idle_rounds = 0 if driver.tried or self._time_tells() else idle_rounds + 1
            run.stall = self._dead_end(idle_rounds) or (self._why_so_slow() if run.rounds >= most_rounds else "")
            if run.stall:
                break
            driver.take(step)
            run.count_round(table)
            # No estimate can say what a clock will bring, so a run that has one going is played for longer.
            if (
                not table.finished
                and run.work >= most_work
                and (run.work >= 5 * most_work or not is_still_to_come(table))
            ):
                run.cut_short = True
                break
            run.rounds += not table.finished
        run.count_round(table)
        return run

    def estimate_the_rest(self, start: State, most_rounds: int) -> None:
        """For a run that was cut short: what is left goes as much slower than the bare odds as what was played."""
        table, run, estimate = self.table, self.run, estimate_of(start)
        climbing = [(before, table[before.id]) for before in start.climbers if not table.done(table[before.id])]
        for _, climber in climbing:
            if (index := estimate.impassable(climber.id, climber.height)) is not None:
                run.stall = f"no roll can succeed on {table.wall.label(index)}"
                return
        left = [estimate.rounds_left(now.id, now.height) for _, now in climbing]
        gained = sum(estimate.rounds_left(before.id, before.height) for before, _ in climbing) - sum(left)
        slowdown = run.rounds * len(climbing) / max(gained, 1e-6)
        run.rounds += round(max(left) * slowdown)
        if run.rounds > most_rounds:
            run.stall = self._why_so_slow()

    def _time_tells(self) -> bool:
        """Whether a round in which nobody could do anything may still bring an end nearer."""
        table = self.table
        if not (table.state.clocks or table.state.events):
            return False
        before, self._standing = (
            self._standing,
            (table.state.clocks, [climber.damage for climber in table.climbers if climber.hp]),
        )
        return is_still_to_come(table) or (bool(before != self._standing) and awaits(self.table, RoundCloses))

    def _dead_end(self, idle_rounds: int) -> str:
        """Why nobody who is left will ever move, or "" if somebody may."""
        if not idle_rounds:
            return ""
        causes = [self._lasting_obstacle(climber) for climber in self.table.climbers if not self.table.done(climber)]
        if all(causes) and not awaits(self.table, RoundCloses):
            return causes[0]
        return (causes[0] if all(causes) else _TOO_TIRED) if idle_rounds >= _MOST_IDLE_ROUNDS else ""

    def _lasting_obstacle(self, climber: Creature) -> str:
        """What would still stop them if they were fresh."""
        table = self.table
        fresh = at_their_best(table, climber)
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
