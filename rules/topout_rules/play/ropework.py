"""The rope, pitons and ties."""

from collections.abc import Iterable
from typing import Self

from topout_rules.core import (
    FAILURE,
    Command,
    Cost,
    Creature,
    Did,
    Field,
    Refusal,
    Result,
    Said,
    Table,
    listed,
    replace,
)
from topout_rules.engine import (
    Action,
    SoloAction,
    fall,
    fall_risk,
    hanging_from,
    has_partner_in_reach,
    holder_of,
    must_hold_on,
    require,
    shared,
    try_to_hold_on,
    untie,
    why_down,
)
from topout_rules.fields import fields_of
from topout_rules.language import HEIGHT, Line, several


def _rope_field(table: Table) -> Field:
    hint = f'A height in {table.wall.unit.plural}, "top", "off" to take it away, or "cut".'
    return replace(fields_of(table.rules, "scene")["rope"], label="rope", hint=hint, options=("top",), is_quantity=True)


ROPE = replace(
    HEIGHT,
    field=_rope_field,
    convert=lambda line, typed: line.change(_rope_field(line.table), typed, line.table.state),
    instead={"off": None, "cut": "cut"},
    usual="cut",
)


@shared(
    "rope",
    "Fix the rope, take it away, or cut it",
    takes=(ROPE,),
    title="Fix the rope here",
    in_an_event=("Fix, cut or take the rope", "the rope: {height}"),
    rank=30,
    letter="o",
)
class FixRope(Action, frozen=True, tag="FixRope"):
    height: float | None

    @classmethod
    def read(cls, line: Line) -> Command:
        use = super().read(line)
        return CutRope() if line.values["height"] == "cut" else use

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        return [cls(creature.height)] if creature.height > (table.rope or 0) and not creature.down else []

    def resolve(self, table: Table, result: Result) -> None:
        height = None if self.height is None else table.wall.place(self.height)
        if height != table.rope:
            table.state = replace(table.state, rope=height, lead=table.state.lead and height is not None)
            words = "taken away" if height is None else f"fixed at {table.wall.spot(height)}"
            table.record(Said(f"The rope is {words}.", "help"))


@shared(
    "cut",
    "Cut the rope",
    taken_by="anybody",
    title="Cut the rope",
    search_words="sever cutting rope under foe",
    rank=52,
    letter="X",
)
class CutRope(Action, frozen=True, tag="CutRope"):
    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        require(why_down(creature))
        return [cls()]

    def why_not(self, table: Table) -> Refusal | None:
        return Refusal("There is no rope to cut.") if table.rope is None else None

    def risk(self, table: Table) -> str:
        unroped = Table(replace(table.freeze(throws=0), rope=None))
        return fall_risk(
            unroped, (one for one in table.creatures.values() if table.on_rope(one) and must_hold_on(table, one))
        )

    def resolve(self, table: Table, result: Result) -> None:
        hanging = [one.id for one in table.creatures.values() if table.on_rope(one)]
        table.state = replace(table.state, rope=None, lead=False)
        table.record(Said("The rope is cut!", "harm", headline="The rope is cut", gist="The rope is cut"))
        came_off: set[int] = set()
        for who in hanging:
            climber = table[who]
            if who not in came_off and must_hold_on(table, climber):
                hold = FAILURE if climber.down else try_to_hold_on(table, who)
                if not hold.grade:
                    came_off |= fall(table, who, hold.falls)


@shared(
    "anchor",
    "Set a piton",
    has_rolls=False,
    title="Set a piton",
    phrase="set a piton",
    search_words="piton spike peg protection",
    rank=31,
    letter="p",
)
class SetPiton(SoloAction, frozen=True, tag="SetPiton"):
    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        if creature.piton == creature.height:
            raise Refusal(f"{creature.name} already has a piton here.")
        return [cls(creature.id)]

    def cost_at(self, table: Table) -> Cost:
        return table.rules.piton_cost

    def why_not(self, table: Table) -> Refusal | None:
        climber = table[self.who]
        if not climber.height:
            return Refusal(f"{climber.name} is on the ground, where a piton would hold nothing.")
        if table.anchors_fail and table.state.anchors_failed:  # Until then it goes in, and fails when it is needed.
            return Refusal("This rock holds no piton.")
        return super().why_not(table)

    def resolve(self, table: Table, result: Result) -> None:
        climber = table.change(self.who, piton=table[self.who].height)
        table.record(Did(climber, f"sets a piton at {table.length(climber.height)}", "help"))


def _tied(line: Line, what: str) -> tuple[int, ...]:
    if len(line.upcoming) == 1 and line.keyword("party"):
        return tuple(line.table.climber_ids)
    tied = [line.climber()]
    while line.upcoming:
        line.keyword("and", "to")
        tied.append(line.climber())
    return tuple(tied)


@shared(
    "tie",
    "Tie on to somebody, who may then hold a fall",
    prepares=True,
    takes=(several("NAME NAME…|party", "climber", _tied),),
    has_rolls=False,
    title="Tie on to",
    search_words="belay rope together catch",
    rank=32,
    letter="t",
)
class Tie(Action, frozen=True, tag="Tie"):
    """They are tied to each other, and so to anybody whom one of them was tied to."""

    who: tuple[int, ...]

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        require(why_down(creature))
        others = table.nearest_first(creature, table.climbers)
        untied = [other for other in others if creature.tie is None or other.tie != creature.tie]
        if len(untied) > 1:
            yield cls(tuple(table.climber_ids))
        yield from (cls((creature.id, other.id)) for other in untied)
        raise Refusal(f"There is nobody left for {creature.name} to tie on to.")

    def why_not(self, table: Table) -> Refusal | None:
        return Refusal("It takes two climbers or more to tie together.") if len(set(self.who)) < 2 else None

    def resolve(self, table: Table, result: Result) -> None:
        ties = {table[who].tie for who in self.who}
        if len(ties) == 1 and None not in ties:
            return
        tied = [c for c in table.climbers if c.id in self.who or (c.tie is not None and c.tie in ties)]
        tie = 1 + max(climber.tie or 0 for climber in table.climbers)
        for climber in tied:
            table.change(climber.id, tie=tie)
        words = f"{listed(climber.name for climber in tied)} tie themselves together."
        if too_far := [climber.name for climber in tied if not has_partner_in_reach(table, table[climber.id])]:
            words += f" A tie reaches {table.length(table.house.tie_length)}, so it is no use to {listed(too_far)} yet."
        table.record(Said(words, "help"))

    def label(self, table: Table) -> tuple[str, str]:
        return self.title, "everybody" if len(self.who) > 2 else table[self.who[1]].name


@shared(
    "untie",
    "Untie from the others",
    prepares=True,
    has_rolls=False,
    title="Untie",
    search_words="off belay",
    in_an_event=("Untie a climber", "untie {who}"),
    rank=33,
    letter="T",
)
class Untie(SoloAction, frozen=True, tag="Untie"):
    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        require(why_down(creature))
        if creature.tie is None:
            raise Refusal(f"{creature.name} is tied to nobody.")
        return [cls(creature.id)]

    def risk(self, table: Table) -> str:
        climber = table[self.who]
        return fall_risk(table, [climber] if holder_of(table, climber) else hanging_from(table, climber))

    def resolve(self, table: Table, result: Result) -> None:
        if table[self.who].tie is not None:
            table.record(Did(untie(table, self.who), "unties", "help"))
