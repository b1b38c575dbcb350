"""Reading the verbs of play: turns, blows, the rope and rounds."""

from collections.abc import Callable

from topout_rules import limits
from topout_rules.autoplay.sensible import sensible_step
from topout_rules.core.frozen import replace
from topout_rules.core.table import Command
from topout_rules.fields import readers
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.key_values import read_change
from topout_rules.language.line import Line
from topout_rules.language.words import first_words, verbatim
from topout_rules.names import fold, matches
from topout_rules.play.attacks import Attack
from topout_rules.play.blows import Hit
from topout_rules.play.hazards import ForceHazard
from topout_rules.play.ropework import CutRope, FixRope, Tie
from topout_rules.play.rounds import CloseRound
from topout_rules.play.turn import Act
from topout_rules.refusal import Refusal

_LONGEST_NAME = 12
"""In words."""


def read_next(line: Line) -> Command:
    who = line.creature() if line.has_name else line.selected
    called = bool(line.words) and line.words[0].numeric and not line.words[0].text.startswith("_")
    return sensible_step(line.table, who, called)


def by_helper(command: Callable[[int, int], Command]) -> Callable[[Line], Command]:
    """For the verbs that are written NAME by HELPER."""

    def read(line: Line) -> Command:
        who = line.climber()
        if not line.keyword("by"):
            raise line.misuse('The word "by" is missing.')
        return command(who, line.climber())

    return read


def read_attack(line: Line, counter: bool = False) -> Command:
    line.table.rules.require_foes()
    return Attack(line.foe(), line.actor(), counter)


def read_hit(line: Line) -> Command:
    line.table.rules.require_foes()
    return Hit(line.climber(), line.foe(), line.amount("The damage"))


def read_tie(line: Line) -> Command:
    tied = [line.climber()]
    while line.words:
        line.keyword("and", "to")
        tied.append(line.climber())
    return Tie(tuple(tied))


def read_act(line: Line) -> Command:
    """The text is free, so its first words are a name only if they plainly are one."""
    table, source = line.table, line.as_typed()
    creatures = list(table.creatures.values())
    names = [creature.name for creature in creatures]
    for count in range(_LONGEST_NAME, 0, -1):
        words, rest = first_words(source, count)
        typed = " ".join(word.text for word in words)
        whole = fold(typed) in map(fold, names)
        cut_short = count == 1 and bool(rest) and (len(typed) > 2 or typed[:1].isupper()) and matches(typed, names)
        if words and (whole or cut_short):
            who = Line(table, source[: len(source) - len(rest)], line.usage).creature()
            return Act(who, _deed(line, rest))
    return Act(line.actor(foes_too=True), _deed(line, source))


def _deed(line: Line, typed: str) -> str:
    if not (text := readers.text(limits.TEXT)(verbatim(typed))):
        raise line.misuse("What they do is missing.")
    return text


def read_rope(line: Line) -> Command:
    if line.keyword("cut"):
        return CutRope()
    field = replace(fields_of(line.table.rules, "scene")["rope"], label="rope", is_quantity=True)
    return FixRope(read_change(field, line.measure("The height"), line.table.state))


def _hazard(line: Line) -> int | None:
    line.table.rules.require_hazards()
    if line.keyword("none", "skip"):
        return None
    return line.named([hazard.name for hazard in line.table.state.hazards], "hazard")


def read_round(line: Line) -> Command:
    return CloseRound(False, _hazard(line)) if line.has_name else CloseRound()


def read_hazard(line: Line) -> Command:
    hazard = _hazard(line)
    if hazard is None:
        raise Refusal("To skip the hazard, close the round with: round none")
    return ForceHazard(hazard)
