"""The happenings of blows and falls, and of being moved by somebody else."""

from collections.abc import Iterable
from typing import ClassVar

from topout_rules.core import Creature, DidAside, Entry, Means, Personal, Place, Result, Roll, Table, Voice, capitalised


class Hurt(Personal, frozen=True, gc=False):
    place: ClassVar[Place] = Place.FOLLOWS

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


class Died(Personal, frozen=True, gc=False):
    place: ClassVar[Place] = Place.APART

    was_down: bool

    def tell(self, voice: Voice) -> Entry:
        creature, headline = self.creature, f"{voice.name(self.creature)} {'dies' if self.was_down else 'is killed'}"
        facts = (*(() if self.was_down else (voice.fact("down", creature),)), voice.fact("died", creature))
        return Entry("fall", f"{headline}.", headline=headline, facts=facts)


class Caught(Personal, frozen=True, gc=False):
    """A fall that lost no height. The `other` creature is the helper, if there was one."""

    place: ClassVar[Place] = Place.APART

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
    place: ClassVar[Place] = Place.APART

    anchor: str

    def tell(self, voice: Voice) -> Entry:
        sentence = f"The rock holds no spike: as {voice.name(self.creature)} falls, {self.anchor} tears out."
        return Entry("fall", sentence, headline=f"{capitalised(self.anchor)} tears out")


class Fell(Personal, frozen=True, gc=False):
    place: ClassVar[Place] = Place.APART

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
