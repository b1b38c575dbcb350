"""A forecast of a few runs, in one line: quick enough to follow every change to a scene."""

from msgspec import Struct

from topout_rules.core.state import Scene
from topout_rules.forecast.figures import Figures, figures_of
from topout_rules.forecast.plan import Batch, affordable, state_of
from topout_rules.words import counted

_MOST_RUNS, _WORK, _WORK_IN_A_RUN = 200, 20_000, 6000
_MOST_CLOCKS = 2


class Verdict(Struct, frozen=True):
    text: str
    """Such as "about 7 rounds, 90 rolls; somebody falls in 1 of 5"."""
    troubles: tuple[str, ...]
    """Any of "stalls", "drags" and "deadly"."""
    warning: str
    """The troubles in a sentence or two. Empty if there are none."""
    rounds: int | None
    """The median, if any run finishes."""


def quick_verdict(scene: Scene, seed: int = 1) -> Verdict:
    """For a scene, or a climb in progress."""
    figures = quick_figures(scene, seed)
    return Verdict(_summary(figures), figures.troubles, _warning(figures), figures.rounds.median)


def quick_figures(scene: Scene, seed: int = 1) -> Figures:
    state = state_of(scene)
    batch = Batch(state, scene.defences is None, seed, range(_MOST_RUNS), _WORK_IN_A_RUN)
    return figures_of(state, batch.play(affordable(_WORK, scene)))


def _summary(figures: Figures) -> str:
    median = figures.rounds.median
    if median == 0:
        return "the climb is over"
    if median is None:
        return f"it never finishes: {next(iter(figures.stall_causes))}"
    if figures.estimated:
        return f"roughly {counted(_roughly(median), 'round')}, which is too long to play out"
    if figures.stalls >= 0.5:
        return f"it finishes in {_one_in(1 - figures.stalls)}, and then in about {counted(median, 'round')}"
    rolls = counted(_roughly(figures.rolls), "roll") if figures.rolls >= 0.5 else "no rolls"
    return "; ".join([f"about {counted(median, 'round')}, {rolls}", _danger(figures), *_stakes(figures)])


def _stakes(figures: Figures) -> list[str]:
    """The clocks that fill most often, and the commonest ending."""
    clocks = sorted(figures.clocks.items(), key=lambda clock: -clock[1])[:_MOST_CLOCKS]
    stakes = [f"{name} fills in {_one_in(share)}" if share else f"{name} never fills" for name, share in clocks]
    return [*stakes, f"{likely[0]} in {_one_in(likely[1])}"] if (likely := figures.likely_ending) else stakes


def _danger(figures: Figures) -> str:
    if figures.harm:
        _, fate, share = figures.harm
        deaths = f", and dies in {_one_in(figures.any_dead)}" if figures.any_dead >= 0.05 else ""
        return f"somebody {fate} in {_one_in(share)}{deaths}"
    return "falls are rare" if figures.any_fall else "nobody falls"


def _warning(figures: Figures) -> str:
    sentences = {
        "stalls": f"It stalls: {next(iter(figures.stall_causes), '')}.",
        "drags": "It drags.",
        "deadly": f"It is deadly: the whole party goes down in {_one_in(figures.wipe)}.",
    }
    return " ".join(sentences[trouble] for trouble in figures.troubles)


def _one_in(share: float) -> str:
    """The simplest fraction that is near, such as "1 of 5" or "3 of 4"."""
    if share > 0.95:
        return "every run" if share == 1 else "nearly every run"
    tries = round(1 / max(0.001, min(share, 1 - share)))
    return f"{1 if share <= 0.5 else tries - 1} of {tries}"


def _roughly(amount: float) -> int:
    """To two figures."""
    return int(float(f"{round(amount):.2g}"))
