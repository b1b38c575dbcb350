"""The runs that a forecast needs, cut into batches that can be played anywhere and in any order."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from topout_rules.dice import Roller
from topout_rules.engine import Open, unopened
from topout_rules.forecast.playout import MOST_ROUNDS, play_out
from topout_rules.forecast.tally import Tally
from topout_rules.model import Scene, State
from topout_rules.table import Table

USUAL_RUNS, FEWEST_RUNS, MOST_RUNS = 1000, 20, 1_000_000
_CHECKS_IN_A_FORECAST, _CHECKS_IN_A_BATCH = 200_000, 4000


class Batch(Struct, frozen=True):
    variant: str
    state: State
    roll_defences: bool
    seed: int
    runs: range

    def play(self) -> tuple[str, Tally]:
        tally, opening = Tally(), Open(self.roll_defences)
        for run in self.runs:
            # A run's dice depend on its number alone, never on who plays it or after what.
            table = Table(self.state, Roller(f"{self.seed}/{run}"))
            opening.perform(table)
            if table.finished:
                tally.record(table, 0, "")
            else:
                stall = play_out(table)
                tally.record(table, table.round - self.state.round + 1, stall)
        return self.variant, tally


class Plan(Struct, frozen=True, dict=True):
    scene: Scene
    """A scene, or the state of a climb in progress."""
    asked_runs: int | None = None
    seed: int = 1

    @cached_property
    def state(self) -> State:
        return self.scene if isinstance(self.scene, State) else unopened(self.scene)

    @cached_property
    def runs(self) -> int:
        """By default fewer for a very long climb, so that the answer still comes soon."""
        return self.asked_runs or min(USUAL_RUNS, max(FEWEST_RUNS, _CHECKS_IN_A_FORECAST // self._checks_in_a_run))

    @cached_property
    def variants(self) -> dict[str, State]:
        """The scene as it is, and with whichever of a rope and a kit would change it."""
        state, table = self.state, Table(self.state)
        variants = {"base": state}
        if state.rope != state.wall.top and (table.rules.survival or state.foes):
            variants["rope"] = replace(state, rope=state.wall.top)
        if "kit" in table.rules.style.keys and not table.has_kit:
            first, *others = state.climbers
            variants["kit"] = replace(state, climbers=(replace(first, kit=True), *others))
        return variants

    def runs_of(self, variant: str) -> int:
        return self.runs if variant == "base" else max(min(self.runs, USUAL_RUNS), self.runs // 4)

    @property
    def total_runs(self) -> int:
        return sum(map(self.runs_of, self.variants))

    def batches(self) -> Iterator[Batch]:
        """The variants take turns, so that every figure fills in from the start."""
        size = max(1, min(200, _CHECKS_IN_A_BATCH // self._checks_in_a_run))
        for first in range(0, self.runs, size):
            for variant, state in self.variants.items():
                if runs := range(first, min(first + size, self.runs_of(variant))):
                    yield Batch(variant, state, self.scene.defences is None, self.seed, runs)

    @cached_property
    def _checks_in_a_run(self) -> int:
        """A rough guess: every other check succeeds."""
        table = Table(self.state)
        most = MOST_ROUNDS * (table.house.turn_seconds // table.climb_seconds)
        guess = 1.0
        for climber in table.climbers:
            stride = max(0.01, table.rules.style.distance(table.house, climber, 1))
            guess += min(most, 2 * abs(table.goal_height - climber.height) / stride)
        return int(guess)
