"""The latest scene, encoded once, and a stream of server-sent events for each viewer."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager

import msgspec

from topout.climb.phone_messages import Seating
from topout.climb.players import PlayersScene

HEARTBEAT_SECONDS = 5.0
"""page/connection.js takes a longer silence for a lost network."""
_HEARTBEAT = b"event: alive\ndata:\n\n"
_UNREADABLE = b"event: unreadable\ndata:\n\n"
_REPLACED = b"event: replaced\ndata:\n\n"


def message_for(scene: PlayersScene | None) -> bytes:
    return b"data: " + msgspec.json.encode(scene) + b"\n\n"


class Feed:
    """Nothing is queued: a viewer who falls behind gets the latest scene when they are ready, and delays nobody."""

    def __init__(self, on_viewers: Callable[[int], None]) -> None:
        self.viewers = 0
        self._on_viewers = on_viewers
        self._message = message_for(None)
        self._seats = b""
        self._changed = asyncio.Event()
        self._closed = False

    def show(self, scene: PlayersScene) -> None:
        """A scene that looks the same as the last, as after a secret step, sends nothing."""
        self._send(message_for(scene))

    def show_seats(self, seating: Seating | None) -> None:
        """Nothing is said of seats until the players may act."""
        if seating or self._seats:
            self._seats = b"event: seats\ndata: " + msgspec.json.encode(seating) + b"\n\n"
            self._wake_streams()

    def show_unreadable(self) -> None:
        """The last scene stays up, marked as out of date."""
        self._send(_UNREADABLE)

    def show_replaced(self) -> None:
        """The last word before closing: this address will not come back."""
        self._send(_REPLACED)

    def close(self) -> None:
        self._closed = True
        self._wake_streams()

    @contextmanager
    def one_more_viewer(self) -> Iterator[None]:
        self._count(+1)
        try:
            yield
        finally:
            self._count(-1)

    async def stream(self) -> AsyncIterator[bytes]:
        sent = sent_seats = b""
        while not self._closed or sent != self._message:
            if sent != self._message:
                sent = self._message
                yield sent
                continue
            if sent_seats != self._seats:
                sent_seats = self._seats
                yield sent_seats
                continue
            try:
                await asyncio.wait_for(self._changed.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:
                yield _HEARTBEAT

    def _send(self, message: bytes) -> None:
        if message != self._message:
            self._message = message
            self._wake_streams()

    def _wake_streams(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _count(self, change: int) -> None:
        self.viewers += change
        self._on_viewers(self.viewers)
