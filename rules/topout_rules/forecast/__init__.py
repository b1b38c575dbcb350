"""How a climb is likely to go, found by playing it many times through the one engine."""

from topout_rules.forecast.figures import Figures, Verdict, quick_verdict
from topout_rules.forecast.plan import Plan, Progress
from topout_rules.forecast.playout import Batch, Tally
from topout_rules.forecast.search import Suggestion, TomlTableEdit, suggest
from topout_rules.forecast.summary import Forecast, forecast, summarise

__all__ = [
    "Batch",
    "Figures",
    "Forecast",
    "Plan",
    "Progress",
    "Suggestion",
    "Tally",
    "TomlTableEdit",
    "Verdict",
    "forecast",
    "quick_verdict",
    "suggest",
    "summarise",
]
