"""The page's addresses as QR codes: for a terminal, and for the TV, so that phones can join from there."""

import io
from urllib.parse import urlsplit

import msgspec
import segno

from topout.web.network import LOOPBACK

QUIET_ZONE = 2


def qr_rows(address: str) -> list[str]:
    """Two rows of modules to a line. Show them in white on black, whatever the theme: a block is a light module."""
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=QUIET_ZONE)
    *rows, half_row = drawing.getvalue().splitlines()
    return [*rows, "█" * len(half_row)]


class Invitation(msgspec.Struct, frozen=True):
    address: str
    modules: tuple[str, ...]
    """The rows of its QR code, with "#" for a dark module."""


def invitations_for(host: str, addresses: list[str]) -> bytes:
    """As JSON, the likeliest first. `host` is how the page that asks has reached this computer."""
    on_networks = [address for address in addresses if urlsplit(address).hostname != LOOPBACK]
    on_networks.sort(key=lambda address: urlsplit(address).hostname != host)
    return msgspec.json.encode([_invitation(address) for address in on_networks])


def _invitation(address: str) -> Invitation:
    rows = segno.make_qr(address).matrix_iter()
    return Invitation(address, tuple("".join("#" if is_dark else " " for is_dark in row) for row in rows))
