"""The conditions that the d20 games know by name."""

import pytest

from support.games import IN_FEET, Game
from topout_rules import Refusal
from topout_rules.engine.checks import skill_check
from topout_rules.engine.foes import attack_check
from topout_rules.forecast import forecast

ANA = {"name": "Ana", "height": 30, "hp": 60, "athletics": 4, "save": 2, "ac": 15}
BO = ANA | {"name": "Bo"}
ORC = {"name": "Orc", "height": 35, "attack": 5, "hp": 40}


def game(rules, *lines, ana=(), orc=(), **keys):
    party, foes = [ANA | dict(ana), BO], [ORC | dict(orc)]
    return Game(*lines, **{"rules": rules, "section": [{"length": 90, "dc": 15}], "climber": party, "foe": foes} | keys)


def attack_on_ana(played):
    return attack_check(played.table, played.table[-1], played.table[0])


def anas(played, skill):
    return skill_check(played.table, played.table[0], skill, 15)


@pytest.mark.parametrize(
    ("condition", "check", "dexterity", "wisdom"),
    [
        ("POISONED", -1, 0, 0),
        ("Poisoned disadvantage", -1, 0, 0),
        ("Restrained", 0, -1, 0),
        ("Hexed slight", -1, -1, -1),
    ],
)
def test_which_5e_rolls_have_disadvantage(condition, check, dexterity, wisdom):
    played = game("5e", f"condition Ana {condition}")
    assert [anas(played, skill).dice.extra for skill in ("stealth", "dexterity", "wisdom")] == [
        check,
        dexterity,
        wisdom,
    ]


def test_the_stunned_fail_a_dexterity_save_with_no_roll():
    played = game(
        "5e", "condition Ana Stunned", "check Ana on dexterity 5 for 10 half", "check Ana on wisdom 5 for 9 12"
    )
    assert played["Ana"]["damage"] == 10


@pytest.mark.parametrize(
    ("condition", "height", "edge"), [("Prone", 5, 1), ("Prone", 10, -1), ("Restrained", 10, 1), ("Grappled", 5, 0)]
)
def test_5e_attacks_on_a_condition(condition, height, edge):
    played = game("5e", f"condition Ana {condition}", ana={"height": 0}, orc={"height": height, "ranged": True})
    assert attack_on_ana(played).dice.extra == edge


def test_the_incapacitated_move_but_neither_dash_nor_catch():
    played = game("5e", "condition Ana Incapacitated", roll_each="move")
    with pytest.raises(Refusal, match="Ana is Incapacitated"):
        played.do("letgo Bo catch Ana")
    assert played.do("climb Ana 20").active == "Bo"


@pytest.mark.parametrize("rules", IN_FEET)
@pytest.mark.parametrize("condition", ["Paralyzed", "Unconscious", "Prone"])
def test_some_conditions_are_a_fall(rules, condition):
    assert game(rules, f"condition Ana {condition}")["Ana"]["height"] == 0
    assert game(rules, f"condition Ana {condition}", ana={"fly_speed": 30})["Ana"]["height"] == 0
    assert game(rules, f"condition Orc {condition}", orc={"fly_speed": 30})["Orc"]["height"] == 0
    assert game(rules, f"condition Orc {condition}")["Orc"]["height"] == 35


@pytest.mark.parametrize("rules", IN_FEET)
def test_the_paralyzed_hang_on_the_rope_with_no_turn_until_it_is_gone(rules):
    played = game(rules, "condition Ana Paralyzed", "round", rope="top")
    assert (played["Ana"]["height"], played.active) == (30, "Bo")
    assert played.do("rope off")["Ana"]["height"] == 0


@pytest.mark.parametrize("rules", IN_FEET)
def test_the_paralyzed_hold_nobody(rules):
    played = game(rules, "anchor Bo", "tie Ana Bo", "condition Bo Paralyzed", "letgo Ana")
    assert (played["Ana"]["height"], played["Bo"]["height"]) == (0, 30)


def test_a_grappled_flyer_on_the_rope_falls_only_once():
    played = game("5e", "condition Ana Grappled", "round", "end Ana", ana={"fly_speed": 30}, rope="top")
    assert played.text.count("The rope catches Ana") == 1


def test_a_5e_flyer_that_is_held_does_not_chase():
    orc = {"chases": True, "fly_speed": 60, "height": 60}
    played = game("5e", "condition Orc Grappled", "round", "end Ana", "end Bo", orc=orc)
    assert (played["Orc"]["height"], played["Orc"]["prone"], played.active) == (0, True, None)


@pytest.mark.parametrize("written", ["Frightened 2", "frightened -2"])
def test_only_the_worst_pathfinder_penalty_counts(written):
    played = game("pf2e", f"condition Ana {written}", "condition Ana Clumsy 3", "condition Ana Hexed -1")
    assert [anas(played, skill).modifier for skill in ("athletics", "reflex", "will")] == [-3, -4, -3]
    assert attack_on_ana(played.do("condition Ana Grabbed")).target == 15 - 3 - 2


def test_enfeebled_is_for_athletics_and_clumsy_for_acrobatics():
    wall = [{"length": 90, "dc": 15, "skill": "acrobatics"}]
    odds = [game("pf2e", f"condition Ana {one} 2", section=wall)["Ana"]["odds"] for one in ("Enfeebled", "Clumsy")]
    assert odds == pytest.approx([0.3, 0.2])


def test_frightened_drops_once_a_round_as_the_turn_ends_or_is_passed():
    def value():
        return [-condition["modifier"] for condition in played["Ana"]["conditions"]]

    played = game("pf2e", "condition Ana Frightened 3", "climb Ana 20")
    assert value() == [3]
    for line, left in (("end Ana", [2]), ("round", [2]), ("round", [1]), ("end Ana", [])):
        played.do(line)
        assert value() == left
    played.do("condition Ana Frightened 1", "round")
    assert value() == [1]


def test_slowed_takes_actions_from_climbers_and_strikes_from_foes():
    assert game("pf2e", "condition Ana Slowed 1", "climb Ana 20", "climb Ana 20").active == "Bo"
    played = game("pf2e", "condition Orc Slowed 2", "end Ana", "end Bo", "next 6", orc={"attacks": 3})
    assert played.active is None


def test_grab_an_edge_takes_the_better_skill_and_the_gms_conditions():
    tumbler = {"skills": {"acrobatics": 8}}
    assert "+8 Acrobatics" in game("pf2e", "letgo Ana grab", ana=tumbler).text
    assert game("pf2e", "condition Ana Hexed -1", "letgo Ana grab 15", ana=tumbler)["Ana"]["height"] == 0


def test_with_one_action_left_a_climb_only_stands_up():
    played = game("pf2e", "letgo Ana", "round", "set Ana spent 2", "climb Ana")
    assert (played["Ana"]["prone"], played["Ana"]["height"], played.active) == (False, 0, "Bo")


@pytest.mark.parametrize("rules", IN_FEET)
def test_a_prone_foe_stands_before_it_attacks(rules):
    played = game(rules, "condition Orc Prone", "end Ana", "end Bo", "next")
    assert (played["Orc"]["prone"], played.active) == (False, "Orc")


@pytest.mark.parametrize("rules", IN_FEET)
def test_the_log_says_what_a_condition_does_or_that_it_does_nothing(rules):
    played = game(rules, "condition Ana Restrained", "condition Bo Soggy")
    assert "Ana is Restrained (cannot move;" in played.text
    assert "Bo is Soggy (only a label, with no effect)." in played.text


def test_the_other_games_know_no_names():
    played = Game("condition Ana Paralyzed", "climb Ana 20", rules="unbound")
    assert played["Ana"]["height"] > 0
    assert "Ana is Paralyzed." in played.text


def test_a_count_on_the_sheet_can_be_put_on_as_a_condition():
    assert game("5e", "condition Ana Exhaustion 2", "condition Ana exhaustion")["Ana"]["exhaustion"] == 3


@pytest.mark.parametrize(("condition", "stalls"), [("Restrained", 1), ("Restrained 3 rounds", 0)])
def test_a_forecast_waits_for_a_condition_only_if_it_ends(condition, stalls):
    played = game("5e", f"condition Ana {condition}", rope="top", foe=[])
    assert forecast(played.state, 8).stalls == stalls
