"""A fall, and each thing that can stop it."""

import pytest

from support.games import Game
from topout_rules import DecisionNeeded, Refusal, apply, parse
from topout_rules.view.climb import view_of


def game(*lines, heights=(12, 10, 0), **keys):
    climbers = [{"name": name, "height": h, "hp": 40} for name, h in zip(("Ana", "Bo", "Cy"), heights, strict=True)]
    return Game(*lines, **{"rules": "unbound", "climber": climbers} | keys)


def heights(played):
    return [climber.height for climber in played.state.climbers]


def damage(played):
    return [climber.damage for climber in played.state.climbers]


def choice_at(played, line):
    with pytest.raises(DecisionNeeded) as needed:
        apply(played.state, *parse(played.table, line), decisions=True)
    return needed.value.choice


# The rope


def test_the_rope_comes_before_a_piton_or_a_tie():
    played = game("anchor Ana", "set Ana height 20", "tie Ana Bo", "letgo Ana", rope="top")
    assert heights(played) == [20, 10, 0]
    assert played.state.throws == 0


@pytest.mark.parametrize("rules", ["unbound", "artifact", "5e", "pf2e"])
def test_a_cut_rope_brings_a_hold_check_in_every_game(rules):
    holds, fails = (5, 99) if rules == "artifact" else (21, 5)
    played = game(f"rope cut {holds} {fails}", rules=rules, rope="top")
    assert played.state.rope is None
    assert heights(played) == [12, 0, 0]


def test_somebody_who_is_down_falls_from_a_cut_rope_without_a_check():
    assert heights(game("struck Ana 40", "rope cut 4 12", rope="top")) == [0, 10, 0]


def test_a_rope_that_tears_out_pulls_off_even_a_climber_with_a_climb_speed():
    played = game("set Bo climb_speed 5", "letgo Ana", rules="combined", defences=["impervious"], rope="top")
    assert heights(played) == [0, 0, 0]


# Pitons


@pytest.mark.parametrize(("rules", "active"), [("unbound", "Bo"), ("artifact", "Bo"), ("pf2e", "Bo"), ("5e", "Ana")])
def test_a_piton_takes_the_whole_turn_or_in_5e_the_action(rules, active):
    assert game("anchor Ana", rules=rules).active == active


@pytest.mark.parametrize("height", [12, 8])
def test_a_fall_from_at_or_below_a_piton_loses_no_height(height):
    played = game("anchor Ana", "round", f"set Ana height {height}", "tie Ana Bo", "letgo Ana")
    assert played["Ana"]["height"] == height
    assert played["Ana"]["seconds_left"] == 0
    assert played.state.throws == 0


def test_a_ledge_above_the_piton_comes_first():
    wall = [{"length": 15, "ledge": True}, {"length": 15}]
    played = game("anchor Ana", "set Ana height 21", "letgo Ana 16", section=wall)
    assert played["Ana"]["height"] == 15
    assert played["Ana"]["damage"] == 16


def test_a_piton_holds_only_its_setter():
    assert heights(game("anchor Ana", "letgo Bo")) == [12, 0, 0]


def test_somebody_who_is_down_hangs_from_their_piton():
    assert heights(game("anchor Ana", "struck Ana 40", "set Bo hp 30")) == [12, 10, 0]


def test_a_fall_onto_a_piton_can_be_floated_or_caught():
    lines = ("anchor Bo", "set Bo height 14")
    assert game(*lines, "letgo Bo float")["Bo"]["damage"] == 0
    assert game(*lines, "letgo Bo catch Ana 15")["Bo"]["height"] == 14


def test_impervious_rock_holds_no_piton():
    played = game("anchor Ana", "letgo Ana", rules="combined", defences=["impervious"])
    assert played["Ana"]["height"] == 0
    with pytest.raises(Refusal, match="holds no piton"):
        played.do("anchor Bo")


# Ties


def test_tying_and_untying_take_no_time():
    played = game("tie Ana Bo", "untie Bo")
    assert played["Ana"]["seconds_left"] == 6
    assert played["Ana"]["tied_to"] == []
    assert heights(played.do("letgo Ana")) == [0, 10, 0]


def test_of_two_partners_as_near_the_first_in_the_party_tries_first():
    assert "Bo takes the weight" in game("tie Cy Bo Ana", "letgo Ana 12", heights=(12, 14, 10)).text


def test_a_partner_rolls_for_their_own_section_with_a_favour_if_standing():
    wall = [{"length": 15, "ledge": True, "angle": "ceiling"}, {"length": 15, "angle": 60}]
    played = game("tie Ana Bo", "letgo Ana 6", heights=(12, 15, 0), section=wall)
    assert "6 against TN 6, success; highest 2 of 3d10" in played.text


@pytest.mark.parametrize("lines", [["tie Ana Cy"], ["rope 10", "struck Bo 40", "tie Ana Bo"]])
def test_a_partner_on_the_ground_or_down_holds_nobody(lines):
    assert game(*lines, "letgo Ana 4")["Ana"]["damage"] == 4


def test_if_nobody_holds_the_faller_falls_and_then_all_who_tried():
    played = game("tie Ana Bo Cy", "letgo Ana 5 5 11 12 13", heights=(12, 20, 10))
    assert heights(played) == [0, 0, 0]
    assert damage(played) == [11, 13, 12]
    assert played.active is None


@pytest.mark.parametrize("lines", [["tie Ana Bo", "struck Ana 40 15"], ["struck Ana 40 catch Bo 15"]])
def test_somebody_who_is_down_and_held_is_then_carried(lines):
    played = game(*lines)
    assert played["Ana"]["carried_by"] == "Bo"
    assert heights(played) == [10, 10, 0]


# Reactions


def test_a_catch_is_for_the_fallers_section_with_a_slight_and_costs_no_time():
    wall = [{"length": 11, "angle": 45}, {"length": 15, "angle": 75}]
    played = game("letgo Ana catch Bo 9", section=wall)
    assert "9 against TN 9, success; lowest 2 of 3d10" in played.text
    assert played["Ana"]["seconds_left"] == 0
    assert played["Bo"]["seconds_left"] == 6


def test_a_helper_who_misses_may_hold_on_and_another_may_try():
    assert heights(game("letgo Ana catch Bo 5 12 catch Cy 12", heights=(12, 10, 15))) == [12, 10, 15]


def test_a_helper_who_stands_risks_nothing():
    played = game("letgo Ana catch Bo 5 4", heights=(28, 30, 0), section=[{"length": 25, "ledge": True}, {"length": 5}])
    assert heights(played) == [25, 30, 0]
    assert damage(played) == [4, 0, 0]


def test_a_helper_catches_once_a_round():
    played = game("letgo Ana catch Bo 12")
    with pytest.raises(Refusal, match="already used"):
        played.do("letgo Ana catch Bo 12")
    assert heights(played.do("round", "letgo Ana catch Bo 12")) == [12, 10, 0]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["set Ana height 3", "letgo Ana catch Cy"], "on the ground"),
        (["set Bo con_cdf 41", "letgo Ana catch Bo"], "exhausted"),
        (["letgo Ana catch Ana"], "is falling"),
        (["rope top", "letgo Ana catch Bo"], "No fall is left"),
        (["struck Ana 1 15 float"], "No fall is left"),
        (["letgo Ana grab"], "not a roll"),
    ],
)
def test_a_reaction_that_cannot_apply_refuses_the_command(lines, reason):
    with pytest.raises(Refusal, match=reason):
        game(*lines, rules="combined")


def test_a_reaction_belongs_to_the_fall_that_it_stands_at():
    assert damage(game("letgo Ana catch Bo 5 5 9 float")) == [9, 0, 0]
    assert damage(game("letgo Ana catch Bo 5 5 float 9")) == [0, 9, 0]


def test_a_fall_that_would_hurt_stops_and_names_the_drop_and_each_way_out():
    choice = choice_at(game(), "letgo Ana")
    assert choice.stakes == "12 m: 4d8 damage, to the ground"
    assert [option.reaction.name for option in choice.options] == ["catch", "float"]


def test_a_fall_that_cannot_hurt_asks_nothing():
    played = game(heights=(2, 1, 0))
    assert apply(played.state, *parse(played.table, "letgo Ana"), decisions=True).state.climbers[0].height == 0


def notes(played, name):
    return [note.text for note in view_of(played.state).creature(played.id(name)).notes]


def test_the_view_shows_that_a_tie_is_of_no_use_as_soon_as_a_partner_is_too_far():
    played = game("tie Bo Cy", heights=(12, 2, 17))
    assert "tied to Cy" in notes(played, "Bo")
    played.do("set Cy height 18")
    assert notes(played, "Bo")[0] == "tie of no use: too far from Cy"
    assert "tied to Cy" not in notes(played, "Bo")
    assert [one.tie for one in view_of(played.state).creatures] == [None] * 3
    assert played["Bo"]["tied_to"] == ["Cy"]


def test_tying_on_from_too_far_says_so():
    assert game("tie Ana Bo Cy", heights=(28, 20, 0)).text.endswith("A tie reaches 15 m, so it is no use to Cy yet.")


def test_the_gm_is_warned_before_a_climb_that_may_drop_somebody_from_a_tie():
    played = game("tie Ana Bo", "struck Ana 40 15", heights=(10, 24, 0))
    assert "hangs from Bo's tie" in notes(played, "Ana")
    assert (
        view_of(played.state).prompt.hints[0].text
        == "This climb may drop Ana from the tie. A fall of 10 m for Ana: 3d8 damage"
    )
    with pytest.raises(Refusal, match="may drop Ana"):
        played.do("auto")
    assert "Ana is no longer held by the tie." in played.do("climb Bo 15").text
