"""What a phone asks of the app, and all that it is told: the seats, and the buttons that a card gives each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from topout.climb.intents import Intent, Next, Reply, Take
from topout.climb.questions import OpenQuestion
from topout_rules import (
    NEXT,
    ROLL,
    Offer,
    Question,
    Table,
    capitalised,
    card_of,
    condensed,
    players_offers,
    prompt_view,
    public_log,
    surface_view,
)

LONGEST_TEXT = 200
_Word = Annotated[str, Meta(max_length=64)]
_Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]


class _Request(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: _Word = ""
    """Random. A request that is sent again with the same id gets the same receipt, and does nothing more."""


class Sit(_Request, frozen=True, tag="sit"):
    who: int
    name: _Text
    """As the phone saw it, since the next wall gives the same ids to other climbers."""


class Leave(_Request, frozen=True, tag="leave"):
    secret: _Word


class Here(_Request, frozen=True, tag="here"):
    """A page that is in view says so every few seconds."""

    secrets: tuple[_Word, ...]


class Tap(_Request, frozen=True, tag="tap"):
    secret: _Word
    version: int
    """The seat's, as the phone saw it."""
    button: _Word
    total: _Word = ""
    """As typed. With none, the app rolls."""
    blank: _Text = ""


PhoneRequest: TypeAlias = Sit | Leave | Here | Tap
Outcome = Literal["done", "late", "refused", "not seated", "no climb"]


class Receipt(Struct, frozen=True):
    """Unless it is "done", nothing has changed."""

    outcome: Outcome
    words: str = ""
    secret: str = ""
    """For a seat that has just been taken, as is the ticket."""
    ticket: str = ""


class Button(Struct, frozen=True):
    id: str
    label: str
    cost: str = ""
    odds: str = ""
    risk: str = ""
    roll: str = ""
    """What to roll, such as "Athletics: d20 +7", if a total may be typed for it."""
    question: str = ""
    """What must be typed first, if anything."""
    hint: str = ""


class Controls(Struct, frozen=True):
    """What one player can do now."""

    occasion: Literal["none", "turn", "roll", "fall", "round"] = "none"
    words: str = ""
    """Why they are asked, or what they wait for."""
    main: Button | None = None
    choices: tuple[Button, ...] = ()
    """Shown at once: the ways up, the attacks in a fight, or the other options in a fall."""
    more: tuple[Button, ...] = ()
    """The Enter list."""
    working: tuple[str, ...] = ()
    """How the number that the main button needs comes about."""

    @property
    def buttons(self) -> tuple[Button, ...]:
        return (*filter(None, [self.main]), *self.choices, *self.more)


class SeatView(Struct, frozen=True):
    who: int
    name: str
    ticket: str = ""
    """By this a phone knows the seat for its own. Empty while it is free."""
    version: int = 0
    """It changes with whatever this player's tap would depend on, and never with a secret."""
    controls: Controls = Controls()
    overtaken: str = ""
    """Who got there first, if this version has taken away buttons that the player was looking at."""
    roll_number: int = 0
    """It changes once the roll that a typed total was meant for has been made, or is no longer wanted."""


class Seating(Struct, frozen=True):
    """Every page is sent the same."""

    seats: tuple[SeatView, ...]
    """One for each climber. None at all between climbs."""
    is_paused: bool = False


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
    parts = (capitalised(str(term)) for term in surface.terms if term.effect)
    outcomes = (f"{outcome.tip}: {outcome.text}" for outcome in surface.outcomes)
    return (surface.target.text, *parts, *outcomes, *surface.notes)


def _story(need: Question) -> str:
    told = [entry.sentence for entry in condensed(public_log(need.so_far, need.state))]
    return " ".join(list(filter(None, told))[-2:])
