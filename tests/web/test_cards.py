"""The page's cards and lists. One server and one page serve them all, since loading those takes longest."""

import re
from contextlib import closing, suppress
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from support.games import scene
from support.saves import play_lines
from support.scramble import Scramble
from support.web import PHONE, TV, is_inside, serving
from topout.climb.session import Session
from topout.storage.records import Attempt
from topout.web import network, site
from topout.web.qr_codes import invitations_for
from topout_rules import Question, Table, parse, register, unregister
from topout_rules.core import happenings
from topout_rules.core.questions import Reaction

SIDEWAYS = {"width": 844, "height": 390}
TABLETS_AND_TVS = [{"width": 1024, "height": 768}, {"width": 1280, "height": 720}, TV]
SARAH, LAYLA = "שרה", "ليلى"
LEFT_TO_RIGHT = """(element) => {
  const lefts = [...element.childNodes].filter((node) => node.textContent).map((node) => {
    const range = document.createRange();
    range.selectNode(node);
    return range.getClientRects()[0].left;
  });
  return lefts.length > 1 && lefts.every((left, i) => !i || left > lefts[i - 1]);
}"""


def party(*names):
    return [{"name": name, "height": 30, "hp": 40} for name in names]


@pytest.fixture(scope="module")
def page(lasting_server, open_lasting_page):
    return open_lasting_page(lasting_server.addresses[0])


@pytest.fixture
def show(lasting_server, page, cleanup, request):
    def show_(*lines, me="I play…", viewport=PHONE, title=request.node.name[:50], **keys):
        keys = {
            "rules": "5e",
            "roll_each": "move",
            "climber": party("Ana", "Bo", "Cy"),
            "section": [{"length": 90, "dc": 12}],
        } | keys
        session = play_lines(cleanup.enter_context(closing(Session.begin(scene(title=title, **keys), 1))), *lines)
        lasting_server.save_path = session.path
        page.set_viewport_size(viewport)
        expect(page.locator("h1")).to_have_text(title)
        if me:
            page.get_by_label("Your character").select_option(label=me)
        return session

    return show_


def ask(session, line, *answers):
    with suppress(Question):
        session.take(Attempt(parse(Table(session.state), line)[0], answers, table_dice=True, decisions=True))


def test_the_big_card_tells_a_roll_and_its_undoing(page, show):
    session = show("climb Ana 19", "letgo Bo", "climb Cy 17", viewport=TV)
    expect(page.locator("#news .told")).to_have_text("Cy climbs to 45 ft.")
    expect(page.locator("#news .total")).to_have_text("17")
    expect(page.locator("#news .verdict")).to_contain_text("against DC 12: success")
    session.do("undo")
    expect(page.locator("#news")).to_have_text("Taken backCy climbs to 45 ft.")
    expect(page.locator("[aria-live]")).not_to_contain_text("Bo falls")
    expect(page.locator("#headline")).not_to_contain_text("Bo falls")


def test_a_choice_follows_a_rename_and_goes_by_name_to_the_next_wall(page, show):
    play_lines(show(me="Bo"), "rename Bo Bob", "rename Cy Bo")
    expect(page.locator("#creatures h3")).to_have_text(["Bob", "Ana", "Bo"])
    show(me=None, title="Next", climber=party("Ana", "Bo", "Bob"))
    expect(page.locator("#creatures .mine h3")).to_have_text("Bob")


def test_a_faller_is_called_wherever_they_have_scrolled_and_all_through_a_catch(page, show):
    session = show(*["say Wind."] * 30, me="Bo")
    page.locator("#entries li").last.scroll_into_view_if_needed()
    expect(page.locator("#call")).to_be_hidden()
    session.do("end Ana")
    expect(page.locator("#call")).to_have_text("Your turn")
    expect(page.locator("#call")).to_be_in_viewport()
    ask(session, "letgo Bo", Reaction("catch", 2))
    expect(page.locator("#call")).to_have_text("You are falling!")
    page.locator("#call").click()
    expect(page.locator("#turn.falling .name")).to_have_text("Bo is falling")
    expect(page.locator("#turn .task")).to_contain_text("Cy's")
    expect(page.locator("#call")).to_be_hidden()


def test_a_player_in_a_crowd_is_shown_their_own_catch(page, show):
    ask(show(climber=party(*"ABCDEFGH"), me="H"), "letgo A")
    expect(page.locator("#turn .options li").first).to_contain_text("H catches")
    expect(page.locator("#call")).to_have_text("A is falling: you could catch")


def test_the_log_narrows_to_what_happened_to_me_with_its_dice(page, show):
    show("letgo Bo", "climb Ana 19", *["say Wind."] * 305, me="Bo")
    for choice in ("What happened to me", "Dice"):
        page.get_by_label(choice, exact=True).check()
    expect(page.locator("#entries")).to_contain_text("Bo falls 30 ft")
    expect(page.locator("#entries")).to_contain_text("3d6")
    expect(page.locator("#entries")).not_to_contain_text("Wind")
    page.get_by_label("What happened to me").uncheck()


def test_what_happened_to_me_has_rounds_and_causes_and_reaches_back(page, show):
    event = {"when": "round 2", "name": "Gale", "do": ["condition Bo Poisoned"]}
    busy = ["say Wind.", "set Ana athletics 1", "set Ana athletics 2"] * 8
    show("climb Bo 19", *[line for _ in range(5) for line in (*busy, "round")], me="Bo", event=[event])
    page.get_by_label("What happened to me").check()
    rows = ["Round 2", re.compile("Bo is Poisoned"), "Gale!", "Round 1", re.compile("Bo climbs to 45 ft")]
    expect(page.locator("#entries li")).to_have_text(rows)
    page.get_by_label("What happened to me").uncheck()


@pytest.mark.parametrize("viewport", [PHONE, TV])
def test_the_log_stays_still_under_somebody_who_is_reading_it(page, show, viewport):
    session = show(*(f"say Line {number}." for number in range(60)), viewport=viewport)
    line = page.locator("#entries li", has_text="Line 20.")
    line.evaluate("(line) => line.scrollIntoView({ block: 'center' })")
    before = line.bounding_box()["y"] - page.locator("#latest").bounding_box()["y"] * (viewport == TV)
    play_lines(session, "letgo Bo", "climb Ana 19")
    expect(page.locator("#entries li").first).to_contain_text("Ana climbs")
    after = line.bounding_box()["y"] - page.locator("#latest").bounding_box()["y"] * (viewport == TV)
    assert after == pytest.approx(before, abs=3)


@pytest.mark.parametrize("viewport", TABLETS_AND_TVS)
def test_the_longest_text_to_read_is_whole_and_in_paragraphs(page, show, viewport):
    paragraph = ("The wind comes round the corner of the tower. " * 11)[:490].strip()
    show(viewport=viewport, event=[{"when": "start", "text": "\n\n".join([paragraph] * 4)}])
    text = page.locator("#news .aloud")
    assert text.inner_text().split("\n\n") == [paragraph] * 4
    assert is_inside(text.bounding_box(), page.locator("#news").bounding_box())
    assert is_inside(page.locator("#turn").bounding_box(), {"x": 0, "y": 0, **viewport})


@pytest.mark.parametrize("has_rolls", [True, False])
def test_the_dice_are_drawn_however_they_are_worded_and_older_entries_show_their_words(
    page, show, monkeypatch, has_rolls
):
    def reworded(*arguments):
        entry = entry_of(*arguments)
        return replace(entry, sentence="Zut.", details=("Alors",), rolls=entry.rolls * has_rolls)

    entry_of = happenings._entry
    monkeypatch.setattr(happenings, "_entry", reworded)
    show("climb Ana 17", viewport=TV, title=f"Reworded {has_rolls}")
    expect(page.locator("#news .total.good" if has_rolls else "#news .plain")).to_have_text(
        "17" if has_rolls else "Alors"
    )


@pytest.mark.parametrize(("height", "colour"), [("top", "rgb(124, 207, 138)"), (5, "rgb(242, 181, 68)")])
def test_an_endings_banner_is_green_only_for_a_victory(page, show, height, colour):
    session = show(viewport=TV, climber=[{"name": "Ana", "height": height}])
    session.do("finish It is over.")
    expect(page.locator("#headline span")).to_have_css("background-color", colour)


def test_an_undone_fall_takes_its_banner_down(page, show):
    session = show(viewport=TV)
    session.do("letgo Bo")
    expect(page.locator("#headline")).to_contain_text("Bo falls")
    session.do("undo")
    expect(page.locator("#headline")).to_be_empty()


@pytest.mark.parametrize(("total", "outcome", "tone"), [(11, "surge", "good"), (4, "failure", "danger")])
def test_a_game_from_another_package_has_its_dice_drawn(page, show, cleanup, total, outcome, tone):
    register(Scramble())
    cleanup.callback(unregister, "scramble")
    show(f"climb Ana {total}", viewport=TV, title=outcome, rules="scramble", section=[{"length": 90, "dc": 6}])
    expect(page.locator(f"#news .total.{tone}")).to_have_text(str(total))
    expect(page.locator("#news .verdict")).to_have_text(f"Ana's climb from 30 ft against 6: {outcome}")
    expect(page.locator("#news .working")).to_contain_text("2d6")


@pytest.mark.parametrize(
    ("rules", "lines", "starts"),
    [
        ("5e", ["set Bo exhaustion 1", "condition Bo Poisoned"], ["Poisoned: ", "Exhaustion 1: each level"]),
        ("artifact", ["condition Bo Blessed +1 3 rounds"], ["Blessed: +1"]),
    ],
)
def test_a_condition_is_named_once_with_what_it_does(page, show, rules, lines, starts):
    show(*lines, me="Bo", rules=rules, section=[{"length": 90}])
    for place in ("#turn .notes", "#creatures .mine .notes"):
        for start in starts:
            expect(page.locator(f"{place} > span", has_text=start.partition(":")[0])).to_contain_text([start])
            assert page.locator(place).text_content().count(start.partition(":")[0]) == 1


def test_the_cards_have_the_story_and_the_state(page, show):
    fork = [{"length": 30}, {"length": 60, "way": [{"name": "Ivy"}, {"name": "Pipe"}]}]
    lines = ("way Bo Ivy", "condition Bo Poisoned", "set Cy height 0", "set Cy damage 40", "say A bell rings.")
    session = show(*lines, me="Bo", section=fork, clock=[{"name": "Alarm", "size": 4, "ticks": 1}])
    expect(page.locator("#clocks")).to_have_text("Alarm 1 of 4")
    expect(page.locator("#news .aloud")).to_have_text("A bell rings.")
    expect(page.locator("#turn .notes")).to_contain_text(re.compile("^Poisoned: .+clinging to the wallon Ivy"))
    expect(page.locator("#creatures .down")).to_contain_text("dying")
    session.do("finish The guards have you")
    expect(page.locator("#turn.pause .name")).to_have_text("The guards have you")


def test_a_lost_save_greys_the_page(page, show):
    path = show().path
    path.rename("aside")
    expect(page.get_by_role("status")).to_contain_text("save is lost")
    expect(page.locator("main")).to_have_css("filter", "grayscale(0.9)")
    Path("aside").rename(path)
    expect(page.get_by_role("status")).to_be_empty()


def test_right_to_left_names_do_not_turn_a_sentence_round(page, show):
    ask(show(climber=party(SARAH, LAYLA), viewport=TV), f"letgo {SARAH}")
    expect(page.locator("#turn .name")).to_have_text(f"{SARAH} is falling")
    for sentence in ("#turn .name", "#turn .options li", "#news .sentence", "#entries .sentence"):
        assert page.locator(sentence).first.evaluate(LEFT_TO_RIGHT), sentence


@pytest.mark.parametrize("count", [5, 20])
def test_a_tv_shows_the_whole_party_and_some_log_even_in_a_fall(page, show, count):
    ask(show(climber=party(*(f"Climber {number}" for number in range(count)))), "letgo 'Climber 1'")
    expect(page.locator("#turn.falling")).to_be_visible()
    for viewport in TABLETS_AND_TVS:
        page.set_viewport_size(viewport)
        page.evaluate("() => new Promise(requestAnimationFrame)")
        assert is_inside(page.locator("#creatures").bounding_box(), page.locator("#party").bounding_box())
        for part in ("#news .sentence", "#turn", "#entries li:nth-child(2)"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.95)


def test_a_phone_on_its_side_keeps_its_letters_and_scrolls_beside_the_wall(page, show):
    show(*["say Wind."] * 30, viewport=SIDEWAYS)
    expect(page.locator("html")).to_have_css("font-size", "16px")
    page.locator("#entries li").last.scroll_into_view_if_needed()
    for part in ("#entries li:last-child", "#cliff"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)


def test_the_tv_shows_a_qr_code_for_each_network(page, show, monkeypatch):
    show(viewport=TV)
    button = page.get_by_role("button", name="QR code")
    button.click()
    expect(page.locator("#invitation")).to_contain_text("Only the GM's computer")
    button.click()
    made_up = [f"http://{host}:1/token/" for host in ("192.168.1.20", "10.0.0.5", network.LOOPBACK)]
    monkeypatch.setattr(site, "invitations_for", lambda host, _: invitations_for(host, made_up))
    button.click()
    expect(page.locator("#invitation p")).to_have_text(made_up[0])
    expect(page.locator("#invitation svg")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Try another address (1 of 2)").click()
    expect(page.locator("#invitation p")).to_have_text(made_up[1])
    button.click()


def test_a_replaced_address_says_so_for_good(open_page, climb):
    climb()
    replaced = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("threading.excepthook", lambda _: None)  # The server ends with a refusal.
        with serving(was_replaced=lambda _: bool(replaced)) as server:
            page = open_page(server.addresses[0])
            expect(page.locator("#turn .name")).to_have_text("Ana")
            page.clock.install()
            replaced.append(True)
            expect(page.get_by_role("status")).to_contain_text("replaced the address")
    page.clock.run_for(5000)
    expect(page.get_by_role("status")).to_contain_text("replaced the address")


def test_everybody_who_is_to_roll_is_named_and_each_is_shown_their_own_roll(page, show):
    ask(show(me="Cy"), "check Bo Cy on stealth 12")
    expect(page.locator("#turn.yours .lead")).to_have_text("Roll now: Cy's Stealth check")
    page.get_by_label("Your character").select_option(label="I play…")
    expect(page.locator("#turn .name")).to_have_text("Bo and Cy")
    expect(page.locator("#turn .options li")).to_contain_text(["Bo · Stealth: d20", "Cy · Stealth: d20"])
