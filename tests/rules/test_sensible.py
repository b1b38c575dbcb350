from random import Random

import pytest

from support.games import Game, scene
from support.strategies import random_scene
from topout_rules import Table, start
from topout_rules.autoplay.driver import sensible_command
from topout_rules.core.checks import chance
from topout_rules.core.rollers import Roller
from topout_rules.engine.climbing import Climbed
from topout_rules.forecast import Batch, Plan
from topout_rules.games.artifact import resting
from topout_rules.games.artifact.resting import Rest, RestPlan, RollOdds, Spot
from topout_rules.play.helping import Haul, Hauled, Rescue
from topout_rules.play.turn import Climb, EndTurn

REST = Rest(0)


def tired(fatigue, name="Ana", **keys):
    return {"name": name, "str_cdf": fatigue, "con_cdf": fatigue, **keys}


def step(*lines, rules="artifact", length=60, **keys):
    return sensible_command(Game(*lines, rules=rules, section=[{"length": length}], **keys).table)


@pytest.mark.parametrize(
    ("rules", "climber", "expected"),
    [
        ("artifact", tired(0, height=2), Climb(0)),
        ("artifact", tired(12, height=2), REST),
        ("artifact", tired(12, height=58), Climb(0)),
        ("artifact", tired(40, height=58), REST),
        ("combined", tired(8, height=2), Climb(0)),
        ("combined", tired(20, height=30), Climb(0)),
        ("combined", tired(42, height=58), REST),
    ],
)
def test_on_a_rope_they_rest_only_when_it_pays(rules, climber, expected):
    assert step(rules=rules, climber=[climber], rope="top") == expected


def test_they_rest_before_a_long_stretch_with_nowhere_to_rest_but_not_before_a_short_one():
    assert step(rules="combined", climber=[tired(30)]) == REST
    assert step(rules="combined", climber=[tired(30)], length=3) == Climb(0)


def test_nobody_rests_where_the_house_rules_make_it_useless():
    waiting = step(climber=[tired(41)], house={"recovery": [0, 0, 0, 0, 0]})
    assert isinstance(waiting, EndTurn)


def test_clinging_and_too_tired_to_succeed_they_wait_and_say_why():
    waiting = step(climber=[tired(40, height=5)])
    assert isinstance(waiting, EndTurn)
    assert "No roll can succeed" in waiting.reason


def test_those_at_the_top_haul_whoever_is_furthest_behind():
    party = [{"name": "Ana", "height": "top"}, {"name": "Bo", "height": 9}, {"name": "Cy", "height": 4}]
    assert step("end Bo", "end Cy", climber=party, rope="top") == Haul(2, 0)


def test_a_rescue_comes_before_a_haul():
    party = [{"name": "Ana", "height": "top"}, tired(41, "Bo", height=9), {"name": "Cy", "height": 4}]
    assert step("end Bo", "end Cy", climber=party, rope="top") == Rescue(1, 0)


@pytest.mark.parametrize(("fatigue", "height", "expected"), [(30, 0, REST), (10, 55, Haul(1, 0)), (41, 55, REST)])
def test_a_helper_who_has_tired_rests_when_it_pays(fatigue, height, expected):
    party = [tired(fatigue, height="top"), {"name": "Bo", "height": height}]
    assert step("end Bo", climber=party, rope="top") == expected


@pytest.mark.parametrize(("rest_rounds", "rests"), [(7.9, True), (8.1, False)])
def test_a_plan_rests_exactly_when_the_rounds_saved_are_more_than_the_rest_takes(rest_rounds, rests):
    # At level 1, nine places take nine rounds. Fresh, they take one.
    sure = RollOdds(0.0, ((1, 1.0),))
    places = [Spot([sure, sure], can_rest=False)] * 8 + [Spot([RollOdds(0.0, ((9, 1.0),)), sure], can_rest=False)]
    assert RestPlan(places, 2, 1.0, rest_rounds).rests(9, 1) is rests


@pytest.mark.parametrize(("rules", "threshold"), [("artifact", 24), ("artifact", 40), ("combined", 2)])
def test_no_fixed_habit_of_resting_is_quicker(monkeypatch, rules, threshold):
    def mean_rounds():
        state = Plan(scene(rules, [{"length": 30}], ["Ana"], rope="top")).state
        tally = Batch(state, False, 1, range(60), most_rounds=150).play()
        return (sum(tally.rounds.elements()) + 150 * tally.stalls.total()) / tally.runs

    planned = mean_rounds()
    monkeypatch.setattr(resting, "rest_before_climbing", lambda rules, board, c: c.sheet.str_cdf >= threshold)
    assert planned < mean_rounds()


def test_it_is_never_refused_and_never_rolls_what_cannot_succeed():
    rolled = []
    for seed in range(80):
        table = Table(start(random_scene(Random(seed)), seed).state, Roller(str(seed)))
        for _ in range(120):
            sensible_command(table).perform(table)
        efforts = (event for event in table.happenings if isinstance(event, Climbed | Hauled))
        # With targets withheld a chaser always tries, so as not to tell of them.
        rolled += [event.result.check for event in efforts if not (event.creature.foe and table.state.hide_targets)]
    assert len(rolled) > 1000
    assert all(chance(check) > 0 for check in rolled)


def test_nobody_rests_to_avoid_a_failure_that_arrives():
    keys = {"climber": [tired(20, height=30)], "rope": "top"}
    assert (step(**keys), step(**keys, house={"fail": "arrive"})) == (REST, Climb(0))
