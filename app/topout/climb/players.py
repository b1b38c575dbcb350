"""All that the players may see of a saved climb. Their screen, their page and their exports show this."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from pathlib import Path

from msgspec import Struct, field

from topout.climb.questions import waiting_questions
from topout.storage import EVERYTHING, LogFilter, Save, SavedStep, SaveFollower, is_behind
from topout_rules import Card, Entry, State, Table, View, card_of, condensed, public_log, public_state, replace, view_of

_ENTRIES, _EARLIER_DANGERS, _WHOLE_CLIMBS, _ENTRIES_IN_A_REPLAY = 300, 40, 90, 90
_MOST_TOLD, _MOST_ROLLS = 3, 4
_FOR_EVERYBODY, _HARM, _HEADLINE, _ROLL, _OTHER = range(5)


class PlayersScene(Struct, frozen=True):
    """The climb at one moment. It is the same for two games that differ only in their secrets."""

    view: View
    card: Card
    news: tuple[Entry, ...] = ()
    """What the last step that they could see told them, in the order of time."""
    entries: tuple[Entry, ...] = ()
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
    """In place of the news, what they had been told that an undo or a restore has made untrue."""
    is_behind: bool = False
    """The save is lost, or the GM's steps are not reaching it."""

    @classmethod
    def of(cls, save: Save) -> "PlayersScene":
        """As the climb stands, in the middle of a step if one is waiting for an answer."""
        now = save.current()
        questions = waiting_questions(save, now)
        question = questions[0] if questions else None
        state, so_far = (question.state, question.so_far) if question else (now.state, ())
        public = Table(known := public_state(state))
        view = view_of(known, question.creature.id, question.falling) if question else view_of(known)
        card, latest = card_of(public, view.prompt, questions), dict(islice(_public(save, now.log_end), _ENTRIES))
        dangers = (entry for _, entry in _public(save, min(latest) - 1, LogFilter(dangers=True)))
        return cls(
            replace(view, prompt=replace(view.prompt, who=card.who)),
            card,
            entries=_as_a_log([*reversed(so_far), *latest.values()], state),
            own_cards={who: card_of(public, view.prompt, questions, who) for who in public.climber_ids},
            is_asking=question is not None,
            falling=tuple(who for who in public.climber_ids if question and who in question.falling),
            earlier=_as_a_log(islice(dangers, _EARLIER_DANGERS), state),
        ).with_news([*public_log(so_far, state)] or public_log(_last_told(save, now).entries, state))

    @classmethod
    def at(cls, save: Save, step: SavedStep, now: State) -> "PlayersScene":
        """Just after one step. What is secret `now` is kept from earlier steps too."""
        view = view_of(known := public_state(step.state, now))
        latest = (entry for _, entry in islice(_public(save, step.log_end), _ENTRIES_IN_A_REPLAY))
        scene = cls(view, card_of(Table(known), view.prompt), entries=_as_a_log(latest, now))
        return scene.with_news(public_log(_last_told(save, step).entries, now))

    def with_news(self, told: Iterable[Entry]) -> "PlayersScene":
        news = tuple(told)
        own_cards = {who: _with_news(card, news, who) for who, card in self.own_cards.items()}
        return replace(self, news=news, card=_with_news(self.card, news, None), own_cards=own_cards)


def _with_news(card: Card, news: Sequence[Entry], me: int | None) -> Card:
    """A player's own results come first, then what is for everybody, then harm, then rolls."""
    # The header has the round, and an event is told once however many set it off.
    once = (one for place, one in enumerate(news) if one.kind not in ("event", "aloud") or one not in news[:place])
    news = [entry for entry in once if entry.kind != "round"] or news
    ranks = [(me not in entry.who or entry.kind in ("act", "turn"), _weight(entry)) for entry in news]
    ranked = sorted(range(len(news)), key=lambda place: (ranks[place], -place))
    never_left_out = ((False, _HARM), (True, _FOR_EVERYBODY))
    chosen = [place for place in ranked if place in ranked[:_MOST_TOLD] or ranks[place] in never_left_out]
    # What happened to one creature stays together, in the order of time, so that a slip comes before its fall.
    rank_of = {news[place].who[:1]: (ranks[place], place) for place in reversed(chosen)}
    in_order = (news[place] for place in sorted(chosen, key=lambda place: (rank_of[news[place].who[:1]], place)))
    told = (
        replace(one, rolls=tuple(sorted(one.rolls, key=lambda roll: roll.who != me)[:_MOST_ROLLS])) for one in in_order
    )
    return replace(
        card, news=tuple(told), more_news=" ".join(news[one].sentence for one in ranked if one not in chosen)
    )


def _weight(entry: Entry) -> int:
    if entry.kind in ("aloud", "ending") or entry.is_verdict:
        return _FOR_EVERYBODY
    if entry.kind in ("harm", "fall") or any(fact.what == "hurt" for fact in entry.facts):
        return _HARM
    is_a_roll = entry.rolls or entry.kind in (
        "climb",
        "slip",
        "check",
        "stunt",
    )  # Withheld targets take the dice with them.
    return _HEADLINE if entry.headline else _ROLL if is_a_roll else _OTHER


def _last_told(save: Save, step: SavedStep) -> SavedStep:
    """A secret step leaves the last public news standing, or its passing would show."""
    while all(entry.secret for entry in step.entries):
        step = save.step(step.number - 1)
    return step


def _public(save: Save, end: int, only: LogFilter = EVERYTHING) -> Iterator[tuple[int, Entry]]:
    """With their numbers, the latest first. They are read only as they are asked for."""
    return ((number, entry) for number, entry in save.log_backwards(end, only) if not entry.secret)


def _as_a_log(latest_first: Iterable[Entry], now: State) -> tuple[Entry, ...]:
    """Every viewer is sent these after every step, so older climbs keep only their sentence."""
    entries = reversed(condensed(public_log(reversed([*latest_first]), now)))
    return tuple(
        Entry(one.kind, one.sentence, headline=one.headline, who=one.who, round=one.round)
        if one.progress and age >= _WHOLE_CLIMBS
        else replace(one, progress=None, rolls=())
        for age, one in enumerate(entries)
    )


class Audience:
    """It follows a climb as the players do, who remember what they were shown before."""

    def __init__(self, path: Path | None = None) -> None:
        """With no `path`, it follows whichever climb the GM opened last."""
        self._follower = SaveFollower(path)
        self._shown: _Seen | None = None

    def poll(self) -> PlayersScene | None:
        """The scene, if it may have changed. Refuses a save that cannot be read now."""
        changed = self._follower.poll()
        save, path = self._follower.save, self._follower.path
        if save is None or path is None:
            return None
        behind = self._follower.is_missing or is_behind(path)
        if not changed and self._shown and self._shown.scene.is_behind == behind:
            return None
        self._shown = _next_shown(self._shown, replace(PlayersScene.of(save), is_behind=behind), save)
        return self._shown.scene

    def close(self) -> None:
        self._follower.close()


class _Seen(Struct, frozen=True):
    scene: PlayersScene
    told: SavedStep
    """The step that its news came from."""
    said: Counter[tuple[int, str]]
    """How often the log held each sentence, from that step's round on."""
    climb: object
    """It tells one climb from another."""


def _next_shown(before: _Seen | None, scene: PlayersScene, save: Save) -> _Seen:
    """Whether anything was taken back depends on public steps alone, so that undoing a secret shows nothing."""
    now, opening = save.current(), save.step(0)
    told, climb, lost = _last_told(save, now), (opening.state.seed, opening.entries), tuple[Entry, ...]()
    if before and before.climb == climb:
        said = _said(save, now, before.told)
        untrue = (entry for entry in before.told.entries if said[_saying(entry)] < before.said[_saying(entry)])
        lost = tuple(public_log(untrue, before.told.state))
        if not lost and told == before.told and not scene.is_asking:
            is_cancelled = before.scene.is_asking and before.scene.news != scene.news
            lost = before.scene.news if is_cancelled else before.scene.taken_back
    lost = tuple(replace(entry, details=(), rolls=()) for entry in lost)  # Targets may be withheld later.
    return _Seen(replace(scene.with_news(()), taken_back=lost) if lost else scene, told, _said(save, now, told), climb)


def _said(save: Save, now: SavedStep, since: SavedStep) -> Counter[tuple[int, str]]:
    entries = (entry for _, entry in _public(save, now.log_end))
    return Counter(map(_saying, takewhile(lambda entry: entry.round >= since.entries[0].round, entries)))


def _saying(entry: Entry) -> tuple[int, str]:
    return entry.round, (entry.public or entry).sentence
