"""What a phone's request must pass, at our own server on loopback. A stand-in for the app says yes to everything."""

import json
import socket
from urllib.parse import urlsplit

import pytest

from support.phones import StandInApp, post
from support.systems import PATIENCE
from support.web import TOKEN, request, serving, wait_until
from topout.climb.phone_messages import Receipt, Seating, Tap
from topout.web import relay
from topout.web.sharing import Answer, Seats

TAP = {"type": "tap", "secret": "mine", "version": 1, "button": "next"}


@pytest.fixture
def app():
    stand_in = StandInApp()
    with serving(call_app=stand_in) as stand_in.server:
        stand_in.address = stand_in.server.addresses[0]
        stand_in.server.hear(Seats(Seating(())))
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


def test_a_request_that_never_ends_is_given_up(app, monkeypatch):
    monkeypatch.setattr(relay, "SECONDS_TO_SEND", 0.01)
    parts = urlsplit(app.address)
    head = f"POST {parts.path}act HTTP/1.1\r\nHost: {parts.netloc}\r\nOrigin: http://{parts.netloc}\r\n"
    with socket.create_connection((parts.hostname, parts.port), PATIENCE) as slow:
        slow.sendall(f"{head}Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{{".encode())
        assert b" 408 " in slow.recv(100)


def test_a_flood_is_cut_off_for_its_seat_then_for_its_address_and_only_for_a_while(app, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(relay, "monotonic", lambda: now[0])
    monkeypatch.setattr(relay, "FOR_A_SEAT", relay.Rate(2, 1))
    monkeypatch.setattr(relay, "FROM_AN_ADDRESS", relay.Rate(5, 1))
    assert [post(app.address, TAP | {"secret": secret})[0] for secret in "aaabcd"] == [200, 200, 429, 200, 200, 429]
    now[0] += 1
    assert [post(app.address, TAP)[0] for _ in range(2)] == [200, 429]


def test_a_stalled_app_is_not_handed_a_heap(app, monkeypatch):
    monkeypatch.setattr(relay, "SECONDS_TO_ANSWER", 0.01)
    monkeypatch.setattr(relay, "MOST_UNANSWERED", 2)
    app.receipt = None
    assert [post(app.address, TAP)[0] for _ in range(3)] == [504, 504, 503]
    app.receipt = Receipt("done")
    app.server.hear(Answer(0, app.receipt))
    wait_until(lambda: post(app.address, TAP)[0] == 200)
