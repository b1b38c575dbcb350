"""What the server answers: the page's files and its stream, and a phone's requests if the players may act.

Each must hold the token, and name this computer.
"""

import asyncio
import hmac
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from importlib.resources import files
from importlib.resources.abc import Traversable
from ipaddress import ip_address
from pathlib import PurePath
from typing import Literal
from urllib.parse import urlsplit

import msgspec
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from topout.climb.phone_messages import Seating
from topout.climb.players import PlayersScene
from topout.web.qr_codes import invitations_for
from topout.web.relay import Relay

HEARTBEAT_SECONDS = 5.0
"""page/connection.js takes a longer silence for a lost network."""


def message_for(data: PlayersScene | Seating | None, event: str = "") -> bytes:
    return (f"event: {event}\n" if event else "").encode() + b"data: " + msgspec.json.encode(data) + b"\n\n"


class Feed:
    """Nothing is queued: a viewer who falls behind gets the latest scene when they are ready, and delays nobody."""

    def __init__(self, on_viewers: Callable[[int], None]) -> None:
        self.viewers, self._on_viewers = 0, on_viewers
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
    def one_more_viewer(self) -> Iterator[None]:
        self.viewers += 1
        try:
            self._on_viewers(self.viewers)
            yield
        finally:
            self.viewers -= 1
            self._on_viewers(self.viewers)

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


MOST_VIEWERS = 50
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
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Site:
    def __init__(self, feed: Feed, relay: Relay, token: str, host_names: Collection[str], addresses: list[str]) -> None:
        self._feed, self._relay, self._token, self._addresses = feed, relay, token.encode(), addresses
        self._host_names = {"localhost", *(name.lower() for name in host_names)}
        # A request only ever picks from this table, so no path of its own reaches the disk.
        self._files = dict(_files_in(files("topout.web") / "page"))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._answer(Request(scope, receive))
        response.headers.update(HEADERS)
        with self._feed.one_more_viewer() if isinstance(response, StreamingResponse) else nullcontext():
            await response(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        if not self._is_this_computer(request.headers.get("host", "")):
            return PlainTextResponse("The GM has not allowed this host name.", 421)
        token, slash, name = request.scope["path"].removeprefix("/").partition("/")
        if not hmac.compare_digest(token.encode(), self._token):
            return PlainTextResponse("There is no climb here. Ask the GM for the address.", 404)
        if (request.method, name) == ("POST", "act") and self._relay.is_open:
            return await self._relay.respond(request)
        if request.method != "GET":
            return PlainTextResponse("This page is read-only.", 405, {"Allow": "GET"})
        if not slash:
            return RedirectResponse(f"{token}/")
        if name == "events" and self._feed.viewers >= MOST_VIEWERS:
            return PlainTextResponse("Too many are watching.", 503)
        if name == "events":
            return StreamingResponse(self._feed.stream(), 200, {"X-Accel-Buffering": "no"}, "text/event-stream")
        if name == "invitations":
            return Response(invitations_for(request.url.hostname or "", self._addresses), media_type="application/json")
        if file := self._files.get(name or "index.html"):
            return Response(file[0], media_type=file[1])
        return PlainTextResponse("There is no such file.", 404)

    def _is_this_computer(self, host: str) -> bool:
        """Any other name could be a web site's own, pointed here so that its scripts may read the page."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self._host_names:
                ip_address(name)
        except ValueError:
            return False
        return True


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, tuple[bytes, str]]]:
    for file in folder.iterdir():
        if file.is_dir():
            yield from _files_in(file, f"{prefix}{file.name}/")
        elif media_type := _MEDIA_TYPES.get(PurePath(file.name).suffix):
            yield prefix + file.name, (file.read_bytes(), media_type)
