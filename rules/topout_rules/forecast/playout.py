"""One run: the shared sensible play, with the GM's decisions made in a set way. The engine carries out every step."""

from topout_rules.autoplay.sensible import climb_or_wait, help_from_the_goal, own_action_first, step_for, why_stuck
from topout_rules.core.creatures import Creature, foe_part
from topout_rules.core.frozen import replace
from topout_rules.core.state import State
from topout_rules.core.table import Table
from topout_rules.engine.checks import climb_check
from topout_rules.engine.settling import carry_out
from topout_rules.engine.sightings import bring_out_foes, lurking, reveal
from topout_rules.forecast.estimate import at_their_best, estimate_of, fewest_rounds
from topout_rules.forecast.known_climbs import KnownClimbs, LoadedRoller
from topout_rules.forecast.tally import Run
from topout_rules.play.attacks import Attack, provoked
from topout_rules.play.ropework import FixRope
from topout_rules.play.rounds import CloseRound, Open
from topout_rules.play.rulings import recovered
from topout_rules.play.turn import Climb, EndTurn, why_not_climb

_MOST_IDLE_ROUNDS = 30
"""How long a party that is too tired to go on waits for a change, such as a ledge to rest on."""
_CLOSE_ROUND = CloseRound()
_TOO_TIRED = "the climbers get too tired to finish"
_OBSTACLES = {
    "hands": "a climber's hands are full",
    "clip": "crumbling rock needs everyone on the rope",
    "rope": "crumbling rock needs a rope above the climbers",
}


def round_limit(table: Table) -> int:
    """Ten times what the slowest climber would need with every roll a success, within bounds."""
    return round(min(20_000, max(200, fewest_rounds(table) * 10)))


def _may_react(table: Table, foe: Creature) -> bool:
    """In the middle of a climber's turn."""
    part = foe_part(foe)
    return part.appears is not None or (table.rules.has_counterattacks and not part.ranged)


class Playout:
    def __init__(self, state: State, seed: str, leader_fixes_rope: bool = False) -> None:
        roller = LoadedRoller(seed)
        self.table, self.run = Table(state, roller), Run()
        self._known = KnownClimbs(self.table, roller)
        self._foes_react = any(_may_react(self.table, foe) for foe in state.foes)
        self._rope_to_fix = leader_fixes_rope
        self._waiting: list[int] = []
        self._tried = False
        """Some climber has done more than wait in this round."""

    def open(self, roll_defences: bool) -> None:
        """The opening is skipped where it would only be words."""
        if roll_defences or self._foes_react or any(creature.down for creature in self.table.creatures.values()):
            carry_out(self.table, Open(roll_defences))
            self._known.refresh()

    def play(self, most_rounds: int, most_work: int) -> Run:
        table, run, idle_rounds = self.table, self.run, 0
        while not table.finished:
            if run.work >= most_work:
                run.cut_short = True
                break
            run.rounds += 1
            self._play_round()
            if table.finished:
                break
            idle_rounds = 0 if self._tried else idle_rounds + 1
            run.stall = self._dead_end(idle_rounds) or (self._why_so_slow() if run.rounds >= most_rounds else "")
            if run.stall:
                break
            carry_out(table, _CLOSE_ROUND)
            run.count_round(table, self._known.marks)
        run.count_round(table, self._known.marks)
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

    def _play_round(self) -> None:
        table = self.table
        self._waiting, self._tried = [], False
        for who in table.order:
            table.reach_turn(who)
            if who < 0:
                self._take_foes_turn(who)
            else:
                self._take_turn(who)
        if table.foe_ids and not table.finished:
            self._let_foes_catch_up()
        while help_ := help_from_the_goal(table):
            carry_out(table, help_)
            self._tried = True
        if not self._tried:
            self._risk_it()

    def _take_turn(self, who: int) -> None:
        table, known, creatures = self.table, self._known, self.table.creatures
        if creatures[who].height != table.goal_height:
            moment = known.now(who)
            if moment.has_turn and table.rules.actions and (action := own_action_first(table, creatures[who])):
                carry_out(table, action)
                moment, self._tried = known.now(who), True
            while moment.has_turn:
                if moment.draw and not (self._foes_react and self._counterattack(creatures[who])):
                    moment = known.climb(who, moment, just_once=self._foes_react)
                    if self._foes_react:
                        bring_out_foes(table)
                elif self._take_step(creatures[who]):
                    moment = known.now(who)
                else:
                    return
                self._tried = True
        if self._rope_to_fix and creatures[who].height == table.wall.top and not creatures[who].down:
            self._rope_to_fix = False
            FixRope(table.wall.top).perform(table)

    def _take_step(self, climber: Creature) -> bool:
        """Returns False if they would rather wait. Their turn stays open, in case they have to risk it."""
        step = climb_or_wait(self.table, climber)
        if isinstance(step, EndTurn):
            self._waiting.append(climber.id)
            return False
        if isinstance(step, Climb):
            step = self._counterattack(climber) or step
        carry_out(self.table, step)
        return True

    def _take_foes_turn(self, who: int) -> None:
        table = self.table
        while table.has_turn(foe := table[who]) and not table.finished:
            carry_out(table, step_for(table, foe))

    def _counterattack(self, climber: Creature) -> Attack | None:
        for foe in provoked(self.table, climber):
            if not (foe.hidden and foe_part(foe).appears):
                return Attack(foe.id, climber.id, counter=True)
        return None

    def _let_foes_catch_up(self) -> None:
        """Those in hiding come out, and those whose place in the order came before anybody was in reach."""
        table = self.table
        table.state = replace(table.state, attack_run=None)  # Known climbs have not ended it.
        for foe in lurking(table):
            if not foe_part(foe).appears:
                reveal(table, foe.id)
                self._take_foes_turn(foe.id)
        for who in table.foe_ids:
            if table[who].initiative is not None:
                self._take_foes_turn(who)

    def _risk_it(self) -> None:
        """With no help coming, the exhausted climb on."""
        table = self.table
        for who in self._waiting:
            while table.has_turn(climber := table[who]) and table.exhausted(climber):
                if why_not_climb(table, climber, table.direction):
                    break
                if not climb_check(table, climber, table.direction).possible:
                    break
                (self._counterattack(climber) or Climb(who, table.direction)).perform(table)
                self._tried = True

    def _dead_end(self, idle_rounds: int) -> str:
        """Why nobody who is left will ever move, or "" if somebody may."""
        if not idle_rounds:
            return ""
        causes = [self._lasting_obstacle(climber) for climber in self.table.climbers if not self.table.done(climber)]
        if all(causes):
            return causes[0]
        return _TOO_TIRED if idle_rounds >= _MOST_IDLE_ROUNDS else ""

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
