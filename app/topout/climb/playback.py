"""A saved climb, a step at a time: what replays and recordings show, and for how long."""

from collections.abc import Sequence

from topout.storage.save import Save
from topout_rules import Entry, State, Table
from topout_rules.view.players import public_log, public_state
from topout_rules.view.recap import Recap, recap


def visible_steps(save: Save, players: bool) -> list[int]:
    """The steps so far. For the players, only those that tell or show them something: the rest leave no trace.

    Theirs begin with the scene as the GM had prepared it, since it may have held a secret until then.
    """
    now = save.current()
    numbers = range(now.number + 1)
    if not players:
        return list(numbers)

    def known_at(number: int) -> State:
        return public_state(save.step(number).state, now.state.hide_targets)

    told = save.steps_with_public_entries()
    shown = [number for number in numbers if number == 0 or number in told or known_at(number) != known_at(number - 1)]
    prepared = [number for number in shown if number not in told and Table(save.step(number).state).preparing]
    return shown[shown.index(prepared[-1]) :] if prepared else shown


def recap_of(save: Save, players: bool = False) -> Recap:
    now = save.current()
    steps = save.log_by_step(now.number)
    if not players:
        return recap(now.state, steps)
    return recap(public_state(now.state), (list(public_log(entries, now.state.hide_targets)) for entries in steps))


def seconds_for(news: Sequence[Entry]) -> float:
    """Longer for more to read, and longer again for a headline."""
    seconds = min(2.0, 0.5 + 0.15 * len(news))
    return seconds + 1 if any(entry.headline for entry in news) else seconds
