"""The buttons on a player's phone: their own card's, and the rest of what they may do."""

from collections.abc import Sequence
from functools import lru_cache

from topout.climb.intents import Intent, Next, Reply, Take
from topout.climb.phone_messages import Button, Controls
from topout.climb.questions import OpenQuestion
from topout_rules import Question, Table, condensed
from topout_rules.view import NEXT, ROLL, Offer, card_of, players_offers, prompt_view, public_log, surface_view

_prompt_at = lru_cache(maxsize=1)(prompt_view)
"""Every seat asks about the same table in turn."""


def intent_for(button: Button, question: OpenQuestion | None, blank: str) -> Intent:
    if question is None:
        return Next() if button.id == NEXT else Take(button.id, blank)
    return Reply(question.id, "" if button.id == ROLL else button.id, blank=blank)


def controls_for(public: Table, questions: Sequence[Question], who: int) -> Controls:
    card = card_of(public, _prompt_at(public), questions, who)
    more = (offer for offer in ([] if questions else players_offers(public, who)) if offer not in card.choices)
    return Controls(
        card.occasion,
        card.caption or (_story(questions[0]) if card.occasion == "roll" else ""),
        _button(card.main) if card.main else None,
        tuple(map(_button, card.choices)),
        tuple(map(_button, more)),
        _working(public, card.main) if card.main else (),
    )


def _button(offer: Offer) -> Button:
    question, hint = (offer.blank.question, offer.blank.hint) if offer.blank else ("", "")
    label, odds = f"{offer.title} {offer.target}".strip(), offer.requirement or offer.odds
    return Button(offer.id, label, offer.cost, odds, offer.risk, offer.roll, question, hint)


def _working(public: Table, offer: Offer) -> tuple[str, ...]:
    if offer.name != "climb" or not offer.requirement:
        return offer.working
    surface = surface_view(public, public[offer.who])
    return (surface.target, *offer.working, *(f"{outcome.tip}: {outcome.text}" for outcome in surface.outcomes))


def _story(need: Question) -> str:
    told = [entry.sentence for entry in condensed(public_log(need.so_far, need.state))]
    return " ".join(list(filter(None, told))[-2:])
