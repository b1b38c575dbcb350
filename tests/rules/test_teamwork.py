"""The rope's help, and what else players try."""

import pytest

from support.games import Game
from topout_rules import Refusal, apply, parse
from topout_rules.view.climb import view_of

WET_OVERHANG = {"length": 30, "angle": "overhang", "conditions": ["wet"]}


def at(name, height, **keys):
    return {"name": name, "height": height} | keys


def unbound(*lines, **keys):
    return Game(*lines, **{"rules": "unbound"} | keys)


# Climbing the rope


def test_a_rope_is_never_harder_than_the_rock():
    assert (
        unbound("climb 6", section=[{"length": 9, "angle": 60, "conditions": "wet"}], rope="top")["Ana"]["height"] == 3
    )


def test_the_ropes_tn_follows_the_house_rules():
    played = unbound("climb 11", "climb 12", house={"angle_tn": [8, 12, 16, 16, 24, 32], "large_holds": -4}, rope="top")
    assert played["Ana"]["height"] == 3


def test_from_the_anchor_the_way_up_is_the_rock_and_the_way_down_is_the_rope():
    keys = {"section": [WET_OVERHANG], "climber": [at("Ana", 10)], "rope": 10}
    assert unbound("climb 17", **keys)["Ana"]["height"] == 10
    assert unbound("descend 9", **keys)["Ana"]["height"] == 7


def test_on_the_rope_a_move_stops_only_where_the_ropes_tn_rises():
    easy, hard = {"length": 1, "angle": 45}, {"length": 1}
    assert unbound("climb 9", section=[hard, WET_OVERHANG], rope="top")["Ana"]["height"] == 3
    assert unbound("climb 9", section=[easy, WET_OVERHANG], rope="top")["Ana"]["height"] == 1


def test_a_hold_check_on_the_rope_is_against_the_rock():
    keys = {"section": [WET_OVERHANG], "climber": [at("Ana", 10)]}
    assert unbound(rope="top", **keys)["Ana"]["hold_odds"] == unbound(**keys)["Ana"]["hold_odds"]


def test_the_rope_does_not_help_somebody_unclipped_or_a_strength_roll():
    assert unbound("climb 11", climber=[at("Ana", 0, uses_rope=False)], rope="top")["Ana"]["height"] == 0
    assert Game(rules="artifact", rope="top")["Ana"]["odds"] == 0.4


# Hauling

HAULING = {
    "section": [{"length": 4, "ledge": True}, WET_OVERHANG],
    "climber": [at("Ana", "top"), at("Bo", 0, hp=5), at("Cy", 4)],
    "rope": "top",
}


@pytest.mark.parametrize(
    ("rules", "good", "bad", "height"),
    [("unbound", 9, 8, 10), ("artifact", 40, 41, 10), ("5e", 10, 9, 30), ("pf2e", 15, 14, 30)],
)
def test_a_haul_is_a_hold_check_for_easy_rock_and_passes_ledges(rules, good, bad, height):
    assert Game(f"haul Bo by Ana {good}", rules=rules, **HAULING)["Bo"]["height"] == height
    assert Game(f"haul Bo by Ana {bad}", rules=rules, **HAULING)["Bo"]["height"] == 0


def test_a_haul_costs_the_helper_a_turn_and_the_climber_nothing():
    played = unbound("haul Bo by Ana 9", **HAULING)
    assert played["Ana"]["seconds_left"] == 0
    assert played["Bo"]["seconds_left"] == 6


def test_somebody_who_is_down_can_be_hauled():
    assert unbound("struck Bo 5", "haul Bo by Ana 9", **HAULING)["Bo"]["height"] == 10


def test_a_haul_ends_at_the_anchor_or_the_ground():
    assert unbound("rope 4", "haul Bo by Cy 9", **HAULING)["Bo"]["height"] == 4
    assert unbound("set scene goal bottom", "haul Cy by Ana 9", **HAULING)["Cy"]["height"] == 0


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["haul Bo by Cy"], "at or above the rope's anchor"),
        (["rope 6", "set Cy height 9", "haul Bo by Cy"], "must stand"),
        (["rope off", "haul Bo by Ana"], "not on the rope"),
        (["set Ana con_cdf 41", "haul Bo by Ana"], "exhausted"),
        (["act Ana waves", "haul Bo by Ana"], "whole turn"),
    ],
)
def test_a_haul_is_refused(lines, reason):
    with pytest.raises(Refusal, match=reason):
        Game(*lines, **HAULING)


def test_those_at_the_goal_haul_when_nobody_has_a_turn_left():
    lines = ("end Bo", "end Cy", "next")
    assert "Ana's haul" in unbound(*lines, **HAULING).text
    assert unbound(*lines, house={"rope_helps": False}, **HAULING).state.round == 2


# Carrying

PAIR = {"climber": [at("Ana", 12, hp=20), at("Pip", 10, hp=20), at("Cy", 0)]}


def carrying(*lines, **keys):
    return unbound("carry Pip by Ana", *lines, **PAIR | keys)


def test_carrying_and_setting_down_are_an_action_each():
    assert carrying()["Ana"]["seconds_left"] == 4
    assert carrying("setdown Pip")["Ana"]["seconds_left"] == 2


def test_a_passenger_has_no_turn_and_makes_no_hold_check():
    played = carrying("struck Pip 3", "end Ana")
    assert played.active == "Cy"
    assert played["Pip"]["height"] == 12
    assert played.state.throws == 0


def test_the_carrier_has_a_slight_until_they_set_down():
    wet = unbound(section=[{"length": 30, "conditions": "wet"}], **PAIR)["Ana"]
    assert carrying()["Ana"]["hold_odds"] == wet["hold_odds"]
    assert carrying("setdown Pip")["Ana"]["odds"] == unbound(**PAIR)["Ana"]["odds"]


def test_they_fall_together_and_the_carrier_takes_damage_first():
    played = carrying("letgo Ana 21 6")
    assert played["Ana"]["damage"] == 21
    assert played["Pip"]["damage"] == 6
    assert played["Pip"]["height"] == 0
    assert played.active == "Cy"


def test_somebody_who_is_down_falls_when_set_down_on_the_wall():
    assert carrying("struck Pip 20", "setdown Pip")["Pip"]["height"] == 0


def test_nobody_is_picked_up_from_beyond_arms_reach():
    with pytest.raises(Refusal, match="can reach 3 m"):
        unbound("carry Cy by Ana", **PAIR)


# Aid, other actions and rerolls


@pytest.mark.parametrize(("rules", "odds"), [("artifact", 0.64), ("5e", 0.64)])
def test_aid_is_the_games_own_favour(rules, odds):
    assert Game("aid Bo by Ana", rules=rules, roll_each="move")["Bo"]["odds"] == pytest.approx(odds)


def test_aid_lasts_for_one_roll():
    played = unbound("aid Bo by Ana", "climb Bo 5")
    assert played["Bo"]["odds"] == played["Cy"]["odds"]


@pytest.mark.parametrize(("rules", "count"), [("unbound", 3), ("combined", 3), ("artifact", 1), ("5e", 1), ("pf2e", 3)])
def test_how_many_actions_a_turn_holds(rules, count):
    played = Game(*["act Ana drinks a potion"] * count, rules=rules)
    assert played.log[-1].text == "Ana drinks a potion."
    assert not played.log[-1].secret
    with pytest.raises(Refusal, match="no time left"):
        played.do("act Ana drinks another")


@pytest.mark.parametrize(
    ("words", "told", "is_free"),
    [
        ("Can I throw a pebble?", "Ana asks: Can I throw a pebble?", True),
        ("I'm throwing a pebble", "Ana says: I'm throwing a pebble.", False),
        ("inches along the sill", "Ana inches along the sill.", False),
    ],
)
def test_a_players_own_words_are_told_as_theirs_and_a_question_is_free(words, told, is_free):
    played = Game(f'act Ana "{words}"', rules="unbound")
    assert played.log[-1].text == told
    assert (played.state.climbers[0].spent == 0) == is_free


def test_a_reroll_takes_the_step_again_with_new_dice_and_says_so():
    played = unbound()
    command, _ = parse(played.table, "climb")
    first = apply(played.state, command)
    again = apply(played.state, command, instead_of=first.state)
    assert again.log[0].headline == "Reroll"
    assert again.log[1].details != first.log[0].details
    assert again.state.climbers[0].spent == 2


def test_a_step_without_dice_cannot_be_rerolled():
    played = unbound()
    command, _ = parse(played.table, "end")
    with pytest.raises(Refusal, match="no dice"):
        apply(played.state, command, instead_of=apply(played.state, command).state)


# Climb and fly speeds, and other keys


@pytest.mark.parametrize("rules", ["combined", "artifact", "5e", "pf2e"])
@pytest.mark.parametrize("speed", ["climb_speed", "fly_speed"])
def test_a_speed_moves_with_no_roll_past_harder_rock(rules, speed):
    played = Game("climb", rules=rules, section=[{"length": 2}, WET_OVERHANG], climber=[{"name": "Ana", speed: 15}])
    assert played["Ana"]["height"] == (7.5 if (rules, speed) == ("pf2e", "fly_speed") else 15)
    assert played.state.throws == 0


@pytest.mark.parametrize("speed", ["climb_speed", "fly_speed"])
def test_a_speed_gives_attackers_no_favour(speed):
    played = unbound("attack Imp Ana 15 3", climber=[at("Ana", 9, **{speed: 5})], foe=[{"name": "Imp", "ranged": True}])
    assert "favour" not in played.text
    assert "hold check" not in played.text


def test_a_climb_speed_never_tires():
    assert Game("round 65 99", climber=[at("Ana", 9, climb_speed=5)])["Ana"]["con_cdf"] == 0


def test_hazards_pass_a_flyer_and_their_passenger_by():
    played = Game("carry Pip by Ana", "round 75 12", climber=[at("Ana", 9, fly_speed=5), at("Pip", 9), at("Cy", 3)])
    assert [climber.penalty for climber in played.state.climbers] == [0, 0, 12]
    assert played["Ana"]["position"] == "flying"
    assert played["Pip"]["position"] == "flying"


def test_a_flyer_falls_only_when_down():
    played = unbound("struck Ana 4", climber=[at("Ana", 9, fly_speed=5, hp=5)])
    with pytest.raises(Refusal, match="falls only when down"):
        played.do("letgo Ana")
    assert played.do("struck Ana 1 10")["Ana"]["height"] == 0


def test_one_who_floats_takes_no_damage_from_a_fall():
    played = unbound("letgo", climber=[at("Ana", 20, floats=True)])
    assert played["Ana"]["height"] == 0
    assert played["Ana"]["damage"] == 0


def test_a_fall_comes_off_temporary_hp_first():
    played = unbound("letgo 7", climber=[at("Ana", 6, temp_hp=9)])
    assert played["Ana"]["temp_hp"] == 2
    assert played["Ana"]["damage"] == 0


def test_a_sections_own_target_replaces_angle_and_holds_but_not_conditions():
    own = unbound(section=[{"length": 9, "angle": 45, "holds": "large", "tn": 12, "conditions": "wet"}])
    assert own["Ana"]["odds"] == unbound(section=[{"length": 9, "conditions": "wet"}])["Ana"]["odds"]


@pytest.mark.parametrize("section", ["Nest", 2])
def test_a_hazard_with_a_section_threatens_only_those_in_it(section):
    played = Game(
        "round 5",
        section=[{"length": 5}, {"length": 5, "name": "Nest"}],
        climber=[at("Ana", 3), at("Bo", 7)],
        hazard=[{"name": "Wasps", "range": "1-9", "penalty": 4, "section": section}],
    )
    assert [climber.penalty for climber in played.state.climbers] == [0, 4]


@pytest.mark.parametrize(("rules", "roll", "height"), [("unbound", 12, 9), ("5e", 15, 30), ("pf2e", 20, 15)])
def test_one_roll_stands_for_the_whole_turn(rules, roll, height):
    played = Game(f"climb {roll}", rules=rules, roll_each="move", section=[{"length": 50}], house={"one_roll": True})
    assert played["Ana"]["height"] == height
    assert played.active == "Bo"


def test_the_surface_shows_how_far_one_roll_goes():
    surface = view_of(unbound("act Ana sings", house={"one_roll": True}).state).surface
    assert surface.outcomes[0].text == "64% moves 6 m"


def test_one_roll_counts_only_the_climbs_left_and_keeps_the_usual_stops():
    assert unbound("act Ana sings", "climb 12", house={"one_roll": True})["Ana"]["height"] == 6
    wall = [{"length": 4}, WET_OVERHANG]
    assert unbound("climb 12", section=wall, house={"one_roll": True})["Ana"]["height"] == 4
