"""The story of a climb in a few paragraphs, however long it took: what a GM pastes into campaign notes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from topout_rules.core import Creature, Entry, Fact, FactKind, State, Table, closed, counted, some_names, times

_MOST_NAMES, _MOST_MOMENTS, _MOST_ENDINGS = 5, 4, 8
"""Those beyond are counted, and not told singly."""
_SAVED = {
    None: "{by} saved {names}.",
    "rope": "The rope caught {names}.",
    "piton": "A piton caught {names}.",
    "floating": "{names} floated down.",
    "reaction": "{names} grabbed hold in time.",
}
K = TypeVar("K")
T = TypeVar("T")


class Paragraph(Struct, frozen=True):
    heading: str
    text: str


class Recap(Struct, frozen=True):
    """Plain text throughout."""

    title: str
    opening: str
    paragraphs: tuple[Paragraph, ...]


class _DatedFact(Fact, frozen=True, gc=False, kw_only=True):
    """A fact with the names that creatures have now."""

    round: int
    cause: str


def recap(state: State, steps: Iterable[Sequence[Entry]]) -> Recap:
    """`steps` has each step's entries. Given the players' copy of both, it holds only what they may know."""
    table, entries = Table(state), _without_rerolled(steps)
    now: dict[int | None, str] = {who: creature.name for who, creature in table.creatures.items()}
    moments = [
        _DatedFact(
            **asdict(replace(fact, name=now.get(fact.who, fact.name), by=now.get(fact.by_id, fact.by))),
            round=entry.round,
            cause=entry.cause,
        )
        for entry in entries
        for fact in entry.facts
    ]
    party = [moment for moment in moments if moment.who >= 0]
    paragraphs = {
        "The lead": _lead(table, party),
        "The ways": _ways(party),
        "Along the way": _headlines(entries),
        "Stunts": _stunts(entries),
        "Events": _events(table, entries),
        "Hazards": _hazards(entries),
        "Falls": _falls(table, party),
        "Saves": _saves(table, party),
        "The closest call": _closest_call(table, party),
        "Foes": _foes_story(table, moments),
        "The fallen": _fallen_story(table, party),
        "How it ended" if table.over else "How things stand": _endings(table),
    }
    texts = {heading: " ".join(sentences) for heading, sentences in paragraphs.items()}
    return Recap(state.title, _opening(table, entries), tuple(Paragraph(*pair) for pair in texts.items() if pair[1]))


def _grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """In the order in which each key first comes."""
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def _only(moments: Iterable[_DatedFact], *kinds: FactKind) -> list[_DatedFact]:
    return [moment for moment in moments if moment.what in kinds]


def _names(named: Iterable[_DatedFact | Creature], most: int = _MOST_NAMES) -> str:
    """Each once."""
    return some_names(list(dict.fromkeys(one.name for one in named)), most)


def _without_rerolled(steps: Iterable[Sequence[Entry]]) -> list[Entry]:
    kept: list[Sequence[Entry]] = []
    for entries in steps:
        if kept and any(entry.kind == "reroll" for entry in entries):
            kept.pop()
        if {entry.kind for entry in entries} != {"ruling"}:  # A reroll may follow a rename, which tells no story.
            kept.append(entries)
    return [entry for entries in kept for entry in entries]


def _opening(table: Table, entries: Sequence[Entry]) -> str:
    aim = f"{'climb' if table.state.goal == 'top' else 'descend'} {table.length(table.wall.top)}"
    party = _names(table.climbers)
    if table.over:
        # In older saves, an ending that came as a round closed is followed by the opening of the next.
        last = next((entry.round for entry in reversed(entries) if entry.kind != "round"), table.round)
        return f"{party} set out to {aim}. It was over in {counted(last, 'round')}."
    matter = "fight" if table.finished and table.fighting else "climb"
    return f"{party} set out to {aim}. It is round {table.round}, and the {matter} goes on."


def _lead(table: Table, moments: Sequence[_DatedFact]) -> Iterator[str]:
    if len(table.climbers) == 1 or table.wall.section_at(table.goal_height, -table.direction).together:
        return
    if arrivals := _only(moments, "arrived"):
        first, last = arrivals[0], arrivals[-1]
        yield f"{first.name} was first to {table.wall.spot(table.goal_height)}, in round {first.round}."
        if last.round > first.round and all(climber.height == table.goal_height for climber in table.climbers):
            yield f"{last.name} came last, in round {last.round}."


def _ways(moments: Sequence[_DatedFact]) -> Iterator[str]:
    for way, takers in list(_grouped((one for one in moments if one.way), lambda one: one.way).items())[:_MOST_NAMES]:
        yield f"{_names(takers)} went by {way}."


def _headlines(entries: Sequence[Entry]) -> Iterator[str]:
    """The moments that have no facts, which in a format 1 log is all of them."""
    moments = [e for e in entries if e.headline and e.who and not e.facts and e.kind in ("fall", "goal")]
    places = sorted(range(len(moments)), key=lambda place: moments[place].kind != "fall")[: 2 * _MOST_MOMENTS]
    for round_, told in _grouped((moments[place] for place in sorted(places)), lambda entry: entry.round).items():
        yield f"Round {round_}: {'. '.join(entry.headline for entry in told)}."
    if more := len(moments) - len(places):
        yield f"The log has {counted(more, 'more such moment')}."


def _stunts(entries: Sequence[Entry]) -> Iterator[str]:
    stunts = [entry for entry in entries if entry.kind == "stunt"]
    for round_, told in _grouped(stunts[: 3 * _MOST_MOMENTS], lambda entry: entry.round).items():
        yield f"Round {round_}: {' '.join(entry.sentence for entry in told)}"
    if more := len(stunts[3 * _MOST_MOMENTS :]):
        yield f"The log has {more} more."


def _events(table: Table, entries: Sequence[Entry]) -> Iterator[str]:
    events = _grouped((entry for entry in entries if entry.kind == "event" and entry.cause), lambda entry: entry.cause)
    for name, came in list(events.items())[: 2 * _MOST_MOMENTS]:
        yield f"{name}, {f'{times(len(came))} from' if came[1:] else 'in'} round {came[0].round}."
    if len(events) > 2 * _MOST_MOMENTS:
        yield f"The log has {len(events) - 2 * _MOST_MOMENTS} more."
    for clock in table.state.clocks:
        count = f"{'got to' if clock.ticks else 'stayed at'} {clock.ticks} of {clock.size}"
        yield f"{clock.name} {'ran its course' if clock.is_full else count}."


def _hazards(entries: Sequence[Entry]) -> Iterator[str]:
    hazards = Counter(entry.cause for entry in entries if entry.kind == "hazard" and entry.cause)
    for name, count in hazards.most_common(_MOST_NAMES):
        yield f"{name}." if count == 1 else f"{name}, {times(count)}."


def _real_falls(moments: Sequence[_DatedFact]) -> list[_DatedFact]:
    floated = {(m.round, m.who, m.start) for m in moments if m.means == "floating"}
    return [m for m in moments if m.what == "fell" and (m.round, m.who, m.start) not in floated]


def _length(table: Table, fall: _DatedFact) -> float:
    return table.wall.length_fallen(fall.start, fall.end)


def _falls(table: Table, moments: Sequence[_DatedFact]) -> Iterator[str]:
    by_name = _grouped(_real_falls(moments), lambda fall: fall.name)
    damage = {name: sum(fall.amount for fall in falls) for name, falls in by_name.items()}
    names = sorted(damage, key=lambda name: -damage[name])
    for name in names[:_MOST_NAMES]:
        worst = max(by_name[name], key=lambda fall: _length(table, fall))
        often = f"{times(len(by_name[name]))}, at worst " if by_name[name][1:] else ""
        cost = f"and took {damage[name]} damage{' in all' if often else ''}" if damage[name] else "unhurt"
        yield f"{name} fell {often}{table.length(_length(table, worst))} in round {worst.round}, {cost}."
    if names[_MOST_NAMES:]:
        yield f"{some_names(names[_MOST_NAMES:], 3)} fell too."
    if slides := _only(moments, "slid"):
        yield f"{_names(slides)} slid down the wall{f', {times(len(slides))} in all' if slides[1:] else ''}."


def _saves(table: Table, moments: Sequence[_DatedFact]) -> Iterator[str]:
    alike = _grouped(_only(moments, "saved"), lambda moment: (moment.means, moment.by)).values()
    friends_first = sorted(alike, key=lambda saves: (saves[0].means is not None, -len(saves)))
    for saves in friends_first[:_MOST_MOMENTS]:
        counts = Counter(save.name for save in saves).most_common()
        names = [name if count == 1 else f"{name} ({times(count)})" for name, count in counts]
        yield _SAVED[saves[0].means].format(by=saves[0].by, names=some_names(names))
    if more := sum(map(len, friends_first[_MOST_MOMENTS:])):
        yield f"{counted(more, 'more fall')} {'was' if more == 1 else 'were'} stopped."
    lifts = dict.fromkeys((m.by, m.name, m.start > m.end) for m in _only(moments, "moved") if m.by)
    for by, name, went_down in list(lifts)[:2]:
        yield f"{by} lowered {name}." if went_down else f"{by} hauled {name} up."


def _closest_call(table: Table, moments: Sequence[_DatedFact]) -> Iterator[str]:
    """The longest drop that somebody was spared or, failing that, the fall that came nearest to finishing somebody."""

    def below(moment: _DatedFact) -> float:
        height = min(moment.start, table.wall.top)
        return height - table.wall.landing_below(height)

    dead = {climber.id for climber in table.climbers if climber.dead}
    moments = [moment for moment in moments if moment.who not in dead]
    on_their_feet = {climber.id for climber in table.climbers if not climber.down}
    if escapes := list(filter(below, _only(moments, "saved", "held"))):
        call = max(escapes, key=lambda moment: (moment.what == "saved", below(moment)))
        phrase = "was saved" if call.what == "saved" else "was nearly knocked off, but held on"
        yield f"In round {call.round}, with {table.length(below(call))} to fall, {call.name} {phrase}."
    elif falls := [fall for fall in _real_falls(moments) if fall.who in on_their_feet]:
        call = max(falls, key=lambda fall: (fall.amount, _length(table, fall)))
        length = table.length(_length(table, call))
        yield f"In round {call.round}, {call.name} dropped {length}, and lived to tell of it."


def _endings(table: Table) -> Iterator[str]:
    if ending := table.state.ending:
        yield ending if ending.endswith(("…", '"', "”")) else closed(ending)
    worst_first = sorted(table.climbers, key=lambda climber: (not climber.down, -climber.damage))
    groups = list(_grouped(worst_first, lambda one: (table.wall.where(one.height), _health(table, one))).items())
    places = {place for (place, _), _ in groups}
    if len(groups) > 1 and len(places) == 1:
        healths = "; ".join(f"{_names(alike, 4)} {health}" for (_, health), alike in groups[:_MOST_ENDINGS])
        yield f"Everyone is {places.pop()}: {healths}."
    else:
        for (place, health), alike in groups[:_MOST_ENDINGS]:
            yield f"{_names(alike, 4)} {'are' if alike[1:] else 'is'} {place}, {health}."
    if rest := [climber for _, alike in groups[_MOST_ENDINGS:] for climber in alike]:
        yield f"{_names(rest, 3)} took no more damage than that."


def _health(table: Table, climber: Creature) -> str:
    tired = f" {'and' if climber.damage else 'but'} exhausted" if table.exhausted(climber) else ""
    if climber.down:
        return "dead" if climber.dead else "dying" if table.is_dying(climber) else "down at 0 HP"
    if not climber.damage:
        return f"unhurt{tired}"
    if climber.hp is None:
        return f"with {climber.damage} damage{tired}"
    return f"on {climber.hp - climber.damage} of {climber.hp} HP{tired}"


def _foes_story(table: Table, moments: Sequence[_DatedFact]) -> Iterator[str]:
    met, of_foes = [foe for foe in table.foes if not foe.hidden], [one for one in moments if one.who < 0]
    if met:
        yield f"The party faced {_names(met)}."
    shoves = _only(of_foes, "shoved")[:_MOST_MOMENTS]
    for shove in shoves:
        edge = table.wall.spot(shove.start) if shove.start in table.wall.footholds else "the wall"
        yield f"{shove.by} shoved {shove.name} off {edge} in round {shove.round}."
    if fallen := [fall for fall in _only(of_foes, "fell") if fall.name not in {shove.name for shove in shoves}]:
        yield f"{_names(fallen)} fell from the wall."
    victors = {down.who: blow and (blow.by or blow.cause) for down, blow in _knockouts(of_foes)}
    beaten = _grouped((foe for foe in met if foe.down), lambda foe: victors.get(foe.id) or "")
    for by, foes in list(beaten.items())[:_MOST_MOMENTS]:
        yield f"{by} brought down {_names(foes, 3)}." if by else f"{_names(foes, 3)} went down."
    if hidden := [foe for foe in table.foes if foe.hidden]:
        yield f"{_names(hidden)} stayed hidden."


def _fallen_story(table: Table, party: Sequence[_DatedFact]) -> Iterator[str]:
    """For each climber who went down, the last time that they did. The dead come first."""
    last = {moment.who: (moment, blow) for moment, blow in _knockouts(party) if moment.who in table.creatures}
    deaths = {moment.who: moment.round for moment in _only(party, "died")}
    in_order = sorted(last.values(), key=lambda pair: not table[pair[0].who].dead)
    for down, blow in in_order[:_MOST_MOMENTS]:
        climber, died = table[down.who], deaths.get(down.who)
        at_once = climber.dead and died == down.round
        by = blow and (blow.by or blow.cause or ("A fall" if blow.what == "fell" else ""))
        does, suffers = ("killed", "died") if at_once else ("dropped", "went down")
        phrase = f"{by} {does} {down.name}" if by else f"{down.name} {suffers}"
        afterwards = "" if at_once else _afterwards(table, climber, died, named=bool(by))
        yield f"{phrase} in round {down.round}{afterwards}."
    if more := len(in_order[_MOST_MOMENTS:]):
        yield f"{counted(more, 'other')} went down too."


def _afterwards(table: Table, climber: Creature, died: int | None, named: bool) -> str:
    they = f"{climber.name} " if named else ""
    if climber.dead:
        return f", and {they}died in round {died}" if died else ""
    if not climber.down:
        return f", but {they}came round"
    return f", but {they}pulled through" if table.rules.dying and not table.is_dying(climber) else ""


def _knockouts(moments: Sequence[_DatedFact]) -> Iterator[tuple[_DatedFact, _DatedFact | None]]:
    """Each time that somebody went down, with the blow that did it. A shove counts for the fall that it began."""
    blows: dict[int, _DatedFact] = {}
    for moment in moments:
        blow = blows.get(moment.who)
        was_shoved = blow is not None and (blow.what, blow.start) == ("shoved", moment.start)
        if moment.what == "down":
            yield moment, blow if blow and blow.round == moment.round else None
        elif moment.what == "saved":
            blows.pop(moment.who, None)
        elif moment.what in ("hurt", "shoved") or (moment.what == "fell" and not was_shoved):
            blows[moment.who] = moment
