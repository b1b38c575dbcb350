"""What the app and the process that shares for it tell each other, as a line of JSON each."""

from msgspec import Struct

from topout.climb.phone_messages import PhoneRequest, Receipt, Seating


class Options(Struct, frozen=True):
    """The app's first line. Each later one is the path of the save to follow, `Seats`, an `Answer`, or null to stop."""

    lan: bool = False
    new_address: bool = False
    port: int | None = None


class Status(Struct, frozen=True, tag=True):
    """From the sharing process, whenever it changes."""

    address: str = ""
    """Empty until it is listening."""
    qr_code: tuple[str, ...] = ()
    viewers: int = 0
    error: str = ""
    """Why it has stopped."""
    other_addresses: tuple[str, ...] = ()
    """Those on this computer's other networks, the likeliest first, and then its own."""


class Call(Struct, frozen=True, tag=True):
    """From the sharing process: a phone's request, which has passed its guards."""

    number: int
    request: PhoneRequest


class Answer(Struct, frozen=True, tag=True):
    call: int
    receipt: Receipt


class Seats(Struct, frozen=True, tag=True):
    seating: Seating | None
    """None while the players may only watch."""
