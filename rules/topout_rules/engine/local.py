"""What depends on nothing but one creature and its surroundings, and so can be remembered."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

from topout_rules.core import Creature, Influences, RuleSet, State, Table, replace

T = TypeVar("T")


def bare_table(table: Table) -> Table:
    """With all that bears on a climb, and nobody at it. Equal surroundings give the same one, which is a quick key."""
    now = table.state
    if table.bare is None or table.bare.state.rope != now.rope:
        surroundings = State(
            title="",
            climbers=(),
            rules=now.rules,
            game=now.game,
            goal=now.goal,
            wall=now.wall,
            rope=now.rope,
            lead=now.lead,
            house=now.house,
            defences=now.defences,
        )
        table.bare = _bare_table(surroundings, table.rules, table.party_influences, table.way_for_all)
    return table.bare


@lru_cache(maxsize=64)
def _bare_table(state: State, rules: RuleSet, influences: Influences, way_for_all: str | None) -> Table:
    table = Table(state)
    table.party_influences, table.way_for_all = influences, way_for_all
    table.bare, table.remembers = table, rules.climbs_are_local
    return table


def anybody(creature: Creature) -> Creature:
    """With nobody's name or wounds, so that what is learnt of them serves more runs and more climbers."""
    return replace(creature, name="", id=0, damage=0, temp_hp=0, reacted=False)


def local(question: Callable[[Table, Creature, int], T]) -> Callable[[Table, Creature, int], T]:
    """For a question about a creature's climb in some direction, whose answer names nobody."""
    answer = lru_cache(maxsize=1024)(question)

    @wraps(question)
    def ask(table: Table, creature: Creature, direction: int) -> T:
        if table.remembers and not (table.anybody_carried or creature.down):
            return answer(bare_table(table), anybody(creature), direction)
        return question(table, creature, direction)

    return ask
