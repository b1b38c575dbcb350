"""How a climb is likely to go, found by playing it many times through the one engine."""

from topout_rules.forecast.comparing import stakes_of as stakes_of
from topout_rules.forecast.figures import (
    Figures as Figures,
    glance as glance,
    quick_figures as quick_figures,
)
from topout_rules.forecast.plan import (
    MOST_RUNS as MOST_RUNS,
    Forecast as Forecast,
    Forecasting as Forecasting,
    Plan as Plan,
    forecast as forecast,
    summarise as summarise,
)
from topout_rules.forecast.playout import Batch as Batch
from topout_rules.forecast.search import Suggestion as Suggestion, TomlTableEdit as TomlTableEdit, suggest as suggest
