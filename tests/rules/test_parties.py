"""A party that goes from one game to another."""

import pytest

from support.games import GAMES, Game, scene
from topout_rules import Refusal, read_scene, rules_called
from topout_rules.scene.party import party_of, stats_to_ask, with_party
from topout_rules.scene.reading import read_party

ANA = {"name": "Ana", "athletics": 4, "speed": 9, "hp": 20, "defence": 13, "climb_speed": 3, "agility": 55}


def made_under(rules, *lines, **sheet):
    return party_of(rules_called(rules), Game(*lines, rules=rules, climber=[ANA | sheet]).state.climbers)


def sent_to(rules, party):
    return with_party(scene(rules), party)


@pytest.mark.parametrize("rules", GAMES)
def test_a_party_goes_on_to_the_next_wall_as_it_is_but_for_its_place(rules):
    played = Game("struck Ana 3", "condition Ana Blessed +1 2 rounds", "climb Ana", rules=rules, climber=[ANA])
    next_wall = sent_to(rules, party_of(rules_called(rules), played.state.climbers))
    assert next_wall.notices == ()
    ana = next_wall.climbers[0]
    assert ana.sheet == played.state.climbers[0].sheet
    assert ana.damage == 3
    assert ana.conditions[0].name == "Blessed"
    assert ana.height == 0
    assert ana.spent == 0


def test_the_defaults_that_stand_in_for_missing_stats_are_named():
    party = made_under("combined")
    assert "Strength 40" in sent_to("artifact", party).notices[0].text
    assert [field.key for field in stats_to_ask(party, rules_called("artifact"))] == ["strength"]


def test_a_stat_that_one_game_has_no_use_for_is_kept_for_the_next():
    under_unbound = sent_to("unbound", made_under("combined")).climbers
    assert sent_to("combined", party_of(rules_called("unbound"), under_unbound)).climbers[0].sheet.agility == 55


def test_lengths_are_converted_between_metres_and_feet():
    in_feet = sent_to("5e", made_under("unbound"))
    assert in_feet.climbers[0].sheet.speed == 30
    assert in_feet.climbers[0].climb_speed == 10
    assert "metres are converted to feet" in in_feet.notices[0].text
    assert sent_to("unbound", made_under("pf2e", speed=25)).climbers[0].sheet.speed == 7.62


def test_a_length_that_a_game_has_no_use_for_is_converted_too():
    under_artifact = sent_to("artifact", made_under("5e", speed=30)).climbers
    back_in_feet = sent_to("pf2e", party_of(rules_called("artifact"), under_artifact)).climbers[0]
    assert back_in_feet.sheet.speed == 30.47  # 9.14 m, since each unit has its own rate.


def test_the_gm_confirms_every_main_stat_of_a_party_from_the_other_unit():
    asked = stats_to_ask(made_under("unbound"), rules_called("5e"))
    assert {field.key for field in asked} == {"athletics", "speed", "save", "hp", "ac"}


def scene_with(party_file, rules):
    return read_scene({"rules": rules, "party": "ours", "section": {"length": 30}}, lambda _: party_file)


def test_a_party_file_that_names_no_rules_is_not_read_as_feet():
    with pytest.raises(Refusal, match="could be in metres or feet"):
        scene_with({"climber": [ANA]}, "5e")
    assert scene_with({"climber": [ANA]}, "combined").climbers[0].sheet.speed == 9
    assert scene_with({"climber": [{"name": "Ana", "speed": "35 ft"}]}, "5e").climbers[0].sheet.speed == 35


def test_a_scene_lends_its_climbers_in_its_own_unit():
    lender = {"section": {"length": 5}, "climber": [ANA]}
    assert read_party(lender).rules == "combined"
    assert scene_with(lender, "5e").climbers[0].sheet.speed == 30
