"""`topout share`: the server in a terminal of its own."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from topout.settings import host_name, load_settings
from topout.web.qr_codes import qr_rows
from topout.web.server import Server
from topout.web.sharing import kept_token, new_token, public_link, was_replaced

_WHITE_ON_BLACK = "color(231) on color(16)"
"""Of the 256 colours, which no terminal's theme changes."""


def share_until_stopped(
    save: Path | None, lan: bool, port: int | None, new_address: bool, host_names: Sequence[str]
) -> None:
    settings = load_settings(only="allow_hosts")
    host_names = list(dict.fromkeys([*settings.allow_hosts, *map(host_name, host_names)]))
    for complaint in settings.complaints:
        click.echo(complaint, err=True)
    token = new_token() if new_address else kept_token()
    server = Server(token, lan, port, host_names, was_replaced=was_replaced)
    server.save_path = save
    address, *others = server.addresses
    with suppress(KeyboardInterrupt):
        click.echo(address)
        _print_qr_code(address)
        for other in [*others, *(public_link(name, token) for name in host_names)]:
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
