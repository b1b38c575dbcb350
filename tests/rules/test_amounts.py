"""Dice as a bonus, halved damage, Slow Fall, and a foe's second attack."""

import pytest

from support.games import Game
from topout_rules import Refusal

WALL = {"rules": "5e", "section": [{"length": 100}]}
ANA = {"name": "Ana", "athletics": 4, "hp": 60, "height": 40}
ARCHER = {"name": "Orc", "ranged": True, "attack": 5, "damage": "2d6"}


@pytest.mark.parametrize(
    ("lines", "odds"),
    [
        (["bonus Ana 1d4"], 0.625),
        (["bonus Ana -1d4"], 0.375),
        (["condition Ana Blessed +1d4+1 3 rounds"], 0.675),
        (["condition Ana Blessed + d4", "condition Ana Baned -1d4"], 0.5),
    ],
)
def test_added_dice_count_exactly(lines, odds):
    assert Game(*lines, climber=[ANA], **WALL)["Ana"]["odds"] == pytest.approx(odds)


def test_added_dice_are_rolled_straight_after_the_check():
    game = Game("bonus Ana +1d4", "climb Ana 12 3", climber=[ANA], **WALL)
    assert (game["Ana"]["height"], game["Ana"]["bonus"]) == (55, None)
    assert "+3 from the GM (+1d4)" in game.text
    assert Game("condition Ana Baned -1d4", "climb Ana 14 4 9", climber=[ANA], **WALL)["Ana"]["damage"] == 9


def test_added_dice_help_on_a_d100_and_can_make_a_climb_possible():
    keys = {"rules": "artifact", "climber": [{"name": "Ana", "strength": 40}]}
    assert Game("bonus Ana +1d10", **keys)["Ana"]["odds"] == pytest.approx(Game(**keys)["Ana"]["odds"] + 0.055)
    steep = Game("bonus Ana +1d4", "next", rules="5e", section=[{"length": 60, "dc": 24}], climber=["Ana"])
    assert "Ana's climb" in steep.text


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("struck Ana 15/2", 7),
        ("struck Ana 8d6/2 27", 13),
        ("struck Ana 8d6+2 / 2 29", 14),
        ("attack Orc Ana 18 9/2", 4),
        ("letgo Ana 15/2", 7),
    ],
)
def test_any_damage_can_be_halved(line, damage):
    assert Game(line, climber=[ANA], foe=[ARCHER], **WALL)["Ana"]["damage"] == damage


def test_pathfinder_halves_after_doubling_and_halves_a_fall_with_no_dice():
    keys = WALL | {"rules": "pf2e", "climber": [ANA], "foe": [ARCHER]}
    assert Game("attack Orc Ana 25 9/2", **keys)["Ana"]["damage"] == 9
    assert Game("letgo Ana /2", **keys)["Ana"]["damage"] == 10


@pytest.mark.parametrize("line", ["climb Ana 18/2", "struck Ana 9/3", "struck Ana 9/2/2", "bonus Ana +9d100"])
def test_what_cannot_be_halved_or_added_is_refused(line):
    with pytest.raises(Refusal):
        Game(line, climber=[ANA], **WALL)


@pytest.mark.parametrize(("rolled", "damage"), [(20, 5), (12, 0)])
def test_slow_fall_comes_off_the_dice(rolled, damage):
    game = Game(climber=[ANA | {"slow_fall": 15, "hp": 9}], **WALL)
    assert game["Ana"]["fall"]["goes_down"] == pytest.approx(1 / 6**4)
    assert game.do(f"letgo Ana {rolled}")["Ana"]["damage"] == damage


@pytest.mark.parametrize(("height", "roll", "damage"), [(45, 40, 7), (90, 30, 3)])
def test_a_foe_uses_the_attack_that_reaches(height, roll, damage):
    orc = {"name": "Orc", "height": height, "attack": 30, "damage": "7", "ranged_attack": 20, "ranged_damage": "3"}
    game = Game("end Ana", f"next {roll}", climber=[ANA], foe=[orc], **WALL)
    assert game["Ana"]["damage"] == damage


def test_a_second_attack_is_no_counterattack():
    game = Game(rules="unbound", foe=[{"name": "Orc", "height": 20, "ranged_damage": "1d4"}])
    with pytest.raises(Refusal, match="whose reach is"):
        game.do("counter Orc Ana")
