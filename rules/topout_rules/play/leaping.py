"""A leap or a teleport, which the GM has judged."""

from topout_rules.core.checks import Result
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Personal, Voice
from topout_rules.core.log import Entry
from topout_rules.core.table import Table
from topout_rules.engine.action import Blank, SoloAction, shared
from topout_rules.engine.damage import fall_risk
from topout_rules.engine.moves import tell_moves
from topout_rules.engine.ties import hanging_from
from topout_rules.fields.key_values import read_change
from topout_rules.language.arguments import HEIGHT, actor_before
from topout_rules.language.line import Line
from topout_rules.refusal import Refusal


class Leapt(Personal, frozen=True, gc=False):
    start: float
    arrived: bool

    def tell(self, voice: Voice) -> Entry:
        creature = self.creature
        words = f"{voice.name(creature)} leaps to {voice.wall.spot(creature.height)}"
        facts = (voice.fact("moved", creature, self.start),)
        if self.arrived:
            return Entry("goal", f"{words}!", headline=words, facts=(*facts, voice.fact("arrived", creature)))
        return Entry("act", f"{words}.", facts=facts)


def _height(line: Line, typed: str) -> float:
    return line.table.wall.place(read_change(HEIGHT.field(line.table), typed, line.table[line.values["who"]]))


@shared
class Leap(SoloAction, frozen=True, tag="Leap"):
    height: float | None = None

    name, takes, title, has_rolls = (
        "leap",
        (actor_before("top", "ground", "bottom"), replace(HEIGHT, convert=_height)),
        "Leap or teleport",
        False,
    )
    summary, search_words = "Leap or teleport to a height", "jump misty step dimension door translocate"
    rank, letter = 43, "j"
    taken_by, cost, is_edit = "anybody", Cost.ACTION, True

    def why_not(self, table: Table) -> Refusal | None:
        creature = table[self.who]
        if self.height == creature.height:
            return Refusal(f"{creature.name} is already there.")
        return super().why_not(table)

    def resolve(self, table: Table, result: Result) -> None:
        assert self.height is not None, "The blank must be filled in"
        start, passengers = table[self.who].height, table.passengers(table[self.who])
        creature = table.move(self.who, self.height)
        table.record(Leapt(creature, start, self.height == table.goal_height and not creature.foe))
        tell_moves(table, passengers)

    def risk(self, table: Table) -> str:
        return fall_risk(table, hanging_from(table, table[self.who]))

    def blank(self, table: Table) -> Blank:
        hint = f'{table.wall.unit.plural.capitalize()} from the ground, or "top". With + or −, from here.'
        return Blank(f"{table[self.who].name} leaps or teleports to:", hint)
