"""A game that the product has never heard of plays, saves, forecasts and draws."""

import doctest
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from support import leg_up, scramble
from support.games import GAMES, Game, scene
from support.pilot import playing
from support.saves import saved
from support.strategies import random_script, steps
from topout.storage.save import Save
from topout_rules import RULE_SETS, Refusal, default_rules, players_view, register, report, unregister
from topout_rules.fields.catalogue import fields_of
from topout_rules.forecast import forecast
from topout_rules.stored import decode_command, encode_command
from topout_rules.view.climb import view_of
from topout_rules.view.help import rules_help
from topout_rules.view.offers import action_for, offers_for

PAGE = Path(__file__).parents[1] / "docs/games-in-python.md"
KEYS = {"rules": "scramble", "section": [{"length": 40}], "climber": [{"name": "Ana", "grip": 2, "hp": 9}, "Bo"]}


@pytest.fixture
def registered():
    register(scramble.Scramble())
    yield
    unregister("scramble")


def test_it_plays(registered):
    game = Game("climb Ana 7", "climb Ana 10", **KEYS)
    assert game["Ana"]["height"] == 15
    assert game.active == "Bo"
    assert game["Ana"]["outcomes"] == pytest.approx({"surge": 15 / 36, "scrape": 15 / 36, "failure": 6 / 36})
    assert game.do("climb Bo 10", "climb Bo 3 catch Ana 8")["Bo"]["height"] == 10


def test_it_takes_any_command_and_can_be_shown(registered):
    for seed in range(10):
        for step in steps(scene(**KEYS), random_script(Random(seed))):
            assert view_of(step.state).game == "scramble"
            assert report(*players_view(step.state, step.log))["unit"] == "ft"


def test_it_saves(registered):
    with closing(Save.open(saved("climb Ana 10", "set Bo grip 3", **KEYS))) as save:
        assert save.current().state == Game("climb Ana 10", "set Bo grip 3", **KEYS).state


def test_it_forecasts(registered):
    assert "Expect about" in forecast(scene(**KEYS), runs=200).verdict


def test_the_shared_help_speaks_its_words(registered):
    assert "(both moves)" in rules_help(RULE_SETS["scramble"])


async def test_it_draws(registered):
    async with playing(size=(160, 45), **KEYS) as gm:
        assert "Risk 7" in gm.text
        assert "Grip" in gm.text
        assert "2d6 +2. Needs 7" in gm.text
        await gm.type("10<enter>")
        assert "Ana climbs to 10 ft." in gm.text


def test_one_entry_gives_it_an_action_with_a_command_an_offer_and_a_place_in_saves():
    register(type("Lifting", (scramble.Scramble,), {"actions": (leg_up.LegUp,)})())
    try:
        game = Game(**KEYS)
        offer = next(offer for offer in offers_for(game.table, 0) if offer.name == "lift")
        assert (offer.title, offer.target, offer.cost, offer.odds) == ("Lift", "Bo", "a move", "83%")
        assert decode_command(encode_command(action_for(game.table, offer.id))) == leg_up.LegUp(who=1, helper=0)
        assert game.do("lift Bo by Ana 9")["Bo"]["height"] == 5
        assert game["Ana"]["spent"] == 1
    finally:
        unregister("scramble")


def test_once_taken_away_it_leaves_no_trace():
    register(scramble.Scramble())
    Game(climber=[{"name": "Ana", "grip": 2}])
    unregister("scramble")
    assert fields_of(default_rules(), "scene")["rules"].options == GAMES
    with pytest.raises(Refusal, match='"grip" is not known'):
        Game(climber=[{"name": "Ana", "grip": 2}])


def test_the_manual_shows_this_game_and_its_example_runs():
    assert Path(scramble.__file__).read_text("utf-8") in PAGE.read_text("utf-8")
    assert Path(leg_up.__file__).read_text("utf-8") in PAGE.read_text("utf-8")
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8", globs=vars(scramble).copy())
    assert results.attempted
    assert not results.failed
