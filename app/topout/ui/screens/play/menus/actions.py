"""What do they do? The rules' offers for one creature, each kind under a key of its own."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from topout.choices import Choice
from topout.climb import Intent, Next, Perform, Take
from topout.controls import KeyHint
from topout.ui.screens.play.questions import Ask, KeyMenu, Menu, free_key, menu_unless_single
from topout.ui.screens.play.requests import CANCEL, ENTER, Request, RunAction, Situation, Submit, preparing
from topout.ui.widgets import TextField
from topout_rules import (
    Climb,
    Creature,
    Edit,
    Line,
    Offer,
    PlayOn,
    Refusal,
    Table,
    action_for,
    actions_of,
    foe_part,
    offers_for,
    offers_named,
    replace,
    way_ahead,
    way_choices,
)

_FREE = "$"


class ActionMenu(KeyMenu):
    """A choice is made for the rolls that are typed by then, which may have changed since the list opened."""

    hints = (*KeyMenu.hints[:-1], KeyHint(_FREE, "Free", f"prompt.press({_FREE!r})"), CANCEL)

    def __init__(self, now: Situation) -> None:
        super().__init__(f"What does {now.creature.name} do?", _choices_by_key(now))
        self._now = self._at_a_cost = now
        self._typed = now.typed

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        self._typed = field.value
        if _FREE not in (key, character):
            return super().handle(key, character, field)
        self._now, self.marked = self._at_a_cost if self._now.free else _for_free(self._at_a_cost), 0
        self.title = f"What does {self._now.creature.name} do{' for free' * self._now.free}?"
        self._choices = list(_choices_by_key(self._now).items())
        return True

    def answer(self, text: str) -> Request:
        if self._typed != self._now.typed:
            self._choices = list(_choices_by_key(replace(self._now, typed=self._typed)).items())
        return super().answer(text)


def _for_free(now: Situation) -> Situation:
    table = Table(now.state)
    table.change(now.selected, spent=0, turn_over=False)
    return replace(now, state=table.freeze(now.state.throws), free=True)


def _taking(now: Situation, offer: Offer, text: str = "") -> Intent:
    return Perform(replace(action_for(now.table, offer.id, text), free=True)) if now.free else Take(offer.id, text)


def _stunts(now: Situation) -> Request:
    from topout.ui.screens.play.menus.stunts import StuntMenu

    return StuntMenu(now)


def _choices_by_key(now: Situation) -> dict[str, Choice[Request]]:
    """An action keeps its key whatever else is on offer, so that a GM can type it blind."""
    kinds, choices = actions_of(now.table.rules), dict[str, Choice[Request]]()
    for name, group in groupby(offers_for(now.table, now.selected), lambda offer: offer.name):
        offers = list(group)
        first, key = offers[0], kinds[name].letter or kinds[name].key
        if not key or key in choices:
            key = free_key(name, [*(kind.letter for kind in kinds.values()), *choices])
        label = f"{first.title} {first.target}".rstrip() if len(offers) == 1 else f"{first.title}…"
        choices[key] = Choice(label, _one_of(now, offers), _aside(now, offers))
    for key, choice in _stakes_choices(now):
        choices[free_key(choice.label, choices) if key in choices else key] = choice
    if not choices:
        raise Refusal(f"{now.creature.name} can do nothing now.")
    return choices


def one_action(now: Situation, name: str) -> Request:
    """One action, by its own key. It refuses, with the reason, if that is not possible now."""
    kind, offers = actions_of(now.table.rules)[name], offers_named(now.table, now.selected, name)
    # Between rounds the selection means little.
    is_plain = len(offers) == 1 and not kind.cost and (offers[0].on == now.selected or now.table.active is None)
    if is_plain or not kind.key_asks_who or (now.creature.foe and offers[0].who == now.selected):
        return _one_of(now, offers)
    labels = (f"{now.table[offer.who].name}: {offer.title.lower()} {offer.target}" for offer in offers)
    return Menu(offers[0].title, [_choice(now, *pair) for pair in zip(labels, offers, strict=True)])


def _one_of(now: Situation, offers: Sequence[Offer]) -> Request:
    choices = (_choice(now, offer.target, offer) for offer in offers)
    which = " whom?" if offers[0].on is not None else " how?" if offers[0].blank else ""
    return menu_unless_single(f"{now.creature.name}: {offers[0].title.lower()}{which}", choices)


def _choice(now: Situation, label: str, offer: Offer) -> Choice[Request]:
    return Choice(label, _request(now, offer), _aside(now, [offer]))


def _request(now: Situation, offer: Offer) -> Request:
    if offer.name == "try":
        return partial(_stunts, now)
    if offer.name == "climb":
        return by_a_way(now, offer.who, Submit(_taking(now, offer)))
    if not (blank := offer.blank):
        return Submit(_taking(now, offer), prepares=actions_of(now.table.rules)[offer.name].prepares)
    if not blank.is_amount:
        return Ask(
            blank.question, lambda text: Submit(_taking(now, offer, text), prepares=True), blank.hint, blank.usual
        )
    if now.typed:
        hint = f"Enter takes {now.typed} as the amount. Type the amount, and {now.typed} is the roll that follows."
        return Ask(blank.question, partial(_with_amount, now, offer), hint)
    return Ask(blank.question, partial(_with_amount, now, offer), blank.hint, blank.usual)


def _with_amount(now: Situation, offer: Offer, text: str) -> Submit:
    """The first number is the amount, whether it was typed before the key or after. Any others are rolls."""
    line = Line(now.table, f"{text}, {now.typed}".strip(", "), "")
    if not line.words:
        raise Refusal("Type a number or dice, or press Esc.")
    amount = line.sum("The amount").removesuffix(",")
    action_for(now.table, offer.id, amount)  # A bad amount is refused before any waiting roll is used up.
    return Submit(_taking(now, offer, amount), line.answers())


def _aside(now: Situation, offers: Sequence[Offer]) -> str:
    """The first one's cost, and the odds and the risk if they all have the same."""
    first = offers[0]
    odds = first.odds if all(offer.odds == first.odds for offer in offers) else ""
    risk = first.risk if all(offer.risk == first.risk for offer in offers) else ""
    return " · ".join(filter(None, ("free" if now.free else first.cost, odds, risk)))


class _WayMenu(KeyMenu):
    hints = (KeyHint("a–z", "Climb that way"), KeyHint("space", "The marked one", ENTER), KeyHint("↑↓", "Move"), CANCEL)


def by_a_way(now: Situation, who: int, climb: Submit) -> Request:
    """The climb, after asking which way if they are at a fork. Any typed roll waits for it."""
    if not (ways := way_choices(now.table, now.table[who])):
        return climb
    choices: dict[str, Choice[Request]] = {}
    for way in ways:
        command = Climb(who, now.table.direction, way=way.target, free=now.free)
        chosen = replace(climb, intent=Perform(PlayOn(climb=command) if isinstance(climb.intent, Next) else command))
        aside = " · ".join(filter(None, (way.odds, way.cost, way.risk)))
        choices[free_key(way.target, choices)] = Choice(way.target, chosen, aside)
    menu = _WayMenu(f"Which way does {now.table[who].name} go?", choices)
    likeliest = way_ahead(now.table, now.table[who], now.table.direction)
    menu.marked = [way.target for way in ways].index(likeliest.name) if likeliest else 0
    return menu


def wake(foe: Creature) -> Submit:
    return preparing(Edit(foe.id, {"waits": False}))


def _stakes_choices(now: Situation) -> Iterator[tuple[str, Choice[Request]]]:
    """Each after its key, and only in a scene that has a use for it."""
    state, table = now.state, now.table
    if state.events or any(one.skills for one in table.creatures.values()):
        yield (
            "z",
            Choice("Make a check or a save…", RunAction("prompt.ruling('call_check')"), "free, for one or several"),
        )
    if state.clocks:
        yield "k", Choice("Tick a clock…", RunAction("prompt.ruling('clocks')"), "or change one")
    if waiting := [foe for foe in table.foes if foe_part(foe).waits and not foe.down]:
        whom = menu_unless_single("Wake whom?", (Choice(foe.name, wake(foe)) for foe in waiting))
        yield "W", Choice("Wake a foe…" if waiting[1:] else f"Wake {waiting[0].name}", whom, "it starts to take turns")
