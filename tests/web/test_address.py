"""The address: its token, its port and its network. Adapters are made up, so nothing leaves loopback."""

import errno
import json
import socket
import stat
import sys
from contextlib import redirect_stdout
from pathlib import Path

import ifaddr
import pytest
import segno
from click.testing import CliRunner

from support.processes import errors_after, topout_process
from support.saves import saved
from support.systems import WINDOWS, needs_modes
from support.web import serving, status_of, watching
from topout.cli import main
from topout.storage.files import data_folder
from topout.web import network
from topout.web.command import share_until_stopped
from topout.web.qr_codes import QUIET_ZONE, invitations_for, qr_rows
from topout.web.server import Server
from topout.web.sharing import kept_token, new_token
from topout_rules import Refusal


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


@pytest.fixture
def reserved_port(monkeypatch):
    create_server = socket.create_server

    def unless_reserved(address):
        if address[1] == 8848:
            raise OSError(errno.EACCES, "An attempt was made to access a socket in a way forbidden")
        return create_server(address)

    monkeypatch.setattr(socket, "create_server", unless_reserved)
    return 8848


def pretend_adapters(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_token_is_kept_until_it_is_replaced():
    first = kept_token()
    assert kept_token() == first
    second = new_token()
    assert second != first
    assert kept_token() == second


@needs_modes
def test_only_the_user_can_read_the_token():
    kept_token()
    new_token()
    assert stat.S_IMODE(data_folder("sharing").stat().st_mode) == 0o700
    assert stat.S_IMODE(data_folder("sharing/token").stat().st_mode) == 0o600


@pytest.mark.parametrize("damage", [b"", b"short", b"\xff" * 16])
def test_a_damaged_token_is_replaced(damage):
    kept_token()
    data_folder("sharing/token").write_bytes(damage)
    assert len(kept_token()) == 16


def test_a_busy_or_reserved_port_that_was_asked_for_is_refused(busy_port, reserved_port):
    for port, reason in ((busy_port, "in use"), (reserved_port, "reserved")):
        result = CliRunner().invoke(main, ["share", "--port", str(port)])
        assert result.exit_code == 1
        assert f"Port {port} is {reason}. Choose another" in result.output


def test_a_busy_or_reserved_usual_port_is_passed_over(busy_port, reserved_port, monkeypatch):
    monkeypatch.setattr(network, "USUAL_PORTS", [busy_port, reserved_port, 0])
    with serving(port=None) as server:
        assert status_of(server.addresses[0]) == 200


def test_the_local_network_is_the_private_addresses_with_the_likeliest_first(monkeypatch):
    pretend_adapters(
        monkeypatch,
        lo="127.0.0.1",
        virbr0="192.168.122.1",
        public="1.2.3.4",
        vpn="100.64.0.7",
        eth0="10.0.0.5",
        unplugged="169.254.3.3",
        six=("fe80::1", 0, 2),
        wlan0="192.168.1.20",
    )
    assert network.local_addresses() == ["192.168.1.20", "10.0.0.5", "100.64.0.7", "192.168.122.1"]


def test_with_no_local_network_lan_is_refused(monkeypatch):
    pretend_adapters(monkeypatch, lo="127.0.0.1")
    with pytest.raises(Refusal, match="not on a local network"):
        network.listen(lan=True, port=0)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no second loopback address to stand for a network.")
def test_on_the_local_network_the_host_is_still_checked(monkeypatch):
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.2"])
    with serving(lan=True) as server:
        on_network, own = server.addresses
        assert on_network == own.replace("127.0.0.1", "127.0.0.2")
        assert status_of(on_network) == 200
        assert status_of(on_network, Host="other.example") == 421


def test_the_qr_code_is_the_addresss_with_blocks_for_its_light_modules():
    address = "http://192.168.100.200:8848/sixteen-letters_/"
    rows = qr_rows(address)
    drawn = [[int(cell not in light) for cell in row] for row in rows for light in ("█▀", "█▄")]
    modules = [list(row) for row in segno.make_qr(address).matrix_iter(border=QUIET_ZONE)]
    assert drawn[: len(modules)] == modules
    assert len(rows) <= 19


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["notes.txt"], "not a Topout save"), (["--allow-host", "*.example"], "not a host name")],
)
def test_the_command_refuses_bad_arguments(arguments, words):
    Path("notes.txt").write_text("Not a climb.")
    result = CliRunner().invoke(main, ["share", "--port", "0", *arguments])
    assert result.exit_code == 1
    assert words in result.output


@pytest.mark.parametrize(("terminal", "classic"), [(True, False), (True, True), (False, False)])
def test_the_qr_code_has_escape_codes_only_where_they_are_understood(terminal, classic, capfd, monkeypatch):
    if classic and not WINDOWS:
        pytest.skip("Only Windows has the classic console.")
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: classic)
    monkeypatch.setattr(Server, "run", lambda server: None)
    with open(1, "w", encoding="utf-8", closefd=False) as output, redirect_stdout(output):
        output.isatty = lambda: terminal
        share_until_stopped(None, False, 0, False, [])
    address, top_row, *_ = capfd.readouterr().out.splitlines()
    plain = qr_rows(address)[0]
    assert top_row == (f"\x1b[38;5;231;48;5;16m{plain}\x1b[0m" if terminal and not classic else plain)


def test_the_command_prints_a_new_address_first_and_stops_cleanly():
    old_token = kept_token()
    with topout_process("share", saved(title="Shared"), "--port", "0", "--new-address") as process:
        address = process.stdout.readline().strip()
        assert status_of(address.replace(kept_token(), old_token)) == 404
        with watching(address) as viewer:
            assert viewer.scene()["view"]["title"] == "Shared"
            assert errors_after(process, "SIGINT") == ""
    assert process.returncode == 0


def test_a_vpn_or_a_hotspot_that_is_listed_first_comes_after_the_wifi(monkeypatch):
    pretend_adapters(
        monkeypatch, tun0="192.168.200.2", ProtonVPN="10.2.0.2", Hotspot="192.168.137.1", wlan0="172.16.0.9"
    )
    assert network.local_addresses() == ["172.16.0.9", "192.168.137.1", "192.168.200.2", "10.2.0.2"]


@pytest.mark.parametrize(
    ("host", "invited"),
    [
        ("localhost", ["http://192.168.1.20:1/t/", "http://10.0.0.5:1/t/", "https://climb.example/t/"]),
        ("10.0.0.5", ["http://10.0.0.5:1/t/", "http://192.168.1.20:1/t/", "https://climb.example/t/"]),
        ("climb.example", ["https://climb.example/t/", "http://192.168.1.20:1/t/", "http://10.0.0.5:1/t/"]),
    ],
)
def test_the_page_invites_to_the_address_that_it_came_by_first(host, invited):
    addresses = [f"http://{one}:1/t/" for one in ("192.168.1.20", "10.0.0.5", "127.0.0.1")]
    invitations = json.loads(invitations_for(host, [*addresses, "https://climb.example/t/"]))
    assert [one["address"] for one in invitations] == invited
    drawn = [[int(module == "#") for module in row] for row in invitations[0]["modules"]]
    assert drawn == [list(row) for row in segno.make_qr(invited[0]).matrix_iter(border=4)]
