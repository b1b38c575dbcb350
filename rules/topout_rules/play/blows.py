"""Being struck, striking back, and letting go."""

from topout_rules.core.creatures import Creature
from topout_rules.core.dice import Dice, Roll
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Did
from topout_rules.core.table import Command, Table
from topout_rules.engine.acting import require, why_not_act
from topout_rules.engine.checks import hold_check, must_hold_on
from topout_rules.engine.damage import take_damage
from topout_rules.engine.fall_happenings import Hurt
from topout_rules.engine.falls import fall, go_down
from topout_rules.engine.sightings import reveal
from topout_rules.refusal import Refusal


class Struck(Command, frozen=True, tag="Struck"):
    who: int
    damage: Dice

    def perform(self, table: Table) -> None:
        roll = table.roller.throw(self.damage, table[self.who].name, "damage")
        strike(table, self.who, roll.total, roll)


class Hit(Command, frozen=True, tag="Hit"):
    """A climber's attack, which the player has rolled. No damage is a miss."""

    who: int
    foe: int
    damage: Dice

    def perform(self, table: Table) -> None:
        require(why_not_act(table, table[self.who], Cost.ACTION, "attack"))
        climber, foe = table.spend(self.who, Cost.ACTION), reveal(table, self.foe)
        if not self.damage.highest:
            table.record(Did(climber, "misses", "foe", other=foe))
            return
        table.record(Did(climber, "attacks", "foe", other=foe))
        roll = table.roller.throw(self.damage, climber.name, "damage")
        strike(table, self.foe, roll.total, roll, climber)


class LetGo(Command, frozen=True, tag="LetGo"):
    who: int

    def perform(self, table: Table) -> None:
        creature = table[self.who]
        require(why_not_let_go(table, creature))
        deed = "goes over the edge" if table.standing(creature) else "comes off the wall" if creature.foe else "lets go"
        table.record(Did(creature, deed, "harm"))
        fall(table, self.who)


def why_not_let_go(table: Table, creature: Creature) -> Refusal | None:
    if not creature.height:
        return Refusal(f"{creature.name} is on the ground, with nothing to let go of.")
    if creature.can_fly:
        return Refusal(f"{creature.name} can fly, and falls only when down. Set fly_speed to 0 first.")
    return None


def strike(table: Table, who: int, damage: int, roll: Roll | None = None, source: Creature | None = None) -> None:
    was_down, damage = table[who].down, max(0, damage)
    creature = take_damage(table, who, damage)
    table.record(Hurt(creature, damage, roll, source))
    if creature.down:
        if not was_down:
            go_down(table, who)
    elif table.rules.holds_on_when_struck(table.house) and must_hold_on(table, creature):
        hold = table.attempt(who, hold_check(table, creature), "hold check")
        table.happenings[-1] = Hurt(creature, damage, roll, source, hold)
        if not hold.outcome.grade:
            fall(table, who)
