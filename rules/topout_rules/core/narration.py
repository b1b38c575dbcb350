"""From a step's happenings to its log entries: a cause and its consequences are one entry."""

from collections.abc import Sequence

from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Affected, EndOfEntry, Happening, Place, RoundOpened, Voice
from topout_rules.core.log import Entry, condensed
from topout_rules.core.wall import Wall
from topout_rules.words import listed


def narrate(happenings: Sequence[Happening], wall: Wall, first_round: int) -> tuple[Entry, ...]:
    """The GM's entries, each with the players' wording where that differs."""
    gm, players, entries = Voice(wall), Voice(wall, for_players=True), []
    for round_, group in _grouped(happenings, first_round):
        entry = _entry(group, gm, round_)
        if not (entry.sentence or entry.details or entry.facts):  # A step has stopped to ask for its first roll.
            continue
        if not entry.secret and (public := _entry(group, players, round_)) != entry:
            entry = replace(entry, public=public)
        entries.append(entry)
    return tuple(condensed(entries))


def told(happenings: Sequence[Happening], voice: Voice, first_round: int) -> list[Entry]:
    """The entries for one audience alone."""
    entries = (_entry(group, voice, round_) for round_, group in _grouped(happenings, first_round))
    return list(condensed(entry for entry in entries if not (entry.secret and voice.for_players)))


def _grouped(happenings: Sequence[Happening], round_: int) -> list[tuple[int, list[Happening]]]:
    groups: list[tuple[int, list[Happening]]] = []
    cause: list[Happening] | None = None
    for happening in happenings:
        if isinstance(happening, RoundOpened):
            round_ = happening.round
        if isinstance(happening, EndOfEntry):
            cause = None
            continue
        if happening.place is Place.FOLLOWS and cause is not None:
            cause.append(happening)
            continue
        groups.append((round_, [happening]))
        if happening.place is not Place.APART:
            cause = None if happening.place is Place.ALONE else groups[-1][1]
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
        secret=lead.secret or any(creature.hidden for creature in concerned),
        round=round_,
    )


def _sentences(group: Sequence[Happening], parts: Sequence[Entry], voice: Voice) -> str:
    alike: dict[str, dict[str, None]] = {}
    for happening in group:
        if isinstance(happening, Affected) and happening.alone:
            alike.setdefault(happening.together, {})[voice.name(happening.creature)] = None
    sentences = []
    for happening, part in zip(group, parts, strict=True):
        if not (isinstance(happening, Affected) and happening.alone):
            sentences.append(part.sentence)
        elif names := alike.pop(happening.together, None):
            sentences.append(f"{listed(names)} {happening.together}." if len(names) > 1 else part.sentence)
    return " ".join(filter(None, sentences))
