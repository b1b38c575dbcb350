"""A whole forecast: the scene's figures, its what-ifs, and what was assumed."""

from msgspec.structs import asdict

from topout_rules.core import Scene, Table, listed, replace
from topout_rules.engine import actions_added_by, interruptions_of
from topout_rules.fields import fields_of
from topout_rules.forecast.differences import WayFigures, compared
from topout_rules.forecast.figures import Figures, figures_of
from topout_rules.forecast.plan import Plan, Progress
from topout_rules.forecast.playout import round_limit
from topout_rules.forecast.search import Suggestion, suggest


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
