"""The players' phones at a live climb: who is seated and awake, what each may tap, and what comes of a tap."""

import hmac
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from random import SystemRandom
from time import monotonic

import msgspec

from topout.climb.controller import SECONDS_TO_REACT, Controller, Update
from topout.climb.intents import GM, Reply, Warned, Who
from topout.climb.phone_messages import (
    Button,
    Controls,
    Here,
    Leave,
    PhoneRequest,
    Receipt,
    Seating,
    SeatView,
    Sit,
    Tap,
    controls_for,
    intent_for,
)
from topout.storage import data_folder, make_folder, write_text
from topout_rules import Creature, Refusal, Table, fold, public_state, read_answers, replace

_MOST_KEPT, _TICKET_LENGTH = 200, 16


class Seat(msgspec.Struct, eq=False):
    name: str
    digest: str
    """Of its secret, which only the phone keeps."""

    @property
    def ticket(self) -> str:
        return self.digest[:_TICKET_LENGTH]


class _Kept(msgspec.Struct):
    address: str = ""
    """The digest of the token under which the seats were taken."""
    seats: list[Seat] = []
    """The oldest first, with those whose climbers are not in this climb."""


class SeatRegister:
    def __init__(self) -> None:
        self.by_climber: dict[int, Seat] = {}
        self.save_error = ""
        """Why the last change will not outlast the app, if it will not."""
        self._kept, self._path = _Kept(), data_folder("sharing") / "seats.json"
        with suppress(OSError, UnicodeError, msgspec.DecodeError):  # Then every seat is free, to be taken again.
            self._kept = msgspec.json.decode(self._path.read_bytes(), type=_Kept)

    def follow(self, climbers: Sequence[Creature]) -> None:
        """After a change that may have renamed, added or removed somebody."""
        names = {climber.id: climber.name for climber in climbers}
        self.by_climber = {who: seat for who, seat in self.by_climber.items() if who in names}
        renamed = {who: seat for who, seat in self.by_climber.items() if seat.name != names[who]}
        for who, seat in renamed.items():
            seat.name = names[who]
        spare = {fold(seat.name): seat for seat in self._kept.seats if seat not in self.by_climber.values()}
        for who, name in names.items():
            if (waiting := spare.get(fold(name))) and self.by_climber.setdefault(who, waiting) is not waiting:
                self._kept.seats.remove(waiting)  # A seated climber has taken its name.
        if renamed:
            self._save()

    def take(self, climber: Creature) -> str:
        """Returns the seat's secret."""
        if climber.id in self.by_climber:
            raise Refusal(f"Somebody has {climber.name}'s seat. The GM can free it.")
        secret = secrets.token_urlsafe(16)
        self.by_climber[climber.id] = Seat(climber.name, _digest(secret))
        spare = [one for one in self._kept.seats if one not in self.by_climber.values()]
        self._kept.seats = [*spare, *self.by_climber.values()][-_MOST_KEPT:]
        self._save()
        return secret

    def free(self, who: int) -> None:
        if seat := self.by_climber.pop(who, None):
            self._kept.seats.remove(seat)
            self._save()

    def holder_of(self, secret: str) -> int | None:
        """The climber whose seat this secret opens."""
        digest = _digest(secret).encode()
        opened = (who for who, seat in self.by_climber.items() if hmac.compare_digest(seat.digest.encode(), digest))
        return next(opened, None)

    def use_token(self, token: str) -> None:
        """A new address shuts everybody out, so it frees every seat."""
        if (address := _digest(token)) != self._kept.address:
            self._kept, self.by_climber = _Kept(address), {}

    def _save(self) -> None:
        try:
            make_folder(self._path.parent)
            write_text(self._path, msgspec.json.encode(self._kept).decode(), overwrite=True)
            self.save_error = ""
        except Refusal as refusal:
            self.save_error = str(refusal)


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def ticket_for(secret: str) -> str:
    return _digest(secret)[:_TICKET_LENGTH]


SECONDS_UNTIL_AWAY = 8.0
"""A page that is in view speaks every three."""
_MOST_RECEIPTS = 500
_DONE = Receipt("done")


class _Shown(msgspec.Struct):
    """What one seat's phone has been shown."""

    version: int = msgspec.field(default_factory=lambda: SystemRandom().randrange(2**48))
    basis: object = None
    """All that the version stands for."""
    buttons: tuple[Button, ...] = ()
    last_change: str = ""
    is_overtaken: bool = False
    steady_from: float = 0.0
    """Until then, a tap may be meant for a button that somebody else has taken away."""
    roll: tuple[object, ...] = ()
    roll_number: int = 0
    warned_of: object = None
    """A tap whose total looked like a slip."""
    worked_out: tuple[object, Controls] = (None, Controls())
    """The last controls, after what they were made from. One tap asks for the seating three times."""

    def follow(self, basis: object, buttons: tuple[Button, ...], overtaker: str, now: float) -> None:
        """`overtaker` says who else has brought this about, if it was not the seat's own player."""
        if basis != self.basis:
            self.is_overtaken = bool(overtaker) and self.buttons not in ((), buttons)
            if self.is_overtaken or now >= self.steady_from:
                self.last_change = overtaker or "You have acted since then."
            self.steady_from = now + SECONDS_TO_REACT if self.is_overtaken else self.steady_from
            self.version, self.basis, self.buttons = self.version + 1, basis, buttons


class Phones:
    """One serves every climb that the app opens, so that the next wall finds everybody in their seats."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self.seats, self.is_paused = SeatRegister(), False
        self.controller: Controller | None = None
        self.clock, self._heard = clock, dict[Seat, float]()
        self._shown: dict[int, _Shown] = {}
        self._receipts: dict[PhoneRequest, Receipt] = {}
        self._mover: Who = GM
        """Whose doing any change is that the seats have yet to be shown."""

    def open_climb(self, controller: Controller) -> None:
        self.close_climb()
        self.controller = controller
        self.seats.follow(controller.session.state.climbers)
        controller.listeners.insert(0, self._follow)  # Before any that asks for the seating.
        controller.players_at_hand = lambda: [] if self.is_paused else self.awake

    def close_climb(self) -> None:
        if self.controller:
            self.controller.listeners.remove(self._follow)
            self.controller.players_at_hand = list
        self.controller, self._shown, self.seats.by_climber = None, {}, {}

    @property
    def awake(self) -> list[int]:
        since = self.clock() - SECONDS_UNTIL_AWAY
        return [who for who, seat in self.seats.by_climber.items() if self._heard.get(seat, since) > since]

    def seating(self) -> Seating:
        if not self.controller:
            return Seating((), self.is_paused)
        public = Table(public_state(self.controller.session.state))
        seats = tuple(self._view_of(self.controller, public, who) for who in public.climber_ids)
        self._mover = GM
        return Seating(seats, self.is_paused)

    def answer(self, request: PhoneRequest) -> Receipt:
        receipt = self._receipts.get(request) or self._carry_out(request)
        if request.id:
            self._receipts = dict([*self._receipts.items(), (request, receipt)][-_MOST_RECEIPTS:])
        return receipt

    def _carry_out(self, request: PhoneRequest) -> Receipt:
        if isinstance(request, Here):
            for secret in request.secrets:
                self._hear_from(secret)
            return _DONE
        if not self.controller:
            return Receipt("no climb", "The GM has no climb open.")
        try:
            if isinstance(request, Sit):
                return self._sit(self.controller, request)
            if (who := self._hear_from(request.secret)) is None:
                return Receipt("not seated", "That seat is not yours. Take a seat first.")
            if isinstance(request, Leave):
                self.seats.free(who)
                self._tell_of_a_seat(self.controller, "left", who)
                return _DONE
            return self._tap(self.controller, who, request)
        except Refusal as refusal:
            return Receipt("refused", str(refusal))

    def roll_for_those_away(self) -> None:
        """Without table dice, a roll was asked for only because its player's phone was awake."""
        while (controller := self.controller) and controller.question and controller.question.is_for_phones:
            away = {who for who, seat in self.seats.by_climber.items() if seat in self._heard} - set(self.awake)
            who = next((roll.who for roll in controller.question.rolls if roll.who in away), None)
            if who is None or self.is_paused:
                return
            self.seating()
            controller.submit(who, Reply(controller.question.id, "roll"), controller.version)

    def _follow(self, update: Update) -> None:
        if self.controller and update.who is not None:
            self._mover = update.who
            self.seats.follow(self.controller.session.state.climbers)
            if update.who != GM and update.who in self._shown:
                self._shown[update.who].basis = None  # Even if all looks as it did, the same tap must not count twice.
                self.seating()

    def _hear_from(self, secret: str) -> int | None:
        if (who := self.seats.holder_of(secret)) is not None:
            self._heard[self.seats.by_climber[who]] = self.clock()
        return who

    def _sit(self, controller: Controller, request: Sit) -> Receipt:
        for climber in controller.session.state.climbers:
            if (climber.id, climber.name) == (request.who, request.name):
                self._hear_from(secret := self.seats.take(climber))
                self._tell_of_a_seat(controller, "taken", climber.id)
                return Receipt("done", secret=secret, ticket=self.seats.by_climber[climber.id].ticket)
        raise Refusal("There is no such climber.")

    def _tell_of_a_seat(self, controller: Controller, done: str, who: int) -> None:
        news, error = f"A player has {done} {Table(controller.session.state)[who].name}'s seat.", self.seats.save_error
        controller.signal(Update(None, news + (error and f" Seats will not outlast a restart: {error}"), "", not error))

    def _tap(self, controller: Controller, who: int, tap: Tap) -> Receipt:
        if self.is_paused:
            raise Refusal("The GM has paused the phones.")
        seat = next(seat for seat in self.seating().seats if seat.who == who)
        shown, public = self._shown[who], Table(public_state(controller.session.state))
        if tap.version != seat.version or self.clock() < shown.steady_from:
            return Receipt("late", f"{shown.last_change} Your tap did nothing.")
        button = next((button for button in seat.controls.buttons if button.id == tap.button), None)
        if button is None:
            raise Refusal(f"{seat.name} cannot do that now.")
        if controller.question and controller.question.kind == "doubt":
            raise Refusal("The GM is busy. Try again in a moment.")
        if tap.total and not button.roll:
            raise Refusal(f"{seat.name} has no roll to make for that.")
        rolls = read_answers(public, tap.total) if tap.total else (None,) if button.roll else ()
        if tap.total and len(rolls) != 1:
            raise Refusal("Give one total, such as 15 or 12+3.")
        intent = replace(intent_for(button, controller.question, tap.blank), rolls=rolls)
        try:
            controller.submit(who, replace(intent, insists=shown.warned_of == replace(tap, id="")), controller.version)
        except Warned:
            shown.warned_of = replace(tap, id="")
            raise
        return _DONE

    def _view_of(self, controller: Controller, public: Table, who: int) -> SeatView:
        if not (seat := self.seats.by_climber.get(who)):
            return SeatView(who, public[who].name)
        shown, mover = self._shown.setdefault(who, _Shown()), self._mover
        controls = Controls() if self.is_paused else self._controls(controller, public, who, shown)
        so_far = [entry for entry in controller.waiting.so_far if not entry.secret] if controller.waiting else []
        player = self.seats.by_climber.get(mover) if mover != GM else None
        overtaker = f"{player.name} got there first." if player else "The GM has just changed things."
        basis = (controls, public.state, len(so_far)) if controls.buttons else ()
        shown.follow(basis, controls.buttons, "" if mover == who else overtaker, self.clock())
        if controls.main:
            roll = (public[who].spent, public.round, controls.occasion, controller.waiting and controls.main.label)
            kept = slice(1 if mover == who else 0, None)  # Choosing their way may cost a player time.
            shown.roll, shown.roll_number = roll, shown.roll_number + (roll[kept] != shown.roll[kept])
        overtaken = shown.last_change if shown.is_overtaken else ""
        return SeatView(who, public[who].name, seat.ticket, shown.version, controls, overtaken, shown.roll_number)

    def _controls(self, controller: Controller, public: Table, who: int, shown: _Shown) -> Controls:
        # The GM's own slip may be in a secret step, of which the phones must show nothing.
        if (
            (question := controller.question)
            and question.kind == "doubt"
            and (controller.asked or question.who is not None)
        ):
            return Controls(words="The GM is checking a total.")
        if shown.worked_out[0] != (source := (public.state, public.creatures, *controller.asked)):
            shown.worked_out = source, controls_for(public, controller.asked, who)
        return shown.worked_out[1]
