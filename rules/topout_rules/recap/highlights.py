"""Everything in a climb that a table might retell, each with how much it matters."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from topout_rules.core import Clock, FactKind, closed, grouped, listed, some_names, times
from topout_rules.recap.grammar import the, the_clock
from topout_rules.recap.story import Story, StoryFact

_LONG_DROP_METRES, _LONGEST_QUOTE_WORDS = 3, 30
_STOPPED = {
    None: (68, "{} makes the catch", "is caught by {}"),
    "floating": (45, "floats down unhurt", "drifts down unhurt"),
    "reaction": (35, "grabs a hold just in time", "finds a hold on the way down"),
    "rope": (22, "the rope holds", "is held by the rope"),
    "piton": (22, "a piton holds", "is held by a piton"),
}
"""How much it matters that a fall was stopped so, and two wordings."""


class Highlight(NamedTuple):
    kind: str
    weight: float
    """From 100 for a death, down to about 20 for what is told only of a quiet climb."""
    episode: int
    """The one in which it came, or began."""
    wordings: list[str]
    """Those of one kind take turns, so that a recap does not repeat itself."""


def highlights(story: Story) -> Iterator[Highlight]:
    """Those of one episode come in the order in which they are to be told."""
    for find in (_chase, _forks, _events, _news, _fates, _help, _wounds, _clocks):
        yield from find(story)


def _forks(story: Story) -> Iterator[Highlight]:
    """Sections that offer the same ways are one fork. Only a move towards the goal, on one of them, is a choice."""
    wall, direction = story.table.wall, story.table.direction

    def ways_at(move: StoryFact) -> tuple[str, ...]:
        return tuple(way.name for way in wall.section_at(move.start, direction).ways)

    onward = (move for move in story.only("moved") if move.who >= 0 and (move.end - move.start) * direction > 0)
    for ways, taken in grouped((move for move in onward if move.way in ways_at(move)), ways_at).items():
        routes = {
            who: " and then ".join(dict.fromkeys(the(move.way) for move in own))
            for who, own in grouped(taken, lambda move: move.who).items()
        }
        (route, first), *others = grouped(routes, routes.__getitem__).items()
        words = f"{story.names(first, 'chooses', 'choose')} {route}"
        if others:
            words += ", while " + listed(story.names(whos, f"takes {way}", f"take {way}") for way, whos in others[:2])
        elif route in map(the, ways):  # It is one way, and not one and then another.
            words = f"everybody chooses {route}" if len(first) == len(story.table.climbers) > 2 else words
            words += f" over {listed(way for way in map(the, ways) if way != route)}"
        yield Highlight("fork", 80 if ways[1:] else 0, taken[0].episode, [words])


def _chase(story: Story) -> Iterator[Highlight]:
    """Of foes that were there from the start."""
    movers = {fact.who for fact in story.only("moved")} - {fact.who for fact in story.only("appeared")}
    if chasers := [foe.id for foe in story.table.foes if foe.foe and foe.foe.chases and foe.id in movers]:
        yield Highlight("chase", 65, 0, [story.names(chasers, "gives chase", "give chase")])


def _events(story: Story) -> Iterator[Highlight]:
    """With whoever failed its roll. One whose roll was passed by all came to nothing."""
    events = (number for number, (lead, *_) in enumerate(story.episodes) if lead.kind == "event" and lead.cause)
    for numbers in grouped(events, lambda number: story.episodes[number][0].cause).values():
        effects = [(n, one) for n in numbers for one in story.episodes[n] if one.kind in ("hazard", "harm", "fall")]
        failed = [(number, roll) for number, one in effects for roll in one.rolls if not roll.grade]
        if failed := [(number, roll) for number, roll in failed if roll.purpose == failed[0][1].purpose]:
            who = story.names((roll.who for _, roll in failed), "fails", "fail")
            yield Highlight("event", 45, failed[0][0], [f"{who} the {failed[0][1].purpose}"])
        elif not effects:
            yield Highlight("event", 32, numbers[0], [""])


def _news(story: Story) -> Iterator[Highlight]:
    """Such as a rope that is cut."""
    for number, episode in enumerate(story.episodes):
        yield from (
            Highlight("news", 60, number, [one.gist]) for one in episode if one.gist and one.kind in ("fall", "harm")
        )


def _fates(story: Story) -> Iterator[Highlight]:
    """All that one creature did and suffered in one episode, in one sentence."""
    for (number, who), own in grouped(story.facts, lambda fact: (fact.episode, fact.who)).items():
        facts, name, lead = {fact.what: fact for fact in own}, story.name[who], story.episodes[number][0]
        stunt = lead.gist.rstrip(".!") if "tried" in facts or "failed" in facts else ""
        blow, fall = facts.get("shoved") or facts.get("hurt"), facts.get("fell") or facts.get("saved")
        by = story.name[blow.by_id] if blow and blow.by else ""
        weight, end = _end(story, facts)
        if fall and "shoved" in facts and who < 0:
            drop = story.table.length(story.table.wall.length_fallen(fall.start, fall.end))
            words = f"{by} shoves {name} over a drop of {drop}{end and ', and that settles it'}"
            yield Highlight("shove", 70 if fall.what == "fell" else 0, number, [words])
        elif fall and (who >= 0 or end or stunt) and not (fall.by and fall.start != fall.end):
            starts = ["slips", "misses a hold"] if lead.progress else ["comes off", "loses grip"]
            if stunt:
                weight, starts = max(weight, 85), [f"{stunt}, fails," if "failed" in facts else stunt] * 2
            elif blow:
                starts = [f"is {'shoved' if 'shoved' in facts else 'knocked'} off{by and f' by {by}'}"] * 2
            kind, own_weight, _, drops = _drop(story, fall, facts.get("saved"), end)
            wordings = [f"{name} {start}{drop}" for start, drop in zip(starts, drops, strict=True)]
            yield Highlight(kind, max(weight, own_weight), number, wordings)
        elif stunt:
            words = f"{name} {stunt}{', but fails' if 'failed' in facts else ''}{end and f', and {end}'}"
            yield Highlight(lead.kind, max(weight, 75 if lead.kind == "stunt" else 45), number, [words])
        elif end:
            plainly = [f"{by} brings down {name}"] if by and end == "goes down" else []
            wordings = [*plainly, f"{name} {by and f'is hit by {by}, and '}{end}"]
            yield Highlight(f"down {who < 0}", weight, number, wordings)
        elif "slid" in facts and who >= 0:
            length = max(one.start - one.end for one in own if one.end == facts["slid"].end)
            yield Highlight("slide", 22, number, [f"{name} slides {story.table.length(length)} down the wall"])


def _end(story: Story, facts: Mapping[FactKind, StoryFact]) -> tuple[int, str]:
    """If somebody went down or gave out: how much that matters, and words for it and for what came after."""
    if "down" not in facts:
        return (42, "runs out of strength") if "exhausted" in facts else (0, "")
    who, number = facts["down"].who, facts["down"].episode
    later = [one for one in story.only("down", "died") if one.who == who and one.episode > number]
    if "died" in facts or (later and later[0].what == "died"):
        return 100, "is killed" if "died" in facts else "goes down, never to get up"
    comes_round = later or (who in story.table.creatures and not story.table[who].down)
    return 85 if who >= 0 else 55, "goes down, only to come round later" if comes_round else "goes down"


def _drop(story: Story, fall: StoryFact, stop: StoryFact | None, end: str) -> Highlight:
    """Its wordings go on from the words with which the fall starts, and close with the faller's `end`, if any."""
    wall, height = story.table.wall, min(fall.start, story.table.wall.top)
    drop = wall.length_fallen(height, fall.end if fall.what == "fell" else wall.landing_below(height))
    metres, length = drop * wall.unit.metres, story.table.length(drop) if drop else "back"
    size = min(20, metres) if metres >= _LONG_DROP_METRES else -100
    if stop and (fall is stop or stop.means == "floating"):
        weight, *stops = _STOPPED[stop.means]
        first, second = (words.format(story.name.get(stop.by_id)) for words in stops)
        wordings = [f" with {length} to fall, but {first}", f" above a drop of {length}, but {second}"]
        if end or size < 0:
            wordings = [f" and {second}{end and f', but {end}'}"] * 2
        return Highlight(f"caught {stop.means}", weight + size, fall.episode, wordings)
    section, damage = wall.section_at(height, story.table.direction).name, fall.amount if fall.who >= 0 else 0
    cost = f"{f', taking {damage} damage' if damage else ''}{end and f', and {end}'}"
    wordings = [f" and falls {length}{section and f' from {the(section)}'}{cost}", f" and drops {length}{cost}"]
    return Highlight(
        "fall", 35 + 70 * story.share_of_hp(fall.who, damage) if damage else 15 + size, fall.episode, wordings
    )


def _help(story: Story) -> Iterator[Highlight]:
    """The rope that a leader fixed, and whoever was hauled, lowered or carried."""
    for fact in story.only("roped")[:1]:
        wordings = ["leads, and fixes the rope for the others", "goes first with the rope"]
        yield Highlight("rope", 40, fact.episode, [f"{story.name[fact.who]} {words}" for words in wordings])
    helped = (fact for fact in story.only("moved", "saved") if fact.by and fact.start != fact.end)
    for (helper, is_up, what), facts in grouped(helped, lambda one: (one.by_id, one.end > one.start, one.what)).items():
        names = story.names(fact.who for fact in facts)
        words = f"{story.name[helper]} {f'hauls {names} up' if is_up else f'lowers {names}'}"
        yield Highlight("haul", 70 if what == "saved" else 40, facts[0].episode, [words])
    for fact in story.only("moved"):
        lead, way = story.episodes[fact.episode][0], "up" if fact.end > fact.start else "down"
        if lead.progress and fact.who not in lead.who and any(one.who == fact.who for one in lead.facts):
            words = f"{story.names(lead.who[:1])} carries {story.name[fact.who]} {way}"
            yield Highlight("carry", 60, fact.episode, [words])


def _wounds(story: Story) -> Iterator[Highlight]:
    """All of one foe's or one hazard's together, but for any that is told with the fall or the end that it brought."""
    told = {(fact.episode, fact.who) for fact in story.only("fell", "saved", "down")}
    wounds = (one for one in story.only("hurt") if one.who >= 0 and one.amount and (one.episode, one.who) not in told)
    sources = grouped(wounds, lambda one: story.name[one.by_id] if one.by else story.episodes[one.episode][0].cause)
    comings = {story.name[one.who]: one for one in story.only("appeared")}
    for source, blows in sources.items():
        counts, damage = Counter(blow.who for blow in blows), f"{sum(blow.amount for blow in blows)} damage"
        victims = [f"{story.name[who]}{f' {times(count)}' if count > 1 else ''}" for who, count in counts.most_common()]
        deeds = (
            f"hits {some_names(victims, 3)}{',' if blows[1:] else ''} for {damage}",
            f"deals {damage} to {story.names(counts)}",
        )
        coming, harm = comings.get(source), sum(story.share_of_hp(one.who, one.amount) for one in blows)
        foe = f"{source} appears {story.table.wall.where(coming.end)} and" if coming else source
        by_a_hazard = [story.names(counts, f"takes {damage}", f"take {damage} between them")]
        wordings = [f"{foe} {deed}" for deed in deeds] if blows[0].by else by_a_hazard
        weight = (40 if coming else 18) + 70 * min(0.7, harm)
        yield Highlight("wound", weight if source else 0, (coming or blows[0]).episode, wordings)


def _clocks(story: Story) -> Iterator[Highlight]:
    """Each that filled, with whoever brought its last tick on, and what was read out then."""
    clocks = {clock.name: clock for clock in story.table.state.clocks}
    ticks = ((n, place, one) for n, episode in enumerate(story.episodes) for place, one in enumerate(episode))
    for number, place, name in ((n, place, one.gist) for n, place, one in ticks if one.kind == "clock" and one.gist):
        episode, clock = story.episodes[number], clocks.get(name, Clock(name, 1))
        failed = [roll.who for one in episode[:place] for roll in one.rolls if not roll.grade]
        actor = episode[0].who[:1] if episode[0].kind in ("stunt", "slip") else ()
        blamed = () if clock.each_round else failed[-1:] or actor
        if clock.rise:
            words = f"{the(name)} rises to {story.table.length(clock.size * clock.rise)}"
        elif the_clock(name) == "the alarm":
            words = f"{story.names(blamed)} sets off the alarm" if blamed else "the alarm goes up"
        else:
            words = (
                f"{story.names(blamed)} puts the last tick on {the_clock(name)}"
                if blamed
                else f"{the_clock(name)} runs out"
            )
        quotes = (one.sentence for one in episode[place:] if one.kind == "aloud")
        quote = next((f". “{closed(text)}”" for text in quotes if len(text.split()) <= _LONGEST_QUOTE_WORDS), "")
        yield Highlight("clock", 88, number, [words + quote])
