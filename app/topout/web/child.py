"""The process that shares for the app, so that no viewer can slow a key. It ends when its input does, with the app."""

import os
import sys
from contextlib import suppress
from threading import Thread

import msgspec

from topout.web.qr_codes import qr_rows
from topout.web.server import Server
from topout.web.sharing import (
    Answer,
    Call,
    Follow,
    Options,
    Seats,
    Status,
    kept_token,
    new_token,
    public_link,
    was_replaced,
)
from topout_rules import Refusal


def _share(options: Options) -> None:
    def report_viewers(viewers: int) -> None:
        _report(Status(server.addresses[0], viewers, "", qr_codes, token, server.port))

    token = new_token() if options.new_address else kept_token()
    server = Server(token, options.lan, options.port, options.host_names, report_viewers, was_replaced, _report)
    links = (public_link(name, token) for name in options.host_names)
    qr_codes = {address: qr_rows(address) for address in (*server.addresses, *links)}
    server.obey(msgspec.json.decode(sys.stdin.buffer.readline(), type=Follow))
    report_viewers(0)
    if sys.platform != "win32":
        os.nice(5)  # Each step wakes both processes at once, and the GM's screen comes first.
    Thread(target=_obey_app, args=(server,), daemon=True).start()
    server.run()


def _obey_app(server: Server) -> None:
    while message := msgspec.json.decode(sys.stdin.buffer.readline() or b"null", type=Follow | Seats | Answer | None):
        server.hear(message)
    server.stop()


def _report(message: Status | Call) -> None:
    with suppress(OSError):  # The app has gone.
        os.write(sys.stdout.fileno(), msgspec.json.encode(message) + b"\n")


if __name__ == "__main__":
    try:
        _share(msgspec.json.decode(sys.stdin.buffer.readline(), type=Options))
    except Refusal as refusal:
        _report(Status(error=str(refusal)))
