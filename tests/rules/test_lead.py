"""The leader's rope, and the house rules for the rope and for falls."""

from random import Random

import pytest

from support.games import GAMES, Game, scene
from support.strategies import random_scene
from topout_rules.core.frozen import replace
from topout_rules.forecast import Plan, forecast
from topout_rules.forecast.playout import Playout
from topout_rules.view.climb import view_of

PARTY = [{"name": "Ana", "athletics": 0}, {"name": "Bo", "athletics": 1}, {"name": "Cy", "athletics": 7, "hp": 9}]
WALL = [{"length": 30, "ledge": True}, {"length": 30}]


def led(*lines, **keys):
    return Game(*lines, **{"rules": "5e", "roll_each": "move", "section": WALL, "climber": PARTY, "lead": True} | keys)


def test_the_best_climber_goes_first_and_fixes_the_rope_at_each_ledge():
    game = led()
    assert view_of(game.state).prompt.phrase == "waits for the rope"
    assert game.do("next").active == "Cy"
    game.do("next 20", "next 20", "next")
    assert (game.state.rope, game["Ana"]["height"]) == (30, 0)
    game.do("next", "auto 20 20")
    assert (game.state.rope, [one.height for one in game.state.climbers]) == (60, [30, 30, 60])


def test_a_roll_that_is_called_out_does_not_leave_the_rope_unfixed():
    game = led("set Cy height 30", "end Ana", "end Bo", "next 20")
    assert (game.state.rope, game["Cy"]["height"]) == (30, 45)


def test_the_next_best_takes_over():
    assert view_of(led("struck Cy 9").state).prompt.phrase == "waits for the rope"
    assert led("set Cy hands_free no", "next").active == "Bo"


def test_nobody_waits_where_it_is_neither_safer_nor_quicker():
    assert led("auto", section=[{"length": 60, "holds": "large"}])["Ana"]["height"] == 30
    assert "wait" not in led("auto", rules="artifact").text


def test_they_wait_where_it_is_only_quicker():
    slow = {"section": [{"length": 60, "dc": 19}], "house": {"fall_margin": "none"}}
    assert led("next", **slow).active == "Cy"


def test_a_descent_starts_with_it_fixed():
    assert led(goal="bottom").state.rope == 60


@pytest.mark.parametrize("line", ["rope off", "cut"])
def test_a_rope_that_is_gone_is_not_fixed_again(line):
    assert led("set Cy height 30", "next", line, "auto").state.rope is None


def test_nobody_waits_for_ever():
    for seed in range(80):
        random = Random(seed)
        state = Plan(random_scene(random)).state
        sections = (
            replace(one, together=random.choice([None, None, "group", "shared"])) for one in state.wall.sections
        )
        state = replace(state, lead=True, wall=replace(state.wall, sections=tuple(sections)))
        playout = Playout(state, "1")
        stall = playout.play(40, 10**6).stall
        assert stall != "the climbers get too tired to finish" or playout.table.rules.exertion


@pytest.mark.parametrize("rules", ["5e", "pf2e", "unbound", "combined"])
def test_the_house_target_for_the_rope(rules):
    on_rope = Game(rules=rules, rope="top", section=[{"length": 30, "conditions": "wet"}], house={"rope_dc": 8})
    assert on_rope["Ana"]["odds"] == Game(rules=rules, section=[{"length": 30, "dc": 8}])["Ana"]["odds"]
    surface = view_of(on_rope.state).surface
    assert (surface.target.text[-2:], surface.terms[-1].name) == (" 8", "the rope")


@pytest.mark.parametrize("rules", GAMES)
def test_the_house_damage_for_any_fall(rules):
    def after(damage, line):
        return Game(line, rules=rules, climber=[{"name": "Ana", "height": 25}], house={"fall_damage": damage})["Ana"]

    assert after("1d4+90", "letgo Ana 93")["damage"] == 93
    assert (after("none", "letgo Ana")["damage"], after("none", "letgo Ana")["height"]) == (0, 0)


def test_the_lead_is_the_first_remedy_and_stages_alone_are_not_offered_where_they_kill():
    party = [{"name": f"P{bonus}", "athletics": bonus, "hp": 30} for bonus in (7, 4, 2, 0, -1)]
    wall = [{"length": 25, "dc": 15, "conditions": "wet", "ledge": ledge} for ledge in (True, True, False)]
    result = forecast(scene("5e", wall, party), runs=60)
    assert result.with_leader_rope.rounds.median < result.rounds.median / 2
    assert "set scene lead yes" in result.suggestions[0].commands
    assert ("set house stages yes",) not in [suggestion.commands for suggestion in result.suggestions]


def test_a_wait_does_not_pass_over_the_turn_of_somebody_who_is_dying():
    game = led("set Bo hp 5", "struck Bo 5", "next")
    assert "Ana waits for the rope." in game.text
