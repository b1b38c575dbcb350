"""A forecast under way: the runs that it has counted, and those that it still wants.

Runs are counted in the order of their numbers, and a what-if is judged only at the plan's checkpoints. So the figures
are the same whoever plays the batches, and in whatever order they come back.
"""

from topout_rules.forecast.differences import differences
from topout_rules.forecast.figures import figures_of
from topout_rules.forecast.plan import Plan
from topout_rules.forecast.tally import Tally
from topout_rules.forecast.ways import is_a_real_choice, rivals_of


class Progress:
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
        self._uncounted[variant, runs.start] = tally
        self._count()
        while self._unclear and all(tally.runs == self._due(variant) for variant, tally in self.tallies.items()):
            self._stop_what_is_clear()
            self._checkpoint += 1
            self._count()

    def _due(self, variant: str) -> int:
        """The runs to count by the next checkpoint. Once nothing is unclear, there are no more checkpoints."""
        wanted = self._wanted[variant]
        return min(wanted, self.plan.runs_by(variant, self._checkpoint)) if self._unclear else wanted

    def _count(self) -> None:
        for variant, tally in self.tallies.items():
            while tally.runs < self._due(variant) and (batch := self._uncounted.pop((variant, tally.runs), None)):
                tally.add(batch)

    def _stop_what_is_clear(self) -> None:
        self._unclear = [pair for pair in self._unclear if not self._is_settled(*pair)]
        going_on = {"base", *(variant for pair in self._unclear for variant in pair)}
        self._wanted |= {variant: self.tallies[variant].runs for variant in self._wanted if variant not in going_on}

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
