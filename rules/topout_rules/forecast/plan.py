"""A whole forecast: its runs, in batches that can be played anywhere and in any order, and what they come to."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from math import ceil

from msgspec import Struct
from msgspec.structs import asdict

from topout_rules.core import Scene, State, Table, listed, replace
from topout_rules.engine import actions_added_by, interruptions_of, ways_to_choose_from
from topout_rules.fields import fields_of
from topout_rules.forecast.comparing import WayFigures, compared, differences, is_a_real_choice, rivals_of
from topout_rules.forecast.figures import Figures, figures_of
from topout_rules.forecast.playout import WORK_IN_A_RUN, Batch, Tally, affordable, round_limit, state_of
from topout_rules.forecast.search import Suggestion, suggest

USUAL_RUNS, FEWEST_RUNS, MOST_RUNS = 1000, 4, 1_000_000
# Work is counted in happenings, not seconds, so that every machine makes the same plan.
_WORK_IN_A_FORECAST, _WORK_IN_A_BATCH, _WORK_IN_A_TRIAL = 450_000, 2000, 3000
_MOST_WAYS, _FEWEST_RUNS_IN_A_WHAT_IF = 8, 100
_OWN_RUNS, _RUNS_OF_A_WAY, _RUNS_OF_A_WHAT_IF = 200, 100, 50
"""From one checkpoint to the next."""


class Plan(Struct, frozen=True, dict=True):
    scene: Scene
    """A scene, or the state of a climb in progress."""
    asked_runs: int | None = None
    seed: int = 1

    @cached_property
    def state(self) -> State:
        return state_of(self.scene)

    @cached_property
    def runs(self) -> int:
        """By default fewer for a very long climb, so that the answer still comes soon."""
        if self.asked_runs:
            return self.asked_runs
        runs = affordable(_WORK_IN_A_FORECAST, self.scene) // (self._work_in_a_run * len(self.variants))
        if self._work_in_a_run >= WORK_IN_A_RUN:
            return FEWEST_RUNS  # Each is an estimate, which more of them would hardly improve.
        return min(USUAL_RUNS, max(FEWEST_RUNS, runs // 10 * 10))

    @cached_property
    def variants(self) -> dict[str, State]:
        """The scene as it is, and each what-if that would change it."""
        state, table = self.state, Table(self.state)
        variants = {"base": state}
        if state.rope != state.wall.top:
            variants["rope"] = replace(state, rope=state.wall.top)
            if state.goal == "top" and not state.lead:
                variants["leader_rope"] = replace(state, lead=True)
        if kit := fields_of(table.rules, "climber").get(table.rules.kit_key):
            equipped = replace(state, climbers=tuple(kit.put(climber, True) for climber in state.climbers))
            shared_already = table.party_influences and table.party_influences == Table(equipped).party_influences
            if equipped != state and not shared_already:
                variants["kit"] = equipped
        return variants | dict.fromkeys(self.ways, state)

    @cached_property
    def ways(self) -> dict[str, str]:
        """The variants in which everybody takes one way, each with that way's name."""
        return {f"way {name}": name for name in ways_to_choose_from(Table(self.state))[:_MOST_WAYS]}

    def runs_of(self, variant: str) -> int:
        """At most. Unless the runs were asked for, a what-if stops at the checkpoint where its answer is clear."""
        if variant == "base":
            return self.runs
        if self.runs == FEWEST_RUNS and not self.asked_runs:
            return FEWEST_RUNS // 2
        enough = USUAL_RUNS if self.asked_runs or variant in self.ways else _FEWEST_RUNS_IN_A_WHAT_IF
        return max(min(self.runs, enough), self.runs // 4)

    def runs_by(self, variant: str, checkpoint: int) -> int:
        each = _OWN_RUNS if variant == "base" else _RUNS_OF_A_WAY if variant in self.ways else _RUNS_OF_A_WHAT_IF
        return min(self.runs_of(variant), checkpoint * each)

    def batches(self) -> Iterator[tuple[str, range]]:
        """Each is a variant and some of its runs. The variants take turns from one checkpoint to the next."""
        size = 1 if self.runs <= FEWEST_RUNS else max(1, _WORK_IN_A_BATCH // self._work_in_a_run)
        last = max(ceil(self.runs_of(variant) / self.runs_by(variant, 1)) for variant in self.variants)
        for checkpoint in range(last):
            if checkpoint == 1 and self.runs > USUAL_RUNS:
                size *= 4  # The first figures are in, and so many small batches would be slow to hand round.
            for variant in self.variants:
                runs = range(self.runs_by(variant, checkpoint), self.runs_by(variant, checkpoint + 1))
                yield from ((variant, runs[first : first + size]) for first in range(0, len(runs), size))

    def batch(self, variant: str, runs: range) -> Batch:
        state, way = self.variants[variant], self.ways.get(variant)
        return Batch(state, self.scene.defences is None, self.seed, runs, way_for_all=way)

    @cached_property
    def _work_in_a_run(self) -> int:
        """Found by a few trial runs."""
        trial = self.batch("base", range(8)).play(_WORK_IN_A_TRIAL)
        return trial.work // trial.runs


class Forecasting:
    """A forecast under way: the runs that it has counted, and those that it still wants."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.tallies = {variant: Tally() for variant in plan.variants}
        self._wanted = {variant: plan.runs_of(variant) for variant in plan.variants}
        self._uncounted: dict[tuple[str, int], Tally] = {}
        """By variant and first run."""
        self._batches, self._checkpoint = plan.batches(), 1
        self._unclear = [] if plan.asked_runs else _comparisons(plan)

    @property
    def counted(self) -> int:
        return sum(tally.runs for tally in self.tallies.values())

    @property
    def wanted(self) -> int:
        """The runs in all, which become fewer as what-ifs stop."""
        return sum(self._wanted.values())

    @property
    def done(self) -> bool:
        return self.counted == self.wanted

    def next_batch(self) -> tuple[str, range] | None:
        """One that nobody has been given. It may yet turn out not to be needed."""
        return next(((variant, runs) for variant, runs in self._batches if runs.start < self._wanted[variant]), None)

    def play_a_batch(self) -> None:
        """In this process."""
        if batch := self.next_batch():
            self.add(*batch, self.plan.batch(*batch).play())

    def add(self, variant: str, runs: range, tally: Tally) -> None:
        """Runs are counted in the order of their numbers, and a what-if is judged only at the plan's checkpoints. So
        the figures are the same whoever plays the batches, and in whatever order they come back."""
        self._uncounted[variant, runs.start] = tally
        while self._count() and self._unclear:
            self._unclear = [pair for pair in self._unclear if not self._is_settled(*pair)]
            going_on = {"base", *chain(*self._unclear)}
            self._wanted |= {one: self.tallies[one].runs for one in self._wanted if one not in going_on}
            self._checkpoint += 1

    def _due(self, variant: str) -> int:
        """The runs to count by the next checkpoint. Once nothing is unclear, there are no more checkpoints."""
        wanted = self._wanted[variant]
        return min(wanted, self.plan.runs_by(variant, self._checkpoint)) if self._unclear else wanted

    def _count(self) -> bool:
        """Returns whether all that are due are in."""
        for variant, tally in self.tallies.items():
            while tally.runs < self._due(variant) and (batch := self._uncounted.pop((variant, tally.runs), None)):
                tally.add(batch)
        return all(tally.runs == self._due(variant) for variant, tally in self.tallies.items())

    def _is_settled(self, what_if: str, other: str) -> bool:
        """It is seen to make a difference, or a real choice. To show that it makes none takes every figure."""
        if self.tallies[what_if].runs == self._wanted[what_if]:
            return True
        between = differences(*(figures_of(self.plan.state, self.tallies[variant]) for variant in (what_if, other)))
        is_shown = is_a_real_choice(between) if what_if in self.plan.ways else any(one.is_real for one in between.each)
        return is_shown or all(one.is_clear for one in between.each)


def _comparisons(plan: Plan) -> list[tuple[str, str]]:
    """Each way is set against the others at its fork, and any other what-if against the scene as it is."""
    helps = [(variant, "base") for variant in plan.variants if variant != "base" and variant not in plan.ways]
    return helps + [
        (variant, other)
        for variant, name in plan.ways.items()
        for other, rival in plan.ways.items()
        if name < rival and rival in rivals_of(plan.state, name)
    ]


class Forecast(Figures, frozen=True, kw_only=True):
    with_rope: Figures
    with_leader_rope: Figures
    """With `lead = true`."""
    with_kit: Figures
    """A what-if that would change nothing repeats the scene's own figures."""
    ways: list[WayFigures]
    """The scene as it goes if everybody takes each way."""
    suggestions: list[Suggestion]
    """For a scene that drags, stalls or is deadly."""
    unit: str
    seed: int
    assumptions: list[str]

    @property
    def what_ifs(self) -> dict[str, Figures]:
        """Those that change anything, by their titles."""
        own = Figures(*(getattr(self, name) for name in Figures.__struct_fields__))
        cases = {
            "With a rope": self.with_rope,
            "Leader fixes a rope": self.with_leader_rope,
            "With a kit": self.with_kit,
        }
        return {title: case for title, case in cases.items() if case != own}


def forecast(scene: Scene, runs: int | None = None, seed: int = 1) -> Forecast:
    """Forecast a scene, or a climb in progress, in this process."""
    progress = Forecasting(Plan(scene, runs, seed))
    while not progress.done:
        progress.play_a_batch()
    figures = summarise(progress)
    return replace(figures, suggestions=suggest(scene, seed, figures.troubles))


def summarise(progress: Forecasting) -> Forecast:
    """The forecast so far, without suggestions or any what-if that has had no runs. The scene itself needs one."""
    plan = progress.plan
    figures = {variant: figures_of(plan.state, tally) for variant, tally in progress.tallies.items() if tally.runs}
    base, ways = figures["base"], plan.ways if plan.ways.keys() <= figures.keys() else {}
    return Forecast(
        **asdict(base),
        with_rope=figures.get("rope", base),
        with_leader_rope=figures.get("leader_rope", base),
        with_kit=figures.get("kit", base),
        ways=compared(plan.state, {name: figures[variant] for variant, name in ways.items()}),
        suggestions=[],
        unit=plan.state.wall.unit_symbol,
        seed=plan.seed,
        assumptions=assumptions(plan),
    )


def assumptions(plan: Plan) -> list[str]:
    """How the forecast plays, in words for its reader. Each is said only where it applies."""
    table = Table(plan.state)
    rules = table.rules
    answers = listed(action.title for action in interruptions_of(rules))
    actions = listed((action.name for action in actions_added_by(rules) if action.taken_by != "foes"), "or")
    reactions = listed((reaction.label for reaction in rules.reactions), "or")
    rescue = "Those at the goal rescue the exhausted. " if table.house.rope_helps else ""
    sentences = [
        *(notice.text for notice in plan.scene.notices),
        "Everyone plays as Space would: toward the goal with all of their time, and never on a roll that cannot "
        "succeed. Nobody heals, fights back, catches a faller or moves the rope unless they lead.",
        (table.state.lead or "leader_rope" in plan.variants)
        and "A leader is the best climber, and fixes the rope at each ledge and at the top. The others wait for it "
        "when that is safer or quicker.",
        plan.ways and "Each climber takes their likeliest way, except where the ways are compared.",
        actions and f"A climber will {actions} when that gets them there sooner.",
        rules.exertion and f"{rescue}An exhausted climber risks the climb only when nobody else can do anything.",
        table.house.rope_helps
        and f"With a rope, those at the top haul the others, {table.length(rules.haul_distance)} at a time.",
        reactions and f"A faller always tries to {reactions}.",
        rules.dying
        and f"The chance of a death assumes no healing: the dying make every {rules.dying.roll_name} unaided.",
        table.foes
        and f"Foes take their turns{answers and f', and take every {answers}'}. "
        "A hidden one comes out on its cue, or else when it can act.",
        (table.state.events or table.state.clocks)
        and "Events and clocks are played, and a run stops at an ending. Nobody plays around them.",
        "kit" in plan.variants
        and f"With a kit, every climber has one: {fields_of(rules, 'climber')[rules.kit_key].hint}.",
        f"A run stalls when nobody left can succeed, or if it is still going after {round_limit(table):,} rounds. "
        "A fall that is stopped at once is not counted as a fall.",
        plan.scene.defences is None
        and rules.defences
        and "The scene names no defences, so they are rolled for each run.",
    ]
    return [str(sentence) for sentence in sentences if sentence]
