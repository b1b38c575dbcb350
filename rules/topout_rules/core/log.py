"""The log: sentences that a GM can read aloud, with the dice behind them for whoever asks."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from topout_rules.core.frozen import replace
from topout_rules.words import times

EntryKind = Literal[
    "scene", "round", "turn", "climb", "slip", "goal", "act", "help", "rest", "tire", "foe", "harm", "fall", "hazard",
    "calm", "ruling", "reroll", "summary", "note", "notice", "check", "event", "aloud", "clock", "ending",
    "stunt",
]  # fmt: skip
FactKind = Literal[
    "moved", "arrived", "hurt", "held", "shoved", "slid", "fell", "saved", "down", "died", "exhausted", "appeared",
    "tried", "failed", "roped",
]  # fmt: skip
Means = Literal["rope", "piton", "floating", "reaction"]
"""What can save a faller, besides a helper."""
NEW_PARAGRAPH = "¶"
MARKED_NAME = re.compile("\x02(-[0-9]+):(.*?)\x03")
"""A foe's id and its name at the time, between two characters that no user's text can hold."""
DANGERS: tuple[EntryKind, ...] = ("hazard", "calm", "harm", "fall", "check", "event")
"""The kinds of entry that count as "hazards and falls"."""


class Fact(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Something that happened to a creature, as data for a recap or an animation."""

    what: FactKind
    who: int
    name: str
    start: float = 0.0
    end: float = 0.0
    amount: int = 0
    """Damage."""
    by: str = ""
    """The name of whoever saved, moved or hurt them."""
    way: str = ""
    """The one by which they climbed."""
    by_id: int | None = None
    means: Means | None = None


class LoggedRoll(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A check as it was rolled, for screens that draw the dice."""

    who: int
    name: str
    purpose: str
    dice: str
    faces: tuple[int, ...]
    """Kept dice first. Empty when somebody called the total out."""
    total: int
    target: str
    outcome: str
    grade: int
    behind: tuple[str, ...]
    """The dice and each modifier, in the game's words."""


class Progress(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A creature's climbs so far in one turn, from which the turn's one sentence is made."""

    name: str
    verb: str
    """"climbs", "descends" or "flies". Empty if they only waited."""
    place: str
    moved: bool = False
    slips: int = 0
    arrived: bool = False
    loses_grip: bool = False
    """The last slip was bad enough for a fall, which an entry of its own tells."""
    carrying: str = ""
    """Their passengers' names."""
    where: str = ""
    """The place, with "at" or "on"."""
    says: str = ""
    """What the game says of the result, such as "at a price"."""

    @property
    def kind(self) -> EntryKind:
        return "goal" if self.arrived else "climb" if self.moved else "slip" if self.slips else "turn"

    @property
    def sentence(self) -> str:
        move = f"{self.verb} to {self.place}{self.carrying and f' with {self.carrying}'}"
        says = self.says and f", {self.says}"
        if self.loses_grip:
            lead = f"{move}, then slips" if self.moved else f"slips {self.where}"
            return f"{self.name} {lead}{says}."
        if self.moved:
            slipping = f", slipping {times(self.slips)}" if self.slips else ""
            return f"{self.name} {move}{slipping}{says}{'!' if self.arrived else '.'}"
        if self.slips:
            return (
                f"{self.name} slips{'' if self.slips == 1 else ' ' + times(self.slips)}, and stays {self.where}{says}."
            )
        return f"{self.name} waits {self.where}."


class Entry(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    kind: EntryKind
    sentence: str
    details: tuple[str, ...] = ()
    """The dice and modifiers: a line for each roll."""
    headline: str = ""
    """Set for the moments that nobody should miss."""
    who: tuple[int, ...] = ()
    """The ids of the creatures concerned."""
    secret: bool = False
    round: int = 0
    facts: tuple[Fact, ...] = ()
    progress: Progress | None = None
    public: "Entry | None" = None
    """What the players are told, where that differs. Only `players_view` can read the foes' names in it."""
    rolls: tuple[LoggedRoll, ...] = ()
    """The checks among its details. Saves of formats 1 to 3 have none."""
    banner: str = ""
    """A shorter headline, where that is too long for big letters."""
    is_verdict: bool = False
    """It says what several creatures' rolls come to."""
    paragraphs: tuple[str, ...] = ()
    """Its sentence in parts, for a text to be read."""
    has_own_brackets: bool = False
    """Its last detail does, as in a save of format 1."""
    gist: str = ""
    """Words for a recap to quote: those of a stunt or a note, the name of a clock that is full, or other news."""

    @property
    def cause(self) -> str:
        """The hazard or the event, whose headline is the name that the GM gave it."""
        return self.headline.rstrip(".!") if self.kind in ("hazard", "event") else ""

    @property
    def text(self) -> str:
        own = len(self.details) - self.has_own_brackets
        return " ".join([self.sentence, *(f"({line})" for line in self.details[:own]), *self.details[own:]])


def marked_name(who: int, name: str) -> str:
    return f"\x02{who}:{name}\x03"


def paragraphs_of(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(NEW_PARAGRAPH))))


def merged(earlier: Entry, later: Entry) -> Entry | None:
    """One entry for two parts of the same creature's turn. None if they are not that."""
    first, second = earlier.progress, later.progress
    if not (first and second) or (earlier.who, earlier.round, earlier.secret) != (later.who, later.round, later.secret):
        return None
    if first.arrived or first.loses_grip or not first.verb or second.verb not in ("", first.verb):
        return None
    says = first.says if second.says in first.says else ", ".join(filter(None, (first.says, second.says)))
    both = replace(
        second,
        verb=first.verb,
        moved=first.moved or second.moved,
        slips=first.slips + second.slips,
        carrying=first.carrying or second.carrying,
        says=says,
    )
    told_apart = earlier.public or later.public
    return replace(
        later,
        kind=both.kind,
        sentence=both.sentence,
        details=earlier.details + later.details,
        rolls=earlier.rolls + later.rolls,
        facts=earlier.facts + later.facts,
        progress=both,
        public=told_apart and merged(earlier.public or earlier, later.public or later),
    )


def condensed(entries: Iterable[Entry]) -> list[Entry]:
    """The log as it is read, with one entry for each turn however many steps the turn took."""
    read: list[Entry] = []
    for entry in entries:
        if read and (both := merged(read[-1], entry)):
            read[-1] = both
        else:
            read.append(entry)
    return read
