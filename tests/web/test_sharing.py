"""Sharing from the app, through its real child process."""

import socket
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import msgspec
import pytest

from support.games import scene
from support.pilot import Gm, playing, running
from support.systems import PATIENCE
from support.web import status_of, watching
from topout.climb.players import Audience
from topout.climb.session import Session
from topout.settings import load_settings
from topout.ui.screens.play.screen import PlayScreen
from topout.web import sharing
from topout.web.qr_codes import qr_rows
from topout.web.sharing import COMMAND, new_token

NETWORK, TARGETS, NAMES, REPLACE, STOP = ("<down>" * steps + "<enter>" for steps in (1, 2, 4, 5, 6))


@pytest.fixture(autouse=True)
def real_server_on_any_free_port(no_server, monkeypatch):
    monkeypatch.setattr(sharing, "COMMAND", COMMAND)
    monkeypatch.setattr(sharing, "PORT", 0)


async def shared_address(gm):
    await gm.until(lambda: gm.app.host.sharing.status.address)
    return gm.app.host.sharing.status.address


def is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(address).port)) == 0


async def test_one_key_shares_this_climb_until_the_app_ends():
    async with playing(size=(80, 24), title="Ours") as gm:
        address = await shared_address(await gm.type("P"))
        assert address.startswith("http://127.0.0.1:")
        assert address in gm.text
        assert all(row in gm.text for row in qr_rows(address))
        with closing(Session.begin(scene(title="Being prepared"))), watching(address) as viewer:
            assert viewer.scene()["view"]["title"] == "Ours"
            await gm.type("<escape>")
            await gm.until(lambda: "sharing, 1 watching" in gm.text)
            await gm.type(":save Écluse山.topout<enter>:end Ana<enter>")
            assert viewer.scene()["view"]["prompt"]["name"] == "Bo"
    assert not is_listening(address)


async def test_the_dialog_withholds_targets_replaces_the_address_and_stops():
    async with playing() as gm:
        old = await shared_address(await gm.type("P"))
        with watching(old) as viewer:
            assert viewer.scene()["view"]["prompt"]["requirement"] == "Needs 12 (64%)"
            await gm.type(TARGETS)
            assert viewer.scene()["view"]["prompt"]["requirement"] == ""
        new = await shared_address(await gm.type(f"<escape>P{REPLACE}"))
        assert status_of(new) == 200
        assert status_of(new.replace(urlsplit(new).path, urlsplit(old).path)) == 404
        await gm.type(f"<escape>P{STOP}")
        await gm.until(lambda: not is_listening(new))
        assert "sharing" not in gm.text


async def test_a_name_is_allowed_with_its_link_and_code_and_is_taken_back():
    name = "four-long-random-words-here.trycloudflare.example"
    async with playing(size=(80, 24)) as gm:
        address = await shared_address(await gm.type("P"))
        assert status_of(address, Host=name) == 421
        assert f"http://{urlsplit(address).netloc}" in (await gm.type(NAMES)).text
        assert "is not a host name" in (await gm.type("no name<enter>")).text
        await gm.type("<ctrl+u>")
        await gm.paste(f"https://{name.upper()}/")
        assert await shared_address(await gm.type("<enter>")) == address
        link = f"https://{name}{urlsplit(address).path}"
        await gm.settle()
        assert all(row in gm.text for row in (link, *qr_rows(link)))
        assert status_of(address, Host=name) == 200
        path = gm.session.path
    assert load_settings().allow_hosts == (name,)
    async with resuming(path) as gm:
        assert status_of(await shared_address(gm), Host=name) == 200
        assert f"on this computer and {name}." in gm.notice
        assert link in (await gm.type("P")).text
        await gm.type(f"<down>{NAMES}take back<enter>")
        assert status_of(await shared_address(gm), Host=name) == 421
    assert load_settings().allow_hosts == ()


async def test_the_local_network_is_only_ever_the_gms_choice(monkeypatch):
    # In place of the server, a process that says which it was asked for.
    echo = """import json, sys
print(json.dumps({"type": "Status", "address": f"lan={json.loads(input())['lan']}"}), flush=True)
sys.stdin.read()"""
    monkeypatch.setattr(sharing, "COMMAND", (sys.executable, "-c", echo))
    async with playing() as gm:
        assert await shared_address(await gm.type("P")) == "lan=False"
        assert await shared_address(await gm.type(NETWORK)) == "lan=True"
        assert await shared_address(await gm.type(f"<escape>P{STOP}P")) == "lan=False"


async def test_an_address_that_is_replaced_elsewhere_stops_working():
    async with playing() as gm:
        address = await shared_address(await gm.type("P"))
        new_token()
        await gm.until(lambda: "The address was replaced" in gm.text)
        assert not is_listening(address)


async def test_a_busy_port_is_explained_and_play_goes_on(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(sharing, "PORT", taken.getsockname()[1])
        async with playing() as gm:
            await gm.type("P")
            await gm.until(lambda: "is in use" in gm.text)
            await gm.type("<escape>e")
            assert gm.session.now.number == 1


@pytest.mark.parametrize("command", [(sys.executable, "-c", "print('noise')"), ("./no-such-python",)])
async def test_a_failed_server_is_flagged_and_play_goes_on(monkeypatch, command):
    monkeypatch.setattr(sharing, "COMMAND", command)
    async with playing() as gm:
        await gm.type("P<escape>")
        await gm.until(lambda: "NOT SHARING" in gm.text)
        await gm.type("e")
        assert gm.session.now.number == 1


FIRST_LINES = b"".join(
    msgspec.json.encode(one) + b"\n" for one in (sharing.Options(port=0), sharing.Follow(b"a.topout"))
)


def test_the_server_ends_when_a_killed_app_leaves_its_input_closed():
    ended = subprocess.run(COMMAND, input=FIRST_LINES, capture_output=True, timeout=PATIENCE)
    assert b"http://127.0.0.1:" in ended.stdout
    assert ended.returncode == 0


def test_the_app_does_not_import_the_web_libraries():
    code = "import sys, topout.app, topout.cli, topout.ui.screens.play.screen, topout.ui.dialogs.share;"
    code += "print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"starlette", "uvicorn", "segno", "ifaddr"}.isdisjoint(imported)


def resuming(path):
    return running(lambda: PlayScreen(Session.resume(path)), driver=Gm)


async def test_sharing_that_was_on_starts_again_with_its_climb_until_it_is_stopped():
    async with playing() as gm:
        address, path = await shared_address(await gm.type("P")), gm.session.path
    async with playing(title="Another") as gm:
        assert gm.app.host.sharing.status is None
    async with resuming(path) as gm:
        assert await shared_address(gm) == address
        assert "Sharing is on again, on this computer." in gm.text
        await gm.type(f"<escape>P{STOP}")
    async with resuming(path) as gm:
        assert gm.app.host.sharing.status is None


async def test_sharing_is_not_said_to_be_on_again_when_its_port_has_been_taken():
    async with playing() as gm:
        port, path = urlsplit(await shared_address(await gm.type("P"))).port, gm.session.path
    with socket.create_server(("127.0.0.1", port)):
        async with resuming(path) as gm:
            assert "on again" not in gm.text
            await gm.until(lambda: "NOT SHARING" in gm.text)
            assert gm.notice.startswith(f"Sharing could not start again. Port {port} is in use.")


async def test_the_dialog_offers_every_address_and_the_network_is_resumed(monkeypatch):
    # In place of the server, a process that names made-up addresses, and listens on none.
    addresses = [f"http://{host}:8848/sixteen-letters_/" for host in ("192.168.1.20", "10.0.0.5", "127.0.0.1")]
    echo = f"""import json, sys
from topout.web.qr_codes import qr_rows
codes = {{address: qr_rows(address) for address in {addresses}[0 if json.loads(input())["lan"] else 2 :]}}
print(json.dumps({{"type": "Status", "address": next(iter(codes)), "qr_codes": codes}}), flush=True)
sys.stdin.read()"""
    monkeypatch.setattr(sharing, "COMMAND", (sys.executable, "-c", echo))
    async with playing(size=(80, 24)) as gm:
        await shared_address(await gm.type("P"))
        await shared_address(await gm.type(NETWORK))
        assert addresses[0] in gm.text
        assert "Show the next address (1 of 3)" in gm.text
        await gm.type("<down><enter>")
        assert all(row in gm.text for row in (addresses[1], *qr_rows(addresses[1])))
        path = gm.session.path
    async with resuming(path) as gm:
        assert await shared_address(gm) == addresses[0]
        assert "Sharing is on again, on the local network." in gm.text


async def test_the_gms_looking_at_somebody_changes_nothing_for_the_players():
    async with playing() as gm:
        with closing(Audience()) as audience:
            assert audience.poll()
            await gm.type("<down>")
            assert audience.poll() is None
