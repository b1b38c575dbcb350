"""What depends on nothing but one creature and its surroundings, and so can be remembered."""

from collections.abc import Callable
from functools import lru_cache, wraps
from operator import attrgetter
from typing import Any, TypeVar

from topout_rules.core import Creature, State, Table, replace

T = TypeVar("T")
_OF_THE_STATE = ("rope", "goal", "wall", "house", "defences")
_surroundings_of = attrgetter("rules", "party_influences", "way_for_all", *(f"state.{key}" for key in _OF_THE_STATE))


def bare_table(table: Table) -> Table:
    """With all that bears on a climb, and nobody at it. Equal surroundings give the same one, which is a quick key."""
    if table.bare is None or table.bare.state.rope != table.state.rope:
        table.bare = _bare_table(*_surroundings_of(table))
    return table.bare


@lru_cache(maxsize=64)
def _bare_table(rules: Any, influences: Any, way_for_all: Any, *values: Any) -> Table:
    own = dict(zip(_OF_THE_STATE, values, strict=True))
    table = Table(State(title="", climbers=(), rules=rules.name, game=rules.source, **own))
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
