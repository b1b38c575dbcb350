"""A fall stops the scene and asks what the players do. A reroll takes a step again."""

import pytest

from support.games import GAMES
from support.pilot import Gm, playing, running
from topout.climb.playback import recaps_of
from topout.climb.session import Session
from topout.prepare.housekeeping import rename
from topout.prepare.library import LibraryEntry
from topout.ui.screens.play.screen import PlayScreen

PAIR = [{"name": "Ana", "height": 20, "hp": 40}, {"name": "Bo", "height": 19, "hp": 40}]


async def test_it_says_how_far_and_how_bad_and_gives_each_way_out_with_its_odds():
    async with playing((80, 24), rules="5e", roll_each="move", climber=PAIR) as gm:
        await gm.type("3<enter>")
        assert "ANA IS FALLING" in gm.text
        assert "20 ft: 2d6 damage, to the ground" in gm.text
        assert "c  Bo catches          16%, may fall too" in gm.text
        assert "f  Feather Fall        100%, lands unhurt" in gm.text
        assert "!  Heroic Inspiration" in gm.text
        assert gm.session.now.number == 0


async def test_the_screen_shows_the_middle_of_the_step():
    async with playing(climber=PAIR) as gm:
        await gm.type("s7 4<enter>")
        assert "33/40" in gm.text
        await gm.type("<escape>")
        assert "33/40" not in gm.text
        assert gm.session.pending is None


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(("key", "hurt"), [(" ", True), ("f", False)])
async def test_space_lets_them_fall_and_one_key_floats_them_down(rules, key, hurt):
    async with playing(rules=rules, climber=PAIR) as gm:
        await gm.type(f"L{key}")
        assert gm.climber("Ana").height == 0
        assert bool(gm.climber("Ana").damage) == hurt


async def test_a_total_typed_before_the_key_is_the_catch():
    async with playing(climber=PAIR) as gm:
        await gm.type("L20c")
        assert "Bo catches Ana" in gm.news
        assert "called as 20" in gm.news


async def test_table_dice_ask_for_the_catch():
    async with playing(climber=PAIR) as gm:
        await gm.type("tLc")
        assert "Bo's catch" in gm.prompt


async def test_after_a_miss_the_other_ways_are_still_open():
    async with playing(rules="pf2e", climber=PAIR) as gm:
        await gm.type("L5g")
        assert "snatches at the rock, and misses" in gm.text
        assert "Grab an Edge" not in gm.text
        await gm.type("f")
        assert "Ana floats down" in gm.news


@pytest.mark.parametrize("keys", ["<enter>", "15<enter>", "a", "A", "99c"])
async def test_keys_typed_ahead_and_bad_rolls_decide_nothing(keys):
    async with playing(climber=PAIR) as gm:
        await gm.type(f"L{keys}")
        assert gm.notice
        assert "ANA IS FALLING" in gm.text


async def test_undo_takes_back_only_the_step_that_waits():
    async with playing(climber=PAIR) as gm:
        await gm.type("20<enter>Lu")
        assert "FALLING" not in gm.text
        assert gm.session.now.number == 1


async def test_it_survives_a_restart():
    async with playing(climber=PAIR) as gm:
        await gm.type("s7 4<enter>q")
        assert gm.ended
        path = gm.session.path
    async with running(lambda: PlayScreen(Session.resume(path)), driver=Gm) as gm:
        assert "ANA IS FALLING" in gm.text
        await gm.type("f")
        assert gm.climber("Ana").damage == 7


async def test_a_reroll_replaces_the_last_step_and_one_undo_brings_it_back():
    async with playing() as gm:
        await gm.type("5<enter>")
        first = gm.state
        await gm.type("20!")
        assert gm.climber("Ana").height == 3
        assert gm.climber("Ana").spent == 2
        await gm.type("u")
        assert gm.state == first


async def test_a_reroll_at_a_fall_takes_that_step_and_not_the_one_before():
    async with playing(rules="5e", roll_each="move", climber=PAIR) as gm:
        await gm.type("e3<enter>19!")
        assert "Reroll!" in gm.news
        assert gm.climber("Bo").height == 30
        assert gm.climber("Ana").turn_over
        assert "fall" not in str(recaps_of([gm.session.save]))


async def test_a_reroll_at_a_fall_throws_new_dice():
    async with playing(rules="5e", roll_each="move", climber=PAIR, seed=2) as gm:
        await gm.type("]c")
        first = gm.screen.controller.waiting.so_far[0].details
        await gm.type("!")
        _, second, *_ = gm.screen.controller.waiting.so_far if gm.screen.controller.waiting else gm.session.now.entries
        assert second.details != first


async def test_a_reroll_at_a_fall_keeps_the_rolls_of_those_who_went_before():
    async with playing(rules="5e", roll_each="move", climber=PAIR) as gm:
        await gm.type("20,12,3a")
        assert "Bo rolls again" in gm.text
        await gm.type("19!")
        assert "Reroll! Bo tries that climb again." in gm.news
        assert "called as 20" in gm.news
        assert "called as 12" in gm.news
        assert gm.climber("Ana").height == 30


async def test_onward_stops_to_show_how_a_reroll_went():
    async with playing(rules="5e", roll_each="move", climber=PAIR, section=[{"length": 200}]) as gm:
        await gm.type("3A19!")
        assert gm.climber("Ana").height == 35
        assert gm.climber("Bo").height == 19


async def test_after_a_failed_grab_the_reroll_is_of_the_grab():
    async with playing(rules="pf2e", climber=PAIR) as gm:
        await gm.type("L5g20!")
        assert "Ana finds a hold and stops" in gm.news


async def test_a_fall_that_no_failed_check_caused_offers_no_reroll():
    async with playing(rules="5e", roll_each="move", climber=PAIR) as gm:
        await gm.type("s99<enter>")
        assert "ANA IS FALLING" in gm.text
        assert "Heroic Inspiration" not in gm.text


@pytest.mark.parametrize(("keys", "damage"), [("7 ", 7), ("f", 0), ("4!7 ", 7)])
async def test_rolls_typed_ahead_for_the_round_wait_through_a_fall(keys, damage):
    async with playing(rules="5e", roll_each="move", climber=PAIR, section=[{"length": 200}]) as gm:
        await gm.type("3,18,12a")
        assert "ANA IS FALLING" in gm.text
        await gm.type(keys)
        assert gm.climber("Ana").damage == damage
        assert gm.climber("Bo").height == 34
        assert "called as 12" in gm.news


async def test_the_app_rolls_the_damage_and_leaves_the_rolls_typed_ahead():
    async with playing(rules="5e", roll_each="move", climber=PAIR, section=[{"length": 200}]) as gm:
        await gm.type("3,18,12a ")
        assert 2 <= gm.climber("Ana").damage <= 12
        assert gm.climber("Bo").height == 34


async def test_before_the_roll_the_screen_says_what_is_left_and_what_a_fall_would_cost():
    async with playing((80, 24), rules="5e", roll_each="move", climber=PAIR) as gm:
        assert "Ana · a fall: 2d6 damage, to the ground" in gm.text
        assert gm.screen.view.prompt.time_left == "move + action"


@pytest.mark.parametrize(("keys", "height"), [("20<enter>t!", 3), ("20<enter>5!t!", 3), ("20<enter>t ", 6)])
async def test_a_question_that_waits_through_a_rename_is_played_once(keys, height):
    async with playing() as gm:
        path = (await gm.type(keys)).session.path
    rename(LibraryEntry("climb", "", path), "New name")
    async with running(lambda: PlayScreen(Session.resume(path)), driver=Gm) as gm:
        await gm.type("20<enter>")
        assert (gm.state.title, gm.climber("Ana").height) == ("New name", height)


async def test_the_recap_leaves_out_a_fall_that_was_rerolled_after_a_rename():
    async with playing(rules="5e", roll_each="move", climber=PAIR) as gm:
        await gm.type("3<enter> :set scene title Later<enter>19!")
        assert gm.climber("Ana").height == 30
        assert "fall" not in str(recaps_of([gm.session.save]))
