"""Finer points of the two d20 games, where two of their rules meet."""

import pytest

from support.games import IN_FEET, Game
from topout_rules import DecisionNeeded, Refusal, apply, parse
from topout_rules.core.conditions import ConditionRule, Conditions
from topout_rules.core.creatures import Condition
from topout_rules.engine.checks import skill_check
from topout_rules.engine.foes import attack_check
from topout_rules.refusal import suggestion
from topout_rules.stored import decode_state, encode_state

ANA = {"name": "Ana", "height": 30, "hp": 60, "athletics": 4, "save": 2, "ac": 15}
ORC = {"name": "Orc", "height": 35, "attack": 5, "hp": 40}


def game(rules, *lines, ana=(), bo=(), orc=(), **keys):
    party, foes = [ANA | dict(ana), ANA | {"name": "Bo"} | dict(bo)], [ORC | dict(orc)]
    return Game(*lines, **{"rules": rules, "section": [{"length": 90, "dc": 15}], "climber": party, "foe": foes} | keys)


def attack_on_ana(played):
    return attack_check(played.table, played.table[-1], played.table[0])


def anas(played, skill):
    return skill_check(played.table, played.table[0], skill, 15)


def held(played):
    return [(one["name"], -one["modifier"], one["rounds"]) for one in played["Ana"]["conditions"]]


@pytest.mark.parametrize("line", ["struck Ana 60", "condition Ana Unconscious"])
@pytest.mark.parametrize(("height", "edge"), [(5, 1), (35, 0)])
def test_only_a_close_attack_on_the_unconscious_has_advantage(line, height, edge):
    played = game("5e", line, ana={"height": 0}, orc={"height": height, "ranged": True})
    assert attack_on_ana(played).dice.extra == edge


@pytest.mark.parametrize("rules", IN_FEET)
@pytest.mark.parametrize("height", [0, 30])
@pytest.mark.parametrize(
    "lines",
    [
        ("struck Ana 60", "heal Ana 5"),
        ("set Ana damage 60", "recover Ana"),
        ("condition Ana Unconscious", "clear Ana Unconscious"),
        ("condition Ana Unconscious 1 round", "round", "round"),
    ],
)
def test_whoever_wakes_is_still_prone(rules, height, lines):
    played = game(rules, *lines, ana={"height": height}, rope="top")
    assert (held(played), played["Ana"]["height"]) == ([("Prone", 0, None)], height)


def test_help_waits_through_saves_for_an_ability_check():
    played = game("5e", "aid Ana by Bo")
    assert [anas(played, skill).dice.extra for skill in ("dexterity", "stealth")] == [0, 1]
    assert anas(played.do("check Ana on dexterity 10"), "stealth").dice.extra == 1
    assert decode_state(encode_state(played.state)) == played.state
    assert anas(played.do("check Ana on stealth 10"), "stealth").dice.extra == 0


def test_help_sways_no_death_save():
    played = game("5e", "aid Ana by Bo", "struck Ana 60", "deathsave Ana", rope="top")
    assert "death save" in played.text
    assert "advantage" not in played.text


@pytest.mark.parametrize(("line", "edge"), [("note Ana is up", 1), ("end Ana", 0), ("round", 0)])
def test_help_lasts_until_the_helpers_next_turn(line, edge):
    assert anas(game("5e", "end Ana", "aid Ana by Bo", "round", line), "athletics").dice.extra == edge


def test_aid_is_for_a_skill_check_and_a_recovery_check_spends_no_bonus():
    played = game("pf2e", "aid Ana by Bo 15", rope="top")
    assert [anas(played, skill).modifier for skill in ("reflex", "athletics")] == [0, 1]
    assert played.do("bonus Ana +2", "struck Ana 60", "deathsave Ana 12")["Ana"]["bonus"]


def test_each_value_of_a_condition_keeps_its_own_length():
    played = game("pf2e", "condition Ana Clumsy 3 1 round", "condition Ana Clumsy 1")
    assert anas(played, "thievery").modifier == -3
    assert "Ana is still Clumsy 3" in played.text
    assert anas(played.do("round"), "thievery").modifier == -1
    assert "Ana is now Clumsy 1." in played.text
    assert "no longer" not in played.text


def test_two_fears_fade_together_and_are_cleared_together():
    played = game("pf2e", "condition Ana Frightened 3", "condition Ana Frightened 2", "end Ana")
    assert held(played) == [("Frightened", 2, None), ("Frightened", 1, None)]
    assert played.text.count("Ana is now") == 1
    assert held(played.do("clear Ana fri")) == []


def test_a_condition_replaces_one_that_it_outlasts_and_a_label_replaces_its_name():
    assert held(game("pf2e", "condition Ana Slowed 1 2 rounds", "condition Ana Slowed 2")) == [("Slowed", 2, None)]
    assert held(game("5e", "condition Ana Hexed -3", "condition Ana Hexed -1")) == [("Hexed", 1, None)]


def test_a_short_dose_of_poison_does_not_cut_a_long_one_short():
    played = game("5e", "condition Ana Poisoned -1 3 rounds", "condition Ana Poisoned -1 1 round")
    assert anas(played, "stealth").modifier == -1
    assert anas(played.do("round"), "stealth").dice.extra == -1


def climbs_in_a_turn(played):
    count = 0
    while played.active == "Ana":
        played.do("climb Ana 15")
        count += 1
    played.do("round")
    return count


@pytest.mark.parametrize(
    ("lines", "climbs"),
    [
        (["condition Ana Stunned 2"], [1, 3]),
        (["condition Ana Stunned 4"], [0, 2, 3]),
        (["condition Ana Stunned 1", "condition Ana Slowed 2"], [1, 1]),
        (["condition Ana Stunned 2 rounds"], [0, 0, 3]),
        (["climb Ana 15", "condition Ana Stunned 1"], [0, 2, 3]),
        (["end Ana", "condition Ana Stunned 1"], [0, 2, 3]),
    ],
)
def test_stunned_takes_so_many_actions(lines, climbs):
    played = game("pf2e", *lines)
    assert [climbs_in_a_turn(played) for _ in climbs] == climbs


@pytest.mark.parametrize("condition", ["Stunned 10", "Stunned 3 rounds", "Slowed 3 3 rounds"])
def test_onward_waits_for_a_condition_to_wear_off(condition):
    wall, party = [{"length": 15, "dc": 5}], [{"name": "Ana", "athletics": 14}]
    played = Game(f"condition Ana {condition}", "onward", rules="pf2e", section=wall, climber=party)
    assert played["Ana"]["height"] == 15


def test_the_stunned_have_no_reaction_until_they_have_paid():
    played = game("pf2e", "condition Bo Stunned 1")
    with pytest.raises(Refusal, match="Bo is Stunned"):
        played.do("letgo Ana catch Bo 20")
    assert played.do("end Ana", "climb Bo 1+4 grab 20")["Bo"]["height"] == 30


@pytest.mark.parametrize(
    ("lines", "dead"),
    [
        (["condition Ana Doomed 2", "struck Ana 60"], False),
        (["condition Ana Doomed 3", "struck Ana 60"], True),
        (["struck Ana 60", "condition Ana Doomed 3"], True),
        (["condition Ana Doomed 2", "struck Ana 60", "deathsave Ana 9"], True),
        (["condition Ana Doomed 4"], True),
        (["condition Ana Doomed 4", "set Ana dead false"], False),
    ],
)
def test_the_doomed_die_sooner(lines, dead):
    played = game("pf2e", *lines, rope="top")
    assert played["Ana"]["dead"] is dead
    assert not dead or "Ana dies" in played.text or "Ana is killed" in played.text


@pytest.mark.parametrize(("condition", "penalties"), [("Drained 2", [0, -2, 0]), ("Stupefied 2", [0, 0, -2])])
def test_which_rolls_a_value_comes_off(condition, penalties):
    played = game("pf2e", f"condition Ana {condition}")
    assert [anas(played, skill).modifier for skill in ("athletics", "fortitude", "will")] == penalties


@pytest.mark.parametrize("written", ["Off-guard", "off guard", "Flat-footed", "Off-guard -2"])
def test_off_guard_lowers_ac_and_no_roll(written):
    played = game("pf2e", f"condition Ana {written}", ana={"height": 0})
    assert (attack_on_ana(played).target, anas(played, "athletics").modifier) == (13, 0)


def test_a_restrained_foe_makes_no_strike():
    assert game("pf2e", "condition Orc Restrained", "end Ana", "end Bo").active is None


@pytest.mark.parametrize(
    ("lines", "dying"),
    [
        (["climb Ana 5"], 2),
        (["letgo Ana"], 1),
        (["shove Orc Ana 1+4"], 2),
        (["shove Orc Ana 10"], 1),
        (["letgo Bo catch Ana 10 5"], 2),
        (["tie Ana Bo", "letgo Bo 5"], 2),
        (["tie Ana Bo", "climb Bo 5 10"], 1),
        (["rope top", "rope cut 5 20"], 2),
        (["carry Ana by Bo", "climb Bo 5"], 1),
        (["set Ana height 0", "check Ana on athletics 20 for 10 5"], 2),
    ],
)
def test_only_their_own_critical_failure_gives_dying_2(lines, dying):
    assert game("pf2e", *lines, ana={"hp": 10})["Ana"]["dying"] == dying


@pytest.mark.parametrize(("line", "kills"), [("climb Ana 5", True), ("letgo Ana", False)])
def test_a_falls_question_knows_whether_it_came_of_a_critical_failure(line, kills):
    played = game("pf2e", ana={"hp": 10, "wounded": 2})
    with pytest.raises(DecisionNeeded) as needed:
        apply(played.state, *parse(played.table, line), decisions=True)
    assert ("100% chance that it kills" in needed.value.choice.stakes) is kills
    assert played["Ana"]["fall"]["kills"] == 1
    assert played.do(line)["Ana"]["dead"] is kills


@pytest.mark.parametrize(
    ("rules", "line", "more", "height"),
    [
        ("pf2e", "descend Ana", {}, 10),
        ("pf2e", "climb Ana", {"climb_speed": 8}, 38),
        ("5e", "climb Ana", {}, 40),
        ("5e", "descend Ana", {}, 20),
    ],
)
def test_how_far_a_flyer_goes(rules, line, more, height):
    assert game(rules, line, ana={"fly_speed": 10} | more)["Ana"]["height"] == height


def test_a_pathfinder_flyer_crosses_a_traverse_at_full_speed():
    wall = [{"length": 90, "traverse": True}]
    assert game("pf2e", "climb Ana", ana={"fly_speed": 30}, section=wall)["Ana"]["height"] == 60


@pytest.mark.parametrize("condition", ["Grabbed", "Restrained", "Immobilized", "Stunned 1 round"])
def test_a_pathfinder_flyer_that_cannot_fly_falls(condition):
    assert game("pf2e", f"condition Ana {condition}", ana={"fly_speed": 30})["Ana"]["height"] == 0


@pytest.mark.parametrize(
    ("orc", "penalties"),
    [
        ({"agile": True}, [-4, -8]),
        ({"agile": True, "ranged": True, "height": 90}, [-4, -8]),
        ({"agile": True, "ranged_attack": 3, "height": 90}, [-5, -10]),
        ({}, [-5, -10]),
    ],
)
def test_agile_strikes(orc, penalties):
    played = game("pf2e", orc=orc)
    assert [attack_on_ana(played.do("attack Orc Ana 7")).modifier for _ in penalties] == penalties


@pytest.mark.parametrize(
    ("rules", "roll"), [("5e", 20), ("pf2e", 24), ("unbound", 22), ("combined", 22), ("artifact", 1)]
)
@pytest.mark.parametrize(("catcher", "ends_at"), [(10, 10), (11, 12), (13, 12)])
def test_only_a_catcher_who_stands_below_brings_the_faller_down(rules, roll, catcher, ends_at):
    party = [{"name": "Ana", "height": 12}, {"name": "Bo", "height": catcher}]
    wall = [{"length": 10, "ledge": True}, {"length": 10}]
    ana = Game(f"letgo Ana catch Bo {roll}", rules=rules, section=wall, climber=party)["Ana"]
    assert (ana["height"], ana["damage"]) == (ends_at, 0)


@pytest.mark.parametrize(
    ("rules", "line", "advice"),
    [
        ("5e", "condition Ana Stunned 2", "Stunned has no value in this game"),
        ("pf2e", "condition Ana Grabbed 2", "Grabbed has no value in this game"),
        ("5e", "condition Orc Exhaustion 2", "is a count on a climber's sheet"),
        ("pf2e", "set Ana conditions Wounded 1", "is a count on a climber's sheet"),
        ("pf2e", "condition Ana Frightend 2", 'Did you mean "Frightened 2"'),
        ("pf2e", "condition Ana Soggy 2", '"-2" to take it off their rolls'),
        ("unbound", "set house turn_seconds 2min", "It must be one in seconds"),
        ("5e", "set Ana hp 5k", "It must be one that has no unit"),
    ],
)
def test_no_advice_changes_the_meaning(rules, line, advice):
    with pytest.raises(Refusal, match=advice):
        game(rules, line)


def test_a_sign_adjusts_a_count_that_is_put_on_as_a_condition():
    played = game("5e", "condition Ana Exhaustion 3", "condition Ana Exhaustion -1")
    assert (played["Ana"]["exhaustion"], held(played)) == (2, [])


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ("max_hp", "temp_hp"),
        ("swim_speed", "climb_speed"),
        ("pf1e", "pf2e"),
        ("unhidden", "hidden"),
        ("dex_cdf", "str_cdf"),
    ],
)
def test_a_word_that_means_something_else_is_not_taken_for_a_slip(typed, other):
    assert suggestion(typed, [other]) == f"Choose from: {other}."


def test_only_a_lone_n_stands_for_a_conditions_value():
    known = Conditions([ConditionRule("Dazed", "No reactions, and −N", has_value=True)], max, None)
    assert known.meaning(Condition("Dazed", -2)) == "No reactions, and −2"
