"""The forecast screen. Other processes play the runs, so no key ever waits for them."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from time import monotonic

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.reactive import var
from textual.widgets import Label, ProgressBar
from textual.worker import Worker

from topout.controls import FORECAST, KeyHint
from topout.forecast.forecaster import Forecaster
from topout.prepare.summaries import preview_of
from topout.render import Row, Size, Span
from topout.render.forecast import forecast_rows
from topout.ui.screens.base import BaseScreen
from topout.ui.widgets import RowsWidget, TitleBar, WallWidget
from topout_rules import Refusal, Scene, State, Table
from topout_rules.forecast import MOST_RUNS, Forecast, Forecasting, Plan, Suggestion, summarise

_ROWS_BESIDES_THE_HISTOGRAM = 32


_SECONDS_BETWEEN_LOOKS, _SECONDS_BETWEEN_UPDATES = 0.02, 0.2
_APPLY = ("apply_first", "apply_second", "apply_third")


class ForecastScreen(BaseScreen, controls=FORECAST):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]

    forecast: var[Forecast | None] = var(None)

    def __init__(self, scene: Scene, apply: Callable[[Suggestion], object] = lambda _: None) -> None:
        """A scene, or the state of a climb in progress. `apply` is called once this has closed, and may refuse."""
        super().__init__()
        self.plan, self._apply = Plan(scene), apply
        self._playing: Worker[None] | None = None
        self._runs_shown = "0 runs"
        self._wall, self._report = WallWidget(), RowsWidget(self._report_rows, "report")
        self._scroll = VerticalScroll(self._report, classes="panel", can_focus=False)
        self._progress = ProgressBar(total=1, show_eta=False, show_percentage=False)
        self._status = Label()

    def compose_body(self) -> ComposeResult:
        yield TitleBar(self.plan.state.title, self.plan.state.rules)
        yield Horizontal(self._wall, self._scroll, classes="beside-wall")
        yield Horizontal(self._progress, self._status, classes="progress")

    def _report_rows(self, size: Size) -> Sequence[Row]:
        """The report is as tall as they are."""
        if not self.forecast:
            return [(Span("Playing the first runs…"),)]
        histogram_height = max(3, min(10, self.size.height - _ROWS_BESIDES_THE_HISTOGRAM))
        keys = [self.keymap.labels[action] for action in _APPLY]
        rows = forecast_rows(self.forecast, Table(self.plan.state), size.width, histogram_height, keys)
        self._report.styles.height = len(rows)
        return rows

    def on_resize(self) -> None:
        self._report.redraw()

    def on_mount(self) -> None:
        scene = self.plan.scene
        self._wall.view = preview_of(self.plan.state)
        self._scroll.border_title = f"Forecast from round {scene.round}" if isinstance(scene, State) else "Forecast"
        self._playing = self._play()

    def watch_forecast(self, forecast: Forecast | None) -> None:
        self._wall.section = forecast.crux.section - 1 if forecast and forecast.crux else None
        self.footer.hints = self.hints()
        self._report.redraw()

    def hints(self) -> tuple[KeyHint, ...]:
        count = len(self.forecast.suggestions) if self.forecast else 0
        keys = " ".join(self.keymap.labels[action] for action in _APPLY[:count])
        return (KeyHint(keys, "Apply"), *super().hints()) if count else super().hints()

    @work(exclusive=True)
    async def _play(self) -> None:
        """The screen is drawn first. Workers are slow to start, so a few runs are played here and drawn next."""
        await self.app.caught_up()  # Nothing is drawn until a key has had all its effects.
        await self.wait_for_refresh()
        progress = Forecasting(self.plan)
        progress.play_a_batch()
        self._show(summarise(progress), progress)
        await self.wait_for_refresh()
        with closing(Forecaster(progress, threads_running=True)) as forecaster:
            try:
                await self._follow(forecaster)
                self._end("Done:")
            except Exception:
                self._end("Stopped at")
                raise

    async def _follow(self, forecaster: Forecaster) -> None:
        progress = forecaster.progress
        shown, shown_at = progress.counted, monotonic()
        while not forecaster.done:
            if progress.counted > shown and monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
                shown, shown_at = progress.counted, monotonic()
                self._show(forecaster.so_far(), progress)
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            while forecaster.collect(patience=0):
                pass
        self._show(forecaster.so_far(), progress)

    def _show(self, forecast: Forecast, progress: Forecasting) -> None:
        self.forecast = forecast
        self._runs_shown = f"{progress.counted:,} of {progress.wanted:,} runs, what-ifs included"
        self._progress.update(total=progress.wanted, progress=progress.counted)
        self._status.update("Looking for what would mend it" if progress.done else f"Playing {self._runs_shown}")

    def _end(self, words: str) -> None:
        self._playing = None
        self._status.update(f"{words} {self._runs_shown}")

    def action_stop(self) -> None:
        if self._playing is None:
            raise Refusal("The forecast is not running.")
        self._playing.cancel()
        self._end("Stopped at")

    def action_more_runs(self) -> None:
        self.plan = Plan(self.plan.scene, min(MOST_RUNS, self.plan.runs * 10))
        self._playing = self._play()

    def action_apply(self, index: int) -> None:
        suggestions = self.forecast.suggestions if self.forecast else []
        if index >= len(suggestions):
            raise Refusal("Suggestions come last. Wait a moment." if self._playing else "There is no such suggestion.")
        self.dismiss()
        self._apply(suggestions[index])

    def action_move(self, rows: int) -> None:
        self._scroll.scroll_relative(y=rows, animate=False, immediate=True)

    def action_turn_page(self, pages: int) -> None:
        self.action_move(pages * self._scroll.scrollable_content_region.height)
