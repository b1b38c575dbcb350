"""The fight: attacking, hiding, shoving, being struck or healed, and coming off the wall."""

from collections.abc import Iterable
from typing import Self

from topout_rules.core import (
    NO_DICE,
    Check,
    Cost,
    Creature,
    DamageNeeded,
    Dice,
    Did,
    Entry,
    Foe,
    Influence,
    NoCheck,
    Personal,
    Refusal,
    Result,
    Roll,
    Sum,
    Table,
    Voice,
    chance,
    foe_part,
    in_sentences,
    listed,
    replace,
)
from topout_rules.engine import (
    Blank,
    FoeAction,
    Odds,
    SoloAction,
    attack_against,
    attack_check,
    fall,
    fall_risk,
    hold_check,
    land_attack,
    on_a_check,
    on_the_rock,
    reveal,
    roll_attack,
    shared,
    spend_bonuses,
    stop_waiting,
    strike,
    why_down,
    why_forbidden,
    why_out_of_reach,
)
from topout_rules.fields import numbers
from topout_rules.language import ACTOR, ANY_ACTOR, ANYBODY, CLIMBER, FOE, amount_called
from topout_rules.play.roster import Edit

_MOST_TIMES_THE_DICE = 4
"""The app does not know a climber's bonus to hit, but a total beyond this is a slip of the finger."""


@shared("attack", "A foe attacks", needs_foes=True, title="Attack", rank=9, letter="a", key="f", footer="Foe")
class Attack(FoeAction, frozen=True, tag="Attack"):
    on_its_turn: bool = False
    """At any other time, an attack leaves the turn where it is."""

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        on_its_turn = table.active == creature.id
        return [cls(creature.id, other.id, on_its_turn) for other in table.nearest_first(creature, table.climbers)]

    def why_not(self, table: Table) -> Refusal | None:
        foe, part = table[self.foe], foe_part(table[self.foe])
        unable = why_down(foe) or why_forbidden(table, foe, "act")
        return unable or (None if part.shoots else why_out_of_reach(table, foe, table[self.who], part.reach))

    def check(self, table: Table) -> Check:
        return attack_check(table, table[self.foe], table[self.who])

    def play(self, table: Table) -> None:
        holder = None if self.on_its_turn else table.active
        attack = roll_attack(table, self.foe, self.who)
        if self.on_its_turn:
            table.take_turn(attack.foe)
        table.change_foe(self.foe, attacks_made=foe_part(attack.foe).attacks_made + 1)
        land_attack(table, attack)
        table.leave_turn_with(holder)

    def is_listed(self, table: Table) -> bool:
        return not table[self.who].down

    def price(self, table: Table) -> str:
        return "an attack"

    def intention(self, table: Table) -> str:
        return f"attacks {table[self.who].name}"


@shared(
    "hide",
    "Hide or reveal the foe",
    taken_by="foes",
    needs_foes=True,
    is_edit=True,
    takes=(replace(ANY_ACTOR, usage="FOE", kind="foe"),),
    has_rolls=False,
    search_words="reveal appear ambush",
    rank=46,
    letter="v",
)
class Hide(SoloAction, frozen=True, tag="Hide"):
    def why_not(self, table: Table) -> Refusal | None:
        return None if table[self.who].foe else Refusal(f"{table[self.who].name} is a climber. Name a foe.")

    def resolve(self, table: Table, result: Result) -> None:
        Edit(self.who, {"hidden": not table[self.who].hidden}).perform(table)

    def label(self, table: Table) -> tuple[str, str]:
        return "Appear" if table[self.who].hidden else "Hide", ""


@shared(
    "struck",
    "Strike the climber or foe for some damage",
    taken_by="anybody",
    takes=(ACTOR, amount_called("damage")),
    title="Take damage",
    search_words="hurt damage wound",
    in_an_event=("Strike somebody", "strike {who} for {damage}"),
    rank=13,
    letter="s",
    key="s",
    footer="Damage",
)
class Struck(SoloAction, frozen=True, tag="Struck"):
    damage: Dice = NO_DICE

    def resolve(self, table: Table, result: Result) -> None:
        roll = table.roller.throw(self.damage, table[self.who].name, "damage", is_damage=True)
        strike(table, self.who, roll.total, roll)

    def is_listed(self, table: Table) -> bool:
        return table[self.who].foe is not None

    def blank(self, table: Table) -> Blank:
        hint = "A number or dice. Any further number is the roll that it calls for."
        return Blank(f"{table[self.who].name} is struck for:", hint, is_amount=True)


@shared(
    "hit",
    "Attack a foe; no damage is a miss",
    cost=Cost.ACTION,
    needs_foes=True,
    takes=(CLIMBER, FOE, amount_called("damage")),
    title="Attack",
    phrase="attack",
    search_words="attack strike shoot stab kill fight eldritch blast magic missile fire bolt smite",
    rank=20,
    letter="a",
)
class Hit(SoloAction, frozen=True, tag="Hit"):
    """A climber's attack, which the player rolls. With no total, the GM has judged it, and no damage is a miss."""

    foe: int
    damage: Dice | None = NO_DICE
    """None until it is known to have hit."""
    total: Dice | None = None
    die: int | None = None
    """The die's own number, if the total was typed as a sum."""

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
        if self.total is None:
            table.record(Did(climber, "attacks" if self.damage and self.damage.highest else "misses", "foe", other=foe))
        hits = self.total is None or self._hits(table, table.roller.throw(self.total, climber.name, "attack"))
        spend_bonuses(table, self.who, self.foe)
        if hits and self.damage and self.damage.highest:
            roll = table.roller.throw(self.damage, climber.name, "damage", is_damage=True)
            strike(table, self.foe, roll.total, roll, climber)

    def _hits(self, table: Table, called: Roll) -> bool:
        """The app does not know their bonus, so a die that it is not told of is taken for no natural 1 or 20."""
        climber, check = table[self.who], self._attack_check(table)
        if self.damage is None and table.roller.answers_left:
            raise Refusal("Give the attack's total alone. If it hits, you are asked for the damage.")
        die = self.die or (called.natural if called.faces else check.dice.sides // 2)
        roll = Roll(replace(check.dice, bonus=called.total - die), called.total)
        outcome = check.outcome(roll, 0)
        phrase, verdict = f"rolls {called.total} to attack", f", and {'hits' if outcome.grade else 'misses'}"
        result = Result(check, replace(roll, dice=check.dice), None, outcome, "attack")
        table.record(Did(climber, phrase, "foe", other=table[self.foe], then=verdict, result=result))
        if outcome.grade and self.damage is None:
            raise DamageNeeded(climber, outcome.grade > 1)
        return outcome.grade > 0

    def _attack_check(self, table: Table) -> Check:
        """With the conditions of both, in a game that has rules for those."""
        climber = replace(table[self.who], foe=Foe())
        narrow = tuple(one for one in on_a_check(climber, "attacks") if one.on == "attacks")
        broad = climber.conditions_on() if table.rules.conditions else ()
        return replace(attack_against(table, climber, table[self.foe], broad + narrow), is_secret=True)

    def odds(self, table: Table) -> Odds:
        words, check = table.rules.words, self._attack_check(table)
        swayed = words.influence(Influence("", check.modifier, check.dice.extra))
        return Odds(note=f"{words.defence} {check.target}{swayed and f', with {swayed}'}")

    def blank(self, table: Table) -> Blank:
        """The app adds what is flat, as it does to a climb, and leaves any more dice to the player."""
        if not table.rules.require_foes().judges_hits:
            hint = "Roll to hit as your game says. A number or dice, or 0 for a miss."
            return Blank(f"{table[self.who].name}'s damage to {table[self.foe].name}:", hint, is_amount=True)
        check = self._attack_check(table)
        edge = [table.rules.words.edge(check.dice.extra)] if check.dice.extra else []
        more = listed([*edge, *(dice.signed for dice in check.added_dice)])
        needs = "" if table.state.for_players else f"Needs {check.needs()}"
        hint = in_sentences(needs, more and f"Roll with {more}", "A total, such as 17 or 12+5, or dice.")
        return Blank(f"{table[self.who].name}'s total to hit {table[self.foe].name}:", hint, is_amount=True)

    def filled_in(self, table: Table, typed: str) -> Self:
        """First with the total, and then with the damage."""
        amount = numbers.amount(typed)
        if self.total is not None or not table.rules.require_foes().judges_hits:
            return replace(self, damage=amount)
        if amount.highest > _MOST_TIMES_THE_DICE * self._attack_check(table).dice.highest:
            raise Refusal(f"{amount} is more than an attack's total can be.")
        called = None if amount.count else numbers.read_roll(typed)
        return replace(self, damage=None, total=amount, die=called.first if isinstance(called, Sum) else None)


@shared(
    "letgo",
    "Let go and fall",
    taken_by="anybody",
    search_words="fall jump drop",
    in_an_event=("Make somebody fall", "make {who} fall"),
    rank=53,
    letter="L",
    key="L",
)
class LetGo(SoloAction, frozen=True, tag="LetGo"):
    def why_not(self, table: Table) -> Refusal | None:
        creature = table[self.who]
        if not creature.height:
            return Refusal(f"{creature.name} is on the ground, with nothing to let go of.")
        if table.can_fly(creature):
            return Refusal(f"{creature.name} can fly, and falls only when down. Set fly_speed to 0 first.")
        return None

    def resolve(self, table: Table, result: Result) -> None:
        creature = table[self.who]
        is_meant = not (creature.foe or (self.free and table.in_event))
        phrase = "goes over the edge" if table.standing(creature) else "lets go" if is_meant else "comes off the wall"
        table.record(Did(creature, phrase, "harm"))
        fall(table, self.who)

    def is_listed(self, table: Table) -> bool:
        return not table[self.who].down

    def risk(self, table: Table) -> str:
        return fall_risk(table, [table[self.who]])

    def label(self, table: Table) -> tuple[str, str]:
        creature = table[self.who]
        return "Be knocked off" if creature.foe else "Jump" if table.standing(creature) else "Let go", ""


class Shoved(Personal, frozen=True, gc=False):
    shover: Creature
    result: Result

    def tell(self, voice: Voice) -> Entry:
        target, name, shover = self.creature, voice.name(self.creature), voice.name(self.shover)
        if self.result.outcome.grade:
            entry = Entry("foe", f"{shover} shoves {name}, who holds on.", facts=(voice.fact("held", target),))
        else:
            entry = Entry("harm", f"{shover} shoves {name} off.", facts=(voice.fact("shoved", target, by=self.shover),))
        return voice.with_roll(entry, target, self.result)

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.creature, self.shover)


@shared(
    "shove",
    "Shove somebody off the wall, a ledge or the top",
    taken_by="anybody",
    cost=Cost.ACTION,
    needs_foes=True,
    takes=(ANYBODY, replace(ANYBODY, key="whom", usage="TARGET", label="Whom")),
    title="Shove off",
    search_words="push knock throw",
    rank=20,
    letter="v",
)
class Shove(SoloAction, frozen=True, tag="Shove"):
    whom: int

    @classmethod
    def uses(cls, table: Table, creature: Creature) -> Iterable[Self]:
        others = table.nearest_first(creature, table.climbers if creature.foe else table.foes)
        yield from (cls(creature.id, other.id) for other in others if not other.hidden)
        raise Refusal("There is no foe in sight to shove.")

    @property
    def target(self) -> int:
        return self.whom

    def why_not(self, table: Table) -> Refusal | None:
        target = table[self.whom]
        if self.who == self.whom:
            return Refusal(f"{target.name} needs somebody else to shove. To jump, use letgo.")
        if not target.height or table.can_fly(target):
            return Refusal(f"{target.name} {'can fly' if target.height else 'is on the ground'}, and would not fall.")
        if target.carried_by is not None:
            return Refusal(f"{target.name} is being carried. Shove {table[target.carried_by].name} instead.")
        return super().why_not(table) or why_out_of_reach(table, table[self.who], target)

    def _withstanding(self, table: Table) -> Check:
        target, shove_target = table[self.whom], table.rules.require_foes().shove_target
        if table.helpless(target):
            return NoCheck(NO_DICE, 0, failed_by=table.forbidden_by(target, "hold on") or "down")
        if shove_target is None:
            return hold_check(table, target)
        to_meet = shove_target(table[self.who])
        return table.rules.skill_check(table, target, "athletics", to_meet, on_the_rock(table, target))

    def play(self, table: Table) -> None:
        stop_waiting(table, self.whom)
        holder, shover, _ = table.active, reveal(table, self.who), reveal(table, self.whom)
        check = self._withstanding(table)
        if shover.foe and table.rules.require_foes().shove_target:
            check = replace(check, is_secret=True)
        result = table.attempt(self.whom, check, "check against the shove" if check.is_secret else "hold check")
        table.spend(self.who, Cost.ACTION)
        table.record(Shoved(table[self.whom], shover, result))
        if shover.foe:
            table.change_foe(self.who, attacks_made=shover.foe.attacks_made + 1)
        if not result.outcome.grade:
            fall(table, self.whom, result.outcome.falls)
        if shover.foe and holder != self.who:  # Like a foe's attack, it leaves the turn where it is.
            table.leave_turn_with(holder)

    def is_listed(self, table: Table) -> bool:
        return not table[self.whom].down

    def odds(self, table: Table) -> Odds:
        return Odds(1 - chance(self._withstanding(table)))

    def risk(self, table: Table) -> str:
        return fall_risk(table, [table[self.whom]])
