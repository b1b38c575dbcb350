"""The replay in one file, opened from disk with no network. `open_page` fails if it asks for anything else."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.games import scene
from support.phones import HIGH
from support.replays import replay_of
from support.saves import play_lines
from support.web import PHONE, TV, is_inside
from topout.climb.session import Session
from topout.storage.save import Save


@pytest.fixture
def open_replay(open_page):
    def open_(*walls, viewport=TV, **options):
        save = None
        for lines, keys in walls:
            save = play_lines(Session.unsaved(scene("5e", **{"climber": HIGH, **keys}), 1, after=save), *lines).save
        Path("replay.html").write_bytes(replay_of(save))
        return open_page(Path("replay.html").absolute().as_uri(), viewport, offline=True, **options)

    return open_


EVENING = (
    (["end Ana", "letgo Bo", "round"], {"title": "First"}),
    (["end Ana", "letgo Cy"], {"title": "Second"}),
)


def at_the_start(page):
    page.keyboard.press("End")
    page.keyboard.press("Home")
    return page


def test_it_plays_the_whole_evening_by_itself_and_acts_out_the_falls(open_replay):
    page = open_replay(*EVENING, viewport=PHONE, reduced_motion="no-preference")
    page.get_by_label("Speed").select_option("4")
    expect(page.locator("#headline")).to_contain_text("Cy falls")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator("#cliff")).not_to_have_class("moving")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#title")).to_have_text("First")
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_keys_step_and_jump(open_replay):
    page = at_the_start(open_replay(*EVENING))
    keys = ["ArrowLeft", "ArrowRight", "f", "f", "f", "F", "]", "]", "[", "Home", "End"]
    places = [page.keyboard.press(key) or int(page.get_by_role("slider").input_value()) for key in keys]
    assert places == [0, 1, 2, 6, 6, 2, 3, 4, 3, 0, 6]
    speeds = [page.keyboard.press(key) or page.get_by_label("Speed").input_value() for key in "--+++++"]
    assert speeds == ["0.5", "0.5", "1", "2", "4", "4", "4"]
    page.keyboard.press("-")
    page.keyboard.press(" ")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_a_small_phone_has_every_control_in_reach(open_replay):
    screen = {"width": 320, "height": 568}
    page = at_the_start(open_replay(*EVENING, viewport=screen, has_touch=True))
    for control in page.locator("#replay").locator("button, select, input").all():
        assert is_inside(box := control.bounding_box(), {"x": 0, "y": 0, **screen})
        assert min(box["width"], box["height"]) >= 36
    page.get_by_role("button", name="Next fall").tap()
    expect(page.locator("#news")).to_contain_text("Bo falls")
    jumps = [words.partition(" falls")[0] for words in page.get_by_label("Jump to").locator("option").all_inner_texts()]
    assert jumps == ["Jump to…", "Start of First", "Round 1: Bo", "Start of Second", "Round 1: Cy"]
    page.get_by_label("Jump to").select_option(label="Start of Second")
    expect(page.locator("#title")).to_have_text("Second")
    expect(page.locator("#headline")).to_be_empty()
    expect(page.get_by_label("Jump to")).to_have_value("-1")  # So the same place can be chosen again.
    page.get_by_role("slider").fill("1")
    expect(page.locator("#news")).to_contain_text("Ana")


def test_going_down_is_no_fall_to_jump_to(open_replay):
    page = open_replay((["struck Ana 5", "letgo Bo"], {"climber": [{"name": "Ana", "hp": 5}, *HIGH[1:]]}))
    at_the_start(page).get_by_role("button", name="Next fall").click()
    expect(page.locator("#news")).to_contain_text("Bo falls")


def test_the_oldest_saves_have_their_falls(open_page):
    old = shutil.copy(Path(__file__).parents[1] / "data" / "format-1.topout", "old.topout")
    with closing(Save.open(Path(old))) as save:
        Path("replay.html").write_bytes(replay_of(save))
    page = at_the_start(open_page(Path("replay.html").absolute().as_uri(), TV, offline=True))
    page.get_by_role("button", name="Next fall").click()
    expect(page.locator("#news")).to_contain_text("Brann falls")


@pytest.mark.parametrize("text", ["</script><img src=x>", "<!--<script> </body>", "&amp; \\u003c ${1} \u2028\u2029!"])
def test_names_and_words_stay_text(open_replay, text):
    page = open_replay(([], {"title": text, "climber": [{"name": text}], "event": [{"when": "start", "text": text}]}))
    shown = " ".join(text.split())
    for place in ("#title", "#creatures h3", "#entries", ".jumps"):
        expect(page.locator(place)).to_contain_text(shown)
    assert page.locator("img, script").count() == 3
