"""Choosing a way, and crossing to another."""

from collections.abc import Iterable
from typing import Self

from topout_rules.core.checks import Check
from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Affected, Did
from topout_rules.core.table import Table
from topout_rules.core.wall import Way
from topout_rules.engine.acting import require, why_down
from topout_rules.engine.action import Odds, SoloAction, shared
from topout_rules.engine.checks import can_slip_off, climb_check, skilled_climb_check, slip_odds
from topout_rules.engine.climbing import conclude, pay_for, roll_climb, take_way, why_not_climb
from topout_rules.language.arguments import Name, actor
from topout_rules.language.line import Line
from topout_rules.names import matches
from topout_rules.refusal import Refusal


def _taker(line: Line) -> int:
    """A name that fits a way is that way, unless another follows it."""
    ways, creatures = line.table.wall.way_names, [one.name for one in line.table.creatures.values()]
    line.gather([*ways, *creatures])
    typed, is_followed = line.words[0].text if line.words else "", any(not one.numeric for one in line.upcoming[1:2])
    return line.actor(True, not matches(typed, ways) or bool(is_followed and matches(typed, creatures)))


def _way_ahead(line: Line) -> str:
    names = [way.name for way in ways_ahead(line.table, line.table[line.values["who"]])]
    return names[line.named(names, "way")]


@shared
class TakeWay(SoloAction, frozen=True, tag="TakeWay"):
    way: str

    name, takes, title = (
        "way",
        (actor(_taker), Name(key="way", usage="WAY", kind="way", label="Way", take=_way_ahead)),
        "Take a way",
    )
    summary, search_words = "Choose a way, or cross to another", "route path line fork switch"
    rank, letter, taken_by, prepares = 13, "w", "anybody", True

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        return [cls(creature.id, way.name) for way in ways_ahead(table, creature)]

    def cost_at(self, table: Table) -> Cost | None:
        return None if is_free_to_choose(table, table[self.who]) else Cost.CLIMB

    def why_not(self, table: Table) -> Refusal | None:
        creature = table[self.who]
        if creature.carried_by is not None:
            return Refusal(f"{creature.name} is being carried, and has no turn.", "setdown")
        if not self.cost_at(table):
            return why_down(creature)
        if creature.way == self.way:
            return Refusal(f"{creature.name} is already on {self.way}.")
        return why_not_climb(table, creature, table.direction)

    def check(self, table: Table) -> Check | None:
        return climb_check(table, self._on_it(table), table.direction) if self.cost_at(table) else None

    def perform(self, table: Table) -> None:
        require(self.why_not(table))
        if self.cost_at(table):
            self._cross(table)
        elif table[self.who].way != self.way:
            take_way(table, self.who, self.way)

    def _cross(self, table: Table) -> None:
        before = table[self.who]
        tried = roll_climb(table, self._on_it(table), table.direction)
        pay_for(table, tried)
        if tried.result.outcome.grade:
            table.change(self.who, penalty=0)
            crossed = take_way(table, self.who, self.way, "crosses to")
            table.record(Affected(crossed, result=tried.result))
        else:
            table.record(Did(before, f"tries to cross to {self.way}", "act"))
            falls_from = before.height if can_slip_off(table, before, table.direction) else None
            conclude(table, tried, before.height, falls_from)

    def _on_it(self, table: Table) -> Creature:
        return replace(table[self.who], way=self.way)

    def is_listed(self, table: Table) -> bool:
        return table[self.who].way != self.way

    def label(self, table: Table) -> tuple[str, str]:
        return "Cross to" if self.cost_at(table) else "Go by", self.way

    def price(self, table: Table) -> str:
        is_a_stage = self.cost_at(table) and table.stretch_of(table[self.who], table.direction)
        return "rest of the turn" if is_a_stage else super().price(table)

    def odds(self, table: Table) -> Odds:
        """Those of a climb on it, even where the choice itself needs no roll."""
        creature = self._on_it(table)
        check, skill = skilled_climb_check(table, creature, table.direction)
        odds = replace(Odds.of(check), fall=slip_odds(table, creature, table.direction))
        odds = odds if self.cost_at(table) else replace(odds, needs="")
        return replace(odds, note=f"with {table.rules.skills.label(skill)}") if skill and check.dice.count else odds

    def intention(self, table: Table) -> str:
        return f"{'crosses to' if self.cost_at(table) else 'takes'} {self.way}"


def ways_ahead(table: Table, creature: Creature) -> tuple[Way, ...]:
    """Refuses if there are none."""
    ways = table.wall.section_at(creature.height, table.direction).ways
    if not ways or (creature.height == table.goal_height and not creature.foe):
        raise Refusal(f"{creature.name} is {table.wall.where(creature.height)}, with no ways to choose from.")
    return ways


def is_free_to_choose(table: Table, creature: Creature) -> bool:
    """They stand or fly, or are at the start of their section."""
    start = table.wall.start_of(table.section_of(creature), table.direction)
    return not table.on_wall(creature) or creature.height == start
