"""The players' phones, as the GM's screen has them: their requests, the header's flags, pausing, and the seats."""

from functools import partial
from typing import TYPE_CHECKING

from textual import getters
from textual.reactive import var
from textual.widget import Widget

from topout.choices import Choice, Then
from topout.climb.controller import Change, Controller
from topout.climb.intents import GM
from topout.climb.phone_messages import Here, Leave, Receipt, Seating, Sit
from topout.render.text import Row, Span
from topout.ui.base_app import BaseApp
from topout.ui.dialogs.picker import Picker
from topout.ui.screens.base import BaseScreen
from topout.web.messages import Answer, Call, Seats, Status
from topout_rules import Refusal
from topout_rules.words import listed

if TYPE_CHECKING:
    from topout.climb.phones import Phones


class PhoneKeeper(Widget):
    """It draws nothing, and does nothing at all unless the players may act."""

    DEFAULT_CSS = "PhoneKeeper { display: none; }"
    CHECK_SECONDS = 1.0
    SECONDS_AFTER_A_KEY = 0.03
    """The GM's own frame comes first. `call_after_refresh` does not wait for one while a key's updates are batched."""
    app = getters.app(BaseApp)

    flags: var[tuple[Span, ...]] = var(())

    def __init__(self, controller: Controller, host: BaseScreen) -> None:
        super().__init__()
        self._controller, self._host = controller, host
        self._sent: Seating | None = None
        self._news: Row = ()
        """Of a seat. While the players play the GM may press no key, so their next step puts it away."""

    @property
    def _phones(self) -> "Phones | None":
        return self.app.phones if self.app.players_act and self.app.phones.controller is self._controller else None

    def on_mount(self) -> None:
        self._checks = self.set_interval(self.CHECK_SECONDS, self._check_on_sleepers, pause=True)
        self._controller.listeners.append(self._follow_change)
        self.watch(self.app, "players_act", self._switch)
        self.watch(self.app, "share_status", self._follow_address)

    def on_unmount(self) -> None:
        if phones := self._phones:
            phones.close_climb()
            self.app.sharing.tell(Seats(phones.seating()))
        if self._controller.held:
            self.app.parting_words.append("What you entered while the last question was open has not been done.")

    def _switch(self, players_act: bool) -> None:
        self._host.remember_choice("players_act", players_act)
        if players_act:
            self.app.phones.open_climb(self._controller)
            self.app.sharing.on_call = self._take_call
            self._checks.resume()
            self._follow_address(self.app.share_status)
        elif self._sent:
            self.app.phones.close_climb()
            self._checks.pause()
        self._publish()

    def _follow_address(self, status: Status | None) -> None:
        if phones := self._phones:
            if status and status.address:
                phones.seats.use_token(status.address.rstrip("/").rpartition("/")[2])
            self._publish()

    def _follow_change(self, change: Change) -> None:
        if not (self._phones and self.app.share_status):
            return
        if change.who == GM:
            self.set_timer(self.SECONDS_AFTER_A_KEY, self._publish)
        elif change.who is not None:
            if self._host.message_line.notice == self._news:
                self._host.message_line.notice = ()
            self._publish()

    def _take_call(self, call: Call) -> None:
        if isinstance(call.request, Here):
            self._answer(call)
        else:
            self.app.call_between_keys(partial(self._answer, call))

    def _answer(self, call: Call) -> None:
        if not self.app.players_act:
            self.app.sharing.tell(Answer(call.number, Receipt("refused", "The players can only watch.")))
            return
        phones, request = self.app.phones, call.request
        before = dict(phones.seats.by_climber)
        receipt = phones.answer(request)
        self.app.sharing.tell(Answer(call.number, receipt))
        if receipt.outcome == "done" and isinstance(request, Sit | Leave):
            (seat,) = set(before.values()) ^ set(phones.seats.by_climber.values())
            news = f"A player has {'taken' if isinstance(request, Sit) else 'left'} {seat.name}'s seat."
            unsaved = phones.seats.save_error and f" Seats will not outlast a restart: {phones.seats.save_error}"
            self._host.say(news + unsaved)
            self._news = () if unsaved else self._host.message_line.notice
            self._publish()

    def _check_on_sleepers(self) -> None:
        if phones := self._phones:
            self.flags = self._flags(phones)
            if self._controller.question:
                self.app.call_between_keys(phones.roll_for_sleepers)

    def _publish(self) -> None:
        phones = self._phones
        if phones is None and self.app.players_act:  # The next climb has them.
            return
        self.flags = self._flags(phones) if phones else ()
        if (seating := phones.seating() if phones else None) != self._sent:
            self._sent = seating
            self.app.sharing.tell(Seats(seating))

    def _flags(self, phones: "Phones") -> tuple[Span, ...]:
        seated, awake = phones.seats.by_climber, phones.awake
        if not self.app.share_status:
            return ()
        if phones.is_paused:
            return (Span(" PHONES PAUSED ", "warn bold reverse"),)
        count = Span(
            f"{len(seated)} seated", "info", tooltip=listed(seat.name for seat in seated.values()) if seated else ""
        )
        away = [seat.name for who, seat in seated.items() if who not in awake]
        return (count, Span(f"{listed(away) if len(away) < 3 else len(away)} away", "warn")) if away else (count,)

    def _require_phones(self) -> "Phones":
        if not (self._phones and self.app.share_status):
            raise Refusal(f"The players can only watch. To let them act, press {self._host.keymap.labels['share']}.")
        return self._phones

    def action_pause(self) -> None:
        phones, key = self._require_phones(), self._host.keymap.labels["pause_phones"]
        phones.is_paused = not phones.is_paused
        self._host.say(
            f"The phones are paused, until {key} again." if phones.is_paused else "The players can act again."
        )
        self._publish()

    def action_seats(self) -> None:
        phones = self._require_phones()

        def free(who: int, name: str) -> None:
            phones.seats.free(who)
            self._host.say(f"{name}'s seat is free.")
            self._publish()

        def row(who: int, name: str) -> Choice[Then]:
            state = "free" if who not in phones.seats.by_climber else "connected" if who in phones.awake else "away"
            return Choice(name, partial(free, who, name), state if state == "free" else f"seated, {state}")

        rows = [row(climber.id, climber.name) for climber in self._controller.session.state.climbers]
        back = Choice[Then]("Back to the climb", lambda: None)
        self._host.ask(Picker("Seats", [back, *rows], about="Choose a seat to free it."), lambda then: then())
