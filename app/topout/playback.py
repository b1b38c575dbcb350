"""A saved climb, a step at a time: what replays and recordings show, and for how long."""

from collections.abc import Mapping

from topout.panels.climb_view import ClimbView, LogView, turn_of
from topout.panels.players_view import PlayersView
from topout.storage.save import Moment, Save


def view_of(save: Save, moment: Moment, players: bool, rows: int, keys: Mapping[str, str]) -> ClimbView | PlayersView:
    if players:
        return PlayersView.of(save, moment)
    log = LogView(tuple(save.log_before(moment.log_end, rows).values()))
    return ClimbView(moment.state, moment.news, log, turn_of(moment.state), keys)


def seconds_for(view: ClimbView | PlayersView) -> float:
    """Longer for more to read, and longer again for a headline."""
    news = view.news
    return min(2.0, 0.5 + 0.15 * len(news)) + any(entry.headline for entry in news)
