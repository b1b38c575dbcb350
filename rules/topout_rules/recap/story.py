"""A climb's log, sorted into episodes: something that was done or that came, with all that followed from it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from topout_rules.core import Entry, Fact, FactKind, State, Table, some_names
from topout_rules.recap.grammar import the_foe

_CONSEQUENCES = ("harm", "fall", "check", "clock", "aloud", "ruling", "note", "notice", "ending")


class StoryFact(Fact, frozen=True, gc=False, kw_only=True):
    episode: int


class Story:
    def __init__(self, state: State, steps: Iterable[Sequence[Entry]]) -> None:
        self.table = Table(state)
        self.episodes: list[list[Entry]] = []
        for entries in steps:
            for place, entry in enumerate(entries):
                if not (place and _follows_from(self.episodes[-1][0], entry)):
                    self.episodes.append([])
                self.episodes[-1].append(entry)
        self.facts = [
            StoryFact(**asdict(fact), episode=number)
            for number, episode in enumerate(self.episodes)
            for entry in episode
            for fact in entry.facts
        ]
        names = {who: name for one in self.facts for who, name in ((one.by_id, one.by), (one.who, one.name)) if name}
        names |= {who: creature.name for who, creature in self.table.creatures.items()}
        self.name = {who: the_foe(name) if who and who < 0 else name for who, name in names.items()}
        """By id: the one that each creature has now, or had last."""

    def only(self, *kinds: FactKind) -> list[StoryFact]:
        return [fact for fact in self.facts if fact.what in kinds]

    def names(self, whos: Iterable[int], does: str = "", do: str = "") -> str:
        """Each once, and then the verb for one or for several."""
        names = [self.name.get(who, "somebody") for who in dict.fromkeys(whos)]
        return f"{some_names(names, 4)} {do if names[1:] else does}".rstrip()

    def share_of_hp(self, who: int, damage: int) -> float:
        """Somebody with no HP is taken to have about the usual."""
        return min(1.0, damage / ((who in self.table.creatures and self.table[who].hp) or 25))


def _follows_from(lead: Entry, entry: Entry) -> bool:
    if entry.kind in ("event", "hazard"):  # With no name, it is a hazard's effect, or an event that has none.
        return not entry.cause and (entry.kind == "hazard" or not lead.cause)
    return entry.kind in _CONSEQUENCES or lead.kind == "stunt"
