"""From counts to figures, and their verdict, in full or in one line."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate
from math import sqrt

from msgspec import Struct

from topout_rules.core import Scene, State, counted, percent, replace, shown
from topout_rules.forecast.playout import Batch, Tally, affordable, state_of

LONGEST_GOOD_SCENE = 12
"""In rounds. A median over this drags."""
Z95 = 1.96
_ESTIMATED = " It is too long to play out, so this is a rough estimate from its first rounds and the odds ahead."


class Rounds(Struct, frozen=True):
    """Over the runs that finish. With none, there are no figures."""

    histogram: dict[int, int]
    mean: float | None = None
    median: int | None = None
    p90: int | None = None
    mean_margin: float | None = None


class Outlook(Struct, frozen=True):
    name: str
    reaches_goal: float
    falls: float
    caught: float
    exhausted: float
    goes_down: float
    dies: float


class Crux(Struct, frozen=True):
    section: int
    """From 1, at the ground."""
    name: str
    success: float


class Figures(Struct, frozen=True):
    runs: int
    rounds: Rounds
    stalls: float
    stall_causes: dict[str, float]
    all_reach_goal: float
    any_fall: float
    any_exhausted: float
    any_down: float
    any_dead: float
    wipe: float
    clocks: dict[str, float]
    """The share of runs in which each fills."""
    endings: dict[str, float]
    """The share that each `finish` ends, the commonest first."""
    climbers: list[Outlook]
    crux: Crux | None
    checks: float
    """Climb checks in the mean run."""
    rolls: float
    """Rolls of every kind in the mean run."""
    estimated: float
    """The share of runs that were too long to play out, and whose rounds are an estimate."""
    margin: float
    """The 95% margin of error of any share here, at its widest."""
    verdict: str = ""

    @property
    def likely_ending(self) -> tuple[str, float] | None:
        """The commonest one, in few words and in quotes, if it comes in one run in ten."""
        ending, share = next(iter(self.endings.items()), ("", 0.0))
        return (shown(ending.rstrip(".")), share) if share >= 0.1 and self.rounds.median != 0 else None

    @property
    def harm(self) -> tuple[str, str, float] | None:
        """The grade of the danger, what befalls somebody, and how often. None only if nobody died in any run."""
        if self.any_down >= 0.1 or self.any_dead >= 0.05:
            return "Dangerous", "goes down", self.any_down
        if self.any_fall >= max(0.05, self.any_down):
            return "Risky", "falls", self.any_fall
        return ("Risky", "goes down", self.any_down) if self.any_dead or self.any_down >= 0.01 else None

    @property
    def troubles(self) -> tuple[str, ...]:
        """Any of "stalls", "drags" and "deadly"."""
        found = {
            "stalls": self.stalls >= 0.1,
            "drags": (self.rounds.median or 0) > LONGEST_GOOD_SCENE,
            "deadly": self.wipe >= 0.05,
        }
        return () if self.rounds.median == 0 else tuple(trouble for trouble in found if found[trouble])

    @property
    def warning(self) -> str:
        """The troubles in a sentence or two. Empty if there are none."""
        warnings = {
            "stalls": f"It stalls: {next(iter(self.stall_causes), '')}.",
            "drags": "" if "stalls" in self.troubles else "It drags.",
            "deadly": f"It is deadly: the whole party goes down in {_one_in(self.wipe)}.",
        }
        return " ".join(warnings[trouble] for trouble in self.troubles if warnings[trouble])

    @property
    def summary(self) -> str:
        """Such as "about 7 rounds, 90 rolls; somebody falls in 1 of 5"."""
        median = self.rounds.median
        if median == 0:
            return "the climb is over"
        if median is None:
            return f"it never finishes: {next(iter(self.stall_causes))}"
        if self.estimated:
            return f"roughly {counted(_roughly(median), 'round')}, which is too long to play out"
        if self.stalls >= 0.5:
            return f"it finishes in {_one_in(1 - self.stalls)}, and then in about {counted(median, 'round')}"
        rolls = counted(_roughly(self.rolls), "roll") if self.rolls >= 0.5 else "no rolls"
        return "; ".join([f"about {counted(median, 'round')}, {rolls}", _brief_danger(self), *_stakes(self)])


def figures_of(state: State, tally: Tally) -> Figures:
    runs, party, rounds = tally.runs, tally.party, _rounds(tally)
    fates = Outlook.__struct_fields__[1:]
    figures = Figures(
        runs=runs,
        rounds=rounds,
        stalls=tally.stalls.total() / runs,
        stall_causes=_shares(tally.stalls, runs),
        all_reach_goal=party["all_reaches_goal"] / runs,
        any_fall=party["falls"] / runs,
        any_exhausted=party["exhausted"] / runs,
        any_down=party["goes_down"] / runs,
        any_dead=party["dies"] / runs,
        wipe=party["all_goes_down"] / runs,
        clocks={name: tally.clocks[name] / runs for name in (*(c.name for c in state.clocks), *sorted(tally.clocks))},
        endings=_shares(tally.endings, runs),
        climbers=[Outlook(c.name, *(tally.fates[c.id, fate] / runs for fate in fates)) for c in state.climbers],
        crux=_crux(state, tally),
        checks=tally.checks.total() / runs,
        rolls=tally.rolls / runs,
        estimated=tally.cut_short / runs,
        margin=min(1.0, Z95 * 0.5 / sqrt(runs)),
    )
    ending = f" It ends with {likely[0]} in {percent(likely[1])} of runs." if (likely := figures.likely_ending) else ""
    return replace(figures, verdict=_verdict(figures) + ending + (_ESTIMATED if tally.cut_short else ""))


def _shares(counts: Mapping[str, int], runs: int) -> dict[str, float]:
    """The commonest first."""
    return {name: counts[name] / runs for name in sorted(counts, key=lambda name: (-counts[name], name))}


def _rounds(tally: Tally) -> Rounds:
    histogram, finished = dict(sorted(tally.rounds.items())), tally.rounds.total()
    if not finished:
        return Rounds(histogram)
    lengths, so_far = list(histogram), list(accumulate(histogram.values()))
    mean = sum(length * count for length, count in histogram.items()) / finished
    variance = sum((length - mean) ** 2 * count for length, count in histogram.items()) / finished
    median, p90 = (lengths[bisect_left(so_far, finished * tenths / 10)] for tenths in (5, 9))
    return Rounds(histogram, mean, median, p90, Z95 * sqrt(variance / finished))


def _crux(state: State, tally: Tally) -> Crux | None:
    """The section on which the smallest share of climbs succeeds."""
    checks = tally.checks
    shares = ((checks[i, True] / (checks[i, True] + checks[i, False]), i) for i, _ in checks)
    return next((Crux(index + 1, state.wall.label(index), success) for success, index in sorted(shares)), None)


def _verdict(figures: Figures) -> str:
    median, stalls, troubles = figures.rounds.median, figures.stalls, figures.troubles
    cause = next(iter(figures.stall_causes), "")
    if median == 0:
        return "The climb is already over."
    if not any(climber.reaches_goal for climber in figures.climbers):
        if stalls < 0.5:
            return f"{_danger(figures)} Nobody reaches the goal."
        return f"Nobody can climb this wall: {cause}."
    if median is None:
        return f"The party never finishes: {cause}."
    lead = "Those that finish take" if "stalls" in troubles else "It drags: expect" if "drags" in troubles else "Expect"
    length = f"{lead} about {counted(median, 'round')}."
    stalling = f"It stalls in {percent(stalls)} of runs, mostly because {cause}." if stalls >= 0.02 else ""
    parts = [stalling, length, _danger(figures)] if "stalls" in troubles else [_danger(figures), length, stalling]
    return " ".join(filter(None, parts))


def _danger(figures: Figures) -> str:
    deaths = f", and with no healing somebody dies in {percent(figures.any_dead)}" if figures.any_dead else ""
    if "deadly" in figures.troubles:
        return f"Deadly: the whole party goes down in {percent(figures.wipe)} of runs{deaths}."
    if figures.harm:
        grade, fate, share = figures.harm
        return f"{grade}: somebody {fate} in {percent(share)} of runs{deaths}."
    if figures.any_exhausted >= 0.2:
        return f"Gruelling: somebody is exhausted in {percent(figures.any_exhausted)} of runs."
    return f"Safe: {'falls are rare' if figures.any_fall else 'nobody falls'}."


_MOST_RUNS, _WORK, _WORK_IN_A_RUN, _MOST_CLOCKS = 200, 20_000, 6000, 2


def quick_figures(scene: Scene, seed: int = 1) -> Figures:
    """For a scene, or a climb in progress."""
    return glance(scene, _WORK, range(_MOST_RUNS), _WORK_IN_A_RUN, seed=seed)


def glance(
    scene: Scene, work: int, runs: range, work_in_a_run: int, most_rounds: int | None = None, seed: int = 1
) -> Figures:
    """From as many of these runs as that much work allows."""
    batch = Batch(state_of(scene), scene.defences is None, seed, runs, work_in_a_run, most_rounds)
    return figures_of(batch.state, batch.play(affordable(work, scene)))


def _stakes(figures: Figures) -> list[str]:
    """The clocks that fill most often, and the commonest ending."""
    clocks = sorted(figures.clocks.items(), key=lambda clock: -clock[1])[:_MOST_CLOCKS]
    stakes = [f"{name} fills in {_one_in(share)}" if share else f"{name} never fills" for name, share in clocks]
    return [*stakes, f"{likely[0]} in {_one_in(likely[1])}"] if (likely := figures.likely_ending) else stakes


def _brief_danger(figures: Figures) -> str:
    if figures.harm:
        _, fate, share = figures.harm
        deaths = f", and dies in {_one_in(figures.any_dead)}" if figures.any_dead >= 0.05 else ""
        return f"somebody {fate} in {_one_in(share)}{deaths}"
    return "falls are rare" if figures.any_fall else "nobody falls"


def _one_in(share: float) -> str:
    """The simplest fraction that is near, such as "1 of 5" or "3 of 4"."""
    if share > 0.95:
        return "every run" if share == 1 else "nearly every run"
    tries = round(1 / max(0.001, min(share, 1 - share)))
    return f"{1 if share <= 0.5 else tries - 1} of {tries}"


def _roughly(amount: float) -> int:
    """To two figures."""
    return int(float(f"{round(amount):.2g}"))
