"""The owner of a shared climb: its controller, the players' seats and the sharing. It needs no screen."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from topout.climb import GM, Controller, Update
from topout.climb.phone_messages import Here, Receipt
from topout.web.sharing import Answer, Call, Sharing
from topout_rules import listed

if TYPE_CHECKING:
    from topout.climb.phones import Phones


def _soon(work: Callable[[], None]) -> None:
    asyncio.get_running_loop().call_soon(work)


class Host:
    """One serves a whole evening, so that sharing and seats go on to the next wall. It runs in an asyncio loop.

    It has no listeners of its own: whatever it has to tell the GM comes as an `Update` from the controller.
    """

    CHECK_SECONDS = 2.0
    SECONDS_AFTER_A_KEY = 0.03
    """The GM's own frame is drawn before the phones are told."""

    def __init__(self, in_turn: Callable[[Callable[[], None]], None] = _soon) -> None:
        """`in_turn` runs work that may change the climb, and reports what it raises. An app puts it between keys."""
        self.sharing = Sharing(self._follow_sharing, self._take_call)
        self.controller: Controller | None = None
        self.phones: Phones | None = None
        """None while the players may only watch."""
        self._in_turn, self._is_resuming = in_turn, False
        self._next_check: asyncio.TimerHandle | None = None

    def open_climb(self, controller: Controller) -> None:
        """In place of any other. Sharing starts again if this climb was being shared when Topout last stopped."""
        self.controller = controller
        controller.listeners.append(self._follow)
        if self.phones:
            self.phones.open_climb(controller)
        self._is_resuming = self.sharing.resume(controller.session.path)
        if not self._next_check:
            self._check_later()
        controller.open()

    def close_climb(self, controller: Controller) -> None:
        if controller is self.controller:  # Or else the next one is open already.
            self.controller = None
            if self.phones:
                self.phones.close_climb()
            self._show_seats()
        controller.session.close()

    async def close(self) -> None:
        if self._next_check:
            self._next_check.cancel()
            self._next_check = None
        await self.sharing.close()

    def let_players_act(self, may_act: bool) -> None:
        if self.phones:
            self.phones.close_climb()
        self.phones = None
        if may_act:
            from topout.climb.phones import Phones  # It is 1% of the launch, and most tables never need it.

            self.phones = Phones()
            if self.controller:
                self.phones.open_climb(self.controller)
        self._follow_sharing()

    def _follow(self, update: Update) -> None:
        self.sharing.follow(self.controller.session.path if self.controller else None)
        if update.who != GM:
            self._show_seats()
        elif self.phones:
            asyncio.get_running_loop().call_later(self.SECONDS_AFTER_A_KEY, self._show_seats)

    def _show_seats(self) -> None:
        if self.sharing.status:
            self.sharing.show_seats(self.phones.seating() if self.phones else None)

    def _follow_sharing(self) -> None:
        status, update = self.sharing.status, Update(None)
        if status and status.token and self.phones:
            self.phones.seats.use_token(status.token)
        if self._is_resuming and status and (status.address or status.error):
            where = listed(["the local network" if self.sharing.lan else "this computer", *self.sharing.host_names])
            failed = f"Sharing could not start again. {status.error} Try again with"
            update = Update(
                None, failed if status.error else f"Sharing is on again, on {where}. Change that with", "share"
            )
            self._is_resuming = False
        if self.controller:
            self.controller.signal(update)

    def _take_call(self, call: Call) -> None:
        if isinstance(call.request, Here):  # It changes nothing, and a long key must not make a phone seem away.
            self._answer(call)
        else:
            self._in_turn(partial(self._answer, call))

    def _answer(self, call: Call) -> None:
        receipt = Receipt("refused", "Something went wrong in the GM's app, so that did nothing.")
        try:
            receipt = (
                self.phones.answer(call.request) if self.phones else Receipt("refused", "The players can only watch.")
            )
        finally:
            self.sharing.send(Answer(call.number, receipt))

    def _tick(self) -> None:
        """The wait starts again only once a check has had its turn, so that slow ones cannot pile up before a key."""
        try:
            self.check()
        finally:
            if self._next_check:
                self._check_later()

    def _check_later(self) -> None:
        self._next_check = asyncio.get_running_loop().call_later(self.CHECK_SECONDS, self._in_turn, self._tick)

    def check(self) -> None:
        """For what happens while nobody does anything: a file is lost, a disk finds room, or a phone goes to sleep."""
        if self.controller:
            self.controller.check_save()
        if self.phones:
            self.phones.roll_for_those_away()
