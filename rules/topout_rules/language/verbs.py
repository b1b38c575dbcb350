"""The command language: each verb, how it is written, and the command that it stands for."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from topout_rules import limits
from topout_rules.autoplay.commands import Onward, RollTheRest
from topout_rules.core.game_parts import OwnAction
from topout_rules.core.questions import Answer
from topout_rules.core.rule_set import RULE_SETS, RuleSet
from topout_rules.core.state import State
from topout_rules.core.table import Command, Table
from topout_rules.core.wall import DOWN, UP
from topout_rules.engine.reducer import Step, apply
from topout_rules.fields import readers
from topout_rules.fields.conditions import condition
from topout_rules.language import play_verbs, ruling_verbs
from topout_rules.language.line import Line
from topout_rules.language.play_verbs import by_helper
from topout_rules.language.words import verb_of, verbatim
from topout_rules.play.blows import LetGo, Struck
from topout_rules.play.helping import Aid, Carry, Rescue, SetDown
from topout_rules.play.ropework import Haul, SetPiton, Untie
from topout_rules.play.rulings import Note, PutCondition, Recover
from topout_rules.play.turn import Climb, EndTurn, TakeAction
from topout_rules.refusal import Refusal, shown, suggestion

HISTORY_VERBS = ("undo", "redo", "restore", "reroll")
"""These need the steps before this one, so whoever keeps those carries them out."""


class Verb(Struct, frozen=True):
    usage: str
    summary: str
    read: Callable[[Line], Command]
    applies: Callable[[RuleSet], object] = lambda rules: True

    @property
    def word(self) -> str:
        return self.usage.split()[0]


def _anybody(line: Line) -> int:
    return line.actor(foes_too=True)


def _has_foes(rules: RuleSet) -> bool:
    return bool(rules.foes)


# fmt: off
_SHARED = (
    Verb("next [NAME] [ROLL…]", "The obvious next step, as Space takes it", play_verbs.read_next),
    Verb("auto [ROLL…]", "Play the rest of the party's round, or of the foes'", lambda line: RollTheRest()),
    Verb("onward", "Play on until something happens", lambda line: Onward()),
    Verb("climb [NAME] [ROLL…]", "Climb up", lambda line: Climb(_anybody(line), UP)),
    Verb("descend [NAME] [ROLL…]", "Climb down", lambda line: Climb(_anybody(line), DOWN)),
    Verb("end [NAME]", "End a turn", lambda line: EndTurn(_anybody(line))),
    Verb("act [NAME] TEXT", "Spend an action on anything else", play_verbs.read_act),
    Verb("aid NAME by HELPER [ROLL]", "Help a climber's next roll", by_helper(Aid)),
    Verb("haul NAME by HELPER [ROLL…]", "Haul or lower a climber who is on the rope", by_helper(Haul)),
    Verb("rescue NAME by HELPER [ROLL…]", "Rescue a climber who is exhausted or down", by_helper(Rescue)),
    Verb("carry NAME by HELPER", "Pick a climber up", by_helper(Carry)),
    Verb("setdown NAME", "Put down a climber who is being carried", lambda line: SetDown(line.climber())),
    Verb("anchor [NAME]", "Set a piton", lambda line: SetPiton(line.actor())),
    Verb("tie NAME NAME…", "Tie climbers together", play_verbs.read_tie),
    Verb("untie NAME", "Untie a climber", lambda line: Untie(line.actor())),
    Verb("rope top|off|cut|HEIGHT [ROLL…]", "Fix the rope, take it away, or cut it", play_verbs.read_rope),
    Verb("struck [NAME] DAMAGE [ROLL…]", "Take a blow, and hold on or fall",
         lambda line: Struck(_anybody(line), line.amount("The damage"))),
    Verb("letgo [NAME] [ROLL…]", "Let go and fall", lambda line: LetGo(_anybody(line))),
    Verb("hit NAME FOE DAMAGE [ROLL…]", "A climber attacks a foe; 0 is a miss", play_verbs.read_hit, _has_foes),
    Verb("attack FOE NAME [ROLL…]", "A foe attacks", play_verbs.read_attack, _has_foes),
    Verb("counter FOE NAME [ROLL…]", "A foe answers the next climb",
         partial(play_verbs.read_attack, counter=True), lambda rules: rules.has_counterattacks),
    Verb("round [HAZARD|none] [ROLL…]", "Close the round: roll, choose or skip its hazard", play_verbs.read_round),
    Verb("hazard HAZARD [ROLL…]", "Bring a hazard now, and leave the round open",
         play_verbs.read_hazard, lambda rules: rules.hazards),
    Verb("heal [NAME] [AMOUNT] [ROLL]", "Heal some damage, or all of it", ruling_verbs.read_heal),
    Verb("recover NAME|all", "Clear damage, exertion and penalties",
         lambda line: Recover(None if line.keyword("all") else line.climber())),
    Verb("bonus [NAME] +N|favour|slight", "Help or hinder the next roll", ruling_verbs.read_bonus),
    Verb("condition NAME LABEL [+N] [favour|slight] [N rounds]", "Put a named condition on a climber or a foe",
         lambda line: PutCondition(line.creature(), condition(line.rest()))),
    Verb("clear NAME [LABEL]", "Take off one condition, or all", ruling_verbs.read_clear),
    Verb("defence DEFENCE on|off", "Change a defence of the wall",
         ruling_verbs.read_defence, lambda rules: rules.defences),
    Verb("set NAME|section N|scene|house KEY VALUE…", "Set any keys of a scene file", ruling_verbs.read_set),
    Verb("add climber NAME|foe NAME|section [at N] KEY VALUE…", "Add a climber, a foe or a section",
         ruling_verbs.read_add),
    Verb("rename NAME|section N NEW", "Rename a climber, a foe or a section", ruling_verbs.read_rename),
    Verb("move NAME PLACE|FOE HEIGHT|section N PLACE", "Reorder the party or the wall, or move a foe",
         ruling_verbs.read_move),
    Verb("remove NAME|section N", "Remove a climber, a foe or a section", ruling_verbs.read_remove),
    Verb("note TEXT", "Write a note that only the GM sees",
         lambda line: Note(readers.text(limits.TEXT, required=True)(verbatim(line.as_typed())))),
)
# fmt: on


def _own_verb(action: OwnAction) -> Verb:
    return Verb(
        f"{action.name} [NAME] [ROLL]",
        action.summary,
        lambda line: TakeAction(line.actor(), action.name),
        lambda rules: action in rules.actions,
    )


def all_verbs() -> dict[str, Verb]:
    """Every game's, so that one from another game is refused as that."""
    own = [_own_verb(action) for rules in RULE_SETS.values() for action in rules.actions]
    return {verb.word: verb for verb in (*_SHARED, *own)}


def verbs_of(rules: RuleSet) -> dict[str, Verb]:
    return {verb.word: verb for verb in (*_SHARED, *map(_own_verb, rules.actions)) if verb.applies(rules)}


_BY_WORD = {verb.word: verb for verb in _SHARED}


def parse(table: Table, source: str, selected: int | None = None) -> tuple[Command, tuple[Answer, ...]]:
    """A line as a command and its answers. With no name, the id `selected` acts, or else the active one."""
    word, rest = verb_of(source)
    if word in HISTORY_VERBS:
        raise Refusal(f"{word} needs the steps before this one. Keep an earlier state, and play on from that.")
    if (verb := _BY_WORD.get(word) or all_verbs().get(word)) is None:
        raise Refusal(f"{shown(word)} is not a command. {suggestion(word, [*verbs_of(table.rules), *HISTORY_VERBS])}")
    line = Line(table, rest, verb.usage, selected)
    try:
        return verb.read(line), line.answers()
    except Refusal as refusal:
        raise refusal.at(word) from None


def play(state: State, line: str) -> Step:
    """Carry out one line of the command language."""
    return apply(state, *parse(Table(state), line))
