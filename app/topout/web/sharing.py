"""Sharing, as the app sees it: a child process to start and stop, and the lines of JSON that pass between the two.

Nothing here imports the web libraries.
"""

import asyncio
import json
import os
import re
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from topout.climb.phone_messages import PhoneRequest, Receipt, Seating
from topout.storage import MEGABYTE, data_folder, make_folder, whole_file, write_text
from topout_rules import Refusal

# -P keeps a stray Python file in the GM's folder from being imported.
COMMAND = (sys.executable, "-P", "-m", "topout.web.child")
PORT: int | None = None
"""None for the first of the usual ports that is free."""
_SECONDS_TO_STOP = 3


class Options(msgspec.Struct, frozen=True):
    """The app's first line. Each later one is `Follow`, `Seats`, an `Answer`, or null to stop."""

    lan: bool = False
    new_address: bool = False
    port: int | None = None
    host_names: tuple[str, ...] = ()


class Status(msgspec.Struct, frozen=True, tag=True):
    """From the sharing process, whenever it changes."""

    address: str = ""
    """Empty until it is listening."""
    viewers: int = 0
    error: str = ""
    """Why it has stopped."""
    qr_codes: dict[str, list[str]] = {}
    """The rows of each address's code, the likeliest address first. The tunnels' links come last."""
    token: str = ""
    port: int | None = None


def public_link(host_name: str, token: str) -> str:
    return f"https://{host_name}/{token}/"


class Call(msgspec.Struct, frozen=True, tag=True):
    """From the sharing process: a phone's request, which has passed its guards."""

    number: int
    request: PhoneRequest


class Answer(msgspec.Struct, frozen=True, tag=True):
    call: int
    receipt: Receipt


class Follow(msgspec.Struct, frozen=True, tag=True):
    save: bytes
    """Its path, as bytes because a file's name need not be Unicode."""


class Seats(msgspec.Struct, frozen=True, tag=True):
    seating: Seating | None
    """None while the players may only watch."""


class Sharing:
    def __init__(self, on_status: Callable[[], None], on_call: Callable[[Call], None]) -> None:
        """`on_call` is given each request from a phone, and owes it an `Answer`."""
        self.status: Status | None = None
        """None while sharing is switched off."""
        self.lan = False
        self.host_names: tuple[str, ...] = ()
        """The public names that the GM has allowed, the latest last."""
        self._on_status, self.on_call, self._seats = on_status, on_call, Seats(None)
        self._save_path: Path | None = None
        self._process: Process | None = None
        self._task: asyncio.Task[None] | None = None
        self._stopping = asyncio.Event()

    @property
    def port(self) -> int | None:
        return self.status.port if self.status else None

    def start(self, lan: bool = False, new_address: bool = False, port: int | None = None) -> None:
        """In place of any sharing that is going on."""
        self._stopping.set()
        self.lan, self._stopping = lan, asyncio.Event()
        self._report(Status(port=port))
        options = Options(lan, new_address, PORT if port is None else port, self.host_names)
        self._task = asyncio.create_task(self._share(options, self._task, self._stopping))

    def allow(self, host_names: tuple[str, ...]) -> None:
        """In place of any others. Starting again shuts out whoever came by those, and keeps the tunnels' port."""
        self.host_names = host_names
        self.start(self.lan, port=self.port)

    def resume(self, save_path: Path | None) -> bool:
        """Start again as before, if this climb was being shared when the app last stopped. No other climb does."""
        left = read_left_on()
        if self._task or left is None or save_path is None or left.save != os.path.realpath(save_path):
            return False
        self.follow(save_path)
        self.start(left.lan, port=left.port)
        return True

    def stop(self) -> None:
        self._stopping.set()
        self._report(None)
        write_left_on(None)

    async def close(self) -> None:
        """Stop, and wait until the process has gone."""
        self._stopping.set()
        if self._task:
            await self._task

    def follow(self, save_path: Path | None) -> None:
        """The players see this app's climb, whatever the GM opens in another terminal."""
        if save_path and save_path != self._save_path:
            self._save_path = save_path
            self.send(Follow(os.fsencode(save_path)))
            self._keep_note()

    def show_seats(self, seating: Seating | None) -> None:
        if seating != self._seats.seating:
            self._seats = Seats(seating)
            self.send(self._seats)

    def send(self, message: Options | Follow | Seats | Answer | None) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(msgspec.json.encode(message) + b"\n")

    async def _share(self, options: Options, earlier: asyncio.Task[None] | None, stopping: asyncio.Event) -> None:
        if earlier:
            await earlier  # It holds the port.
        try:
            self._process = process = await asyncio.create_subprocess_exec(
                *COMMAND, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=MEGABYTE
            )
        except OSError as error:
            self._report(Status(error=f"The server could not start: {error.strerror}."))
            return
        for message in (options, Follow(os.fsencode(self._save_path or "")), self._seats):
            self.send(message)
        relaying = asyncio.create_task(self._relay(process, stopping))
        await stopping.wait()
        self.send(None)  # Closing is not enough while a forked worker holds the pipe too.
        self._process = None
        await _end(process)
        await relaying

    async def _relay(self, process: Process, stopping: asyncio.Event) -> None:
        assert process.stdout
        async for line in process.stdout:
            with suppress(msgspec.DecodeError):  # Something else in the process may print.
                message = msgspec.json.decode(line, type=Status | Call)
                if isinstance(message, Call):
                    self.on_call(message)
                elif not stopping.is_set():
                    self._report(message)
        if not (stopping.is_set() or (self.status and self.status.error)):
            self._report(Status(error="The server stopped unexpectedly. To see why, run: topout share"))
        stopping.set()

    def _report(self, status: Status | None) -> None:
        before, self.status = self.status, status
        if before and status and before.address != status.address:
            self._keep_note()
        self._on_status()

    def _keep_note(self) -> None:
        if self.status and self.status.address and self._save_path:
            write_left_on(LeftOn(os.path.realpath(self._save_path), self.lan, self.status.port))


async def _end(process: Process) -> None:
    assert process.stdin
    process.stdin.close()
    try:
        await asyncio.wait_for(process.wait(), _SECONDS_TO_STOP)
    except TimeoutError:
        process.kill()
        await process.wait()


_TOKEN_BYTES = 12
_WELL_FORMED = re.compile(r"[A-Za-z0-9_-]{16}")


def kept_token() -> str:
    """With it, the players' browsers find the page again after a restart."""
    return _stored_token() or new_token()


def was_replaced(token: str) -> bool:
    return _stored_token() not in (None, token)


def new_token() -> str:
    """It replaces the kept one."""
    token = urlsafe_b64encode(os.urandom(_TOKEN_BYTES)).decode()  # `secrets` would slow the launch.
    make_folder(data_folder("sharing")).chmod(0o700)
    with whole_file(_file("token"), overwrite=True) as scratch:
        scratch.chmod(0o600)
        scratch.write_text(token, "utf-8")
    return token


def _stored_token() -> str | None:
    with suppress(OSError, UnicodeError):
        if _WELL_FORMED.fullmatch(token := _file("token").read_text("utf-8")):
            return token
    return None


class LeftOn(msgspec.Struct, frozen=True):
    """The sharing that is going on. The note of it outlasts the app, and goes when the GM stops sharing."""

    save: str
    lan: bool
    port: int | None


def read_left_on() -> LeftOn | None:
    try:
        return msgspec.convert(json.loads(_file("left-on.json").read_bytes()), LeftOn)
    except (OSError, ValueError, msgspec.ValidationError):
        return None


def write_left_on(sharing: LeftOn | None) -> None:
    with suppress(OSError, Refusal):  # Sharing goes on without it.
        if sharing is None:
            _file("left-on.json").unlink()
        else:
            make_folder(data_folder("sharing"))
            # Unlike msgspec, json takes any file's name.
            write_text(_file("left-on.json"), json.dumps(msgspec.structs.asdict(sharing)), overwrite=True)


def _file(name: str) -> Path:
    return data_folder("sharing") / name
