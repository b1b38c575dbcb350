"""A line for whoever is moved by what somebody else does, so that nobody moves without one."""

from collections.abc import Iterable
from typing import ClassVar

from topout_rules.core.creatures import Creature
from topout_rules.core.happenings import Personal, Place, Voice
from topout_rules.core.log import Entry
from topout_rules.core.table import Table


class Moved(Personal, frozen=True, gc=False):
    place: ClassVar[Place] = Place.APART

    start: float

    def tell(self, voice: Voice) -> Entry:
        creature = self.creature
        sentence = f"{voice.name(creature)} is now at {voice.length(creature.height)}."
        return Entry("foe" if creature.foe else "ruling", sentence, facts=(voice.fact("moved", creature, self.start),))


def tell_moves(table: Table, as_they_were: Iterable[Creature]) -> None:
    for before in as_they_were:
        if table[before.id].height != before.height:
            table.record(Moved(table[before.id], before.height))
