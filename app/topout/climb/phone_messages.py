"""What a phone asks of the app, and all that it is told about the seats. Nothing here is secret but a seat's secret."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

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
    """Shown at once: the ways up, the attacks in a fight, or the other ways to stop a fall."""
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
