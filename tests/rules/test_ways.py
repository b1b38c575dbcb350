"""Ways up a section, traverses, and a section's own skill."""

import pytest

from support.games import GAMES, Game, scene
from topout_rules import Refusal, apply, players_view, read_scene, report
from topout_rules.forecast import forecast
from topout_rules.play.turn import Climb
from topout_rules.recap import recap
from topout_rules.view.climb import view_of
from topout_rules.view.offers import offers_named

IVY, PIPE = {"name": "Ivy", "dc": 14}, {"name": "Pipe", "dc": 10}
FORK = {"length": 60, "way": [IVY, PIPE]}


def tower(*lines, section=(FORK,), **keys):
    return Game(*lines, section=section, **{"rules": "5e", "roll_each": "move"} | keys)


def test_with_no_choice_a_climb_takes_the_likeliest_and_the_first_on_a_tie():
    assert tower("climb Ana 10")["Ana"]["way"] == "Pipe"
    assert tower("climb Ana 14", section=[{"length": 60, "way": [IVY, PIPE | {"dc": 14}]}])["Ana"]["way"] == "Ivy"


def test_a_move_stops_at_a_fork_unless_its_own_way_goes_on():
    wall = [{"length": 5, "dc": 15}, {"length": 5, "way": [IVY, PIPE]}, {"length": 5, "way": [PIPE]}, {"length": 40}]
    game = tower("climb Ana 15", section=wall)
    assert (game["Ana"]["height"], game["Ana"]["way"]) == (5, None)
    assert (game.do("climb Ana 15")["Ana"]["height"], game["Ana"]["way"]) == (15, None)
    game.do("climb Bo 15", "way Bo Ivy", "climb Bo 15")
    assert (game["Bo"]["height"], game["Bo"]["way"]) == (10, None)


def test_a_choice_is_free_at_the_start_and_a_failed_crossing_can_be_a_fall():
    game = tower("way Ana Ivy", "way Pipe", "climb Ana 10")
    assert (game["Ana"]["height"], game.active) == (15, "Ana")
    with pytest.raises(Refusal, match="already on Pipe"):
        game.do("way Ana Pipe 10")
    assert (game.do("way Ana Ivy 9 4")["Ana"]["damage"], game["Ana"]["height"], game["Ana"]["way"]) == (4, 0, "Pipe")


def test_each_way_is_offered_with_its_odds_and_price():
    def offered(game):
        return [(offer.target, offer.cost, offer.odds) for offer in offers_named(game.table, 0, "way")]

    assert offered(tower()) == [("Ivy", "free", "45%"), ("Pipe", "free", "65%")]
    assert offered(tower("climb Ana 10")) == [("Ivy", "move or Dash", "45%; 35% to fall")]
    prompt = view_of(tower().state).prompt
    assert [(way.target, way.odds) for way in prompt.ways] == [("Ivy", "45%"), ("Pipe", "65%")]
    assert view_of(tower().state).surface.way == "Pipe"
    assert view_of(tower("way Ana Ivy").state).prompt.ways == ()


def test_different_ways_are_out_of_reach_but_share_the_rope():
    spider = {"name": "Spider", "height": 15, "way": "ivy"}
    game = tower("climb Ana 10", "end Ana", "way Bo Ivy", "climb Bo 14", foe=[spider])
    for line in ("attack Spider Ana", "carry Ana by Bo"):
        with pytest.raises(Refusal, match="is on Ivy, out of reach of Ana on Pipe"):
            game.do(line)
    game.do("attack Spider Bo 1", "rope top")
    assert game["Ana"]["on_rope"] and game["Bo"]["on_rope"]


def test_a_chaser_follows_on_to_its_quarrys_way():
    wolf = {"name": "Wolf", "chases": True, "height": 15, "way": "Ivy", "reach": 5}
    game = tower("climb Ana 10", "end Ana", "next 20", climber=["Ana"], foe=[wolf])
    assert game["Wolf"]["way"] == "Pipe"


def test_sensible_play_leaves_a_way_that_cannot_be_climbed():
    game = tower("way Ana Ivy", "set way Ivy dc 40", "next")
    assert game["Ana"]["way"] == "Pipe"


def test_people_stay_with_their_rock_when_ways_change():
    game = tower("climb Ana 10", "set way Pipe dc +2", "rename way Pipe Drainpipe", "add section at 1 length 10")
    assert (game["Ana"]["height"], game["Ana"]["way"], game["Ana"]["odds"]) == (25, "Drainpipe", pytest.approx(0.55))
    assert game.do("set way Drain dc same")["Ana"]["odds"] == pytest.approx(0.4)
    assert (game.do("remove way Drain")["Ana"]["way"], game["Ana"]["height"]) == (None, 25)


def test_a_first_way_is_added_beside_the_rock():
    game = tower("climb Ana 15", "add way Ladder dc 5", section=[{"length": 60}])
    assert (game["Ana"]["way"], game["Bo"]["way"], game["Bo"]["odds"]) == ("The wall", None, pytest.approx(0.9))


def test_a_sign_adjusts_a_way_on_each_of_its_sections():
    game = tower("set way Ivy dc -2", section=[FORK, {"length": 9, "dc": 20, "way": [{"name": "IVY"}]}])
    assert [section["way"][0]["dc"] for section in report(game.state)["sections"]] == [12, 18]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"way": [{"name": letter} for letter in "abcde"]}, "the limit is 4"),
        ({"way": [IVY, {"name": "ivy"}]}, 'two of its ways are called "Ivy"'),
        ({"way": [{"dc": 3}]}, '"name" is missing'),
        ({"way": [IVY | {"length": 3}]}, r'\[\[section.way\]\] 1 \("Ivy"\): the key "length" is not known'),
        ({"checks": 101}, "checks"),
        ({"together": "grup"}, 'Did you mean "group"'),
    ],
)
def test_a_mistake_is_named_with_its_place(keys, message):
    with pytest.raises(Refusal, match=message):
        scene("5e", [{"length": 60, **keys}])


@pytest.mark.parametrize("rules", GAMES)
def test_every_game_rolls_a_ways_skill(rules):
    ana = {"name": "Ana", "athletics": 0, "strength": 20, "skills": {"balance": 70 if rules == "artifact" else 9}}
    ways = [{"name": "Face"}, {"name": "Beam", "skill": "balance"}]
    plain, game = (
        Game(rules=rules, roll_each="move", climber=[ana]),
        Game(rules=rules, roll_each="move", climber=[ana], section=[{"length": 30, "way": ways}]),
    )
    assert game["Ana"]["odds"] > plain["Ana"]["odds"] + 0.3
    assert game.do("climb Ana")["Ana"]["way"] == "Beam"
    assert "Balance" in game.text


@pytest.mark.parametrize("rules", ["artifact", "combined"])
def test_an_attribute_is_rolled_on_the_d100_with_fatigue(rules):
    ana = {"name": "Ana", "agility": 60, "str_cdf": 5}
    assert Game(rules=rules, climber=[ana], section=[{"length": 9, "skill": "agility"}])["Ana"]["odds"] == 0.55


def test_a_move_stops_where_the_skill_changes():
    assert tower("climb Ana 15", section=[{"length": 5}, {"length": 30, "skill": "stealth"}])["Ana"]["height"] == 5


@pytest.mark.parametrize(
    ("ledge", "told"), [(False, "Ana falls 20 ft to the ground and takes 10"), (True, "Ana falls back to the ledge")]
)
def test_a_fall_is_told_without_the_traverse(ledge, told):
    sections = [{"length": 20, "ledge": ledge}, {"length": 30, "traverse": True}]
    assert told in Game("letgo Ana", rules="pf2e", section=sections, climber=[{"name": "Ana", "height": 45}]).text


def test_ways_and_traverses_go_to_another_game():
    tables = {"rules": "5e", "section": [FORK | {"traverse": True, "checks": 2}], "climber": [{"name": "Ana"}]}
    wall = read_scene(tables, rules="unbound").wall
    assert (wall.top, wall.drop(wall.top, 0), [way.target for way in wall.sections[0].ways]) == (18.29, 0, [14, 10])


@pytest.mark.parametrize("rules", ["5e", "pf2e", "unbound", "combined"])
def test_withheld_targets_stay_withheld(rules):
    def seen(ivy, pipe, rope):
        ways = [IVY | {"dc": ivy}, PIPE | {"dc": pipe}]
        lines = ("way Ana Ivy", "set way Ivy dc +1", "set house rope_dc +1", "end Ana")
        keys = {"hide_targets": True, "lead": True, "house": {"rope_dc": rope}}
        game = Game(*lines, rules=rules, section=[{"length": 60, "way": ways}], **keys)
        public, log = players_view(game.state, game.log)
        return public, list(log), report(public), [view_of(public, who) for who in range(3)]

    assert seen(14, 10, 5) == seen(8, 17, 9)


ALARM = {"clock": [{"name": "Alarm", "size": 4}]}


def ticks(game):
    return report(game.state)["clocks"][0]["ticks"]


def test_a_way_does_not_warn_of_a_height_that_the_climber_has_passed():
    events = [{"when": f"height {height}", "way": "Pipe", "do": ["tick Alarm"]} for height in (10, 45)]
    game = tower("set Ana height 30", section=[FORK | {"length": 30, "ledge": True}, FORK], event=events, **ALARM)
    assert view_of(game.state).prompt.ways[1].risk == "height 45: tick Alarm"


def test_a_failed_crossing_is_a_failure_on_the_way_that_was_tried():
    rattle = {"when": "fail", "way": "Pipe", "do": ["tick Alarm"]}
    assert view_of(tower(event=[rattle], **ALARM).state).prompt.ways[1].risk == "fail: tick Alarm"
    game = tower("way Ana Ivy", "climb Ana 14", "rename way Pipe Spout", "way Ana Spout 9", event=[rattle], **ALARM)
    assert (ticks(game), game["Ana"]["way"]) == (1, "Ivy")


def test_a_height_at_the_end_of_a_way_is_reached_on_it():
    event = {"when": "height 10", "way": "Pipe", "do": ["tick Alarm"]}
    lines = ("climb Ana 10", "way Bo Ivy", "climb Bo 14")
    assert ticks(tower(*lines, section=[FORK | {"length": 10}], event=[event], **ALARM)) == 1


def test_the_recap_says_who_went_which_way():
    game = tower("climb Ana 10", "way Bo Ivy", "climb Bo 14", "climb Cy 10")
    story, _ = recap(game.state, [game.log]).paragraphs
    assert story.endswith("Ana and Cy choose the Pipe, while Bo takes the Ivy.")


def test_the_forecast_compares_the_ways():
    ivy, pipe = forecast(scene("5e", [FORK], ["Ana"], roll_each="move"), runs=200).ways
    assert (ivy.name, ivy.beaten_by, pipe.beaten_by) == ("Ivy", "Pipe", None)
    assert ivy.any_fall > pipe.any_fall + 0.2


def test_a_way_with_a_price_makes_the_choice_a_real_one():
    rattle = {"when": "fail", "way": "Pipe", "do": ["tick Alarm 4"]}
    ivy, pipe = forecast(scene("5e", [FORK], ["Ana"], event=[rattle], roll_each="move", **ALARM), runs=200).ways
    assert (ivy.beaten_by, pipe.beaten_by, ivy.clocks) == (None, None, {"Alarm": 0})
    assert pipe.clocks["Alarm"] == pytest.approx(1 - 0.65**4, abs=0.1)


@pytest.mark.parametrize("rules", GAMES)
def test_nobody_is_asked_which_way_in_mid_section_where_a_choice_costs_a_climb(rules):
    game = tower(rules=rules)
    assert view_of(game.state).prompt.ways
    assert not view_of(game.do("set Ana height 20").state).prompt.ways
    with pytest.raises(Refusal, match="past the fork"):
        apply(game.state, Climb(0, way="Ivy"))
    assert game.do("next")["Ana"]["spent"]
