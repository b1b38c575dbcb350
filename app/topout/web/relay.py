"""Passing the phones' requests on to the app, which alone decides, and bringing its receipts back."""

import asyncio
from collections.abc import Callable, Hashable
from itertools import count
from time import monotonic
from typing import NamedTuple

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from topout.climb.phone_messages import Leave, Outcome, PhoneRequest, Receipt, Sit, Tap
from topout.web.sharing import Answer, Call

MOST_BYTES = 2048
SECONDS_TO_SEND = 5.0
_MOST_SENDERS = 1000


class Rate(NamedTuple):
    at_once: int
    each_second: float


FROM_AN_ADDRESS = Rate(150, 75)
"""A tunnel brings the whole table from one address."""
FOR_A_SEAT = Rate(30, 15)
TAKING_SEATS = Rate(20, 1)


class Guards:
    def __init__(self) -> None:
        self._clear_at: dict[Hashable, float] = {}
        """When each sender will have their whole allowance back."""

    async def admit(self, request: Request) -> PhoneRequest:
        """Raises `HTTPException`."""
        _require_own_origin(request)
        address = request.client.host if request.client else ""
        self._count(address, FROM_AN_ADDRESS)
        try:
            message: PhoneRequest = msgspec.json.decode(await _body_of(request), type=PhoneRequest)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise HTTPException(400, f"The app cannot read that request: {error}") from None
        if isinstance(message, Tap | Leave):
            self._count((address, message.secret), FOR_A_SEAT)
        elif isinstance(message, Sit):
            self._count((address, Sit), TAKING_SEATS)
        return message

    def _count(self, sender: Hashable, rate: Rate) -> None:
        now = monotonic()
        if len(self._clear_at) > _MOST_SENDERS:
            self._clear_at = {one: time for one, time in self._clear_at.items() if time > now}
        owed = max(0.0, self._clear_at.get(sender, now) - now)
        if owed * rate.each_second > rate.at_once - 1:
            raise HTTPException(429, "That is too many requests. Wait a moment.")
        self._clear_at[sender] = now + owed + 1 / rate.each_second


def _require_own_origin(request: Request) -> None:
    origin, host = request.headers.get("origin", "").lower(), request.headers.get("host", "").lower()
    if origin not in (f"http://{host}", f"https://{host}"):
        raise HTTPException(403, "Only the players' page may send requests.")
    # No form can send this type, and another site's script must first ask leave, which is never given.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "A request must be JSON.")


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


SECONDS_TO_ANSWER = 5.0
MOST_UNANSWERED = 40
"""So that a stalled app is not handed a heap of old requests, nor its pipe filled."""
_STATUSES: dict[Outcome, int] = {"done": 200, "late": 409, "refused": 422, "not seated": 403, "no climb": 503}


class Relay:
    def __init__(self, call_app: Callable[[Call], None]) -> None:
        self.is_open = False
        """The GM lets the players act."""
        self._call_app, self._guards, self._numbers = call_app, Guards(), count()
        self._unanswered: dict[int, asyncio.Future[Receipt]] = {}

    async def respond(self, request: Request) -> Response:
        try:
            receipt = await self._ask_app(await self._guards.admit(request))
            status = _STATUSES[receipt.outcome]
        except HTTPException as refusal:
            receipt, status = Receipt("refused", refusal.detail), refusal.status_code
        return Response(msgspec.json.encode(receipt), status, media_type="application/json")

    def take_answer(self, answer: Answer) -> None:
        if waiting := self._unanswered.pop(answer.call, None):
            waiting.set_result(answer.receipt)

    async def _ask_app(self, request: PhoneRequest) -> Receipt:
        if len(self._unanswered) >= MOST_UNANSWERED:
            raise HTTPException(503, "The GM's app is busy. Try again.")
        number = next(self._numbers)
        receipt = self._unanswered[number] = asyncio.Future[Receipt]()
        self._call_app(Call(number, request))
        await asyncio.wait([receipt], timeout=SECONDS_TO_ANSWER)
        if not receipt.done():
            raise HTTPException(504, "The GM's app has not answered yet.")
        return receipt.result()
