"""What the server answers and sends, on loopback."""

import asyncio
import socket
from contextlib import ExitStack, closing
from http.client import IncompleteRead
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from support.games import scene
from support.saves import play_lines, saved
from support.systems import PATIENCE
from support.web import TOKEN, Viewer, request, serving, status_of, wait_until, watching
from topout.climb.players import PlayersScene
from topout.climb.session import Session
from topout.prepare import housekeeping
from topout.prepare.library import LibraryEntry
from topout.web import server, site

LURKER = {"name": "Lurker", "height": "top", "hidden": True}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("empty") / "none.topout", host_names=["Climb.example"]) as running:
        yield running.addresses[0]


def scene_of(*lines):
    return PlayersScene.of(play_lines(Session.unsaved(scene(), 1), *lines).save)


def test_it_listens_on_this_computer_alone(address):
    assert urlsplit(address).hostname == "127.0.0.1"


@pytest.mark.parametrize("path", ["", "main.js", "page.css", "picture/picture.js", "events"])
def test_everything_needs_the_token(address, path):
    assert status_of(address + path) == 200
    assert status_of(address.replace(TOKEN, TOKEN[:-1] + "x") + path) == 404
    assert status_of(address.replace(f"{TOKEN}/", "") + path) == 404


@pytest.mark.parametrize("path", ["../site.py", "%2e%2e/site.py", "page/main.js", "%ff%00"])
def test_only_the_pages_own_files_are_served(address, path):
    assert status_of(address + path) == 404


def test_a_token_that_is_not_ascii_is_just_a_wrong_one(address):
    assert status_of(address.replace(TOKEN, "%C3%A9%ff")) == 404


def test_an_address_without_its_last_slash_leads_to_the_page(address):
    with request(address.removesuffix("/")) as response:
        assert response.getheader("Location") == f"{TOKEN}/"


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE", "OPTIONS", "HEAD"])
def test_only_get_is_answered(address, method):
    assert status_of(address, method) == 405


@pytest.mark.parametrize("host", ["localhost:1", "192.168.1.20:8848", "[::1]:80", "climb.EXAMPLE"])
def test_a_host_that_is_this_computer_is_answered(address, host):
    assert status_of(address, Host=host) == 200


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "sub.climb.example", "[", ""])
def test_any_other_host_is_refused(address, host):
    assert status_of(address, Host=host) == 421


@pytest.mark.parametrize("path", ["", "events", "missing"])
def test_every_answer_keeps_the_page_to_itself(address, path):
    with request(address + path, Origin="http://other.example") as response:
        assert response.getheader("Content-Security-Policy").startswith("default-src 'none'; script-src 'self';")
        assert response.getheader("Referrer-Policy") == "no-referrer"
        assert response.getheader("Access-Control-Allow-Origin") is None


def test_viewers_are_counted_and_whoever_holds_most_places_makes_way(monkeypatch):
    monkeypatch.setattr(site, "MOST_VIEWERS", 3)
    counts = []
    with serving(on_viewers=counts.append, host_names=["climb.example"]) as running:
        with ExitStack() as stack:

            def viewer_from(player):
                headers = {"Host": "climb.example", "X-Forwarded-For": f"10.0.0.9, 203.0.113.{player}"}
                return Viewer(stack.enter_context(request(f"{running.addresses[0]}events", **headers)))

            ana, *bos, cy = map(viewer_from, (1, 2, 2, 2, 2, 3))
            for put_out in bos[:-1]:
                with pytest.raises(IncompleteRead):
                    put_out.response.read()
            Session.begin(scene(title="Still shown"), 1).close()
            assert [one.scene()["view"]["title"] for one in (ana, bos[-1], cy)] == ["Still shown"] * 3
        wait_until(lambda: counts[-3:] == [2, 1, 0])
    assert (counts[:3], max(counts)) == ([1, 2, 3], 3)


@pytest.mark.parametrize("sent", [b"", b"GET / HT"])
def test_silent_connections_make_way_for_a_phone_and_a_viewer_does_not(monkeypatch, sent):
    assert server.MOST_CONNECTIONS < 512  # What Windows can wait on.
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 4)
    with serving() as running, watching(address := running.addresses[0]) as viewer, ExitStack() as stack:
        place = ("127.0.0.1", urlsplit(address).port)
        silent = []
        for _ in range(6):
            silent.append(stack.enter_context(socket.create_connection(place, PATIENCE)))
            silent[-1].sendall(sent)
            assert status_of(address) == 200
        assert silent[0].recv(1) == b""
        Session.begin(scene(title="Still shown"), 1).close()
        assert viewer.scene()["view"]["title"] == "Still shown"


def test_it_runs_on_a_loop_that_outlasts_a_failed_accept():
    loops = []
    with serving(on_viewers=lambda _: loops.append(asyncio.get_running_loop())) as running:
        status_of(f"{running.addresses[0]}events")
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


def test_it_follows_the_latest_climb_on_to_the_next_wall():
    with serving() as running, watching(running.addresses[0]) as viewer:
        with closing(Session.begin(scene(title="First"), 1)) as session:
            assert viewer.scene()["view"]["title"] == "First"
            session.do("climb Ana 20")
            assert viewer.scene()["news"][0]["sentence"].startswith("Ana climbs")
        with closing(Session.begin(scene(title="Second"), 1)):
            assert viewer.scene()["view"]["title"] == "Second"


def test_a_climb_can_be_renamed_deleted_and_brought_back_while_it_is_watched():
    entry = LibraryEntry("climb", "Saved climbs", saved(title="Tower"))
    with serving() as running, watching(running.addresses[0]) as viewer:
        assert viewer.scene()["view"]["title"] == "Tower"
        housekeeping.rename(entry, "Écluse: 山?")
        assert viewer.scene()["view"]["title"] == "Écluse: 山?"
        housekeeping.delete(entry, "Écluse: 山?")
        assert not entry.path.exists()
        assert viewer.scene()["is_behind"]
        housekeeping.restore()
        assert not viewer.scene()["is_behind"]
        housekeeping.rename(entry, "Keep")
        assert viewer.scene()["view"]["title"] == "Keep"


def test_games_that_differ_only_in_secrets_send_the_same_bytes():
    def sent(path):
        with serving(path) as running, watching(running.addresses[0]) as viewer:
            return viewer.message()

    plain = saved("climb Ana 20", path="plain.topout")
    secretive = saved("note A trap", "climb Ana 20", "move Lurker 12", path="secretive.topout", foe=[LURKER])
    assert sent(plain) == sent(secretive)


async def test_a_secret_step_sends_nothing():
    shared = site.Feed(lambda viewers: None)
    shared.show(scene_of("climb Ana 20"))
    stream = shared.stream()
    await anext(stream)
    following = asyncio.ensure_future(anext(stream))
    await asyncio.sleep(0)
    shared.show(scene_of("climb Ana 20", "note A trap"))
    await asyncio.wait([following], timeout=0.05)
    assert not following.done()
    shared.show(scene_of("climb Ana 20", "note A trap", "end Ana"))
    assert await following == site.message_for(scene_of("climb Ana 20", "end Ana"))


async def test_a_slow_viewer_skips_to_the_latest_scene_and_delays_nobody():
    shared = site.Feed(lambda viewers: None)
    slow, quick = shared.stream(), shared.stream()
    await anext(slow)
    for line in ("end Ana", "end Bo", "end Cy"):
        shared.show(scene_of(line))
        assert await anext(quick) == site.message_for(scene_of(line))
    assert await anext(slow) == site.message_for(scene_of("end Cy"))


async def test_a_quiet_stream_says_that_it_is_alive(monkeypatch):
    monkeypatch.setattr(site, "HEARTBEAT_SECONDS", 0.01)
    stream = site.Feed(lambda viewers: None).stream()
    await anext(stream)
    assert await anext(stream) == b"event: alive\ndata:\n\n"


def test_a_save_that_cannot_be_read_is_marked_and_then_shown_once_it_can():
    path = Path("shown.topout")
    path.write_text("half a copy")
    with serving(path) as running, watching(running.addresses[0]) as viewer:
        wait_until(lambda: viewer.response.readline() == b"event: unreadable\n")
        saved(title="Whole").replace(path)
        assert viewer.scene()["view"]["title"] == "Whole"


def test_stopping_ends_the_streams_and_frees_the_port():
    with ExitStack() as outlasting:
        with serving() as running:
            viewer = outlasting.enter_context(watching(running.addresses[0]))
        assert viewer.response.read() == b"data: null\n\n"
    with serving(port=urlsplit(running.addresses[0]).port) as again:
        assert again.addresses == running.addresses
