"""What happened, as data. It is put into words only when somebody will read them, and once for each audience."""

import re
from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec import Struct

from topout_rules.core.checks import Judgement, Result
from topout_rules.core.creatures import Creature
from topout_rules.core.frozen import replace
from topout_rules.core.log import (
    Entry,
    EntryKind,
    Fact,
    FactKind,
    LoggedRoll,
    Means,
    condensed,
    marked_name,
    paragraphs_of,
)
from topout_rules.core.wall import Wall
from topout_rules.groups import grouped
from topout_rules.words import closed, listed


class Voice(Struct, frozen=True):
    """How things are named to one audience."""

    wall: Wall
    for_players: bool = False

    def name(self, creature: Creature) -> str:
        """A foe's is marked for the players, whose log is read under the name that they know by then."""
        return marked_name(creature.id, creature.foe.seen_as) if creature.foe and self.for_players else creature.name

    def own_words(self, text: str, about: Sequence[Creature]) -> str:
        """A text into which the names of those it is `about` were put, so that a later alias holds there too."""
        marks = {one.foe.seen_as: self.name(one) for one in about if one.foe and self.for_players}
        names = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: marks[name[0]], text) if names else text

    def id(self, creature: Creature) -> int:
        return -creature.foe.sighting if creature.foe and self.for_players else creature.id

    def length(self, length: float) -> str:
        return self.wall.unit.spoken(length)

    def knows_stats(self, creature: Creature) -> bool:
        return not (creature.foe and self.for_players)

    def with_roll(self, entry: Entry, roller: Creature, result: Result | None) -> Entry:
        """The entry with this check among its details and rolls, unless it would give a foe's stats away."""
        if result is None or not self.knows_stats(roller) or (self.for_players and result.check.is_secret):
            return entry
        check, roll, second, name = result.check, result.roll, result.second_total, self.name(roller)
        if isinstance(roll, Judgement):
            judged = f"{name}'s {result.purpose}: {result.outcome.name}, as the GM judges"
            return replace(entry, details=(*entry.details, judged))
        logged = (
            LoggedRoll(
                who=self.id(roller),
                name=name,
                purpose=result.purpose,
                dice=str(roll.dice),
                faces=() if roll.stands_in else tuple(roll.faces),
                total=check.total(roll, second),
                target=check.target_in_words(second),
                outcome=result.outcome.name,
                grade=result.outcome.grade,
                behind=tuple(check.behind(result)),
            )
            if check.dice.count
            else None
        )
        details = (*entry.details, f"{name}'s {result.purpose}: {check.working(result)}")
        return replace(entry, details=details, rolls=(logged,) if logged else ())

    def fact(
        self,
        what: FactKind,
        creature: Creature,
        start: float | None = None,
        amount: int = 0,
        by: Creature | None = None,
        means: Means | None = None,
    ) -> Fact:
        return Fact(
            what,
            self.id(creature),
            self.name(creature),
            creature.height if start is None else start,
            creature.height,
            amount if self.knows_stats(creature) else 0,
            by=self.name(by) if by else "",
            by_id=self.id(by) if by else None,
            means=means,
        )


Place = Literal["opens", "follows", "apart", "alone"]
"""Where a happening's words go. It opens a new entry, which its consequences join; or follows in the entry of its
cause, if it has one; or stands apart, in an entry of its own. Alone, it also keeps what comes later from joining an
entry from before it."""


class Happening(Struct, frozen=True, gc=False, kw_only=True):
    place: ClassVar[Place] = "opens"

    secret: bool = False
    other: Creature | None = None
    """A second creature that it concerns."""
    about: tuple[Creature, ...] = ()
    """Those whose names were put into its text, as by @who."""

    def tell(self, voice: Voice) -> Entry:
        raise NotImplementedError

    @property
    def concerns(self) -> tuple[Creature, ...]:
        """If any of them is hidden, the happening is a secret."""
        return ()

    @property
    def is_secret(self) -> bool:
        return self.secret or any(creature.hidden for creature in self.concerns)


class Personal(Happening, frozen=True, gc=False):
    creature: Creature
    """As they are just after the happening."""

    @property
    def concerns(self) -> tuple[Creature, ...]:
        return (self.creature, self.other) if self.other else (self.creature,)


class Said(Happening, frozen=True, gc=False):
    """A ruling, a note or the like: too rare to be worth delaying its words."""

    text: str
    kind: EntryKind = "ruling"
    headline: str = ""
    public_text: str = ""
    """What the players are told instead, if `text` holds a secret."""
    is_verdict: bool = False
    gist: str = ""

    def tell(self, voice: Voice) -> Entry:
        text = voice.own_words((voice.for_players and self.public_text) or self.text, self.about)
        headline = voice.own_words(self.headline, self.about)
        return Entry(self.kind, text, headline=headline, is_verdict=self.is_verdict, gist=self.gist)


class Aloud(Happening, frozen=True, gc=False):
    """Text to be read to the table or, if it is secret, by the GM alone."""

    place = "alone"

    text: str

    def tell(self, voice: Voice) -> Entry:
        parts = paragraphs_of(voice.own_words(self.text, self.about))
        return Entry("aloud", " ".join(parts), paragraphs=parts if parts[1:] else ())


class EndOfEntry(Happening, frozen=True, gc=False):
    """What follows is no consequence of what came before, so neither can hide the other. It is never told."""

    secret: bool = True


class Rerolled(Personal, frozen=True, gc=False):
    """A failed check is set aside, and rolled once more."""

    first: Result
    place = "apart"

    def tell(self, voice: Voice) -> Entry:
        sentence = f"Reroll! {voice.name(self.creature)} tries that {self.first.purpose} again."
        return voice.with_roll(Entry("ruling", sentence), self.creature, self.first)


class Did(Personal, frozen=True, gc=False):
    """Like `Said`, for a phrase that follows a creature's name, which differs between audiences."""

    phrase: str
    """With none, it only opens an entry for the words that follow."""
    kind: EntryKind = "ruling"
    start: float | None = None
    """Where they were, if it moved them."""
    public_phrase: str = ""
    """What the players are told instead, if `phrase` is in the editor's words."""
    then: str = ""
    """The words after the `other` creature's name, which follows the phrase."""
    result: Result | None = None
    """The creature's roll for it."""
    facts: tuple[FactKind, ...] = ()
    headline: str = ""
    """A phrase too."""
    is_stunt: bool = False
    """The phrase is in the GM's or a player's own words."""

    def tell(self, voice: Voice) -> Entry:
        creature, name = self.creature, voice.name(self.creature)
        phrase = voice.own_words((voice.for_players and self.public_phrase) or self.phrase, self.about)
        moved = () if self.start in (None, creature.height) else (voice.fact("moved", creature, self.start),)
        entry = Entry(
            self.kind,
            phrase and closed(f"{name} {phrase}{f' {voice.name(self.other)}' if self.other else ''}{self.then}"),
            headline=self.headline and f"{name} {self.headline}",
            facts=(*moved, *(voice.fact(what, creature) for what in self.facts)),
            gist=phrase if self.is_stunt else "",
        )
        return voice.with_roll(entry, creature, self.result)


class DidAside(Did, frozen=True, gc=False):
    """The same in the middle of something else, which goes on in its own entry."""

    place = "apart"


class Affected(Personal, frozen=True, gc=False):
    """What a hazard or an effort did to a climber. Those who fared alike share one sentence."""

    place = "follows"

    alone: str = ""
    together: str = ""
    """The words after one name, and after several. With none, there are only details."""
    result: Result | None = None

    def tell(self, voice: Voice) -> Entry:
        sentence = self.alone and f"{voice.name(self.creature)} {self.alone}."
        return voice.with_roll(Entry("hazard", sentence), self.creature, self.result)


class BecameExhausted(DidAside, frozen=True, gc=False):
    """A forecast counts these."""


class RoundOpened(Happening, frozen=True, gc=False):
    place = "alone"

    round: int

    def tell(self, voice: Voice) -> Entry:
        return Entry("round", f"Round {self.round} begins.")


def narrate(happenings: Sequence[Happening], wall: Wall, first_round: int) -> tuple[Entry, ...]:
    """The GM's entries, each with the players' wording where that differs."""
    gm, players, entries = Voice(wall), Voice(wall, for_players=True), []
    for round_, group in _grouped(happenings, first_round):
        entry = _entry(group, gm, round_)
        if entry.sentence or entry.details or entry.facts:  # Otherwise a step has stopped to ask for its first roll.
            public = entry if entry.secret else _entry(group, players, round_)
            entries.append(entry if public == entry else replace(entry, public=public))
    return tuple(condensed(entries))


def told(happenings: Sequence[Happening], voice: Voice, first_round: int) -> list[Entry]:
    """The entries for one audience alone."""
    entries = (_entry(group, voice, round_) for round_, group in _grouped(happenings, first_round))
    return condensed(entry for entry in entries if not (entry.secret and voice.for_players))


def _grouped(happenings: Sequence[Happening], round_: int) -> list[tuple[int, list[Happening]]]:
    groups: list[tuple[int, list[Happening]]] = []
    cause: list[Happening] | None = None
    for happening in happenings:
        if isinstance(happening, RoundOpened):
            round_ = happening.round
        if isinstance(happening, EndOfEntry):
            cause = None
        elif happening.place == "follows" and cause is not None:
            cause.append(happening)
        else:
            groups.append((round_, [happening]))
            if happening.place != "apart":
                cause = None if happening.place == "alone" else groups[-1][1]
    return groups


def _entry(group: Sequence[Happening], voice: Voice, round_: int) -> Entry:
    parts = [happening.tell(voice) for happening in group]
    lead, concerned = parts[0], [creature for happening in group for creature in happening.concerns]
    return replace(
        lead,
        sentence=lead.sentence if lead.progress else _sentences(group, parts, voice),
        details=tuple(line for part in parts for line in part.details),
        rolls=tuple(roll for part in parts for roll in part.rolls),
        facts=tuple(fact for part in parts for fact in part.facts),
        who=tuple(dict.fromkeys(voice.id(creature) for creature in concerned)),
        secret=lead.secret or any(happening.is_secret for happening in group),
        round=round_,
    )


def _sentences(group: Sequence[Happening], parts: Sequence[Entry], voice: Voice) -> str:
    alike = grouped((one for one in group if isinstance(one, Affected) and one.alone), lambda one: one.together)
    sentences = []
    for happening, part in zip(group, parts, strict=True):
        if not (isinstance(happening, Affected) and happening.alone):
            sentences.append(part.sentence)
        elif names := dict.fromkeys(voice.name(one.creature) for one in alike.pop(happening.together, ())):
            sentences.append(f"{listed(names)} {happening.together}." if len(names) > 1 else part.sentence)
    return " ".join(filter(None, sentences))
