"""When a foe comes into sight, and what the players then call it."""

import re

from topout_rules.core import Creature, Entry, Personal, Table, Voice, foe_part, fold, replace


class Appeared(Personal, frozen=True, gc=False):
    def tell(self, voice: Voice) -> Entry:
        news, facts = f"{voice.name(self.creature)} appears", (voice.fact("appeared", self.creature),)
        return Entry("foe", f"{news} at {voice.length(self.creature.height)}.", headline=news, facts=facts)


def name_for_players(table: Table, who: int) -> Creature:
    """Give a foe that is in sight its public name. Its number counts only the foes that the players have seen."""
    foe, part = table[who], foe_part(table[who])
    given = part.alias or foe.name
    stem = part.alias or re.sub(r" [0-9]+$", "", foe.name)
    sightings, sighting = list(table.state.sightings), part.sighting or len(table.state.sightings) + 1
    if part.sighting and fold(sightings[sighting - 1]) == fold(stem):
        return foe
    sightings[sighting - 1 : sighting] = [stem]
    table.state = replace(table.state, sightings=tuple(sightings))
    taken = {fold(foe_part(other).seen_as) for other in table.foes if other.id != who}
    number = sum(fold(name) == fold(stem) for name in sightings)
    seen_as = f"{stem} {number}" if number > 1 or given == f"{stem} 1" else stem
    while fold(seen_as) in taken:  # An earlier one of this name has been renamed, so the count is short.
        number += 1
        seen_as = f"{stem} {number}"
    return table.change_foe(who, sighting=sighting, seen_as=seen_as)


def recount_foes_if_preparing(table: Table) -> None:
    """Number the foes in sight as if the scene had been written so, or a gap would tell of one that is now hidden."""
    if table.preparing:
        table.state = replace(table.state, sightings=())
        for who in table.foe_ids:
            table.change_foe(who, sighting=0, seen_as="")
        name_foes_in_sight(table)


def name_foes_in_sight(table: Table) -> None:
    for foe in table.foes:
        if not foe.hidden:
            name_for_players(table, foe.id)


def reveal(table: Table, who: int) -> Creature:
    if table[who].hidden:
        table.change_foe(who, hidden=False, appears=None)
        table.record(Appeared(name_for_players(table, who)))
    return table[who]


def lurking(table: Table) -> list[Creature]:
    """The hidden foes that would have a turn, were they in sight."""
    hidden = [foe for foe in table.foes if foe.hidden and not (foe.down or foe_part(foe).waits)]
    return [foe for foe in hidden if table.within_reach_of(foe) or table.chase_direction(foe)]
