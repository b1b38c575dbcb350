"""Sharing, as the app sees it: a child process to start and stop. Nothing here imports the web libraries."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from topout.web.kept import LeftOn, read_left_on, write_left_on
from topout.web.messages import Answer, Call, Options, Seats, Status

# -P keeps a stray Python file in the GM's folder from being imported.
COMMAND = (sys.executable, "-P", "-m", "topout.web.child")
PORT: int | None = None
"""None for the first of the usual ports that is free."""
_SECONDS_TO_STOP = 3


class Sharing:
    def __init__(self, report: Callable[[Status | None], None]) -> None:
        """`report` is told of each change, and given None once sharing is switched off."""
        self.lan = False
        self.on_call: Callable[[Call], None] = lambda call: None
        """It is given each request from a phone, and owes it an `Answer`."""
        self._report, self._seats = report, Seats(None)
        self._save_path: Path | None = None
        self._address = ""
        self._process: Process | None = None
        self._task: asyncio.Task[None] | None = None
        self._stopping = asyncio.Event()

    def start(self, lan: bool = False, new_address: bool = False, port: int | None = None) -> None:
        """In place of any sharing that is going on."""
        self._stopping.set()
        self.lan, self._stopping = lan, asyncio.Event()
        self._report(Status())
        options = Options(lan, new_address, port or PORT)
        self._task = asyncio.create_task(self._share(options, self._task, self._stopping))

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
        self._note_address("")

    async def close(self) -> None:
        """Stop, and wait until the process has gone."""
        self._stopping.set()
        if self._task:
            await self._task

    def follow(self, save_path: Path | None) -> None:
        """The players see this app's climb, whatever the GM opens in another terminal."""
        if save_path and save_path != self._save_path:
            self._save_path = save_path
            self._send_save_path()
            if self._address:
                self._note_address(self._address)

    def tell(self, message: Seats | Answer) -> None:
        if isinstance(message, Seats):
            self._seats = message  # For a process that starts later.
        self._send(msgspec.json.encode(message))

    async def _share(self, options: Options, earlier: asyncio.Task[None] | None, stopping: asyncio.Event) -> None:
        if earlier:
            await earlier  # It holds the port.
        try:
            self._process = process = await asyncio.create_subprocess_exec(
                *COMMAND, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
            )
        except OSError as error:
            self._report(Status(error=f"The server could not start: {error.strerror}."))
            return
        self._send(msgspec.json.encode(options))
        self._send_save_path()
        self.tell(self._seats)
        relaying = asyncio.create_task(self._relay(process, stopping))
        await stopping.wait()
        self._process = None
        await _end(process)
        await relaying

    async def _relay(self, process: Process, stopping: asyncio.Event) -> None:
        assert process.stdout
        status = Status()
        async for line in process.stdout:
            with suppress(msgspec.DecodeError):  # Something else in the process may print.
                message = msgspec.json.decode(line, type=Status | Call)
                if isinstance(message, Call):
                    self.on_call(message)
                elif not stopping.is_set():
                    self._report(status := message)
                    if status.address != self._address:
                        self._note_address(status.address)
        if not (stopping.is_set() or status.error):
            self._report(Status(error="The server stopped unexpectedly. To see why, run: topout share"))
        stopping.set()

    def _note_address(self, address: str) -> None:
        self._address = address
        if address and self._save_path:
            write_left_on(LeftOn(os.path.realpath(self._save_path), self.lan, urlsplit(address).port))
        else:
            write_left_on(None)

    def _send_save_path(self) -> None:
        self._send(json.dumps(str(self._save_path)).encode())  # Unlike msgspec, json takes any file's name.

    def _send(self, line: bytes) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(line + b"\n")


async def _end(process: Process) -> None:
    assert process.stdin
    process.stdin.write(b"null\n")  # Closing is not enough while a forked worker holds the pipe too.
    process.stdin.close()
    try:
        await asyncio.wait_for(process.wait(), _SECONDS_TO_STOP)
    except TimeoutError:
        process.kill()
        await process.wait()
