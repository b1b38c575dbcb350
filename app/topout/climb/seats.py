"""Who holds which climber's seat. It follows their id within a climb, and their name from one to the next."""

import hmac
import secrets
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from topout.storage.files import data_folder, make_folder, write_text
from topout_rules import Creature, Refusal
from topout_rules.names import fold

_MOST_KEPT = 200


class Seat(Struct, eq=False):
    name: str
    digest: str
    """Of its secret, which only the phone keeps."""

    @property
    def ticket(self) -> str:
        return self.digest[:16]


class _Kept(Struct):
    address: str = ""
    """The digest of the token under which the seats were taken."""
    seats: list[Seat] = []
    """The oldest first, with those whose climbers are not in this climb."""


class Seats:
    def __init__(self) -> None:
        self.by_climber: dict[int, Seat] = {}
        self.save_error = ""
        """Why the last change will not outlast the app, if it will not."""
        self._kept = _Kept()
        with suppress(OSError, UnicodeError, msgspec.DecodeError):  # Then every seat is free, to be taken again.
            self._kept = msgspec.json.decode(_path().read_bytes(), type=_Kept)

    def begin_climb(self, climbers: Sequence[Creature]) -> None:
        self.by_climber = {}
        self.follow(climbers)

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
            make_folder(_path().parent)
            write_text(_path(), msgspec.json.encode(self._kept).decode(), overwrite=True)
            self.save_error = ""
        except Refusal as refusal:
            self.save_error = str(refusal)


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def _path() -> Path:
    return data_folder("sharing") / "seats.json"
