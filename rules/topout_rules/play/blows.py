"""Being struck, striking back, being healed, and letting go."""

from collections.abc import Iterable
from typing import Self

from topout_rules.core.checks import Result
from topout_rules.core.creatures import Creature, Foe, Influence
from topout_rules.core.dice import NO_DICE, Dice
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Did
from topout_rules.core.table import Table
from topout_rules.engine.action import Blank, Odds, SoloAction, shared
from topout_rules.engine.attacking import strike
from topout_rules.engine.damage import fall_risk
from topout_rules.engine.dying import follow_change, why_beyond_help
from topout_rules.engine.falls import fall
from topout_rules.engine.sightings import reveal
from topout_rules.language.arguments import ACTOR, CLIMBER, FOE, amount_called
from topout_rules.refusal import Refusal
from topout_rules.words import in_sentences


@shared
class Struck(SoloAction, frozen=True, tag="Struck"):
    damage: Dice = NO_DICE

    name, takes, title = "struck", (ACTOR, amount_called("damage")), "Take damage"
    summary, search_words = "Strike the climber or foe for some damage", "hurt damage wound"
    in_an_event = "Strike somebody", "strike {who} for {damage}"
    rank, letter, key, footer = 13, "s", "s", "Struck"
    taken_by = "anybody"

    def resolve(self, table: Table, result: Result) -> None:
        roll = table.roller.throw(self.damage, table[self.who].name, "damage", is_damage=True)
        strike(table, self.who, roll.total, roll)

    def is_listed(self, table: Table) -> bool:
        return table[self.who].foe is not None

    def blank(self, table: Table) -> Blank:
        hint = "A number or dice. Any further number is the roll that it calls for."
        return Blank(f"{table[self.who].name} is struck for:", hint, is_amount=True)


@shared
class Hit(SoloAction, frozen=True, tag="Hit"):
    """A climber's attack, which the player has rolled. No damage is a miss."""

    foe: int
    damage: Dice = NO_DICE

    name, takes, title = "hit", (CLIMBER, FOE, amount_called("damage")), "Attack"
    summary, search_words = (
        "Attack a foe; no damage is a miss",
        "attack strike shoot stab kill fight eldritch blast magic missile fire bolt smite",
    )
    rank, letter = 20, "a"
    cost, deed, needs_foes = Cost.ACTION, "attack", True

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        foes = table.nearest_first(creature, table.foes)
        yield from (cls(creature.id, foe.id) for foe in foes if not (foe.down or foe.hidden))
        raise Refusal("There is no foe in sight to attack.")

    @property
    def target(self) -> int:
        return self.foe

    def resolve(self, table: Table, result: Result) -> None:
        climber, foe = table[self.who], reveal(table, self.foe)
        table.record(Did(climber, "attacks" if self.damage.highest else "misses", "foe", other=foe))
        if self.damage.highest:
            roll = table.roller.throw(self.damage, climber.name, "damage", is_damage=True)
            strike(table, self.foe, roll.total, roll, climber)

    def odds(self, table: Table) -> Odds:
        """What the player must meet, once the conditions of both are counted."""
        words, climber, foe = table.rules.words, table[self.who], table[self.foe]
        if not table.rules.conditions:
            return Odds(note=f"{words.defence} {foe.defence}")
        check = table.rules.require_foes().attack_check(table, replace(climber, foe=Foe()), foe, climber.conditions)
        swayed = words.influence(Influence("", check.modifier, check.dice.extra))
        return Odds(note=f"{words.defence} {check.target}{swayed and f', with {swayed}'}")

    def blank(self, table: Table) -> Blank:
        to_meet = "" if table.state.for_players else str(self.odds(table))
        hint = in_sentences(to_meet, "The damage, as a number or dice; 0 is a miss.")
        return Blank(f"{table[self.who].name} hits {table[self.foe].name} for:", hint, is_amount=True)


@shared
class Heal(SoloAction, frozen=True, tag="Heal"):
    amount: Dice | None = None
    """None for all of their damage."""

    name, takes, title = "heal", (ACTOR, replace(amount_called("amount"), otherwise="all")), "Be healed"
    summary, search_words = "Heal some damage, or all of it", "cure wounds healing word second wind lay on hands"
    in_an_event = "Heal somebody", "heal {who}[ by {amount}]"
    rank, letter, key = 51, "H", "H"
    taken_by, is_edit = "anybody", True

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        if not creature.damage:
            raise Refusal(f"{creature.name} is unhurt.")
        return [cls(creature.id)]

    def why_not(self, table: Table) -> Refusal | None:
        return why_beyond_help(table[self.who])

    def resolve(self, table: Table, result: Result) -> None:
        before = table[self.who]
        healed = before.damage
        if self.amount is not None:
            healed = max(0, min(healed, table.roller.throw(self.amount, before.name, "healing").total))
        if not healed:
            return
        table.change(self.who, damage=before.damage - healed)
        after = follow_change(table, before, self.who)
        deed = f"is healed of {healed} damage{', and comes round' if before.down and not after.down else ''}"
        table.record(Did(after, deed, "rest", secret=after.foe is not None))
        if after.foe and after.health != before.health:
            table.record(Did(after, f"now looks {after.health}", "foe"))

    def blank(self, table: Table) -> Blank:
        name, damage = table[self.who].name, table[self.who].damage
        return Blank(f"Heal {name} by:", f"{name} has taken {damage} damage. A number or dice.", True, str(damage))


@shared
class LetGo(SoloAction, frozen=True, tag="LetGo"):
    name, summary, search_words = "letgo", "Let go and fall", "fall jump drop"
    in_an_event = "Make somebody fall", "make {who} fall"
    rank, letter, key = 53, "L", "L"
    taken_by = "anybody"

    def why_not(self, table: Table) -> Refusal | None:
        creature = table[self.who]
        if not creature.height:
            return Refusal(f"{creature.name} is on the ground, with nothing to let go of.")
        if table.can_fly(creature):
            return Refusal(f"{creature.name} can fly, and falls only when down. Set fly_speed to 0 first.")
        return None

    def resolve(self, table: Table, result: Result) -> None:
        creature = table[self.who]
        deed = "goes over the edge" if table.standing(creature) else "comes off the wall" if creature.foe else "lets go"
        table.record(Did(creature, deed, "harm"))
        fall(table, self.who)

    def is_listed(self, table: Table) -> bool:
        return not table[self.who].down

    def risk(self, table: Table) -> str:
        return fall_risk(table, [table[self.who]])

    def label(self, table: Table) -> tuple[str, str]:
        creature = table[self.who]
        return "Be knocked off" if creature.foe else "Jump" if table.standing(creature) else "Let go", ""
