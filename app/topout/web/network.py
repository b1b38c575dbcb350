"""Where the server listens: on this computer alone, or on its local networks too."""

import errno
import socket
from contextlib import ExitStack
from ipaddress import IPv4Address

import ifaddr

from topout_rules import Refusal

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8848, 8858)
_UNAVAILABLE = {errno.EADDRINUSE: "in use", errno.EACCES: "reserved"}
"""Windows reserves ports for Hyper-V and WSL, and other systems reserve the lowest."""
_VIRTUAL_ADAPTERS = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "hyper-v")
_TUNNELS = (
    "tun", "tap", "utun", "wg", "wintun", "wireguard", "tailscale", "zt", "zerotier", "ppp", "ipsec", "nordlynx",
    "cisco anyconnect", "hamachi",
)  # fmt: skip
_HOTSPOTS = ("192.168.137.", "10.42.0.")
"""Where Windows and NetworkManager put a hotspot of this computer's own. Its adapter is often up with nobody on it."""


def local_addresses() -> list[str]:
    """This computer's addresses on private networks, with the one that a phone is likeliest to reach first."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual, is_tunnel = name.startswith(_VIRTUAL_ADAPTERS), name.startswith(_TUNNELS) or "vpn" in name
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = IPv4Address(text)
            if not (address.is_global or address.is_loopback or address.is_link_local or address.is_unspecified):
                is_hotspot = text.startswith(_HOTSPOTS) or "wi-fi direct" in name
                ranks[text] = (
                    is_virtual,
                    is_tunnel,
                    is_hotspot,
                    not text.startswith("192.168."),
                    not address.is_private,
                )
    return sorted(ranks, key=ranks.__getitem__)


def listen(lan: bool, port: int | None) -> list[socket.socket]:
    """A socket for each address, the best first. With no `port`, the first of the usual ones that is free."""
    hosts = local_addresses() if lan else []
    if lan and not hosts:
        raise Refusal("This computer is not on a local network. Join the players' Wi-Fi, and share again.")
    reasons = set()
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return _listen_on(hosts, candidate)
        except OSError as error:
            if error.errno not in _UNAVAILABLE:
                raise Refusal(f"Port {candidate} cannot be used: {error.strerror}.") from None
            reasons.add(_UNAVAILABLE[error.errno])
    taken = f"Ports {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} are" if port is None else f"Port {port} is"
    raise Refusal(f"{taken} {' or '.join(sorted(reasons))}. Choose another with: topout share --port N")


def _listen_on(hosts: list[str], port: int) -> list[socket.socket]:
    with ExitStack() as on_failure:
        own = on_failure.enter_context(socket.create_server((LOOPBACK, port)))
        others = []
        for host in hosts:
            try:
                others.append(on_failure.enter_context(socket.create_server((host, own.getsockname()[1]))))
            except OSError as error:
                # Windows lists the last address of an adapter that is unplugged.
                if error.errno != errno.EADDRNOTAVAIL:
                    raise
        on_failure.pop_all()
    return [*others, own]
