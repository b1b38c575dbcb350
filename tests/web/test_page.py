"""The page, in a real browser."""

import re
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.web import PHONE, TV, is_inside, serving, wait_until
from topout.storage.records import Attempt
from topout_rules import Question, Table, parse

RECORD_MOVES = """() => {
  window.moves = new Set();
  const note = (changes) => changes.forEach(({ target }) => moves.add(target.dataset.doing));
  new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ["data-doing"] });
}"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# What Chromium 85 or Safari 15 lacks, of what a page like this is likely to use. The lint knows the rest.
REMOVE_NEWER_METHODS = """
  for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed"]) delete Array.prototype[name];
  delete String.prototype.at;
  delete Element.prototype.replaceChildren;
  delete Object.hasOwn;
  delete window.structuredClone;
"""
NEWER_CSS = r"(?<=:)(is|where|has)\(|\b(inset|padding-block|contain|text-wrap):|(?<=\d)[sd]vh"


def make_unknown(page, files, pattern):
    """Spoil what matches in these files, so that the browser takes it as one that had never heard of it would."""

    def answer(route):
        response = route.fetch()
        route.fulfill(response=response, body=re.sub(pattern, r"unknown-\g<0>", response.text()))

    page.route(files, answer)


def make_old(page):
    page.add_init_script(REMOVE_NEWER_METHODS)
    make_unknown(page, "**/*.css", NEWER_CSS)


def test_it_waits_for_a_climb_and_then_follows_it(open_page, climb):
    page = open_page()
    expect(page.locator("#turn")).to_contain_text("Waiting for the GM")
    session = climb(rules="5e", roll_each="move", section=[{"length": 60}])
    expect(page.locator("#turn .name")).to_have_text("Ana")
    expect(page.locator("#turn .needs")).to_contain_text("Needs")
    expect(page.get_by_role("img")).to_have_accessible_name("A wall of 60 ft. Section 1 to 60 ft, 90°.")
    session.do("climb Ana 19")
    expect(page.locator("#entries li").first).to_contain_text("Ana climbs to 15 ft")
    expect(page.locator("[aria-live]")).to_contain_text("Ana climbs to 15 ft")
    session.do("set scene hide_targets true")
    expect(page.locator("main")).not_to_contain_text("Needs")
    expect(page.locator("main")).not_to_contain_text("DC")
    expect(page.locator("main")).not_to_contain_text("%")


def test_names_are_only_ever_text(open_page, climb):
    name = "<img src=x onerror=alert(1)>"
    climb(title=name, climber=[name], section=[{"length": 9, "name": name}], foe=[{"name": "<b>Imp</b>"}])
    page = open_page()
    expect(page.locator("#turn .name")).to_have_text(name)
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.locator("#creatures")).to_contain_text("<b>Imp</b>")
    expect(page.locator("img")).to_have_count(0)


def test_a_picked_character_leads_and_is_remembered(open_page, climb):
    session = climb()
    page = open_page()
    page.get_by_label("Your character").select_option("Bo")
    page.reload()
    expect(page.locator("#turn .name")).to_have_text("Bo")
    expect(page.locator("#turn .meanwhile span")).to_have_text(["Now: Ana", "You are the next climber"])
    expect(page.locator("#creatures h3").first).to_have_text("Bo")
    session.do("end Ana")
    expect(page.locator("#turn .lead")).to_contain_text("Your turn")


@pytest.mark.parametrize("viewport", [PHONE, TV], ids=["phone", "tv"])
def test_it_fits_and_keeps_the_turn_in_view(open_page, climb, viewport):
    page = open_page(viewport=viewport)
    screen = {"x": 0, "y": 0, **viewport}
    for count, length, height in ((1, 7, 3), (6, 40, 30), (20, 7, 0), (20, 300, 170)):
        title = f"{count} on {length}"
        party = [
            {"name": f"Climber {number}", "hp": 20, "height": height if number < 6 else 0} for number in range(count)
        ]
        climb(title=title, climber=party, section=[{"length": length}])
        expect(page.locator("h1")).to_have_text(title)
        expect(page.locator(".figure")).to_have_count(count)
        assert is_inside(page.locator(".figure.active .torso").bounding_box(), page.locator("#cliff").bounding_box())
        assert is_inside(page.locator(".tag.active").bounding_box(), page.locator("#cliff").bounding_box())
        expect(page.locator("#cliff")).to_be_in_viewport(ratio=0.9)
        assert is_inside(page.locator("#turn").bounding_box(), screen)
        assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
        assert is_inside(page.locator("#creatures").bounding_box(), page.locator("#party").bounding_box())


def test_figures_climb_slip_are_caught_and_fall(open_page, climb):
    party = [{"name": name, "height": 12} for name in ("Ana", "Bo", "Cy", "Di")]
    session = climb("anchor Cy", climber=party)
    page = open_page(reduced_motion="no-preference")
    expect(page.locator(".figure")).to_have_count(4)
    page.evaluate(RECORD_MOVES)
    for line, move in (("climb Ana 20", "climb"), ("climb Bo 2", "slip"), ("letgo Cy", "caught"), ("letgo Di", "fall")):
        session.do(line)
        wait_until(partial(page.evaluate, "(move) => moves.has(move)", move))
    expect(page.locator("#headline")).to_contain_text("Di falls 12 m")


def test_with_reduced_motion_nothing_moves_and_dark_mode_is_dark(open_page, climb):
    session = climb(climber=[{"name": "Ana", "height": 12}])
    page = open_page(color_scheme="dark")
    expect(page.locator(".figure")).to_have_count(1)
    page.evaluate(RECORD_MOVES)
    session.do("letgo Ana")
    expect(page.locator("#headline")).to_contain_text("Ana falls")
    assert page.evaluate("[...moves]") == [""]
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 20, 27)")


def test_a_fall_that_waits_for_a_reaction_leads(open_page, climb):
    session = climb(rules="pf2e", climber=[{"name": "Ana", "height": 20}, {"name": "Bo", "height": 20}])
    page = open_page()
    with suppress(Question):
        session.take(Attempt(*parse(Table(session.state), "letgo Bo"), decisions=True))
    expect(page.locator("#turn.falling .name")).to_have_text("Bo is falling")
    expect(page.locator("#turn .options li").first).to_be_visible()


def test_a_sleeping_phone_gives_up_its_place_and_catches_up_on_waking(open_page, climb):
    session, counts = climb(), []
    with serving(on_viewers=counts.append) as server:
        page = open_page(server.addresses[0])
        expect(page.locator("#turn .name")).to_have_text("Ana")
        page.evaluate(SET_HIDDEN, True)
        wait_until(lambda: counts == [1, 0])
        session.do("end Ana")
        page.evaluate(SET_HIDDEN, False)
        expect(page.locator("#turn .name")).to_have_text("Bo")


def test_it_says_when_it_is_out_of_date_and_comes_back_by_itself(open_page, climb):
    session = climb()
    with serving() as server:
        page = open_page(server.addresses[0])
        expect(page.locator("#turn .name")).to_have_text("Ana")
    port = urlsplit(server.addresses[0]).port
    expect(page.get_by_role("status")).to_have_text("Out of date. Reconnecting…")
    session.do("end Ana")
    with serving(port=port):
        expect(page.locator("#turn .name")).to_have_text("Bo")
        expect(page.get_by_role("status")).to_be_empty()
    with serving(port=port, token="another-address_"):
        expect(page.get_by_role("status")).to_contain_text("the address may have changed")


@pytest.mark.parametrize("viewport", [PHONE, TV], ids=["phone", "tv"])
def test_the_oldest_browsers_lay_it_out_the_same_and_play_a_fall(open_page, climb, viewport):
    session = climb("rope 20", climber=[{"name": "Ana Lee", "height": 25}, "Bo"], section=[{"length": 300}])
    new = open_page(viewport=viewport)
    old = open_page(new.url, viewport, reduced_motion="no-preference", prepare=make_old)
    for page in (new, old):
        expect(page.locator(".figure")).to_have_count(2)
    for part in ("#cliff", "#overview", "#news", "#headline", "#turn", "#creatures", "#latest", ".tag.active"):
        assert old.locator(part).bounding_box() == new.locator(part).bounding_box(), part
    old.evaluate(RECORD_MOVES)
    session.do("letgo 'Ana Lee'")
    wait_until(partial(old.evaluate, "moves.has('fall')"))


@pytest.mark.parametrize(
    ("files", "lacking"),
    [("**/*.js", r"\?\?="), ("**/*.js", r"#draw"), ("**/*.js", "ResizeObserver"), (re.compile("/$"), "module")],
    ids=["logical assignment", "private methods", "ResizeObserver", "modules"],
)
def test_an_older_browser_is_told_so(browser, climb, files, lacking):
    climb()
    with serving() as server, browser.new_page() as page:
        make_unknown(page, files, lacking)
        page.goto(server.addresses[0])
        expect(page.locator("body")).to_have_text(re.compile("^This browser cannot show the climb.*Chrome 85"))
