"""An effect that the dice aim, and the tally of a check that several make."""

from collections import Counter

import pytest

from support.games import GAMES, Game

PARTY = [{"name": "Ana", "height": 5}, {"name": "Bo"}, {"name": "Cy", "height": 8}, {"name": "Di", "height": 9}]
STONE = {"when": "round 2", "who": "random", "do": ["say It hits @who."]}


@pytest.mark.parametrize("rules", GAMES)
def test_the_dice_choose_one_of_those_on_the_wall(rules):
    games = (
        Game("round none" if rules != "unbound" else "round", rules=rules, seed=seed, climber=PARTY, event=[STONE])
        for seed in range(30)
    )
    hit = Counter(entry.sentence for game in games for entry in game.log if entry.kind == "aloud")
    assert (set(hit), hit.total()) == ({"It hits Ana.", "It hits Cy.", "It hits Di."}, 30)


def test_all_of_a_hazards_effects_are_for_the_same_one_whom_a_typed_die_can_choose():
    effects = [{"who": "random", "damage": "1"}, {"who": "random", "damage": "2"}]
    party = [{**one, "climb_speed": 30} for one in PARTY]
    game = Game(
        "hazard Stone 2", rules="5e", climber=party, hazard=[{"name": "Stone", "range": "1", "effect": effects}]
    )
    assert [climber.damage for climber in game.state.climbers] == [0, 0, 3, 0]


def test_with_nobody_on_the_wall_it_hits_nobody():
    assert "It hits" not in Game("round", rules="5e", event=[STONE]).text


@pytest.mark.parametrize(
    ("totals", "tally"),
    [
        ("15 15 3 3", "In all, 2 of 4 succeed, which is at least half."),
        ("15 3 3 3", "In all, 1 of 4 succeeds, which is fewer than half."),
        ("3 3 3 3", "In all, none of 4 succeed, which is fewer than half."),
    ],
)
def test_a_check_of_the_party_ends_with_its_tally(totals, tally):
    assert Game(f"check party on stealth 12 {totals}", rules="5e", climber=PARTY).log[-1].sentence == tally


def test_one_climber_has_no_tally_and_a_foe_is_not_counted():
    game = Game("check Ana Imp on stealth 12", rules="5e", foe=[{"name": "Imp", "hidden": True}])
    assert "In all" not in game.text
