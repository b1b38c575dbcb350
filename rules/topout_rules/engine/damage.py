"""Taking damage, going down and dying: what each does, how it is told, and what a fall would cost."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from topout_rules.core import (
    NO_DICE,
    PRONE,
    Creature,
    Dice,
    DidAside,
    Entry,
    Means,
    Personal,
    Refusal,
    Result,
    Roll,
    Table,
    Voice,
    at_least,
    capitalised,
    percent,
    replace,
)
from topout_rules.engine.checks import must_hold_on
from topout_rules.language import quote


class Hurt(Personal, frozen=True, gc=False):
    place = "follows"

    amount: int
    roll: Roll | None = None
    source: Creature | None = None
    hold: Result | None = None

    def tell(self, voice: Voice) -> Entry:
        creature, name, roll = self.creature, voice.name(self.creature), self.roll
        details = (f"Damage: {roll.working()}",) if roll and roll.dice.count and not voice.for_players else ()
        facts = [voice.fact("hurt", creature, amount=self.amount, by=self.source)]
        sentence = f"{name} takes {self.amount} damage" if voice.knows_stats(creature) else f"{name} is hit"
        if self.hold and self.hold.outcome.grade:
            sentence += ", and holds on"
            facts.append(voice.fact("held", creature))
        elif self.hold:
            sentence += ", and comes off the wall"
        return voice.with_roll(Entry("harm", f"{sentence}.", details, facts=tuple(facts)), creature, self.hold)


class WentDown(DidAside, frozen=True, gc=False):
    """A forecast counts these."""


class Died(DidAside, frozen=True, gc=False):
    @classmethod
    def of(cls, creature: Creature, was_down: bool) -> Self:
        phrase = "dies" if was_down else "is killed"
        return cls(creature, phrase, "fall", facts=("died",) if was_down else ("down", "died"), headline=phrase)


class Caught(Personal, frozen=True, gc=False):
    """A fall that lost no height. The `other` creature is the helper, if there was one."""

    place = "apart"

    wording: str
    """With {} for the faller's name."""
    means: Means | None = None
    result: Result | None = None

    def tell(self, voice: Voice) -> Entry:
        creature, helper = self.creature, self.other
        headline = self.wording.format(voice.name(creature), helper=helper and voice.name(helper))
        facts = (voice.fact("saved", creature, by=helper, means=self.means),)
        entry = Entry("fall", f"{headline} at {voice.length(creature.height)}.", headline=headline, facts=facts)
        return voice.with_roll(entry, helper or creature, self.result)


class AnchorFailed(Personal, frozen=True, gc=False):
    place = "apart"

    anchor: str

    def tell(self, voice: Voice) -> Entry:
        sentence = f"The rock holds no spike: as {voice.name(self.creature)} falls, {self.anchor} tears out."
        news = f"{capitalised(self.anchor)} tears out"
        return Entry("fall", sentence, headline=news, gist=news)


class Fell(Personal, frozen=True, gc=False):
    place = "apart"

    start: float
    drop: float
    roll: Roll | None
    """None for one who floats."""
    damage: int
    onto_piton: bool = False
    is_prone: bool = False

    def tell(self, voice: Voice) -> Entry:
        creature, roll, name = self.creature, self.roll, voice.name(self.creature)
        end, fell = creature.height, voice.fact("fell", creature, self.start, self.damage)
        fallen = voice.wall.length_fallen(self.start, end)
        banner = f"{name} falls {voice.length(fallen) if fallen else 'back'}" if roll else f"{name} floats down"
        headline = f"{banner} to {f'the piton at {voice.length(end)}' if self.onto_piton else voice.wall.spot(end)}"
        if roll is None:
            saved = voice.fact("saved", creature, self.start, means="floating")
            return Entry("fall", f"{headline}, unhurt.", headline=headline, facts=(fell, saved), banner=banner)
        details: tuple[str, ...] = ()
        if voice.knows_stats(creature):
            headline += f" and takes {self.damage} damage" if self.damage else "" if creature.down else ", unhurt"
            relief = f"; less {roll.total - self.damage}" if roll.total > self.damage else ""
            details = (f"{name}'s fall: {voice.length(round(self.drop, 2))} straight down; {roll.working()}{relief}",)
        ending = ", landing Prone." if self.is_prone and not creature.down else "."
        return Entry("fall", headline + ending, details, headline, facts=(fell,), banner=banner)


def tell_move(table: Table, creature: Creature, start: float) -> None:
    if creature.height != start:
        phrase = f"is now at {table.length(creature.height)}"
        table.record(DidAside(creature, phrase, "foe" if creature.foe else "ruling", start=start))


def tell_moves(table: Table, as_they_were: Iterable[Creature]) -> None:
    for before in as_they_were:
        tell_move(table, table[before.id], before.height)


def damaged(table: Table, before: Creature, amount: int, critical: bool = False) -> Creature:
    """As they would be after it. Temporary HP go first."""
    absorbed, dying = min(before.temp_hp, amount), table.rules.dying
    after = replace(before, temp_hp=before.temp_hp - absorbed, damage=before.damage + amount - absorbed)
    if dying is None or after.hp is None:
        return after
    if after.damage > after.hp:
        after = replace(after, damage=after.hp)
    return after if after.foe or after.dead or not amount else dying.after_damage(before, after, amount, critical)


def take_damage(table: Table, who: int, amount: int, critical: bool = False) -> Creature:
    table.creatures[who] = after = damaged(table, table[who], amount, critical)
    return after


class FallCost(Struct, frozen=True):
    caught: bool
    """By the rope or a piton, with no height lost."""
    landing: float
    dice: Dice
    goes_down: float | None
    """None for a creature without HP."""
    onto_piton: bool = False
    relief: int = 0
    """It comes off what the dice give."""

    @property
    def hurts(self) -> bool:
        return self.dice.highest > self.relief

    @property
    def damage(self) -> str:
        return f"{self.dice} damage{f' less {self.relief}' if self.relief else ''}" if self.hurts else "no damage"


def fall_cost(table: Table, creature: Creature, damage: Dice | None = None) -> FallCost:
    """What a fall from here would bring if nobody stopped it. `damage` takes the place of its own."""
    faller = creature if creature.carried_by is None else table[creature.carried_by]
    piton = None if table.anchors_fail else faller.piton
    footing = table.wall.landing_below(faller.height)
    caught = (table.on_rope(faller) and not table.anchors_fail) or (piton is not None and piton >= faller.height)
    onto_piton = not caught and piton is not None and piton > footing
    landing = faller.height if caught else max(footing, piton or 0.0)
    harmless = caught or faller.floats or creature.floats
    dice = NO_DICE if harmless else damage or fall_dice(table, creature, table.wall.drop(faller.height, landing))
    relief, goes_down = table.rules.fall_relief(creature), None
    if creature.hp is not None:
        left = creature.hp + creature.temp_hp - creature.damage
        goes_down = at_least(dice, left + relief) if left > 0 else 1.0
    return FallCost(caught, landing, dice, goes_down, onto_piton, relief)


def fall_dice(table: Table, creature: Creature, drop: float) -> Dice:
    return table.house.fall_damage or table.rules.fall_damage(table, creature, drop)


def could_fall(table: Table, creature: Creature) -> bool:
    """A passenger is on the wall if their carrier is, but one who can fly would stay in the air."""
    return table.on_wall(creature) and not table.can_fly(creature)


def falls_with(table: Table, faller: Creature) -> list[Creature]:
    """The faller, and those of their passengers who cannot fly clear."""
    return [faller, *(passenger for passenger in table.passengers(faller) if not table.can_fly(passenger))]


def fall_hurts(table: Table, faller: Creature, damage: Dice | None = None) -> bool:
    """Whether a fall from here has any damage to deal."""
    return any(fall_cost(table, one, damage).hurts for one in falls_with(table, faller))


def fall_risk(table: Table, fallers: Iterable[Creature]) -> str:
    """Such as "A fall of 30 ft for Ana: 3d6 damage". Falls that would do no harm are left out."""
    costs = ((one, fall_cost(table, one)) for faller in fallers for one in falls_with(table, faller))
    return "; ".join(
        f"A fall of {table.length(table.wall.length_fallen(one.height, cost.landing))} for {one.name}: {cost.damage}"
        + _and_goes_down(one, cost.goes_down)
        for one, cost in costs
        if cost.hurts
    )


def blow_risk(table: Table, climber: Creature, damage: Dice) -> str:
    """Such as "2d6 damage for Ana, 8% to drop to 0 HP"."""
    goes_down = climber.hp and at_least(damage, climber.hp + climber.temp_hp - climber.damage)
    return f"{damage} damage for {climber.name}{_and_goes_down(climber, goes_down)}"


def _and_goes_down(creature: Creature, odds: float | None) -> str:
    """A foe's hit points are a secret."""
    return f", {percent(odds)} to drop to 0 HP" if odds and not (creature.foe or creature.down) else ""


def fall_words(table: Table, cost: FallCost) -> str:
    """Such as "4d8 damage, to the ledge at 20 m"."""
    where = f"the piton at {table.length(cost.landing)}" if cost.onto_piton else table.wall.spot(cost.landing)
    return f"{cost.damage}, to {where}"


def state_in_words(table: Table, climber: Creature) -> str:
    """Words to follow the name of one who is down and alive. Empty if the game has no rules for that."""
    if not (dying := table.rules.dying) or climber.foe:
        return ""
    return dying.progress(climber)[1] if table.is_dying(climber) else "is stable"


def tell_fate(table: Table, before: Creature) -> None:
    """Say what damage or an edit has done to somebody who is now down."""
    after = table[before.id]
    if before.dead or not after.down:
        return
    if after.dead:
        table.record(Died.of(after, before.down))
    elif not before.down:
        phrase = "is down, and dying" if table.is_dying(after) else "is down"
        table.record(WentDown(after, phrase, "fall", facts=("down",), headline=phrase))
    elif table.is_narrated and (words := state_in_words(table, after)) != state_in_words(table, before):
        table.record(DidAside(after, words, "harm"))


def follow_change(table: Table, before: Creature | None, who: int) -> Creature:
    """Apply the game's rules for 0 HP after healing or an edit. `before` is None for a newcomer."""
    creature = table[who]
    if not (dying := table.rules.dying):
        return creature
    if creature.hp is not None and creature.damage > creature.hp:
        creature = table.change(who, damage=creature.hp)
    if not creature.foe:
        table.creatures[who] = creature = dying.after_change(before, creature)
    return creature


def lay_prone(table: Table, who: int) -> Creature:
    if table.rules.conditions and not table.is_prone(table[who]):
        table.change(who, conditions=(*table[who].conditions, PRONE))
    return table[who]


def chance_fall_kills(table: Table, creature: Creature, cost: FallCost, critical: bool | None = None) -> float:
    """At once, and not through the rolls that may follow. Unless told, a fall is that of their own next climb."""
    if not table.rules.dying or creature.foe or creature.dead or creature.hp is None or not cost.hurts:
        return 0.0
    if critical is None:
        critical = must_hold_on(table, creature) and not creature.down
    amounts = range(2 * creature.hp + creature.temp_hp + 1)
    least = bisect_left(amounts, True, key=lambda amount: damaged(table, creature, amount, critical).dead)
    return at_least(cost.dice, least + cost.relief)


def why_beyond_help(creature: Creature) -> Refusal | None:
    return (
        Refusal(f"{creature.name} is dead. To overrule that: set {quote(creature.name)} dead false")
        if creature.dead
        else None
    )
