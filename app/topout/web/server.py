"""The server: it follows a save, and sends each public change to every viewer."""

import asyncio
import os
from collections.abc import Callable, Collection
from pathlib import Path
from time import monotonic

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from topout.climb.players import Audience
from topout.web import network
from topout.web.relay import Relay
from topout.web.sharing import Answer, Call, Follow, Seats
from topout.web.site import Feed, Site
from topout_rules import Refusal

MOST_CONNECTIONS = 400
"""A browser holds up to six while it loads the page, and Windows' `select` fails past 512."""
_POLL_SECONDS = 0.01
_POLL_SECONDS_UNWATCHED = 0.1


class _CappedProtocol(H11Protocol):
    """When the server is full, the oldest idle connection makes way for the newest.

    uvicorn's own limit would turn the newest away, so that silent connections could shut every phone out.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._opened = monotonic()
        if len(self.connections) > MOST_CONNECTIONS:
            ours = (one for one in self.connections if isinstance(one, _CappedProtocol))
            oldest = min((one for one in ours if one._is_idle()), key=lambda one: one._opened)
            self.connections.discard(oldest)
            oldest.transport.abort()

    def _is_idle(self) -> bool:
        """It is asking for nothing, has sent half a request, or has stopped reading."""
        return self.cycle is None or self.cycle.response_complete or self.cycle.more_body or self.flow.write_paused


class Server:
    """It listens from the moment that it is made, and answers once it is run."""

    def __init__(
        self,
        token: str,
        lan: bool = False,
        port: int | None = None,
        host_names: Collection[str] = (),
        on_viewers: Callable[[int], None] = lambda viewers: None,
        was_replaced: Callable[[str], bool] = lambda token: False,
        call_app: Callable[[Call], None] = lambda call: None,
    ) -> None:
        self._token, self._was_replaced = token, was_replaced
        self.save_path: Path | None = None
        """The save to follow, or None for the latest climb. Any thread may change it."""
        self._feed, self._relay = Feed(on_viewers), Relay(call_app)
        self._sockets = network.listen(lan, port)
        # Windows' default loop stops listening for good after one failed accept (CPython issue 93821).
        self._loop = asyncio.SelectorEventLoop()
        self.addresses = ["http://{}:{}/{}/".format(*one.getsockname(), token) for one in self._sockets]
        """The best first."""
        self.port: int = self._sockets[0].getsockname()[1]
        config = uvicorn.Config(
            Site(self._feed, self._relay, token, host_names, self.addresses),
            http=_CappedProtocol,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        """Until `stop` or a signal. It ends with a refusal if its token is replaced."""
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    def stop(self) -> None:
        """From any thread."""
        self._uvicorn.should_exit = True

    def hear(self, message: Follow | Seats | Answer) -> None:
        """From the app, on any thread. Until it sends a seating, the page is read-only."""
        self._loop.call_soon_threadsafe(self.obey, message)

    def obey(self, message: Follow | Seats | Answer) -> None:
        if isinstance(message, Follow):
            self.save_path = Path(os.fsdecode(message.save))
        elif isinstance(message, Answer):
            self._relay.take_answer(message)
        else:
            self._relay.seating = message.seating
            self._feed.show_seats(message.seating)

    async def _serve(self) -> None:
        following = asyncio.create_task(self._follow())
        following.add_done_callback(lambda _: self.stop())
        await self._uvicorn.serve(self._sockets)
        await following

    async def _follow(self) -> None:
        path = self.save_path
        audience = Audience(path)
        try:
            while not self._uvicorn.should_exit:
                if self._was_replaced(self._token):
                    self._feed.warn("replaced")
                    raise Refusal("The address was replaced in another terminal, so this one has stopped working.")
                if path != self.save_path:
                    audience.close()
                    audience = Audience(path := self.save_path)
                is_readable = self._show_any_change(audience)
                await asyncio.sleep(_POLL_SECONDS if is_readable and self._feed.viewers else _POLL_SECONDS_UNWATCHED)
        finally:
            audience.close()
            self._feed.close()

    def _show_any_change(self, audience: Audience) -> bool:
        try:
            if scene := audience.poll():
                self._feed.show(scene)
        except Refusal:
            self._feed.warn("unreadable")
            return False
        return True
