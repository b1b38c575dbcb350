"""The happenings of blows and falls, and their words."""

from typing import ClassVar

from topout_rules.core.checks import Result
from topout_rules.core.creatures import Creature
from topout_rules.core.dice import Roll
from topout_rules.core.happenings import Happening, Personal, Place, Voice
from topout_rules.core.log import Entry
from topout_rules.words import capitalised

THE_ROPE, A_PITON, FLOATING = "the rope", "a piton", "floating"
"""What can save a faller, besides a helper or a reaction of their own. Saves hold these words."""


class Hurt(Personal, frozen=True, gc=False):
    place: ClassVar[Place] = Place.FOLLOWS

    amount: int
    roll: Roll | None = None
    source: Creature | None = None
    hold: Result | None = None

    def tell(self, voice: Voice) -> Entry:
        creature, name = self.creature, voice.name(self.creature)
        details = voice.working(creature, "hold check", self.hold)
        if self.roll and self.roll.dice.count and not voice.for_players:
            details = (f"Damage: {self.roll.working()}", *details)
        facts = [voice.fact("hurt", creature, amount=self.amount, by=voice.name(self.source) if self.source else "")]
        sentence = f"{name} takes {self.amount} damage" if voice.knows_stats(creature) else f"{name} is hit"
        if self.hold and self.hold.outcome.grade:
            sentence += ", and holds on"
            facts.append(voice.fact("held", creature))
        elif self.hold:
            sentence += ", and comes off the wall"
        return Entry("harm", f"{sentence}.", details, facts=tuple(facts))


class Clung(Personal, frozen=True, gc=False):
    """A hold check that no blow caused."""

    place: ClassVar[Place] = Place.APART

    result: Result

    def tell(self, voice: Voice) -> Entry:
        held, creature = self.result.outcome.grade, self.creature
        return Entry(
            "harm",
            f"{voice.name(creature)} {'holds on' if held else 'comes off the wall'}.",
            voice.working(creature, "hold check", self.result),
            facts=(voice.fact("held", creature),) if held else (),
        )


class WentDown(Personal, frozen=True, gc=False):
    place: ClassVar[Place] = Place.APART

    is_dying: bool = False

    def tell(self, voice: Voice) -> Entry:
        headline = f"{voice.name(self.creature)} is down{', and dying' if self.is_dying else ''}"
        return Entry("fall", f"{headline}.", headline=headline, facts=(voice.fact("down", self.creature),))


class Died(Personal, frozen=True, gc=False):
    place: ClassVar[Place] = Place.APART

    was_down: bool

    def tell(self, voice: Voice) -> Entry:
        creature, headline = self.creature, f"{voice.name(self.creature)} {'dies' if self.was_down else 'is killed'}"
        facts = (*(() if self.was_down else (voice.fact("down", creature),)), voice.fact("died", creature))
        return Entry("fall", f"{headline}.", headline=headline, facts=facts)


class Caught(Personal, frozen=True, gc=False):
    """A fall that lost no height."""

    place: ClassVar[Place] = Place.APART

    by: str
    """`THE_ROPE`, `A_PITON`, a helper's name, or the name of the faller's own reaction."""
    wording: str
    """With {} for the faller's name."""
    helper: Creature | None = None
    result: Result | None = None
    purpose: str = ""

    def tell(self, voice: Voice) -> Entry:
        creature = self.creature
        headline = self.wording.format(voice.name(creature), helper=self.helper and self.helper.name)
        return Entry(
            "fall",
            f"{headline} at {voice.length(creature.height)}.",
            voice.working(self.helper or creature, self.purpose, self.result),
            headline,
            facts=(voice.fact("saved", creature, by=self.by),),
        )

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.creature, self.helper) if self.helper else (self.creature,)


class NotCaught(Happening, frozen=True, gc=False):
    """A try at stopping a fall that failed."""

    place: ClassVar[Place] = Place.APART

    faller: Creature
    helper: Creature
    wording: str
    result: Result
    purpose: str

    def tell(self, voice: Voice) -> Entry:
        headline = self.wording.format(voice.name(self.faller), helper=voice.name(self.helper))
        return Entry("harm", f"{headline}.", voice.working(self.helper, self.purpose, self.result))

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.helper, self.faller)


class FlewClear(Personal, frozen=True, gc=False):
    """A passenger who can fly, as their carrier falls."""

    place: ClassVar[Place] = Place.APART

    def tell(self, voice: Voice) -> Entry:
        return Entry("help", f"{voice.name(self.creature)} stays in the air at {voice.length(self.creature.height)}.")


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
        landing = (
            f"the piton at {voice.length(creature.height)}" if self.onto_piton else voice.wall.spot(creature.height)
        )
        facts = [voice.fact("fell", creature, self.start, self.damage)]
        if roll is None:
            headline = f"{name} floats down to {landing}"
            facts.append(voice.fact("saved", creature, self.start, by=FLOATING))
            return Entry("fall", f"{headline}, unhurt.", headline=headline, facts=tuple(facts))
        fallen = voice.wall.length_fallen(self.start, creature.height)
        headline = f"{name} falls {voice.length(fallen) if fallen else 'back'} to {landing}"
        ending = ", landing Prone." if self.is_prone and not creature.down else "."
        if not voice.knows_stats(creature):
            return Entry("fall", headline + ending, headline=headline, facts=tuple(facts))
        if self.damage:
            headline += f" and takes {self.damage} damage"
        elif not creature.down:
            headline += ", unhurt"
        relief = f"; less {roll.total - self.damage}" if roll.total > self.damage else ""
        details = (f"{name}'s fall: {voice.length(round(self.drop, 2))} straight down; {roll.working()}{relief}",)
        return Entry("fall", headline + ending, details, headline, facts=tuple(facts))
