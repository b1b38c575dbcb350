"""The story of a climb in a few paragraphs, however long it took: what a GM pastes into campaign notes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from topout_rules.core.creatures import Creature
from topout_rules.core.log import Entry, Fact, Means
from topout_rules.core.state import State
from topout_rules.core.table import Table
from topout_rules.words import counted, some_names, times

__MOST_NAMES, __MOST_MOMENTS, _MOST_ENDINGS = 5, 4, 8
"""Those beyond are counted, and not told singly."""
_SAVED = {
    None: "{by} saved {names}.",
    "rope": "The rope caught {names}.",
    "piton": "A piton caught {names}.",
    "floating": "{names} floated down.",
    "reaction": "{names} grabbed hold in time.",
}
_MOST_NAMES, _MOST_MOMENTS = 5, 4
"""In a list, and in a paragraph. The rest are counted."""


class Moment(NamedTuple):
    round: int
    fact: Fact
    name: str
    """What they are called now."""
    cause: str
    """The hazard or the event that brought it about, if one did."""


class Paragraph(Struct, frozen=True):
    heading: str
    text: str


class Recap(Struct, frozen=True):
    """Plain text throughout."""

    title: str
    opening: str
    paragraphs: tuple[Paragraph, ...]


class _Moment(Struct, frozen=True):
    round: int
    fact: Fact
    name: str
    by: str
    """These two are what they are called now."""
    cause: str


def recap(state: State, steps: Iterable[Sequence[Entry]]) -> Recap:
    """`steps` has each step's entries. Given the players' copy of both, it holds only what they may know."""
    table, entries = Table(state), _without_rerolled(steps)
    now: dict[int | None, str] = {who: creature.name for who, creature in table.creatures.items()}
    moments = [
        _Moment(entry.round, fact, now.get(fact.who, fact.name), now.get(fact.by_id, fact.by), entry.cause)
        for entry in entries
        for fact in entry.facts
    ]
    party = [moment for moment in moments if moment.fact.who >= 0]
    paragraphs = {
        "The lead": _lead(table, party),
        "The ways": _ways(party),
        "Along the way": _headlines(entries),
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


def _without_rerolled(steps: Iterable[Sequence[Entry]]) -> list[Entry]:
    kept: list[Sequence[Entry]] = []
    for entries in steps:
        if kept and any(entry.kind == "reroll" for entry in entries):
            kept.pop()
        if {entry.kind for entry in entries} != {"ruling"}:  # A reroll may follow a rename, which tells no story.
            kept.append(entries)
    return [entry for entries in kept for entry in entries]


def _opening(table: Table, entries: Sequence[Entry]) -> str:
    way = f"{'climb' if table.state.goal == 'top' else 'descend'} {table.length(table.wall.top)}"
    party = some_names([climber.name for climber in table.climbers])
    if table.over:
        # An ending that comes as a round closes is followed by the opening of the next.
        last = next((entry.round for entry in reversed(entries) if entry.kind != "round"), table.round)
        return f"{party} set out to {way}. It was over in {counted(last, 'round')}."
    matter = "fight" if table.finished and table.fighting else "climb"
    return f"{party} set out to {way}. It is round {table.round}, and the {matter} goes on."


def _lead(table: Table, moments: Sequence[_Moment]) -> Iterator[str]:
    if len(table.climbers) == 1 or table.wall.section_at(table.goal_height, -table.direction).together:
        return
    arrivals = [moment for moment in moments if moment.fact.what == "arrived"]
    if arrivals:
        first, last = arrivals[0], arrivals[-1]
        yield f"{first.name} was first to {table.wall.spot(table.goal_height)}, in round {first.round}."
        if last.round > first.round and all(climber.height == table.goal_height for climber in table.climbers):
            yield f"{last.name} came last, in round {last.round}."


def _ways(moments: Sequence[_Moment]) -> Iterator[str]:
    takers: dict[str, dict[str, None]] = {}
    for moment in moments:
        if moment.fact.way:
            takers.setdefault(moment.fact.way, {})[moment.name] = None
    for way, names in list(takers.items())[:__MOST_NAMES]:
        yield f"{some_names(list(names))} went by {way}."


def _headlines(entries: Sequence[Entry]) -> Iterator[str]:
    """The moments that have no facts, which in a format 1 log is all of them."""
    moments = [e for e in entries if e.headline and e.who and not e.facts and e.kind in ("fall", "goal")]
    places = sorted(range(len(moments)), key=lambda place: moments[place].kind != "fall")[: 2 * __MOST_MOMENTS]
    for round_, told in groupby((moments[place] for place in sorted(places)), lambda entry: entry.round):
        yield f"Round {round_}: {'. '.join(entry.headline for entry in told)}."
    if more := len(moments) - len(places):
        yield f"The log has {counted(more, 'more such moment')}."


def _events(table: Table, entries: Sequence[Entry]) -> Iterator[str]:
    rounds: dict[str, list[int]] = {}
    for entry in entries:
        if entry.kind == "event" and entry.cause:
            rounds.setdefault(entry.cause, []).append(entry.round)
    for name, (first, *later) in list(rounds.items())[: 2 * __MOST_MOMENTS]:
        yield f"{name}, {times(len(later) + 1)} from round {first}." if later else f"{name}, in round {first}."
    if len(rounds) > 2 * __MOST_MOMENTS:
        yield f"The log has {len(rounds) - 2 * __MOST_MOMENTS} more."
    for clock in table.state.clocks:
        count = f"{'got to' if clock.ticks else 'stayed at'} {clock.ticks} of {clock.size}"
        yield f"{clock.name} {'ran its course' if clock.is_full else count}."


def _hazards(entries: Sequence[Entry]) -> Iterator[str]:
    hazards = Counter(entry.cause for entry in entries if entry.kind == "hazard" and entry.cause)
    for name, count in hazards.most_common(__MOST_NAMES):
        yield f"{name}." if count == 1 else f"{name}, {times(count)}."


def _real_falls(moments: Sequence[_Moment]) -> list[_Moment]:
    floated = {(m.round, m.fact.who, m.fact.start) for m in moments if m.fact.means == "floating"}
    return [m for m in moments if m.fact.what == "fell" and (m.round, m.fact.who, m.fact.start) not in floated]


def _length(table: Table, fall: _Moment) -> float:
    return table.wall.length_fallen(fall.fact.start, fall.fact.end)


def _falls(table: Table, moments: Sequence[_Moment]) -> Iterator[str]:
    by_name: dict[str, list[_Moment]] = {}
    for fall in _real_falls(moments):
        by_name.setdefault(fall.name, []).append(fall)
    damage = {name: sum(fall.fact.amount for fall in falls) for name, falls in by_name.items()}
    names = sorted(damage, key=lambda name: -damage[name])
    for name in names[:__MOST_NAMES]:
        falls = by_name[name]
        worst = max(falls, key=partial(_length, table))
        often = "" if len(falls) == 1 else f"{times(len(falls))}, at worst "
        cost = f"and took {damage[name]} damage{' in all' if often else ''}" if damage[name] else "unhurt"
        yield f"{name} fell {often}{table.length(_length(table, worst))} in round {worst.round}, {cost}."
    if names[__MOST_NAMES:]:
        yield f"{some_names(names[__MOST_NAMES:], 3)} fell too."


def _saves(table: Table, moments: Sequence[_Moment]) -> Iterator[str]:
    saved: dict[tuple[Means | None, str], Counter[str]] = {}
    for moment in moments:
        if moment.fact.what == "saved":
            saved.setdefault((moment.fact.means, moment.by), Counter())[moment.name] += 1
    friends_first = sorted(saved, key=lambda how: (how[0] is not None, -saved[how].total()))
    for means, by in friends_first[:__MOST_MOMENTS]:
        names = [name if count == 1 else f"{name} ({times(count)})" for name, count in saved[means, by].most_common()]
        yield _SAVED[means].format(by=by, names=some_names(names))
    if more := sum(saved[how].total() for how in friends_first[__MOST_MOMENTS:]):
        yield f"{counted(more, 'more fall')} {'was' if more == 1 else 'were'} stopped."
    lifts = dict.fromkeys(
        (m.by, m.name, m.fact.start > m.fact.end) for m in moments if m.fact.what == "moved" and m.fact.by
    )
    for by, name, went_down in list(lifts)[:2]:
        yield f"{by} lowered {name}." if went_down else f"{by} hauled {name} up."


def _closest_call(table: Table, moments: Sequence[_Moment]) -> Iterator[str]:
    """The longest drop that somebody was spared or, failing that, the fall that came nearest to finishing somebody."""

    def below(moment: _Moment) -> float:
        height = min(moment.fact.start, table.wall.top)
        return height - table.wall.landing_below(height)

    dead = {climber.id for climber in table.climbers if climber.dead}
    moments = [moment for moment in moments if moment.fact.who not in dead]
    on_their_feet = {climber.id for climber in table.climbers if not climber.down}
    if escapes := [moment for moment in moments if moment.fact.what in ("saved", "held") and below(moment)]:
        call = max(escapes, key=lambda moment: (moment.fact.what == "saved", below(moment)))
        deed = "was saved" if call.fact.what == "saved" else "was nearly knocked off, but held on"
        yield f"In round {call.round}, with {table.length(below(call))} to fall, {call.name} {deed}."
    elif falls := [fall for fall in _real_falls(moments) if fall.fact.who in on_their_feet]:
        call = max(falls, key=lambda fall: (fall.fact.amount, _length(table, fall)))
        length = table.length(_length(table, call))
        yield f"In round {call.round}, {call.name} dropped {length}, and lived to tell of it."


def _endings(table: Table) -> Iterator[str]:
    if ending := table.state.ending:
        yield ending if ending.endswith((".", "!", "?", "…", '"', "”")) else f"{ending}."
    alike: dict[tuple[str, str], list[str]] = {}
    for climber in sorted(table.climbers, key=lambda climber: (not climber.down, -climber.damage)):
        alike.setdefault((table.wall.where(climber.height), _health(table, climber)), []).append(climber.name)
    groups, places = list(alike.items()), {place for place, _ in alike}
    if len(groups) > 1 and len(places) == 1:
        healths = "; ".join(f"{some_names(names, 4)} {health}" for (_, health), names in groups[:_MOST_ENDINGS])
        yield f"Everyone is {places.pop()}: {healths}."
    else:
        for (place, health), names in groups[:_MOST_ENDINGS]:
            yield f"{some_names(names, 4)} {'is' if len(names) == 1 else 'are'} {place}, {health}."
    if rest := [name for _, names in groups[_MOST_ENDINGS:] for name in names]:
        yield f"{some_names(rest, 3)} took no more damage than that."


def _health(table: Table, climber: Creature) -> str:
    tired = " and exhausted" if table.exhausted(climber) else ""
    if climber.down:
        return "dead" if climber.dead else "dying" if table.is_dying(climber) else "down at 0 HP"
    if not climber.damage:
        return f"unhurt{tired.replace('and', 'but')}"
    if climber.hp is None:
        return f"with {climber.damage} damage{tired}"
    return f"on {climber.hp - climber.damage} of {climber.hp} HP{tired}"


def _foes_story(table: Table, moments: Sequence[_Moment]) -> Iterator[str]:
    met, of_foes = [foe for foe in table.foes if not foe.hidden], [one for one in moments if one.fact.who < 0]
    if met:
        yield f"The party faced {some_names([foe.name for foe in met])}."
    shoves = [moment for moment in of_foes if moment.fact.what == "shoved"]
    for shove in shoves[:__MOST_MOMENTS]:
        yield f"{shove.by} shoved {shove.name} off {_edge(table, shove)} in round {shove.round}."
    told = {shove.name for shove in shoves[:__MOST_MOMENTS]}
    if fallen := list(dict.fromkeys(one.name for one in of_foes if one.fact.what == "fell" and one.name not in told)):
        yield f"{some_names(fallen)} fell from the wall."
    last_blows = {moment.fact.who: blow for moment, blow in _knockouts(of_foes)}
    beaten: dict[str, list[str]] = {}
    for foe in (foe for foe in met if foe.down):
        blow = last_blows.get(foe.id)
        beaten.setdefault((blow.by or blow.cause) if blow else "", []).append(foe.name)
    for by, names in list(beaten.items())[:__MOST_MOMENTS]:
        yield f"{by} brought down {some_names(names, 3)}." if by else f"{some_names(names, 3)} went down."
    if hidden := [foe.name for foe in table.foes if foe.hidden]:
        yield f"{some_names(hidden)} stayed hidden."


def _fallen_story(table: Table, party: Sequence[_Moment]) -> Iterator[str]:
    """For each climber who went down, the last time that they did. The dead come first."""
    last = {moment.fact.who: (moment, blow) for moment, blow in _knockouts(party) if moment.fact.who in table.creatures}
    deaths = {moment.fact.who: moment.round for moment in party if moment.fact.what == "died"}
    in_order = sorted(last.values(), key=lambda pair: not table[pair[0].fact.who].dead)
    for down, blow in in_order[:__MOST_MOMENTS]:
        climber, died = table[down.fact.who], deaths.get(down.fact.who)
        at_once = climber.dead and died == down.round
        by = blow and (blow.by or blow.cause or ("A fall" if blow.fact.what == "fell" else ""))
        if by:
            deed = f"{by} {'killed' if at_once else 'dropped'} {down.name}"
        else:
            deed = f"{down.name} {'died' if at_once else 'went down'}"
        afterwards = "" if at_once else _afterwards(table, climber, died, named=bool(by))
        yield f"{deed} in round {down.round}{afterwards}."
    if more := len(in_order[__MOST_MOMENTS:]):
        yield f"{counted(more, 'other')} went down too."


def _afterwards(table: Table, climber: Creature, died: int | None, named: bool) -> str:
    they = f"{climber.name} " if named else ""
    if climber.dead:
        return f", and {they}died in round {died}" if died else ""
    if not climber.down:
        return f", but {they}came round"
    return f", but {they}pulled through" if table.rules.dying and not table.is_dying(climber) else ""


def _knockouts(moments: Sequence[_Moment]) -> Iterator[tuple[_Moment, _Moment | None]]:
    """Each time that somebody went down, with the blow that did it. A shove counts for the fall that it began."""
    blows: dict[int, _Moment] = {}
    for moment in moments:
        who, what = moment.fact.who, moment.fact.what
        blow = blows.get(who)
        if what == "down":
            yield moment, blow if blow and blow.round == moment.round else None
        elif what == "saved":
            blows.pop(who, None)
        elif what in ("hurt", "shoved") or (what == "fell" and not _began(blow, moment)):
            blows[who] = moment


def _began(blow: _Moment | None, fall: _Moment) -> bool:
    return blow is not None and (blow.fact.what, blow.fact.start) == ("shoved", fall.fact.start)


def _edge(table: Table, shove: _Moment) -> str:
    return table.wall.spot(shove.fact.start) if shove.fact.start in table.wall.footholds else "the wall"
