"""How a request has come: straight to this computer, or through a tunnel or a proxy whose name the GM has allowed."""

from collections.abc import Collection
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import Request

_ADDED_BY_PROXIES = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


class Visitor(NamedTuple):
    host: str
    """The name or the address that they asked for."""
    is_remote: bool
    origins: frozenset[str]
    """Those from which their page may send requests."""
    address: str
    """Theirs, as far as a proxy tells it. It can be made up, so it never opens anything."""


def visitor_of(request: Request, host_names: Collection[str]) -> Visitor | None:
    """None for a name that is not allowed: it could be a web site's own, pointed here so as to read the page."""
    headers, allowed = request.headers, set(map(_name_in, host_names))
    host = headers.get("host", "").lower()
    asked = [_name_in(one) for one in (*headers.get("x-forwarded-host", host).split(","), host)]
    public = {name for name in asked if name in allowed or not _is_local(name)}
    # A proxy may put this computer's address in place of its own name. nginx then adds nothing, but speaks HTTP/1.0.
    is_proxied = request.scope["http_version"] == "1.0" or any(name in headers for name in _ADDED_BY_PROXIES)
    if not public <= allowed or (is_proxied and not allowed):
        return None
    own = [] if is_proxied and _name_in(host) not in public else [f"http://{host}", f"https://{host}"]
    told = ",".join(headers.getlist("x-forwarded-for")).rpartition(",")[2]  # A proxy adds to what it was sent.
    origins = frozenset([*own, *(f"https://{name}" for name in host_names)])
    return Visitor(asked[0], is_proxied or bool(public), origins, f"{request.client and request.client.host} {told}")


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host.strip()}").hostname or ""
    except ValueError:
        return ""


def _is_local(name: str) -> bool:
    try:
        return name == "localhost" or bool(ip_address(name))
    except ValueError:
        return False
