"""The recap: as many of a climb's highlights as there is room for, between its opening and how it came out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from topout_rules.core import UP, Entry, State, closed, grouped, replace, some_names
from topout_rules.recap.grammar import as_a_sentence, clauses, in_mid_sentence, the, the_clock
from topout_rules.recap.highlights import Highlight, highlights
from topout_rules.recap.story import Story
from topout_rules.view import public_log, public_state

_WORDS, _LEAST_WEIGHT, _MOST_PLACES = 150, 20, 4
_SPREAD_OUT = ("fork", "wound", "rope", "haul", "carry")
"""The kinds of highlight that may have taken several rounds."""
_WEATHERS = {
    "fair": "",
    "rain": ", in the wet",
    "wind": ", in a high wind",
    "frost": ", in bitter cold",
    "night": ", by night",
    "storm": ", in a storm",
}


class Recap(NamedTuple):
    """One wall's, in plain text throughout."""

    title: str
    party: str
    paragraphs: tuple[str, ...]
    notes: list[Entry]
    """The GM's, each in its `gist`."""


def recap(
    state: State, steps: Iterable[Sequence[Entry]], for_players: bool = False, earlier: Sequence[Recap] = ()
) -> Recap:
    """`steps` has each step's entries, and `earlier` the recaps of the evening's walls before this one."""
    steps = _without_rerolled(steps)
    if for_players:
        with_rolls = replace(state, hide_targets=False)  # It tells who failed a roll, but none of its numbers.
        state, steps = public_state(state), [list(public_log(entries, with_rolls)) for entries in steps]
    story, turn = Story(state, steps), len(earlier)
    party = some_names([climber.name for climber in state.climbers], 6)
    verb, noun = ("climb", "climb") if state.goal == "top" else ("descend", "descent")
    opening = f"{party} {'set' if state.climbers[1:] else 'sets'} out to {verb}"
    if earlier and earlier[-1].party == party:
        opening = f"{('After that comes', 'The next wall is')[turn % 2]} a {noun} of"
    opening += f" {story.table.length(state.wall.top)}{_WEATHERS[state.weather]}."
    ending = " ".join(map(as_a_sentence, [*_outcome(story, turn), *_cost(story, turn)]))
    chosen = _chosen(highlights(story), _WORDS - len(f"{opening} {ending}".split()))
    notes = grouped((one for entries in steps for one in entries if one.kind == "note"), lambda note: note.gist)
    paragraphs = " ".join([opening, *_sentences(story, chosen, turn)]), ending
    return Recap(state.title, party, paragraphs, [alike[0] for alike in notes.values()])


def _without_rerolled(steps: Iterable[Sequence[Entry]]) -> list[Sequence[Entry]]:
    kept: list[Sequence[Entry]] = []
    for entries in steps:
        if kept and any(entry.kind == "reroll" for entry in entries):
            kept.pop()
        if {entry.kind for entry in entries} != {"ruling"}:  # A reroll may follow a rename, which tells no story.
            kept.append([entry for entry in entries if entry.kind != "reroll"])
    return kept


def _chosen(found: Iterable[Highlight], room: int) -> list[Highlight]:
    """The weightiest that fit into so many words, in order. Each counts for less than the last of its kind."""
    firsts = [alike[0] for alike in grouped(found, lambda one: one.wordings[0] or one.episode).values()]
    weighed = [
        (one.weight / (1 + rank / 3), one)
        for alike in grouped(firsts, lambda one: one.kind).values()
        for rank, one in enumerate(sorted(alike, key=lambda one: -one.weight)[:room])
    ]
    kept: list[Highlight] = []
    for weight, one in sorted(weighed, key=lambda pair: -pair[0]):
        words = len(one.wordings[0].split()) + 2  # A round or a cause may come before them.
        if weight >= _LEAST_WEIGHT and words <= room:
            kept.append(one)
            room -= words
    return sorted(kept, key=lambda one: (one.episode, firsts.index(one)))


def _sentences(story: Story, chosen: Iterable[Highlight], turn: int) -> Iterator[str]:
    """A hazard or an event is named once for all that came of it, and a round at most in every other sentence."""
    told, last, was_dated = Counter[str](), story.episodes[0][0] if story.episodes else None, False
    for one in chosen:
        words, lead = one.wordings[(turn + told[one.kind]) % len(one.wordings)], story.episodes[one.episode][0]
        is_later = last is not None and lead.round > last.round and lead.kind != "summary"
        was_dated = is_later and not (was_dated or lead.cause or one.kind in _SPREAD_OUT)
        cause = f"{lead.cause} again" if last and last.cause == lead.cause else lead.cause
        if lead.cause and lead is not last:
            words = f"{cause}: {words}" if words else closed(lead.headline, "!")
        yield as_a_sentence(f"In round {lead.round}, {in_mid_sentence(words)}" if was_dated else words)
        told[one.kind] += 1
        last = lead


def _outcome(story: Story, turn: int) -> Iterator[str]:
    table, goal = story.table, story.table.wall.spot(story.table.goal_height)
    # In older saves, an ending that came as a round closed is followed by the opening of the next.
    last = max((one.round for episode in story.episodes for one in episode if one.kind != "round"), default=1)
    rounds = f"{last} rounds" if last > 1 else "a single round"
    arrivals = [one.who for one in story.only("arrived", "fell") if one.end == table.goal_height and one.who >= 0]
    was_a_race = set(arrivals) == {one.id for one in table.climbers_at_goal} == set(table.climber_ids)
    if table.state.ending:
        yield f"It ends in round {last}, with {_places(story)}: “{as_a_sentence(table.state.ending)}”"
    elif not table.over:
        matter = "fight" if table.finished and table.fighting else "climb"
        yield f"In round {table.round} the {matter} is not yet over, with {_places(story)}"
    elif was_a_race and arrivals[0] != arrivals[-1] and not table.wall.section_at(table.goal_height, UP).together:
        first, final = story.name[arrivals[0]], story.name[arrivals[-1]]
        yield (
            f"{first} is first to {goal} and {final} last, and it is all over in {rounds}",
            f"It takes {rounds}, with {first} first to {goal} and {final} bringing up the rear",
        )[turn % 2]
    else:
        yield f"It is over in {rounds}, with {_places(story)}"
    for clock in table.state.clocks:
        if clock.level and not clock.is_full:
            yield f"{the(clock.name)} has risen to {table.length(clock.level)}"
        elif table.over and clock.ticks and clock.size - clock.ticks == 1:
            yield f"One more tick would have set off {the_clock(clock.name)}"


def _places(story: Story) -> str:
    """Those of the living, the nearest to the goal first."""
    table = story.table
    living = sorted(
        (one for one in table.climbers if not one.dead), key=lambda one: abs(one.height - table.goal_height)
    )
    places = [
        f"{'everybody' if len(there) == len(table.climbers) > 1 else story.names(one.id for one in there)} {place}"
        for place, there in grouped(living, lambda one: table.wall.where(one.height)).items()
    ]
    return clauses([*places[:2], "the rest behind them"] if places[_MOST_PLACES:] else places or ["nobody left alive"])


def _cost(story: Story, turn: int) -> Iterator[str]:
    table, standing = story.table, [one for one in story.table.climbers if not one.down]
    taken = {who: sum(one.amount for one in own) for who, own in grouped(story.facts, lambda one: one.who).items()}
    fates = grouped(
        (one.id for one in table.climbers if one.down),
        lambda who: "dead" if table[who].dead else "dying" if table.is_dying(table[who]) else "down at 0 HP",
    )
    if fates:
        yield clauses([story.names(alike, f"is {fate}", f"are {fate}") for fate, alike in fates.items()])
    if paid := [one for one in standing if taken.get(one.id)]:
        worst = max(paid, key=lambda one: story.share_of_hp(one.id, taken[one.id]))
        left = f"is left on {worst.hp - worst.damage} of {worst.hp} HP" if worst.hp and worst.damage else ""
        most = ("pays most, and ", "comes off worst, and ")[turn % 2] if paid[1:] else ""
        who = f"Of the rest, {worst.name}" if fates and most else worst.name
        yield f"{who} {most}{left or f'takes {taken[worst.id]} damage in all'}"
    elif hurt := [one.id for one in standing if one.damage]:
        yield story.names(hurt, "still carries wounds", "still carry wounds")
    elif not fates:
        yield ("nobody is injured", "nobody has a scratch")[turn % 2]
    if spent := [one.id for one in standing if table.exhausted(one)]:
        yield story.names(spent, "is exhausted", "are exhausted")
    for key in table.rules.conditions.counts if table.rules.conditions else ():
        for level, alike in grouped(standing, attrgetter(f"sheet.{key}")).items():
            if level:
                yield f"{story.names((one.id for one in alike), 'has', 'have')} {key.capitalize()} {level}"
