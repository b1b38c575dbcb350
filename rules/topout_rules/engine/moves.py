"""A line for whoever is moved by what somebody else does, so that nobody moves without one."""

from collections.abc import Iterable

from topout_rules.core.creatures import Creature
from topout_rules.core.happenings import DidAside
from topout_rules.core.table import Table


def tell_move(table: Table, creature: Creature, start: float) -> None:
    if creature.height != start:
        phrase = f"is now at {table.length(creature.height)}"
        table.record(DidAside(creature, phrase, "foe" if creature.foe else "ruling", start=start))


def tell_moves(table: Table, as_they_were: Iterable[Creature]) -> None:
    for before in as_they_were:
        tell_move(table, table[before.id], before.height)
