"""What a spell or the like lends a climber: a climb speed, a fly speed, or a soft landing."""

from collections.abc import Iterable
from typing import Self

from topout_rules.core.checks import Result
from topout_rules.core.creatures import Creature
from topout_rules.core.fields import Field
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.table import Command, Table
from topout_rules.engine.acting import why_down
from topout_rules.engine.action import Blank, SoloAction, shared
from topout_rules.fields import numbers
from topout_rules.language.arguments import ACTOR, CLIMBER, Value, flag, read_arguments
from topout_rules.language.line import Line
from topout_rules.play.roster import Edit
from topout_rules.refusal import Refusal
from topout_rules.words import figure


class SwitchSpeed(SoloAction, frozen=True):
    """Its name is also the speed's key, and its title the speed in words."""

    speed: float | None = None
    """None takes away the one that they have, or else lends their walking speed."""
    caster: int | None = None
    """Whose action a new speed costs. None where it is free."""

    takes = (
        ACTOR,
        Value(
            key="speed",
            usage="SPEED",
            take=Line.measure,
            otherwise="usual",
            field=lambda table: Field("speed", "Speed", numbers.length(table.wall.unit)),
        ),
        replace(CLIMBER, key="caster", usage="CASTER", label="Cast by", after=("by",), otherwise="themselves"),
        flag("free", lambda line: "caster" not in line.values),
    )
    prepares, is_edit, has_rolls, deed = True, True, False, "cast it"

    @classmethod
    def read(cls, line: Line) -> Command:
        values = read_arguments(line, cls.all_arguments())
        payer = None if values.get("free") or not (line.words or line.table.rules.foes) else values["who"]
        return cls(values["who"], values.get("speed"), values.get("caster", payer))

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        free = cls(creature.id)
        if free._has_it(table) or not table.rules.foes:
            return [free]
        casters = (creature, *table.nearest_first(creature, table.climbers))
        return [*(cls(creature.id, caster=caster.id) for caster in casters), free]

    def actor(self, table: Table) -> int:
        return self.who if self.caster is None else self.caster

    def cost_at(self, table: Table) -> Cost | None:
        ends_it = self._has_it(table) if self.speed is None else not self.speed
        return None if self.caster is None or ends_it else Cost.ACTION

    def why_not(self, table: Table) -> Refusal | None:
        if refusal := super().why_not(table):
            return Refusal(f'{refusal} If the spell takes no action, end the line with "free".')
        return None if self._has_it(table) else why_down(table[self.who])

    def resolve(self, table: Table, result: Result) -> None:
        usual = 0.0 if self._has_it(table) else table.rules.walking_speed(table[self.who])
        if (speed := usual if self.speed is None else self.speed) is None:
            raise Refusal(f"Give the {self.title}, in {table.wall.unit.plural}.")
        Edit(self.who, {self.name: speed}).perform(table)

    def label(self, table: Table) -> tuple[str, str]:
        return f"{'Lose the' if self._has_it(table) else 'Gain a'} {self.title}", self._source(table)

    def _source(self, table: Table) -> str:
        if self.caster is not None:
            return f"cast by {table[self.caster].name}"
        return "" if self._has_it(table) or not table.rules.foes else "with no action"

    def blank(self, table: Table) -> Blank | None:
        climber, hint = table[self.who], f"In {table.wall.unit.plural}. A move then goes that far, with no roll."
        usual = table.rules.walking_speed(climber)
        question = Blank(f"{climber.name}'s {self.title}:", hint, usual="" if usual is None else figure(usual))
        return None if self._has_it(table) else question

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
    name, has_rolls = "float", False
    summary, search_words = "Float, so that falls do no damage", "feather fall gentle landing slow fall"
    rank, letter, prepares, is_edit = 42, "f", True, True

    def resolve(self, table: Table, result: Result) -> None:
        Edit(self.who, {"floats": not table[self.who].floats}).perform(table)

    def label(self, table: Table) -> tuple[str, str]:
        return "Stop floating" if table[self.who].floats else f"Float: {table.rules.words.float_}", ""
