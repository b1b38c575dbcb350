"""The page's own part when taps are late or replies are lost, in Chromium, at a climb with no screen."""

from contextlib import contextmanager
from threading import Lock

import pytest
from playwright.sync_api import expect

from support.phones import Party
from support.web import serving, wait_until
from topout.climb.phone_messages import Tap
from topout.web.sharing import Answer, Seats

FORK = [{"length": 60, "way": [{"name": "Ivy", "dc": 14}, {"name": "Pipe", "dc": 10}]}]
HIDDEN = 'Object.defineProperty(document, "hidden", { value: true, configurable: true })'


class Evening:
    def __init__(self, cleanup, open_page, session, name):
        self.party, self.taps, self.lock = Party([], session=session), [], Lock()
        self.server = cleanup.enter_context(serving(session.path, call_app=self._take_call))
        self.server.hear(Seats(self.party.phones.seating()))
        self.page = open_page(self.server.addresses[0], has_touch=True)
        self.page.get_by_role("button", name="Take a seat").tap()
        self.page.get_by_role("button", name=f"Play {name}").tap()
        self.sheet, self.total = self.page.locator("#controls"), self.page.get_by_label("Your own total")
        expect(self.sheet).to_be_visible()

    def _take_call(self, call):
        with self.changing():
            self.taps += [call.request] * isinstance(call.request, Tap)
            self.server.hear(Answer(call.number, self.party.phones.answer(call.request)))

    @contextmanager
    def changing(self):
        with self.lock:
            yield self.party
            self.server.hear(Seats(self.party.phones.seating()))


@pytest.fixture
def evening(cleanup, open_page, climb):
    return lambda name, **keys: Evening(cleanup, open_page, climb(rules="5e", roll_each="move", **keys), name)


def test_a_tap_whose_reply_is_lost_is_sent_again_and_counts_once(evening):
    at, lost = evening("Ana", section=[{"length": 90, "dc": 10}]), []

    def lose_the_first_reply(route):
        if '"tap"' in route.request.post_data and not lost:
            lost.append(route.fetch())
            return route.abort()
        return route.continue_()

    at.page.route("**/act", lose_the_first_reply)
    at.total.fill("9")
    at.sheet.locator(".large").tap()
    expect(at.sheet.locator(".large")).to_be_disabled()
    expect(at.sheet.locator(".large")).to_be_enabled()
    assert (len(at.taps), at.party.session.now.number) == (2, 1)
    expect(at.sheet.locator(".trouble")).to_be_empty()
    expect(at.total).to_have_value("")


def test_a_typed_total_outlasts_a_clocks_tick_and_an_odd_one_can_be_corrected(evening):
    at = evening("Ana", section=FORK, clock=[{"name": "Alarm", "size": 6}])
    at.total.fill("-5")
    with at.changing() as party:
        party.gm("tick Alarm")
    expect(at.page.locator("#page")).to_contain_text("1 of 6")
    at.sheet.get_by_role("button", name="Ivy").tap()
    expect(at.sheet.locator(".large")).to_contain_text("Needs 14")
    expect(at.total).to_have_value("-5")
    at.sheet.locator(".large").tap()
    expect(at.sheet.locator(".trouble")).to_contain_text("Correct it")
    at.total.fill("15")
    at.sheet.locator(".large").tap()
    wait_until(lambda: at.party.session.state.climbers[0].height)


def test_the_slower_friend_reads_who_caught_first_and_their_next_button_waits(evening):
    at = evening("Cy", climber=[{"name": name, "height": 20, "hp": 99} for name in ("Ana", "Bo", "Cy")])
    with at.changing() as party:
        party.sit("Bo")
        party.gm("end Ana", "end Bo", "letgo Ana")
    expect(at.sheet.locator(".large")).to_contain_text("catch")
    with at.changing() as party:
        bo = party["Bo"]
        party.phones.answer(Tap(party.secrets[bo.ticket], bo.version, bo.controls.main.id, "20"))
    expect(at.sheet.locator(".trouble")).to_have_text("Bo got there first.")
    expect(at.sheet.locator(".large")).to_be_disabled()
    expect(at.sheet.locator(".large")).to_be_enabled()


def test_a_tab_that_loads_hidden_opens_its_stream_only_when_it_is_shown(open_page):
    page, asked = open_page(), []
    page.add_init_script(HIDDEN)
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    page.reload()
    expect(page.locator("body.started")).to_be_attached()
    assert ("main.js" in asked, "events" in asked) == (True, False)
    with page.expect_request("**/events"):
        page.evaluate(f'{HIDDEN.replace("true,", "false,")}; document.dispatchEvent(new Event("visibilitychange"))')


def test_a_total_that_can_mean_two_results_is_asked_about(cleanup, open_page, climb):
    at = Evening(cleanup, open_page, climb(rules="highest", section=[{"length": 60}]), "Ana")
    at.total.fill("6")
    at.sheet.locator(".large").tap()
    expect(at.sheet).to_contain_text("Which result is that?")
    expect(at.total).to_be_hidden()
    at.sheet.get_by_role("button", name="Critical").tap()
    expect(at.page.locator("body")).to_contain_text("Ana climbs to 12 m")
