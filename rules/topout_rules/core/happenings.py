"""What happened, as data. It is put into words only when somebody will read them, and once for each audience."""

from enum import Enum, auto
from typing import ClassVar

from msgspec import Struct

from topout_rules.core.checks import Result
from topout_rules.core.creatures import Creature
from topout_rules.core.log import Entry, EntryKind, Fact, FactKind
from topout_rules.core.questions import AGAINST_A_FOE
from topout_rules.core.wall import Wall


class Voice(Struct, frozen=True):
    """How things are named to one audience."""

    wall: Wall
    for_players: bool = False

    def name(self, creature: Creature) -> str:
        return creature.foe.seen_as if creature.foe and self.for_players else creature.name

    def id(self, creature: Creature) -> int:
        return -creature.foe.sighting if creature.foe and self.for_players else creature.id

    def length(self, length: float) -> str:
        return self.wall.unit.spoken(length)

    def knows_stats(self, creature: Creature) -> bool:
        return not (creature.foe and self.for_players)

    def working(self, creature: Creature, purpose: str, result: Result | None) -> tuple[str, ...]:
        """A line of details for a roll. A foe's would give its stats away."""
        if result is None or not self.knows_stats(creature) or (self.for_players and purpose == AGAINST_A_FOE):
            return ()
        return (f"{self.name(creature)}'s {purpose}: {result.working}",)

    def fact(
        self, what: FactKind, creature: Creature, start: float | None = None, amount: int = 0, by: str = ""
    ) -> Fact:
        start = creature.height if start is None else start
        amount = amount if self.knows_stats(creature) else 0
        return Fact(what, self.id(creature), self.name(creature), start, creature.height, amount, by)


class Place(Enum):
    """Where a happening's words go."""

    OPENS = auto()
    """In a new entry, which its consequences join."""
    FOLLOWS = auto()
    """In the entry of its cause, if it has one."""
    APART = auto()
    """In an entry of their own."""
    ALONE = auto()
    """The same, and nothing later joins an entry from before it."""


class Happening(Struct, frozen=True, gc=False):
    place: ClassVar[Place] = Place.OPENS

    def tell(self, voice: Voice) -> Entry:
        raise NotImplementedError

    @property
    def concerns(self) -> tuple[Creature, ...]:
        """If any of them is hidden, the happening is a secret."""
        return ()

    @property
    def is_secret(self) -> bool:
        return any(creature.hidden for creature in self.concerns)


class Personal(Happening, frozen=True, gc=False):
    creature: Creature
    """As they are just after the happening."""

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.creature,)


class Said(Happening, frozen=True, gc=False):
    """A ruling, a note or the like: too rare to be worth delaying its words."""

    text: str
    kind: EntryKind = "ruling"
    secret: bool = False
    headline: str = ""
    public_text: str = ""
    """What the players are told instead, if `text` holds a secret."""

    def tell(self, voice: Voice) -> Entry:
        text = self.public_text if voice.for_players and self.public_text else self.text
        return Entry(self.kind, text, headline=self.headline, secret=self.secret)

    @property
    def is_secret(self) -> bool:
        return self.secret


class Aloud(Happening, frozen=True, gc=False):
    """Text to be read to the table or, if it is secret, by the GM alone."""

    place: ClassVar[Place] = Place.ALONE

    text: str
    secret: bool = False

    def tell(self, voice: Voice) -> Entry:
        return Entry("aloud", self.text, secret=self.secret)

    @property
    def is_secret(self) -> bool:
        return self.secret


class Opened(Personal, frozen=True, gc=False):
    """It has no words of its own, and gives those that follow an entry of this kind."""

    kind: EntryKind

    def tell(self, voice: Voice) -> Entry:
        return Entry(self.kind, "")


class EndOfEntry(Happening, frozen=True, gc=False):
    """What follows is no consequence of what came before, so neither can hide the other. It is never told."""

    @property
    def is_secret(self) -> bool:
        return True


class Rerolled(Personal, frozen=True, gc=False):
    """A failed check is set aside, and rolled once more."""

    purpose: str
    first: Result
    place: ClassVar[Place] = Place.APART

    def tell(self, voice: Voice) -> Entry:
        sentence = f"Reroll! {voice.name(self.creature)} tries that {self.purpose} again."
        return Entry("ruling", sentence, voice.working(self.creature, self.purpose, self.first))


class Did(Personal, frozen=True, gc=False):
    """Like `Said`, for words that follow a creature's name, which differs between audiences."""

    deed: str
    kind: EntryKind = "ruling"
    secret: bool = False
    other: Creature | None = None
    """Named at the end."""
    start: float | None = None
    """Where they were, if the deed moved them."""
    public_deed: str = ""
    """What the players are told instead, if `deed` is in the editor's words."""

    def tell(self, voice: Voice) -> Entry:
        deed = self.public_deed if voice.for_players and self.public_deed else self.deed
        sentence = f"{voice.name(self.creature)} {deed}{f' {voice.name(self.other)}' if self.other else ''}"
        ending = "" if sentence.endswith((".", "!", "?")) else "."
        moved = self.start not in (None, self.creature.height)
        facts = (voice.fact("moved", self.creature, self.start),) if moved else ()
        return Entry(self.kind, sentence + ending, secret=self.secret, facts=facts)

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.creature, self.other) if self.other else (self.creature,)


class Affected(Personal, frozen=True, gc=False):
    """What a hazard or an effort did to a climber. Those who fared alike share one sentence."""

    place: ClassVar[Place] = Place.FOLLOWS

    alone: str = ""
    together: str = ""
    """The words after one name, and after several. With none, there are only details."""
    result: Result | None = None
    purpose: str = ""

    def tell(self, voice: Voice) -> Entry:
        sentence = self.alone and f"{voice.name(self.creature)} {self.alone}."
        return Entry("hazard", sentence, voice.working(self.creature, self.purpose, self.result))


class BecameExhausted(Personal, frozen=True, gc=False):
    place: ClassVar[Place] = Place.APART

    def tell(self, voice: Voice) -> Entry:
        headline = f"{voice.name(self.creature)} is exhausted"
        warning = f"{headline}: the next slip on the wall is a fall."
        return Entry("harm", warning, headline=headline, facts=(voice.fact("exhausted", self.creature),))


class RoundOpened(Happening, frozen=True, gc=False):
    place: ClassVar[Place] = Place.ALONE

    round: int

    def tell(self, voice: Voice) -> Entry:
        return Entry("round", f"Round {self.round} begins.")
