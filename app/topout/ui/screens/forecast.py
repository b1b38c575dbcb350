"""The forecast screen. Other processes play the runs, so no key ever waits for them."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.reactive import var
from textual.widgets import Label, ProgressBar

from topout.controls.catalogue import FORECAST
from topout.controls.keymap import KeyHint
from topout.forecast.forecaster import Forecaster
from topout.prepare.preview import preview_of
from topout.ui.screens.base import BaseScreen, bindings
from topout.ui.widgets.bars import TitleBar
from topout.ui.widgets.forecast import ForecastReport
from topout.ui.widgets.wall import WallWidget
from topout_rules import Refusal, Scene, State
from topout_rules.forecast import Forecast, Plan, Suggestion
from topout_rules.forecast.plan import MOST_RUNS

_SECONDS_BETWEEN_UPDATES = 0.1
_APPLY = ("apply_first", "apply_second", "apply_third")


class ForecastScreen(BaseScreen):
    CONTROLS = FORECAST
    BINDINGS = bindings(CONTROLS)
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]

    forecast: var[Forecast | None] = var(None)

    def __init__(self, scene: Scene) -> None:
        """A scene, or the state of a climb in progress."""
        super().__init__()
        self.plan = Plan(scene)
        self.chosen: Suggestion | None = None
        """The suggestion with which the GM closed this screen."""
        self._forecaster: Forecaster | None = None
        """While the runs are being played."""
        self._wall = WallWidget()
        self._scroll = VerticalScroll(classes="panel", can_focus=False)
        self._progress = ProgressBar(show_eta=False, show_percentage=False)
        self._status = Label()

    def compose_body(self) -> ComposeResult:
        state = self.plan.state
        yield TitleBar(state.title, state.rules)
        with Horizontal(classes="beside-wall"):
            yield self._wall
            with self._scroll:
                yield ForecastReport(state, [self.keymap.labels[action] for action in _APPLY]).data_bind(
                    ForecastScreen.forecast
                )
        with Horizontal(classes="progress"):
            yield self._progress
            yield self._status

    def on_mount(self) -> None:
        scene = self.plan.scene
        self._wall.view = preview_of(self.plan.state)
        self._scroll.border_title = f"Forecast from round {scene.round}" if isinstance(scene, State) else "Forecast"
        self._start()

    def on_unmount(self) -> None:
        self._stop()

    def watch_forecast(self, forecast: Forecast | None) -> None:
        self._wall.section = forecast.crux.section - 1 if forecast and forecast.crux else None
        self.footer.hints = self.hints()

    def hints(self) -> tuple[KeyHint, ...]:
        count = len(self.forecast.suggestions) if self.forecast else 0
        keys = " ".join(self.keymap.labels[action] for action in _APPLY[:count])
        return (KeyHint(keys, "Apply"), *super().hints()) if count else super().hints()

    def _start(self) -> None:
        self._forecaster = Forecaster(self.plan, threads_running=True)
        self._show_progress("Playing", 0)
        self._follow(self._forecaster)

    def _stop(self) -> None:
        if self._forecaster:
            self._forecaster.close()
            self._forecaster = None

    @work(exclusive=True)
    async def _follow(self, forecaster: Forecaster) -> None:
        while self._forecaster is forecaster:
            try:
                self._take_results(forecaster)
            except Refusal as refusal:
                self.action_stop()
                self.refuse(refusal)
            await asyncio.sleep(_SECONDS_BETWEEN_UPDATES)

    def _take_results(self, forecaster: Forecaster) -> None:
        before = forecaster.played
        while forecaster.collect(patience=0):
            pass
        if forecaster.played > before or forecaster.done:
            self.forecast = forecaster.so_far() or self.forecast
            self._show_progress("Done:" if forecaster.done else "Playing", forecaster.played)
        if forecaster.done:
            self._stop()
        elif forecaster.played == self.plan.total_runs:
            self._status.update("Looking for what would mend it")

    def _show_progress(self, words: str, played: int) -> None:
        total = self.plan.total_runs
        self._progress.update(total=total, progress=played)
        self._status.update(f"{words} {played:,} of {total:,} runs, what-ifs included")

    def action_stop(self) -> None:
        if self._forecaster is None:
            raise Refusal("The forecast is not running.")
        self._show_progress("Stopped at", self._forecaster.played)
        self._stop()

    def action_more_runs(self) -> None:
        self._stop()
        self.plan = Plan(self.plan.scene, min(MOST_RUNS, self.plan.runs * 10))
        self._start()

    def action_apply(self, index: int) -> None:
        suggestions = self.forecast.suggestions if self.forecast else []
        if index >= len(suggestions):
            raise Refusal(
                "Suggestions come last. Wait a moment." if self._forecaster else "There is no such suggestion."
            )
        self.chosen = suggestions[index]
        self.dismiss()

    def action_move(self, rows: int) -> None:
        self._scroll.scroll_relative(y=rows, animate=False, immediate=True)

    def action_turn_page(self, pages: int) -> None:
        self.action_move(pages * self._scroll.scrollable_content_region.height)
