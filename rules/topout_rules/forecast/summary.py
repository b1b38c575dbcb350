"""A whole forecast: the scene's figures, its what-ifs, and what was assumed."""

from msgspec.structs import asdict

from topout_rules.core.frozen import replace
from topout_rules.core.state import Scene
from topout_rules.forecast.assumptions import assumptions
from topout_rules.forecast.figures import Figures, figures_of
from topout_rules.forecast.plan import Plan
from topout_rules.forecast.progress import Progress
from topout_rules.forecast.search import suggest
from topout_rules.forecast.suggestion import Suggestion
from topout_rules.forecast.ways import WayFigures, compared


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
    progress = Progress(Plan(scene, runs, seed))
    while not progress.done:
        progress.play_a_batch()
    figures = summarise(progress)
    return replace(figures, suggestions=suggest(scene, seed, figures.troubles))


def summarise(progress: Progress) -> Forecast:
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
