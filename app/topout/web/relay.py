"""Passing the phones' requests on to the app, which alone decides, and bringing its receipts back."""

import asyncio
from collections.abc import Callable
from itertools import count

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from topout.climb.phone_messages import Outcome, PhoneRequest, Receipt
from topout.web.guards import Guards, TurnedAway
from topout.web.messages import Answer, Call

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
        except TurnedAway as refusal:
            receipt, status = Receipt("refused", str(refusal)), refusal.status
        return Response(msgspec.json.encode(receipt), status, media_type="application/json")

    def take_answer(self, answer: Answer) -> None:
        if waiting := self._unanswered.pop(answer.call, None):
            waiting.set_result(answer.receipt)

    async def _ask_app(self, request: PhoneRequest) -> Receipt:
        if len(self._unanswered) >= MOST_UNANSWERED:
            raise TurnedAway(503, "The GM's app is busy. Try again.")
        number = next(self._numbers)
        receipt = self._unanswered[number] = asyncio.Future[Receipt]()
        self._call_app(Call(number, request))
        await asyncio.wait([receipt], timeout=SECONDS_TO_ANSWER)
        if not receipt.done():
            raise TurnedAway(504, "The GM's app has not answered yet.")
        return receipt.result()
