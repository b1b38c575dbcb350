"""A foe's attacks and Counterattacks."""

from topout_rules.core.checks import Check, Result
from topout_rules.core.creatures import Creature, foe_part
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Happening, Voice
from topout_rules.core.log import Entry
from topout_rules.core.table import Command, Table
from topout_rules.engine.acting import require
from topout_rules.engine.checks import on_next_roll
from topout_rules.engine.sightings import reveal
from topout_rules.play.blows import strike
from topout_rules.refusal import Refusal


class Attacked(Happening, frozen=True, gc=False):
    foe: Creature
    target: Creature
    result: Result
    counter: bool

    def tell(self, voice: Voice) -> Entry:
        grade, verb = self.result.outcome.grade, "Counterattacks" if self.counter else "attacks"
        ending = "misses" if not grade else "hits" if grade == 1 else "lands a critical hit"
        sentence = f"{voice.name(self.foe)} {verb} {self.target.name}, and {ending}."
        return Entry("harm" if grade else "foe", sentence, voice.working(self.foe, "attack", self.result))

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.target, self.foe)


class Attack(Command, frozen=True, tag="Attack"):
    foe: int
    who: int
    counter: bool = False
    on_its_turn: bool = False
    """At any other time, an attack leaves the turn where it is."""

    def perform(self, table: Table) -> None:
        target = table[self.who]
        require(why_not_attack(table, table[self.foe], target, self.counter))
        holder = None if self.on_its_turn or self.counter else table.active
        foe = reveal(table, self.foe)
        part, result = foe_part(foe), table.attempt(self.foe, attack_check(table, foe, target), "attack")
        if self.on_its_turn:
            table.take_turn(foe)
        table.state = replace(table.state, attack_run=(foe.id, table.attacks_in_a_row(foe) + 1))
        if self.counter:
            table.change(self.foe, reacted=True)
        else:
            table.change_foe(self.foe, attacks_made=part.attacks_made + 1)
        table.record(Attacked(foe, target, result, self.counter))
        if result.outcome.grade:
            dice, multiplier = table.rules.require_foes().attack_damage(part.damage, result.outcome)
            roll = table.roller.throw(dice, foe.name, "damage")
            strike(table, self.who, roll.total * multiplier, roll, foe)
        table.leave_turn_with(holder)


def attack_check(table: Table, foe: Creature, target: Creature) -> Check:
    return table.rules.require_foes().attack_check(table, foe, target, foe.conditions + on_next_roll(foe))


def why_not_attack(table: Table, foe: Creature, climber: Creature, counter: bool = False) -> Refusal | None:
    part = foe_part(foe)
    if foe.down:
        return Refusal(f"{foe.name} is down, and cannot act.")
    if counter and not table.rules.has_counterattacks:
        return Refusal(f"The {table.rules.name} rules have no Counterattacks. Use attack.")
    if counter and part.ranged:
        return Refusal(f"{foe.name} fights at range, and only a melee foe can Counterattack.")
    if counter and foe.reacted:
        return Refusal(f"{foe.name} has already made a Counterattack this round.")
    if not table.in_reach(foe, climber):
        gap = table.length(table.distance(foe, climber))
        return Refusal(f"{climber.name} is {gap} from {foe.name}, whose reach is {table.length(part.reach)}.", "foes")
    return None


def provoked(table: Table, climber: Creature) -> list[Creature]:
    """The foes that may answer this climber's next climb."""
    if not (table.foe_ids and table.rules.has_counterattacks) or climber.foe or climber.fly_speed:
        return []
    # Not through `why_not_attack`, since wording a refusal for every foe would slow a forecast.
    ready = (foe for foe in table.foes if not (foe.reacted or foe.down or foe_part(foe).ranged))
    return [foe for foe in ready if table.in_reach(foe, climber)]
