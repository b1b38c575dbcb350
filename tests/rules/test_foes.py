"""Foes: their health, their turns, chasing and appearing."""

import pytest

from support.games import GAMES, Game
from topout_rules import Refusal, rules_called
from topout_rules.view.climb import view_of

ARCHER = {"name": "Archer", "height": 20, "ranged": True, "hp": 10}
HOUND = {"name": "Hound", "chases": True, "hp": 10}
PARTY_DONE = ("end Ana", "end Bo")


def game(*lines, foe=(ARCHER,), heights=(12, 6), **keys):
    climbers = [{"name": name, "height": height, "hp": 40} for name, height in zip(("Ana", "Bo"), heights, strict=True)]
    return Game(*lines, **{"rules": "unbound", "climber": climbers, "foe": list(foe)} | keys)


def test_the_json_keeps_a_foes_dice_apart_from_the_damage_that_it_has_taken():
    expected = {"damage": "1d6", "damage_taken": 4, "hp": 10, "down": False, "position": "perch", "defence": 10}
    assert game("struck Archer 7", "heal Archer 3")["Archer"].items() >= expected.items()


def test_a_hit_is_an_action_and_0_is_a_miss():
    played = game("hit Ana Hound 0", foe=[HOUND | {"height": 12}])
    assert played["Ana"]["seconds_left"] == 4
    assert played.log[-1].text == "Ana misses Hound."
    assert played.state.throws == 0


def test_a_foe_on_a_perch_makes_no_hold_check_and_stays_there_when_down():
    played = game("struck Archer 4", "hit Ana Archer 6")
    assert played["Archer"]["down"]
    assert played["Archer"]["height"] == 20
    assert played.state.throws == 0


def test_a_chaser_that_goes_down_falls():
    assert game("struck Hound 10", foe=[HOUND | {"height": 9}])["Hound"]["height"] == 0


def test_a_chaser_does_not_tire_and_has_neither_the_rope_nor_the_kit():
    played = game("set Ana kit", "climb Hound 11", foe=[HOUND | {"height": 3}], rules="combined", rope="top")
    assert "11 against TN 12, failure; 2d10+2" in played.text
    assert played.state.foes[0].sheet.str_cdf == 0
    assert played.do("letgo Hound")["Hound"]["height"] == 0


def test_a_foe_takes_conditions_and_can_descend():
    played = game("condition Hound Slowed -2", "descend Hound 13", "descend Hound 14", foe=[HOUND | {"height": 9}])
    assert played["Hound"]["height"] == 6


@pytest.mark.parametrize(
    ("lines", "heights", "target"),
    [
        ((), (12, 18), "Bo"),
        ((), (18, 22), "Ana"),
        (("move Archer 26",), (30, 3), "Bo"),
        (("move Archer 30",), (30, 3), "Ana"),
        (("move Archer 30",), (30, 27), "Bo"),
        (("set Bo hp 1 damage 1",), (0, 30), "Ana"),
        ((), (30, 30), "Ana"),
    ],
)
def test_a_foe_attacks_somebody_in_arms_reach_or_else_the_nearest_who_is_still_climbing(lines, heights, target):
    assert f"Archer attacks {target}" in game(*lines, *PARTY_DONE, "next 2", heights=heights).text


def test_a_foes_turn_is_over_after_its_attacks():
    played = game(*PARTY_DONE, "next 2", foe=[ARCHER | {"attacks": 2}])
    assert played.active == "Archer"
    assert played.do("next 2").active is None


def test_an_attack_out_of_turn_counts_and_does_not_move_the_turn():
    played = game("climb Bo 15", "attack Archer Ana 2")
    assert played.active == "Bo"
    assert played.do(*PARTY_DONE).active is None
    assert "attacks Bo" in played.do("attack Archer Bo 2").text


def test_an_ambush_does_not_move_the_turn_whatever_its_initiative():
    assert game("attack Archer Ana 2", foe=[ARCHER | {"hidden": True, "attacks": 2, "initiative": 20}]).active == "Ana"


def test_a_counterattack_is_not_one_of_its_attacks():
    assert game("counter Hound Ana 2", *PARTY_DONE, foe=[HOUND | {"height": 12}]).active == "Hound"


def test_a_chaser_stops_on_coming_level_and_then_attacks():
    played = game(*PARTY_DONE, "next 12", foe=[HOUND | {"height": 4}])
    assert played["Hound"]["height"] == 6
    assert "Hound attacks Bo" in played.do("next 2").text
    assert played.active is None


def test_a_chaser_above_the_party_climbs_down():
    assert game(*PARTY_DONE, "next 12", foe=[HOUND | {"height": 20}])["Hound"]["height"] == 17


@pytest.mark.parametrize(
    "foe",
    [ARCHER | {"ranged": False}, ARCHER | {"hidden": True}, ARCHER | {"damage_taken": 10}, HOUND | {"athletics": -9}],
)
def test_a_foe_that_can_do_nothing_is_hidden_or_is_down_has_no_turn(foe):
    assert game(*PARTY_DONE, foe=[foe]).active is None


def test_auto_stops_at_a_foes_turn_and_then_plays_the_foes():
    played = game("auto", foe=[ARCHER, ARCHER])
    assert played.active == "Archer"
    assert played.do("auto").active is None
    assert played.state.round == 1


def test_those_without_initiative_come_last():
    played, order = game("set Bo initiative -1", "set Archer initiative 0"), []
    while played.active:
        order.append(played.active)
        played.do("end")
    assert order == ["Archer", "Bo", "Ana"]


def test_a_foe_appears_when_its_round_opens():
    played = game("round", foe=[ARCHER | {"appears": "round 3"}])
    assert played["Archer"]["hidden"]
    assert not played.do("round")["Archer"]["hidden"]


@pytest.mark.parametrize(
    ("cue", "goal", "line"),
    [
        (15, "top", "climb Ana 12"),
        (15, "top", "set Bo height 16"),
        (3, "bottom", "descend Bo 12"),
        (3, "bottom", "letgo Bo"),
    ],
)
def test_a_foe_appears_when_a_climber_reaches_its_height(cue, goal, line):
    played = game(foe=[ARCHER | {"appears": cue}], goal=goal)
    assert played["Archer"]["hidden"]
    assert not played.do(line)["Archer"]["hidden"]


def test_the_gm_is_reminded_of_a_hidden_foe_before_the_round_closes():
    hints = view_of(game(*PARTY_DONE, foe=[ARCHER | {"hidden": True}]).state).prompt.hints
    assert [hint.text for hint in hints] == ["Still hidden, Archer could act:"]


def test_a_foe_that_waits_for_its_cue_needs_no_reminder():
    assert view_of(game(*PARTY_DONE, foe=[ARCHER | {"appears": "round 4"}]).state).prompt.hints == ()


def test_the_climbers_alone_finish_the_scene():
    assert game(foe=[HOUND], heights=(30, 30)).table.finished
    assert not game("struck Archer 10").table.finished


@pytest.mark.parametrize("rules", ["5e", "pf2e"])
def test_the_d20_games_have_no_counterattacks(rules):
    with pytest.raises(Refusal, match="no counter under"):
        game("counter Hound Ana", foe=[HOUND | {"height": 12}], rules=rules)


@pytest.mark.parametrize("rules", [name for name in GAMES if rules_called(name).foes])
def test_each_stock_foe_has_a_turn(rules):
    for stock in rules_called(rules).require_foes().stock:
        assert game(*PARTY_DONE, foe=[dict(stock)], rules=rules, heights=(12, 2)).active == stock["name"]


def test_a_foes_cue_comes_when_a_climber_is_lowered_past_its_height():
    party = [{"name": "Ana", "height": 19, "hp": 9}, {"name": "Bo", "height": "top"}]
    for lines in (["haul Ana by Bo 20"], ["struck Ana 9", "set Bo height 18", "rescue Ana by Bo 20"]):
        played = Game(rules="unbound", goal="bottom", rope="top", climber=party, foe=[{"name": "Imp", "appears": 10}])
        assert played.do(*lines[:-1])["Imp"]["hidden"]
        assert not played.do(lines[-1])["Imp"]["hidden"]
