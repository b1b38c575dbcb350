"""What do they do? The rules' offers for one creature, each kind under a key of its own."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from topout.choices import Choice
from topout.ui.screens.play.menus.rolls import ask_for
from topout.ui.screens.play.requests import (
    KeyMenu,
    Later,
    Menu,
    Move,
    Request,
    Situation,
    free_key,
    menu_unless_single,
)
from topout_rules import Refusal
from topout_rules.engine.action import actions_of
from topout_rules.view.offers import Offer, action_for, offers_for, offers_named


def what_do_they_do(now: Situation) -> KeyMenu:
    """An action keeps its key whatever else is on offer, so that a GM can type it blind."""
    kinds, choices = actions_of(now.table.rules), dict[str, Choice[Request]]()
    for name, group in groupby(offers_for(now.table, now.selected), lambda offer: offer.name):
        offers = list(group)
        first, key = offers[0], kinds[name].letter or kinds[name].key
        if not key or key in choices:
            key = free_key(name, [*(kind.letter for kind in kinds.values()), *choices])
        label = f"{first.title} {first.target}".rstrip() if len(offers) == 1 else f"{first.title}…"
        odds = first.odds if all(offer.odds == first.odds for offer in offers) else ""
        choices[key] = Choice(label, _one_of(now, offers), _aside(first.cost, odds))
    if not choices:
        raise Refusal(f"{now.creature.name} can do nothing now.")
    return KeyMenu(f"What does {now.creature.name} do?", choices)


def deed(now: Situation, name: str) -> Request:
    """One action, by its own key. It refuses, with the reason, if that is not possible now."""
    kind, offers = actions_of(now.table.rules)[name], offers_named(now.table, now.selected, name)
    # Between rounds the selection means little.
    is_plain = len(offers) == 1 and not kind.cost and (offers[0].on == now.selected or now.table.active is None)
    if is_plain or not kind.key_asks_who or (now.creature.foe and offers[0].who == now.selected):
        return _one_of(now, offers)
    labels = (f"{now.table[offer.who].name}: {offer.title.lower()} {offer.target}" for offer in offers)
    return Menu(f"{offers[0].title}:", [_choice(now, *pair) for pair in zip(labels, offers, strict=True)])


def _one_of(now: Situation, offers: Sequence[Offer]) -> Request:
    choices = (_choice(now, offer.target, offer) for offer in offers)
    return menu_unless_single(f"{now.creature.name}: {offers[0].title.lower()} whom?", choices)


def _choice(now: Situation, label: str, offer: Offer) -> Choice[Request]:
    return Choice(label, Later(partial(_request, now, offer)), _aside(offer.cost, offer.odds))


def _request(now: Situation, offer: Offer) -> Request:
    if offer.blank:
        return ask_for(now, offer.blank, partial(action_for, now.table, offer.id))
    action = action_for(now.table, offer.id)
    return Move(action, prepares=action.prepares)


def _aside(cost: str, odds: str) -> str:
    return f"{cost} · {odds}" if odds else cost
