"""The climbing rules of Topout. Pure and typed: no screen, no files, no global dice."""

from topout_rules.dice import RollNeeded
from topout_rules.engine import Step, apply, play, start
from topout_rules.log import Entry
from topout_rules.model import Climber, Foe, Scene, State
from topout_rules.reading.language import parse
from topout_rules.reading.scene import read_scene
from topout_rules.refusal import Refusal
from topout_rules.report import report
from topout_rules.secrets import players_view
from topout_rules.table import Table

__all__ = [
    "Climber",
    "Entry",
    "Foe",
    "Refusal",
    "RollNeeded",
    "Scene",
    "State",
    "Step",
    "Table",
    "apply",
    "parse",
    "play",
    "players_view",
    "read_scene",
    "report",
    "start",
]
