"""A scene's terrain and weather."""

from typing import get_args

import pytest

from support.games import GAMES, Game, scene
from topout_rules import Refusal, report, rules_called
from topout_rules.core.state import TerrainName, WeatherName
from topout_rules.improvise import TERRAINS, WEATHERS
from topout_rules.improvise.fitting import sketch
from topout_rules.view.climb import view_of
from topout_rules.view.players import public_state


def test_the_players_are_shown_them_as_the_gm_changes_them():
    game = Game("set scene weather storm", terrain="Tower")
    public = public_state(game.state)
    assert (view_of(public).terrain, view_of(public).weather) == ("tower", "storm")
    assert report(public).items() >= {"terrain": "tower", "weather": "storm"}.items()


@pytest.mark.parametrize("rules", GAMES)
def test_they_change_no_roll(rules):
    plain, stormy = Game("auto", rules=rules), Game("auto", rules=rules, terrain="ice", weather="storm")
    assert stormy.text == plain.text


def test_an_unknown_terrain_is_refused():
    with pytest.raises(Refusal, match="terrain"):
        scene(terrain="volcano")


def test_improvise_has_every_one_and_sets_them():
    assert (set(TERRAINS), set(WEATHERS)) == (set(get_args(TerrainName)), set(get_args(WeatherName)))
    assert (
        sketch(rules_called("5e"), "tower", 60, "rain", 1)[0].items() >= {"terrain": "tower", "weather": "rain"}.items()
    )
