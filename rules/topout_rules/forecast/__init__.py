"""How a climb is likely to go, found by playing it many times through the one engine."""

from topout_rules.forecast.figures import Figures
from topout_rules.forecast.plan import Batch, Plan, Progress
from topout_rules.forecast.search import Suggestion, TableEdit, suggest
from topout_rules.forecast.summary import Forecast, forecast, summarise
from topout_rules.forecast.tally import Tally
from topout_rules.forecast.verdict import Verdict, quick_verdict

__all__ = [
    "Batch",
    "Figures",
    "Forecast",
    "Plan",
    "Progress",
    "Suggestion",
    "TableEdit",
    "Tally",
    "Verdict",
    "forecast",
    "quick_verdict",
    "suggest",
    "summarise",
]
