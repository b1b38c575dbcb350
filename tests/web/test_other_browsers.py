"""A short climb in Firefox and in WebKit."""

import shutil
from contextlib import suppress

import pytest

from support.other_browsers import firefox, webkit
from support.phones import StandInApp
from support.web import is_inside, serving, wait_until
from topout.climb.phone_messages import Button, Controls, Receipt, Seating, SeatView, Tap
from topout.storage.records import Attempt
from topout.web.sharing import Seats
from topout_rules import Question, Table, parse

PICK_BO = """
  window.problems = [];
  addEventListener("error", (event) => problems.push(event.message));
  const picker = document.getElementById("character");
  picker.value = "1";
  picker.dispatchEvent(new Event("change"));
"""


@pytest.mark.parametrize(
    ("browser", "programs"),
    [(firefox, ["firefox-esr"]), (webkit, ["WebKitWebDriver", "Xvfb"])],
    ids=["firefox", "webkit"],
)
def test_it_follows_a_climb_and_a_fall(browser, programs, climb, tmp_path_factory):
    if not all(map(shutil.which, programs)):
        pytest.skip(f"The page was not tested in {browser.__name__}, which takes {' and '.join(programs)}.")
    session = climb(
        rules="5e", roll_each="move", climber=[{"name": name, "height": 20, "hp": 30} for name in ("Ana", "Bo", "Cy")]
    )
    app = StandInApp()
    with serving(call_app=app) as server, browser(tmp_path_factory.mktemp("browser")) as send:

        def run(script, *arguments):
            return send("execute/sync", script=script, args=arguments)

        def shows(selector, words):
            wait_until(lambda: words in run("return document.querySelector(arguments[0])?.textContent ?? ''", selector))

        def box(selector):
            return run("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

        send("url", url=server.addresses[0])
        shows("#turn .name", "Ana")
        run(PICK_BO)
        shows("#turn .lead", "Your next climb")
        session.do("climb Ana 19")
        shows("#news .total", "19")
        with suppress(Question):
            session.take(Attempt(*parse(Table(session.state), "letgo Bo"), decisions=True))
        shows("#turn.falling .name", "Bo is falling")
        session.do("letgo Bo")
        shows("#headline", "Bo falls 20 ft")
        assert is_inside(box(".figure.active .torso"), box("#cliff"))
        assert box("#creatures")["bottom"] <= box("#party")["bottom"] + 1

        # Browsers differ in the origin that they give for a request.
        app.server, app.receipt = server, Receipt("done", secret="Cy's", ticket="third")
        server.hear(Seats(Seating((SeatView(2, "Cy"),))))
        shows("#seat-list button", "Play")
        run("document.querySelector('#seat-list button').click()")
        server.hear(Seats(Seating((SeatView(2, "Cy", "third", 7, Controls("turn", "", Button("next", "Climb up"))),))))
        shows("#controls .large", "Climb up")
        run("document.querySelector('#controls .large').click()")
        wait_until(lambda: Tap("Cy's", 7, "next") in app.heard)
        assert run("return problems") == []
