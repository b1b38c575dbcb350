"""What a phone's request must pass, at our own server on loopback. A stand-in for the app says yes to everything."""

import json
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from support.phones import StandInApp, post
from support.systems import PATIENCE
from support.web import TOKEN, request, serving, wait_until
from topout.climb.phone_messages import Receipt, Seating, SeatView, Tap
from topout.climb.phones import ticket_for
from topout.web import relay, server
from topout.web.sharing import Answer, Seats

TAP = {"type": "tap", "secret": "mine", "version": 1, "button": "next"}
SEATS = SeatView(0, "Ana", ticket_for("mine")), SeatView(1, "Bo", ticket_for("yours")), SeatView(2, "Cy")


@pytest.fixture
def app():
    stand_in = StandInApp()
    with serving(call_app=stand_in) as stand_in.server:
        stand_in.address = stand_in.server.addresses[0]
        stand_in.server.hear(Seats(Seating(SEATS)))
        yield stand_in


def test_a_request_reaches_the_app_and_its_receipt_comes_back(app):
    assert post(app.address, TAP)[0] == 200
    app.receipt = Receipt("not seated", "No.")
    status, body = post(app.address, TAP)
    assert (status, json.loads(body)["words"], app.heard) == (403, "No.", [Tap("mine", 1, "next")] * 2)


def test_the_page_is_read_only_unless_the_app_says_otherwise(app):
    with serving() as alone:
        assert post(alone.addresses[0], TAP)[0] == 405
    app.server.hear(Seats(None))
    assert (post(app.address, TAP)[0], app.heard) == (405, [])


def test_the_token_is_needed(app):
    assert (post(app.address.replace(TOKEN, "x" * 16), TAP)[0], app.heard) == (404, [])


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        *(({"Origin": origin}, 403) for origin in (None, "null", "http://other.example", "http://127.0.0.1:1")),
        ({"Host": "other.example", "Origin": "http://other.example"}, 421),
        *(({"Content-Type": kind}, 415) for kind in (None, "text/plain", "application/x-www-form-urlencoded")),
    ],
    ids=str,
)
def test_only_the_page_itself_may_ask(app, headers, status):
    assert (post(app.address, TAP, **headers)[0], app.heard) == (status, [])


def test_no_other_site_is_given_leave_to_ask(app):
    with request(f"{app.address}act", "OPTIONS", Origin="http://other.example") as response:
        assert (response.status, response.getheader("Access-Control-Allow-Origin")) == (405, None)


BAD = {
    "empty": b"",
    "not UTF-8": b'{"type": "leave", "secret": "\xff"}',
    "half a character": b'{"type": "leave", "secret": "\\ud800"}',
    "deep": b'{"x":' + b"[" * 2000,
    "a list": [TAP],
    "the GM's": {"type": "undo"},
    "a line": {"type": "line", "line": "climb Ana 20"},
    "another's": TAP | {"who": 1},
    "no version": TAP | {"version": None},
    "a long text": TAP | {"blank": "x" * 201},
}


@pytest.mark.parametrize("body", BAD.values(), ids=BAD)
def test_a_bad_request_is_refused_in_words(app, body):
    status, answer = post(app.address, body)
    assert (status, app.heard) == (400, [])
    assert "cannot read" in json.loads(answer)["words"]


def test_a_large_request_is_refused(app):
    assert (post(app.address, b" " * relay.MOST_BYTES + json.dumps(TAP).encode())[0], app.heard) == (413, [])


def half_sent(address):
    parts = urlsplit(address)
    head = f"POST {parts.path}act HTTP/1.1\r\nHost: {parts.netloc}\r\nOrigin: http://{parts.netloc}\r\n"
    slow = socket.create_connection((parts.hostname, parts.port), PATIENCE)
    slow.sendall(f"{head}Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{{".encode())
    return slow


def test_a_request_that_never_ends_is_given_up(app, monkeypatch):
    monkeypatch.setattr(relay, "SECONDS_TO_SEND", 0.01)
    with half_sent(app.address) as slow:
        assert b" 408 " in slow.recv(100)


def test_a_flood_is_cut_off_for_a_while_and_uses_up_no_other_seats_rate(app, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(relay, "monotonic", lambda: now[0])
    for rate in ("FOR_A_SEAT", "TAKING_A_SEAT", "FOR_STRANGERS"):
        monkeypatch.setattr(relay, rate, relay.Rate(2, 1))
    floods = (
        [TAP | {"secret": "made"}, TAP | {"secret": "up"}, {"type": "sit", "who": 2, "name": "Nobody"}],
        [TAP, {"type": "here", "secrets": ["mine"]}, TAP],
        [{"type": "sit", "who": 0, "name": "Ana"}] * 3,
        [TAP | {"secret": "yours"}] * 3,
        [{"type": "sit", "who": 2, "name": "Cy"}] * 3,
    )
    assert [[post(app.address, body)[0] for body in flood] for flood in floods] == [[200, 200, 429]] * 5
    now[0] += 1
    assert [post(app.address, TAP)[0] for _ in range(2)] == [200, 429]


def test_requests_that_are_half_sent_make_way_for_a_phone(app, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 3)
    with ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(half_sent(app.address))
            assert post(app.address, TAP)[0] == 200


def test_a_stalled_app_is_not_handed_a_heap(app, monkeypatch):
    monkeypatch.setattr(relay, "SECONDS_TO_ANSWER", 0.01)
    monkeypatch.setattr(relay, "MOST_UNANSWERED", 2)
    app.receipt = None
    assert [post(app.address, TAP)[0] for _ in range(3)] == [504, 504, 503]
    assert post(app.address, TAP | {"secret": "yours"})[0] == 504
    app.receipt = Receipt("done")
    app.server.hear(Answer(0, app.receipt))
    wait_until(lambda: post(app.address, TAP)[0] == 200)
