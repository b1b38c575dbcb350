"""The forecast screen. Other processes play the runs, so no key ever waits for them."""

from msgspec import Struct

from topout.draw.panes import Box, Panes, Size, bare, framed, page_frame
from topout.draw.text import Row, Span, bar
from topout.forecaster import Forecaster
from topout.panels.forecast import forecast_rows
from topout.panels.header import title_pane
from topout.panels.wall import wall_pane
from topout.ui.actions import Action
from topout.ui.common import BACK, COMMON
from topout.ui.desk import Desk
from topout.ui.listing import MOVES
from topout.ui.page import Page
from topout_rules import Scene, State, Table
from topout_rules.forecast import Forecast, Plan
from topout_rules.forecast.plan import MOST_RUNS


class ForecastView(Struct, frozen=True):
    state: State
    under_way: bool
    forecast: Forecast | None
    status: Row
    top: int

    def panes(self, size: Size) -> Panes:
        header, wall, main, prompt = _boxes(size)
        rows, overflow = self.laid_out(size)
        top = min(self.top, overflow)
        corner = (Span("more ↓", "muted"),) if top < overflow else ()
        crux = self.forecast.crux.section - 1 if self.forecast and self.forecast.crux else None
        title = f"Forecast from round {self.state.round}" if self.under_way else "Forecast"
        return {
            "header": title_pane(header, self.state.title, self.state.rules),
            "wall": wall_pane(wall, Table(self.state), here=crux),
            "main": framed(main, title, rows[top:], corner),
            "prompt": bare(prompt, [self.status]),
        }

    def laid_out(self, size: Size) -> tuple[list[Row], int]:
        """The rows, and how many of them do not fit."""
        width, height = _boxes(size)[2].inside
        tall = max(3, min(10, size.height - 30))
        rows = forecast_rows(self.forecast, Table(self.state), width, tall) if self.forecast else []
        return rows, max(0, len(rows) - height)


def _boxes(size: Size) -> tuple[Box, Box, Box, Box]:
    header, body, prompt = page_frame(size)
    return header, *body.split_left(min(56, size.width - 84) if size.width >= 110 else 0), prompt


class ForecastPage(Page):
    actions = {
        "The forecast": (
            Action("stop", "x", "Stop, and keep the figures so far", lambda page: page.close(), "Stop"),
            Action(
                "more_runs",
                "+ =",
                "Run it again, ten times as often",
                lambda page: page.refine(),
                "More runs",
            ),
            *MOVES,
            BACK,
            *COMMON,
        )
    }

    def __init__(self, desk: Desk, scene: Scene) -> None:
        super().__init__(desk)
        self.top = 0
        self.forecast: Forecast | None = None
        self._run(Plan(scene))

    def _run(self, plan: Plan) -> None:
        self.forecaster, self.running = Forecaster(plan, threads_running=True), True

    def refine(self) -> None:
        plan = self.forecaster.plan
        self.close()
        self._run(Plan(plan.scene, min(MOST_RUNS, plan.runs * 10)))

    def view(self) -> ForecastView:
        plan, played = self.forecaster.plan, self.forecaster.played
        words = "Playing" if self.running else "Done:" if self.forecaster.done else "Stopped at"
        status = (Span(" "), *bar(played / plan.total_runs, 24, "accent"))
        status += (Span(f" {words} {played:,} of {plan.total_runs:,} runs, what-ifs included", "muted"),)
        return ForecastView(plan.state, isinstance(plan.scene, State), self.forecast, status, self.top)

    def move(self, step: int) -> None:
        size = self.desk.size
        _, overflow = self.view().laid_out(Size(size.width, size.height - 1))
        self.top = max(0, min(overflow, self.top + step))

    def click(self, kind: str, target: str) -> None:
        if kind == "wheel":
            self.move(int(target))

    @property
    def wake_in(self) -> float | None:
        return 0.08 if self.running else None

    def tick(self) -> bool:
        before = self.forecaster.played
        while self.forecaster.collect(patience=0):
            pass
        if self.forecaster.played == before:
            return False
        self.forecast = self.forecaster.so_far() or self.forecast
        if self.forecaster.done:
            self.close()
        return True

    def close(self) -> None:
        self.forecaster.close()
        self.running = False
