"""Players who are not in the room: the names that the GM allows, and a real reverse proxy in front of the app."""

import asyncio
import json
import os
from contextlib import closing
from threading import Thread

import pytest
from playwright.sync_api import expect

from support.games import scene
from support.phones import HIGH, StandInApp, post
from support.proxy import AS_A_TUNNEL, AS_IT_COMES, NAME, free_port, nginx_path, proxy
from support.systems import PATIENCE
from support.web import TOKEN, request, serving, status_of, wait_until
from topout.climb.controller import Controller
from topout.climb.phone_messages import Seating
from topout.climb.session import Session
from topout.settings import host_name, load_settings, remember
from topout.web import sharing
from topout.web.host import Host
from topout.web.sharing import COMMAND, Seats, public_link
from topout_rules import Refusal

FROM_AFAR = {"X-Forwarded-For": "203.0.113.7"}


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        (" HTTPS://Climb.Example.org/ ", "climb.example.org"),
        ("http://climb.example.org./sixteen-letters_/?a#b", "climb.example.org"),
        ("climb.example.org:443", "climb.example.org"),
        ("https://climb.example.org:8443/", "climb.example.org:8443"),
        ("Écluse.example", "xn--cluse-9ra.example"),
    ],
)
def test_a_name_is_taken_as_people_paste_it(pasted, name):
    assert host_name(pasted) == name


@pytest.mark.parametrize(
    "pasted",
    ["", "https://", "*.example.org", "a b", "a..b", "me@a.example", "a.example:70000", "ftp://a", "\ud800", 5],
)
def test_what_is_no_name_is_refused(pasted):
    with pytest.raises(Refusal, match="is not a host name"):
        host_name(pasted)


def test_the_settings_take_one_name_or_several():
    for written in ("https://A.example/", ["a.example", "A.example"]):
        remember("allow_hosts", written)
        assert load_settings().allow_hosts == ("a.example",)
    remember("allow_hosts", ["*"])
    assert "allow_hosts: " in load_settings().complaints[0]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": NAME, "Origin": f"https://{NAME}"}, 200),
        ({"Origin": f"https://{NAME}", "X-Forwarded-Host": NAME}, 200),
        ({"Host": NAME, "Origin": f"https://{NAME}:8443"}, 403),
        ({"Host": NAME, "Origin": "https://other.example"}, 403),
        ({"Origin": "https://other.example", **FROM_AFAR}, 403),
        ({"Host": "localhost", "Origin": "https://localhost", **FROM_AFAR}, 403),
        ({"Origin": f"https://{NAME}", "X-Forwarded-Host": "other.example"}, 421),
        ({"Host": "other.example", "Origin": f"https://{NAME}", "X-Forwarded-Host": NAME}, 421),
    ],
    ids=str,
)
def test_only_a_page_at_an_allowed_name_may_act_through_a_proxy(headers, status):
    app = StandInApp()
    with serving(host_names=[NAME], call_app=app) as app.server:
        app.server.hear(Seats(Seating(())))
        assert post(app.server.addresses[0], {"type": "here", "secrets": []}, **headers)[0] == status


def test_a_proxy_does_not_pass_for_this_computer():
    with serving() as server:
        assert status_of(server.addresses[0], Host="localhost", **FROM_AFAR) == 421
    with serving(host_names=[NAME]) as server:
        address, link = server.addresses[0], public_link(NAME, TOKEN)
        server.addresses.insert(0, on_network := f"http://192.168.1.20:1/{TOKEN}/")

        def invited(**headers):
            with request(f"{address}invitations", **headers) as response:
                return [one["address"] for one in json.load(response)]

        assert invited() == [on_network, link]
        assert invited(Host=NAME) == invited(Host="localhost", **FROM_AFAR) == [link]


@pytest.fixture
def hosting(cleanup, monkeypatch):
    """A climb with its real sharing process. Returns the host, and a way to call something in the host's loop."""
    monkeypatch.setattr(sharing, "COMMAND", COMMAND)
    monkeypatch.setattr(sharing, "PORT", 0)
    loop, host = cleanup.enter_context(closing(asyncio.new_event_loop())), Host()

    def call(work, *arguments):
        async def called():
            return await result if asyncio.iscoroutine(result := work(*arguments)) else result

        return asyncio.run_coroutine_threadsafe(called(), loop).result(PATIENCE)

    (thread := Thread(target=loop.run_forever)).start()
    cleanup.callback(thread.join)
    cleanup.callback(loop.call_soon_threadsafe, loop.stop)
    wall = scene("5e", climber=HIGH, section=[{"length": 60, "dc": 10}], roll_each="move")
    call(lambda: host.open_climb(Controller(Session.begin(wall, 1))))
    cleanup.callback(call, host.close)
    cleanup.callback(call, host.close_climb, host.controller)
    call(host.let_players_act, True)
    return host, call


_FLOOD = """async () => {
  const [[, secret]] = JSON.parse(localStorage.seats);
  const headers = { "Content-Type": "application/json" };
  const post = (body) => fetch("act", { method: "POST", headers, body: JSON.stringify(body) });
  const send = async (body) => (await (await post(body)).json()).words;
  await Promise.all(Array.from({ length: 40 }, () => send({ type: "here", secrets: [secret] })));
  while (!(await send({ type: "sit", who: 1, name: "Bo" })).includes("too many"));
}"""


@pytest.mark.parametrize("settings", [AS_A_TUNNEL, AS_IT_COMES], ids=["as a tunnel", "as it comes"])
def test_players_take_seats_and_roll_through_a_real_proxy_until_its_name_is_taken_back(
    settings, hosting, cleanup, open_page
):
    if not nginx_path():
        missing = "Remote players were not tested through a proxy: install nginx and openssl."
        (pytest.fail if os.environ.get("TOPOUT_REQUIRE_PROXY") else pytest.skip)(missing)
    (host, call), port = hosting, free_port()

    def allow(*names):
        call(host.sharing.allow, names)
        wait_until(lambda: host.sharing.status.address)
        return host.sharing.status

    def seated(name):
        page = open_page(link, ignore_https_errors=True)
        page.get_by_role("button", name="Take a seat").click()
        page.get_by_role("button", name=f"Play {name}").click()
        expect(page.locator("#seat-opener")).to_have_text("Seats")
        return page

    status = allow(name := f"{NAME}:{port}")
    cleanup.enter_context(proxy(port, status.port, settings))
    link = public_link(name, status.token)
    bo = seated("Bo")
    bo.evaluate(_FLOOD)
    seated("Ana").locator("#controls .large").click()
    expect(bo.locator("#news")).to_contain_text("Ana's climb from 20 ft")
    assert [one["address"] for one in bo.evaluate("fetch('invitations').then((sent) => sent.json())")] == [link]
    assert allow().address == status.address
    expect(bo.locator("#connection")).to_contain_text("Out of date")
    assert bo.evaluate("fetch('act', { method: 'POST' }).then((sent) => sent.status)") == 421
