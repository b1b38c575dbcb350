"""What the server answers: the page's files and its stream, and a phone's requests if the players may act.

Each must hold the token, and name this computer.
"""

import hmac
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from importlib.resources import files
from importlib.resources.abc import Traversable
from ipaddress import ip_address
from pathlib import PurePath
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from topout.web.feed import Feed
from topout.web.invitations import invitations_for
from topout.web.relay import Relay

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
        self._addresses = addresses
        self._feed, self._relay, self._token = feed, relay, token.encode()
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
        if name == "events":
            return self._events()
        if name == "invitations":
            return Response(invitations_for(request.url.hostname or "", self._addresses), media_type="application/json")
        if file := self._files.get(name or "index.html"):
            content, media_type = file
            return Response(content, media_type=media_type)
        return PlainTextResponse("There is no such file.", 404)

    def _events(self) -> Response:
        if self._feed.viewers >= MOST_VIEWERS:
            return PlainTextResponse("Too many are watching.", 503)
        return StreamingResponse(self._feed.stream(), 200, {"X-Accel-Buffering": "no"}, "text/event-stream")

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
