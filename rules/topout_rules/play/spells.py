"""What a spell or the like lends a climber: a climb speed, a fly speed, or a soft landing."""

from typing import Self

from topout_rules.core.checks import Result
from topout_rules.core.frozen import replace
from topout_rules.core.table import Command, Table
from topout_rules.engine.acting import why_down
from topout_rules.engine.action import Blank, SoloAction, shared
from topout_rules.fields import numbers
from topout_rules.language.line import Line
from topout_rules.play.roster import Edit
from topout_rules.refusal import Refusal
from topout_rules.words import figure


class SwitchSpeed(SoloAction, frozen=True):
    """Its name is also the speed's key, and its title the speed in words."""

    speed: float | None = None
    """None takes away the one that they have, or else lends their walking speed."""

    arguments, prepares, is_edit = "[NAME] [SPEED]", True, True

    @classmethod
    def read(cls, line: Line) -> Command:
        use = cls(line.actor())
        return use.filled_in(line.table, line.measure("The speed")) if line.words else use

    def why_not(self, table: Table) -> Refusal | None:
        return None if self._has_it(table) else why_down(table[self.who])

    def resolve(self, table: Table, result: Result) -> None:
        usual = 0.0 if self._has_it(table) else table.rules.walking_speed(table[self.who])
        if (speed := usual if self.speed is None else self.speed) is None:
            raise Refusal(f"Give the {self.title}, in {table.wall.unit.plural}.")
        Edit(self.who, {self.name: speed}).perform(table)

    def label(self, table: Table) -> tuple[str, str]:
        return f"{'Lose the' if self._has_it(table) else 'Gain a'} {self.title}", ""

    def blank(self, table: Table) -> Blank | None:
        climber, hint = table[self.who], f"In {table.wall.unit.plural}. A move then goes that far, with no roll."
        usual = table.rules.walking_speed(climber)
        question = Blank(f"{climber.name}'s {self.title}:", hint, usual="" if usual is None else figure(usual))
        return None if self._has_it(table) else question

    def filled_in(self, table: Table, typed: str) -> Self:
        return replace(self, speed=numbers.length(table.wall.unit)(typed))

    def _has_it(self, table: Table) -> bool:
        return bool(getattr(table[self.who], self.name))


@shared
class ClimbSpeed(SwitchSpeed, frozen=True, tag="ClimbSpeed"):
    name, title, summary = "climb_speed", "climb speed", "Gain or lose a climb speed"
    search_words = "spider climb gecko grip slippers wild shape"
    rank, letter = 40, "w"


@shared
class FlySpeed(SwitchSpeed, frozen=True, tag="FlySpeed"):
    name, title, summary = "fly_speed", "fly speed", "Gain or lose a fly speed"
    search_words = "fly levitate wings broom"
    rank, letter = 41, "F"


@shared
class Float(SoloAction, frozen=True, tag="Float"):
    name, arguments = "float", "[NAME]"
    summary, search_words = "Float, so that falls do no damage", "feather fall gentle landing slow fall"
    rank, letter, prepares, is_edit = 42, "f", True, True

    def resolve(self, table: Table, result: Result) -> None:
        Edit(self.who, {"floats": not table[self.who].floats}).perform(table)

    def label(self, table: Table) -> tuple[str, str]:
        return "Stop floating" if table[self.who].floats else f"Float: {table.rules.words.float_}", ""
