"""One check a section."""

import json

import pytest

from support.games import GAMES, Game, scene
from topout_rules import DecisionNeeded, Refusal, apply, parse, players_view, report, start, stored
from topout_rules.forecast import forecast
from topout_rules.forecast.levers import levers
from topout_rules.view import card_of, prompt_view, view_of

CLIFF = [{"length": 60, "dc": 15}]


def cliff(*lines, **keys):
    return Game(*lines, **{"rules": "5e", "section": CLIFF, "climber": ["Ana", "Bo"]} | keys)


@pytest.mark.parametrize("rules", GAMES)
def test_it_is_the_default_only_in_5e(rules):
    assert scene(rules).house.roll_each == ("section" if rules == "5e" else "move")


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("goal", ["top", "bottom"])
def test_somebody_who_never_fails_rolls_once_a_section_in_any_game(rules, goal):
    ace = {"name": "Ana", "athletics": 60, "strength": 100}
    wall = [{"length": 31, "ledge": True}, {"length": 17}, {"length": 9}]
    game = Game(rules=rules, roll_each="section", goal=goal, section=wall, climber=[ace], hazard=_no_hazards(rules))
    while not game.table.over:
        game.do("next")
    assert sum(roll.purpose.startswith("climb") for entry in game.log for roll in entry.rolls) == 3


def _no_hazards(rules):
    return [{"name": hazard.name, "range": "none"} for hazard in scene(rules).hazards]


def test_going_down_is_the_same():
    game = cliff("descend Ana", "descend Ana", "round", goal="bottom")
    assert (game["Ana"]["height"], game["Ana"]["odds"]) == (30, pytest.approx(0.4))
    assert game.do("descend Ana 15")["Ana"]["height"] == 15


def test_a_climb_is_rolled_against_the_rock_of_the_hard_move_and_fails_there():
    wall = [{"length": 20, "dc": 15}, {"length": 10, "dc": 8}]
    keys = {"clock": [{"name": "Noise", "size": 4}], "event": [{"when": "fail", "section": 2, "do": ["tick Noise"]}]}
    game = cliff(section=wall, climber=[{"name": "Ana", "height": 15}], **keys)
    assert game["Ana"]["odds"] == pytest.approx(0.75)
    assert (game.do("climb Ana 7")["Ana"]["height"], game.state.clocks[0].ticks) == (25, 1)


def test_friends_in_reach_of_the_hard_move_can_catch():
    party = [{"name": "Ana", "height": 20}, {"name": "Bo", "height": 38}, {"name": "Cy", "height": 15}]
    game = cliff(climber=party)
    with pytest.raises(DecisionNeeded) as asked:
        apply(game.state, *parse(game.table, "climb Ana 3"), decisions=True)
    assert [option.label for option in asked.value.choice.options] == ["Bo catches", "Feather Fall"]
    assert game.do("climb Ana 3 catch Bo 20")["Ana"]["height"] == 30


def test_a_rope_has_a_hard_move_only_if_it_needs_a_roll():
    assert cliff(rope="top")["Ana"]["next_roll"] is None
    knotted = cliff(rope="top", house={"rope_dc": 5})
    assert knotted["Ana"]["next_roll"] == {"height": 30, "odds": 0.9, "slip_odds": 0}


def test_a_stage_plays_as_before():
    game = cliff("climb Ana 15", section=[{"length": 60, "dc": 15, "checks": 2}])
    assert (game["Ana"]["height"], report(game.state)["sections"][0]["hard_move"]) == (30, None)


def test_each_way_has_its_own_and_a_crossing_needs_no_roll():
    fork = [{"length": 60, "way": [{"name": "Ivy", "dc": 14}, {"name": "Stair", "holds": "large"}]}]
    game = cliff(section=fork)
    assert [way["hard_move"] for way in report(game.state)["sections"][0]["way"]] == [30, None]
    assert [offer.odds for offer in view_of(game.state).prompt.ways] == ["45%; 35% to fall", "no roll"]
    game.do("way Ana Ivy", "climb Ana", "way Ana Stair")
    assert (game["Ana"]["way"], game["Ana"]["height"], game.state.throws) == ("Stair", 15, 0)


def test_a_chaser_that_stops_short_of_it_makes_no_roll():
    hound = {"name": "Hound", "chases": True, "height": 20, "reach": 1}
    game = cliff("end Ana", "next", climber=[{"name": "Ana", "height": 28}], foe=[hound])
    assert (game["Hound"]["height"], game.state.throws) == (28, 0)


def test_a_hazards_penalty_waits_for_it():
    game = cliff("set Ana penalty 3", "climb Ana", "climb Ana", "round")
    assert game["Ana"]["odds"] == pytest.approx(0.25)
    assert game.do("climb Ana 18")["Ana"]["penalty"] == 0


def test_sensible_play_does_not_set_out_for_one_that_cannot_be_passed():
    game = cliff("next", section=[{"length": 60, "dc": 30}])
    assert (game["Ana"]["height"], game.active) == (0, "Bo")


def test_only_the_leader_rolls():
    party = [{"name": "Ana", "athletics": 0}, {"name": "Bo", "athletics": 12}, {"name": "Cy", "athletics": 2}]
    game = cliff(climber=party, lead=True)
    while not game.table.over:
        game.do("next")
    assert {roll.name for entry in game.log for roll in entry.rolls} == {"Bo"}


def test_every_screen_gives_the_next_roll_and_where_it_is():
    game = cliff()
    view = view_of(game.state)
    assert view.prompt.task == "climbs with no roll. Next roll at 30 ft: 40%"
    assert (view.surface.target.text, view.surface.heading) == ("DC 15", "Ana's hard move at 30 ft")
    assert [one.text for one in view.surface.outcomes] == ["40% moves 15 ft", "20% stops there", "40% falls from 30 ft"]
    assert (game["Ana"]["odds"], game["Ana"]["next_roll"]) == (1, {"height": 30, "odds": 0.4, "slip_odds": 0.4})

    public = type(game.table)(players_view(game.state)[0])
    assert card_of(public, prompt_view(public)).requirement == "Next roll at 30 ft: 40%"
    own = card_of(public, prompt_view(public), me=1)
    assert (own.lead, own.task, own.requirement) == ("Your next roll, at 30 ft", "d20 +2", "Needs 15")

    assert view_of(game.do("set Ana height 20").state).prompt.task == "d20 +2 at 30 ft. Needs 15 (40%; 40% to fall)"
    assert view_of(game.do("set Ana height 31").state).surface.heading == "Ana's next move, with no roll"


@pytest.mark.parametrize(("upper", "roll"), [(20, "climbs with no roll"), (10, "d20 +2 at 25 ft")])
def test_with_targets_withheld_the_players_are_asked_for_the_same_roll_as_the_gm(upper, roll):
    wall = [{"length": 20, "dc": 15}, {"length": 10, "dc": upper}]
    game = cliff(section=wall, climber=[{"name": "Ana", "height": 15}], hide_targets=True)
    theirs = view_of(players_view(game.state)[0]).prompt
    assert theirs.phrase == view_of(game.state).prompt.phrase == roll
    assert "%" not in theirs.task


def test_a_climb_from_before_there_was_a_choice_goes_on_rolling_each_move():
    state = start(scene("5e", CLIFF), seed=1).state
    assert stored.decode_state(stored.encode_state(state)) == state
    old = json.loads(stored.encode_state(state))
    del old["house"]["roll_each"], old["house"]["fail"]
    assert stored.decode_state(json.dumps(old).encode()).house.roll_each == "move"


def test_it_can_be_changed_in_play():
    assert cliff("set house roll_each move")["Ana"]["odds"] == pytest.approx(0.4)
    with pytest.raises(Refusal, match='Did you mean "section"'):
        cliff("set house roll_each sections")


def test_the_forecast_counts_one_check_a_section():
    figures = forecast(scene("5e", CLIFF, ["Ana"], house={"fail": "stay"}), runs=400)
    assert figures.checks == pytest.approx(1 / 0.4, abs=0.25)


def test_the_forecast_can_suggest_it():
    def lines(made):
        table = Game(rules=made).table
        return [setting.tweak(table).lines for lever in levers(scene(made)) for setting in lever]

    assert ("set house roll_each section",) in lines("pf2e")
    assert ("set house roll_each section",) not in lines("5e")
