"""The climbing rules of Topout. Pure and typed: no screen, no files, no global dice."""

from topout_rules import games
from topout_rules.autoplay import commands as _commands  # noqa: F401 (it declares next, auto and onward)
from topout_rules.core.creatures import Creature
from topout_rules.core.log import Entry
from topout_rules.core.questions import DecisionNeeded, Question, RollNeeded
from topout_rules.core.registry import register, unregister
from topout_rules.core.rule_set import RuleSet
from topout_rules.core.state import Scene, State
from topout_rules.core.table import Table
from topout_rules.engine.reducer import Step, apply, play
from topout_rules.language.verbs import parse
from topout_rules.play.rounds import start
from topout_rules.play.rulings import Script
from topout_rules.refusal import Refusal
from topout_rules.scene.reading import read_scene
from topout_rules.view.players import players_view
from topout_rules.view.report import report

__all__ = [
    "Creature",
    "DecisionNeeded",
    "Entry",
    "Question",
    "Refusal",
    "RollNeeded",
    "RuleSet",
    "Scene",
    "Script",
    "State",
    "Step",
    "Table",
    "apply",
    "games",
    "parse",
    "play",
    "players_view",
    "read_scene",
    "register",
    "report",
    "start",
    "unregister",
]
