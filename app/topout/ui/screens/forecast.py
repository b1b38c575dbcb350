"""The forecast screen. Other processes play the runs, so no key ever waits for them."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from time import monotonic

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.reactive import var
from textual.widgets import Label, ProgressBar, Static
from textual.worker import Worker

from topout.controls.catalogue import FORECAST
from topout.controls.keymap import KeyHint
from topout.forecast.forecaster import Forecaster
from topout.prepare.summaries import preview_of
from topout.render.panels.forecast import forecast_rows
from topout.ui.screens.base import BaseScreen, bindings
from topout.ui.widgets.bars import TitleBar
from topout.ui.widgets.rows import text_of
from topout.ui.widgets.wall import WallWidget
from topout_rules import Refusal, Scene, State, Table
from topout_rules.forecast import Forecast, Plan, Progress, Suggestion, summarise
from topout_rules.forecast.plan import MOST_RUNS

_ROWS_BESIDES_THE_HISTOGRAM = 32


class ForecastReport(Static):
    forecast: var[Forecast | None] = var(None)

    def __init__(self, state: State, keys: Sequence[str]) -> None:
        """`keys` apply the suggestions."""
        super().__init__("Playing the first runs…")
        self._table, self._keys = Table(state), keys

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.watch_forecast())

    def watch_forecast(self) -> None:
        if self.forecast and self.size.width:
            histogram_height = max(3, min(10, self.screen.size.height - _ROWS_BESIDES_THE_HISTOGRAM))
            rows = forecast_rows(self.forecast, self._table, self.size.width, histogram_height, self._keys)
            theme = None if self.app.no_color else self.app.theme
            self.update(Text("\n").join(text_of(row, theme) for row in rows))

    on_resize = watch_forecast


_SECONDS_BETWEEN_LOOKS, _SECONDS_BETWEEN_UPDATES = 0.02, 0.2
_APPLY = ("apply_first", "apply_second", "apply_third")


class ForecastScreen(BaseScreen):
    CONTROLS = FORECAST
    BINDINGS = bindings(CONTROLS)
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]

    forecast: var[Forecast | None] = var(None)

    def __init__(self, scene: Scene, apply: Callable[[Suggestion], object] = lambda _: None) -> None:
        """A scene, or the state of a climb in progress. `apply` is called once this has closed, and may refuse."""
        super().__init__()
        self.plan, self._apply = Plan(scene), apply
        self._playing: Worker[None] | None = None
        self._runs_shown = "0 runs"
        self._wall = WallWidget()
        self._scroll = VerticalScroll(classes="panel", can_focus=False)
        self._progress = ProgressBar(total=1, show_eta=False, show_percentage=False)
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
        self._playing = self._play()

    def watch_forecast(self, forecast: Forecast | None) -> None:
        self._wall.section = forecast.crux.section - 1 if forecast and forecast.crux else None
        self.footer.hints = self.hints()

    def hints(self) -> tuple[KeyHint, ...]:
        count = len(self.forecast.suggestions) if self.forecast else 0
        keys = " ".join(self.keymap.labels[action] for action in _APPLY[:count])
        return (KeyHint(keys, "Apply"), *super().hints()) if count else super().hints()

    @work(exclusive=True)
    async def _play(self) -> None:
        """The screen is drawn first. Workers are slow to start, so a few runs are played here and drawn next."""
        await self.app.caught_up()  # Nothing is drawn until a key has had all its effects.
        await self.wait_for_refresh()
        progress = Progress(self.plan)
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

    def _show(self, forecast: Forecast, progress: Progress) -> None:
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
