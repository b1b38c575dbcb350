"""All that the players may see of a saved climb at one moment. Their screen, their page and their exports show this."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct, field
from msgspec.structs import replace

from topout.climb.attempts import waiting_questions
from topout.storage.records import SavedStep
from topout.storage.save import LogFilter, Save
from topout_rules import Entry, Table
from topout_rules.core.log import condensed
from topout_rules.view.card import Card, card_of
from topout_rules.view.climb import view_of
from topout_rules.view.players import public_log, public_state
from topout_rules.view.shapes import View

_ENTRIES = 90
_EARLIER_DANGERS = 40


class PlayersScene(Struct, frozen=True):
    """It is the same for two games that differ only in their secrets."""

    view: View
    card: Card
    news: tuple[Entry, ...]
    """What the last step that they could see told them."""
    entries: tuple[Entry, ...]
    """The end of the log, the latest first."""
    own_cards: dict[int, Card] = field(default_factory=dict)
    """The card as each climber's player sees it."""
    is_asking: bool = False
    """The step is waiting for an answer."""
    falling: tuple[int, ...] = ()
    """The climbers who are in the air meanwhile, whoever is asked."""
    earlier: tuple[Entry, ...] = ()
    """The hazards and falls from before `entries`, the latest first."""
    taken_back: tuple[Entry, ...] = ()
    """In place of the news, what they had been told of a step that has just been undone."""
    is_behind: bool = False
    """The save is lost, or the GM's steps are not reaching it."""

    @classmethod
    def of(cls, save: Save) -> "PlayersScene":
        """As the climb stands, in the middle of a step if one is waiting for an answer."""
        now = save.current()
        hide, questions = now.state.hide_targets, waiting_questions(save, now)
        question = questions[0] if questions else None
        state = public_state(question.state if question else now.state)
        entries, earlier = _log_before(save, now.log_end, hide)
        news = tuple(public_log(last_told(save, now).entries, hide))
        so_far = tuple(public_log(question.so_far, hide)) if question else ()
        public, view = Table(state), view_of(state, question.creature.id if question else None)
        card = card_of(public, view.prompt, questions)
        return cls(
            replace(view, prompt=replace(view.prompt, who=card.who)),
            card,
            so_far or news,
            _latest_first([*reversed(entries), *so_far]) if so_far else entries,
            {who: card_of(public, view.prompt, questions, who) for who in public.climber_ids},
            is_asking=question is not None,
            falling=tuple(who for who in public.climber_ids if question and who in question.falling),
            earlier=tuple(islice(earlier, _EARLIER_DANGERS)),
        )

    @classmethod
    def at(cls, save: Save, step: SavedStep, hide_targets: bool) -> "PlayersScene":
        """Just after one step. Pass the climb's present `hide_targets`, so that it covers earlier steps too."""
        entries, _ = _log_before(save, step.log_end, hide_targets)
        news = tuple(public_log(last_told(save, step).entries, hide_targets))
        view = view_of(state := public_state(step.state, hide_targets))
        return cls(view, card_of(Table(state), view.prompt), news, entries)


def last_told(save: Save, step: SavedStep) -> SavedStep:
    """A secret step leaves the last public news standing, or its passing would show."""
    while all(entry.secret for entry in step.entries):
        step = save.step(step.number - 1)
    return step


def _log_before(save: Save, end: int, hide_targets: bool) -> tuple[tuple[Entry, ...], Iterator[Entry]]:
    """The latest entries, and the dangers before them, which are read only as they are asked for."""
    public = ((number, entry) for number, entry in save.log_backwards(end) if not entry.secret)
    latest = dict(islice(public, _ENTRIES))
    dangers = (entry for _, entry in save.log_backwards(min(latest) - 1, LogFilter(dangers=True)))
    return _latest_first(list(public_log(reversed(latest.values()), hide_targets))), public_log(dangers, hide_targets)


def _latest_first(entries: list[Entry]) -> tuple[Entry, ...]:
    return tuple(reversed(list(condensed(entries))))
