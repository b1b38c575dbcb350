"""Passing the phones' requests on to the app, which alone decides, and bringing its receipts back.

Every limit is a seat's own, and none an address's: a tunnel brings the whole table from one address.
"""

import asyncio
from collections.abc import Callable, Collection, Hashable
from itertools import count
from time import monotonic
from typing import NamedTuple

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from topout.climb.phone_messages import Here, Outcome, PhoneRequest, Receipt, Seating, Sit
from topout.climb.phones import ticket_for
from topout.web.sharing import Answer, Call

MOST_BYTES = 2048
SECONDS_TO_SEND = 5.0
SECONDS_TO_ANSWER = 5.0
MOST_UNANSWERED = 8
"""From one sender, so that a stalled app is not handed a heap of old requests."""
_STATUSES: dict[Outcome, int] = {"done": 200, "late": 409, "refused": 422, "not seated": 403, "no climb": 503}


class Rate(NamedTuple):
    at_once: int
    each_second: float


FOR_A_SEAT = Rate(30, 15)
TAKING_A_SEAT = Rate(20, 1)
FOR_STRANGERS = Rate(30, 15)
"""Shared by all the requests that name no seat, which the app will only refuse."""


class Relay:
    def __init__(self, call_app: Callable[[Call], None]) -> None:
        self.seating: Seating | None = None
        """None while the players may only watch."""
        self._call_app, self._numbers = call_app, count()
        self._unanswered: dict[int, tuple[Hashable, asyncio.Future[Receipt]]] = {}
        self._clear_at: dict[Hashable, float] = {}
        """When each sender will have their whole allowance back."""

    async def respond(self, request: Request, origins: Collection[str]) -> Response:
        """`origins` are those that the players' page may have."""
        try:
            receipt = await self._ask_app(await _message_in(request, origins))
            status = _STATUSES[receipt.outcome]
        except HTTPException as refusal:
            receipt, status = Receipt("refused", refusal.detail), refusal.status_code
        return Response(msgspec.json.encode(receipt), status, media_type="application/json")

    def take_answer(self, answer: Answer) -> None:
        if waiting := self._unanswered.pop(answer.call, None):
            waiting[1].set_result(answer.receipt)

    async def _ask_app(self, message: PhoneRequest) -> Receipt:
        sender, rate = _sender_of(message, self.seating)
        self._count(sender, rate)
        if sum(one == sender for one, _ in self._unanswered.values()) >= MOST_UNANSWERED:
            raise HTTPException(503, "The GM's app is busy. Try again.")
        number, receipt = next(self._numbers), asyncio.Future[Receipt]()
        self._unanswered[number] = sender, receipt
        self._call_app(Call(number, message))
        await asyncio.wait([receipt], timeout=SECONDS_TO_ANSWER)
        if not receipt.done():
            raise HTTPException(504, "The GM's app has not answered yet.")
        return receipt.result()

    def _count(self, sender: Hashable, rate: Rate) -> None:
        now = monotonic()
        owed = max(0.0, self._clear_at.get(sender, now) - now)
        if owed * rate.each_second > rate.at_once - 1:
            raise HTTPException(429, "That is too many requests. Wait a moment.")
        self._clear_at[sender] = now + owed + 1 / rate.each_second


def _sender_of(message: PhoneRequest, seating: Seating | None) -> tuple[Hashable, Rate]:
    """Whose allowance a request uses up."""
    seats = seating.seats if seating else ()
    if isinstance(message, Sit):
        wanted = (seat for seat in seats if (seat.who, seat.name) == (message.who, message.name))
        return next((((Sit, seat.who), TAKING_A_SEAT) for seat in wanted), (None, FOR_STRANGERS))
    tickets = set(map(ticket_for, message.secrets if isinstance(message, Here) else [message.secret]))
    return next(((seat.who, FOR_A_SEAT) for seat in seats if seat.ticket in tickets), (None, FOR_STRANGERS))


async def _message_in(request: Request, origins: Collection[str]) -> PhoneRequest:
    if request.headers.get("origin", "").lower() not in origins:
        raise HTTPException(403, "Only the players' page may send requests, at an address that the GM has allowed.")
    # No form can send this type, and another site's script must first ask leave, which is never given.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "A request must be JSON.")
    try:
        return msgspec.json.decode(await _body_of(request), type=PhoneRequest)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"The app cannot read that request: {error}") from None


async def _body_of(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(SECONDS_TO_SEND):
            async for part in request.stream():
                if len(body := body + part) > MOST_BYTES:
                    raise HTTPException(413, f"A request may be at most {MOST_BYTES:,} bytes.")
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole.") from None
    return body
