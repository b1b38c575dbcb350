"""`topout share`: the server in a terminal of its own."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import click
from rich.console import Console
from rich.text import Text

from topout.web.qr_codes import qr_rows
from topout.web.server import Server
from topout.web.sharing import kept_token, new_token, was_replaced
from topout_rules import Refusal

_HOST_NAME = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?", re.IGNORECASE | re.ASCII)
_WHITE_ON_BLACK = "color(231) on color(16)"
"""Of the 256 colours, which no terminal's theme changes."""


def share_until_stopped(
    save: Path | None, lan: bool, port: int | None, new_address: bool, host_names: Sequence[str]
) -> None:
    if not all(_HOST_NAME.fullmatch(name) for name in host_names):
        raise Refusal("Give --allow-host a name alone, such as climb.example.org, with no https:// or port.")
    server = Server(new_token() if new_address else kept_token(), lan, port, host_names, was_replaced=was_replaced)
    server.save_path = save
    address, *others = server.addresses
    with suppress(KeyboardInterrupt):
        click.echo(address)
        _print_qr_code(address)
        for other in [*others, *(f"https://{name}{urlsplit(address).path}" for name in host_names)]:
            click.echo(f"Also at {other}")
        if lan:
            click.echo("Anybody on this network who has the address can watch. Ctrl+C stops sharing.")
        else:
            click.echo("Listening on this computer alone: add --lan for phones and TVs. Ctrl+C stops sharing.")
        server.run()


def _print_qr_code(address: str) -> None:
    """Rich can colour Windows' classic console, which would print escape codes as they stand."""
    console = Console(color_system="256" if sys.stdout.isatty() else None, no_color=False, soft_wrap=True)
    for row in qr_rows(address):
        console.print(Text(row, _WHITE_ON_BLACK))
