"""Foes: their coming into sight, their attacks, and a blow from anywhere."""

import re

from topout_rules.core import (
    Check,
    Creature,
    Entry,
    Happening,
    Influence,
    Influences,
    Personal,
    Result,
    Roll,
    Table,
    Voice,
    foe_part,
    fold,
    replace,
)
from topout_rules.engine.checks import hold_check, must_hold_on, on_a_check
from topout_rules.engine.damage import Hurt, take_damage
from topout_rules.engine.falls import fall, follow_harm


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


class Attacked(Happening, frozen=True, gc=False):
    foe: Creature
    target: Creature
    result: Result
    verb: str

    def tell(self, voice: Voice) -> Entry:
        grade = self.result.outcome.grade
        ending = "misses" if not grade else "hits" if grade == 1 else "lands a critical hit"
        sentence = f"{voice.name(self.foe)} {self.verb} {self.target.name}, and {ending}."
        return voice.with_roll(Entry("harm" if grade else "foe", sentence), self.foe, self.result)

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.target, self.foe)


def _armed_for(table: Table, foe: Creature, target: Creature) -> Creature:
    """The foe with the attack that reaches as its only one."""
    part = foe_part(foe)
    in_melee = not part.ranged and table.reaches(foe, target, part.reach)
    return foe if in_melee else replace(foe, foe=part.at_range())


def attack_check(table: Table, foe: Creature, target: Creature) -> Check:
    foe = _armed_for(table, foe, target)
    return attack_against(table, foe, target, on_a_check(foe, "attacks"))


def attack_against(table: Table, attacker: Creature, target: Creature, influences: Influences) -> Check:
    """What is on the target's AC raises it. Its favours and dice count against the attack."""
    for one in (one for one in on_a_check(target, "ac") if one.on == "ac"):
        target = replace(target, defence=target.defence + one.modifier)
        influences += (Influence(one.name, 0, -one.edge, one.dice and replace(one.dice, count=-one.dice.count)),)
    return table.rules.require_foes().attack_check(table, attacker, target, influences)


def spend_bonuses(table: Table, attacker: int, target: int) -> None:
    """The narrow ones that an attack has used."""
    for who, roll in ((attacker, "attacks"), (target, "ac")):
        if (bonus := table[who].bonus) and bonus.on == roll:
            table.change(who, bonus=None)


def roll_attack(table: Table, who: int, target: int, verb: str = "attacks") -> Attacked:
    """The foe comes into sight, and rolls."""
    foe = _armed_for(table, reveal(table, who), table[target])
    return Attacked(foe, table[target], table.attempt(who, attack_check(table, foe, table[target]), "attack"), verb)


def land_attack(table: Table, attack: Attacked) -> None:
    foe, outcome = attack.foe, attack.result.outcome
    table.state = replace(table.state, attack_run=(foe.id, table.attacks_in_a_row(foe) + 1))
    table.record(attack)
    spend_bonuses(table, foe.id, attack.target.id)
    if outcome.grade:
        dice, multiplier = table.rules.require_foes().attack_damage(foe_part(foe).damage, outcome)
        roll = table.roller.throw(dice, foe.name, "damage", is_damage=True)
        strike(table, attack.target.id, roll.times(multiplier), roll, foe, critical=outcome.grade > 1)


def stop_waiting(table: Table, who: int) -> None:
    if (part := table[who].foe) and part.waits:
        table.change_foe(who, waits=False)


def strike(
    table: Table,
    who: int,
    damage: int,
    roll: Roll | None = None,
    source: Creature | None = None,
    critical: bool = False,
) -> None:
    """It is `critical` after a critical hit, or a critically failed save."""
    stop_waiting(table, who)
    before, damage = table[who], max(0, damage)
    creature = take_damage(table, who, damage, critical)
    table.record(Hurt(creature, damage, roll, source))
    if creature.down:
        follow_harm(table, before)
    elif table.rules.holds_on_when_struck(table.house) and must_hold_on(table, creature):
        hold = table.attempt(who, hold_check(table, creature), "hold check")
        table.happenings[-1] = Hurt(creature, damage, roll, source, hold)
        if not hold.outcome.grade:
            fall(table, who, hold.outcome.falls)
