"""A forecast's figures, as tall as they need to be."""

from collections.abc import Sequence

from rich.text import Text
from textual.reactive import var
from textual.widgets import Static

from topout.render.panels.forecast import forecast_rows
from topout.ui.widgets.rows import text_of
from topout_rules import State, Table
from topout_rules.forecast import Forecast

_ROWS_BESIDES_THE_HISTOGRAM = 32


class ForecastReport(Static):
    forecast: var[Forecast | None] = var(None)

    def __init__(self, state: State, keys: Sequence[str]) -> None:
        """`keys` apply the suggestions."""
        super().__init__("Playing the first runs…")
        self._table, self._keys = Table(state), keys

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.watch_forecast())

    def on_resize(self) -> None:
        self.watch_forecast()

    def watch_forecast(self) -> None:
        if self.forecast and self.size.width:
            histogram_height = max(3, min(10, self.screen.size.height - _ROWS_BESIDES_THE_HISTOGRAM))
            rows = forecast_rows(self.forecast, self._table, self.size.width, histogram_height, self._keys)
            theme = None if self.app.no_color else self.app.theme
            self.update(Text("\n").join(text_of(row, theme) for row in rows))
