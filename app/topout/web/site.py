"""What the server answers: the page's files and its stream, and a phone's requests if the players may act.

Each must hold the token, and name this computer or a tunnel that the GM has allowed.
"""

import asyncio
import hmac
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, Literal

import msgspec
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from topout.climb.phone_messages import Seating
from topout.climb.players import PlayersScene
from topout.web.qr_codes import invitations_for
from topout.web.relay import Relay
from topout.web.sharing import public_link
from topout.web.visitors import Visitor, visitor_of

MOST_VIEWERS = 50
HEARTBEAT_SECONDS = 5.0
"""page/connection.js takes a longer silence for a lost network."""


def message_for(data: PlayersScene | Seating | None, event: str = "") -> bytes:
    return (f"event: {event}\n" if event else "").encode() + b"data: " + msgspec.json.encode(data) + b"\n\n"


class Feed:
    """Nothing is queued: a viewer who falls behind gets the latest scene when they are ready, and delays nobody."""

    def __init__(self, on_viewers: Callable[[int], None]) -> None:
        self.viewers: dict[asyncio.Task[Any], Hashable] = {}
        """Where each is from, the oldest first."""
        self._on_viewers = on_viewers
        self._latest = {"scene": message_for(None)}
        self._changed, self._closed = asyncio.Event(), False

    def show(self, scene: PlayersScene) -> None:
        self._set("scene", message_for(scene))

    def show_seats(self, seating: Seating | None) -> None:
        """Nothing is said of seats until the players may act."""
        if seating or "seats" in self._latest:
            self._set("seats", message_for(seating, "seats"))

    def warn(self, trouble: Literal["unreadable", "replaced"]) -> None:
        """The last scene stays up, marked as out of date: the save cannot be read, or the address has been replaced."""
        self._set("scene", message_for(None, trouble))

    def close(self) -> None:
        self._closed = True
        self._changed.set()

    @contextmanager
    def one_more_viewer(self, place: Hashable) -> Iterator[None]:
        """When there are too many, the oldest from the place that has most makes way, and nobody can shut others out.

        A page that is really there comes back within a second.
        """
        task = asyncio.current_task()
        assert task
        self.viewers[task] = place
        if len(self.viewers) > MOST_VIEWERS:
            counts = Counter(self.viewers.values())
            oldest = max(self.viewers, key=lambda one: counts[self.viewers[one]])
            del self.viewers[oldest]
            oldest.cancel()
        try:
            self._on_viewers(len(self.viewers))
            yield
        finally:
            self.viewers.pop(task, None)
            self._on_viewers(len(self.viewers))

    async def stream(self) -> AsyncIterator[bytes]:
        sent: dict[str, bytes] = {}
        while not self._closed or sent != self._latest:
            if part := next((part for part, message in self._latest.items() if sent.get(part) != message), None):
                sent[part] = self._latest[part]
                yield sent[part]
                continue
            try:
                await asyncio.wait_for(self._changed.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:
                yield b"event: alive\ndata:\n\n"

    def _set(self, part: str, message: bytes) -> None:
        """A scene that looks the same as the last, as after a secret step, wakes nobody."""
        if message != self._latest.get(part):
            self._changed.set()
            self._latest[part], self._changed = message, asyncio.Event()


HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_PAGE = Path(__file__).with_name("page")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Site:
    def __init__(self, feed: Feed, relay: Relay, token: str, host_names: Collection[str], addresses: list[str]) -> None:
        self._feed, self._relay, self._token, self._addresses = feed, relay, token, addresses
        self._host_names = [name.lower() for name in host_names]
        # A request only ever picks from this table, so no path of its own reaches the disk.
        self._files = {
            file.relative_to(_PAGE).as_posix(): (file.read_bytes(), _MEDIA_TYPES[file.suffix])
            for file in _PAGE.rglob("*")
            if file.suffix in _MEDIA_TYPES
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        visitor = visitor_of(request := Request(scope, receive), self._host_names)
        response = await self._answer(request, visitor)
        response.headers.update(HEADERS)
        with self._feed.one_more_viewer(visitor) if isinstance(response, StreamingResponse) else nullcontext():
            await response(scope, receive, send)

    async def _answer(self, request: Request, visitor: Visitor | None) -> Response:
        if visitor is None:
            return PlainTextResponse("The GM has not allowed this host name.", 421)
        token, slash, name = request.scope["path"].removeprefix("/").partition("/")
        if not hmac.compare_digest(token.encode(), self._token.encode()):
            return PlainTextResponse("There is no climb here. Ask the GM for the address.", 404)
        if (request.method, name) == ("POST", "act") and self._relay.seating:
            return await self._relay.respond(request, visitor.origins)
        if request.method != "GET":
            return PlainTextResponse("This page is read-only.", 405, {"Allow": "GET"})
        if not slash:
            return RedirectResponse(f"{token}/")
        if name == "events":
            return StreamingResponse(self._feed.stream(), 200, {"X-Accel-Buffering": "no"}, "text/event-stream")
        if name == "invitations":
            # Those who come through a tunnel have no business with the GM's networks.
            links = [public_link(name, self._token) for name in reversed(self._host_names)]
            addresses = links if visitor.is_remote else [*self._addresses, *links]
            return Response(invitations_for(visitor.host, addresses), media_type="application/json")
        if file := self._files.get(name or "index.html"):
            return Response(file[0], media_type=file[1])
        return PlainTextResponse("There is no such file.", 404)
