"""Sections that take a set number of checks, alone or together."""

import pytest

from support.games import GAMES, Game
from support.scramble import Scramble
from topout_rules import RollNeeded, apply, register, unregister
from topout_rules.core.questions import ROLL_AGAIN
from topout_rules.play.turn import Climb
from topout_rules.view.climb import view_of


def cliff(*lines, climber=("Ana", "Bo", "Cy"), house=None, **keys):
    return Game(*lines, rules="5e", climber=climber, section=[{"length": 90, "dc": 12, **keys}], house=house or {})


def heights(game):
    return [climber.height for climber in game.state.climbers]


@pytest.fixture
def scramble():
    register(Scramble())
    yield
    unregister("scramble")


@pytest.mark.parametrize("rules", [*GAMES, "scramble"])
@pytest.mark.parametrize("goal", ["top", "bottom"])
def test_so_many_successes_cross_a_section(rules, goal, scramble):
    success = {"artifact": 1, "scramble": 13}.get(rules, 22)
    game = Game(rules=rules, goal=goal, climber=["Ana"], section=[{"length": 100, "checks": 3}])
    passed = [
        heights(game.do(f"next {success}", "round" + " none" * (rules in ("artifact", "combined"))))[0] for _ in "abc"
    ]
    assert passed == ([33.333, 66.667, 100] if goal == "top" else [66.667, 33.333, 0])


def test_the_house_rule_stages_every_section_and_a_move_stops_before_one():
    assert heights(cliff("climb Ana 12", house={"stages": True})) == [90, 0, 0]
    wall = [{"length": 5}, {"length": 40, "dc": 5, "checks": 2}]
    assert Game("climb Ana 15", rules="5e", section=wall)["Ana"]["height"] == 5


def test_somebody_who_needs_no_roll_still_takes_the_turn():
    game = cliff("climb Ana", climber=[{"name": "Ana", "climb_speed": 10}, "Bo"], checks=2)
    assert (heights(game), game.active) == ([45, 0], "Bo")


def test_a_fall_starts_from_the_middle_or_from_past_it():
    game = cliff(checks=1, climber=["Ana", {"name": "Bo", "height": 70}])
    assert game["Ana"]["slip_odds"] == pytest.approx(0.25)
    assert "falls from 45 ft" in view_of(game.state).surface.outcomes[-1].text
    game.do("climb Ana 3", "climb Bo 3")
    assert [fact.start for entry in game.log for fact in entry.facts if fact.what == "fell"] == [45, 70]


def test_a_kit_that_stops_the_fall_gains_no_height():
    ana = {"name": "Ana", "kit": True}
    assert (
        Game("climb Ana 3 20", rules="pf2e", climber=[ana], section=[{"length": 60, "checks": 1}])["Ana"]["height"] == 0
    )


def test_a_failed_group_check_spends_every_turn_and_is_no_fall():
    game = cliff("climb Bo 3 20 3", together="group")
    assert (heights(game), game.active, game["Ana"]["damage"], game["Ana"]["slip_odds"]) == ([0, 0, 0], None, 0, 0)
    assert "1 of 3 succeeds, which is too few" in game.text


def test_a_group_check_leaves_out_those_who_are_down_and_shows_its_odds():
    game = cliff(climber=["Ana", "Bo", {"name": "Cy", "hp": 5, "damage": 5}], together="group", checks=2)
    assert view_of(game.state).prompt.requirement == "1 of 2 must succeed (80%)"
    assert heights(game.do("climb Ana 3 12")) == [45, 45, 0]


def test_a_shared_success_moves_everybody_and_spends_one_turn():
    game = cliff("climb Ana 12", "climb Bo 3", together="shared", checks=3)
    assert (heights(game), game.active) == ([30, 30, 30], "Cy")
    assert heights(game.do("retreat Cy 12")) == [30, 30, 0]


def test_a_shared_success_is_one_entry_that_moves_everybody():
    (entry,) = apply(cliff(together="shared", checks=3).state, Climb(0), [12]).log
    assert (entry.sentence, len(entry.details)) == ("Ana climbs to 30 ft with Bo and Cy.", 1)
    assert [(fact.what, fact.who) for fact in entry.facts] == [("moved", 0), ("moved", 1), ("moved", 2)]


WITH_A_GAP = [{"length": 30, "holds": "large"}, {"length": 30, "dc": 5, "together": "group"}]


def test_sensible_play_waits_at_the_start_for_the_others():
    game = Game(
        "auto", rules="5e", section=WITH_A_GAP, climber=[{"name": "Ana", "height": 30}, {"name": "Bo", "speed": 10}]
    )
    assert heights(game) == [30, 10]
    assert "Ana waits for the others." in game.text
    assert heights(game.do("onward")) == [60, 60]


def test_nobody_waits_for_one_who_cannot_come():
    party = [{"name": "Ana", "height": 30}, {"name": "Bo", "hands_free": False}]
    assert heights(Game("next 20", rules="5e", section=WITH_A_GAP, climber=party)) == [60, 0]
    assert view_of(Game(rules="5e", section=WITH_A_GAP, climber=party).state).prompt.space == "rolls"


@pytest.mark.parametrize("together", ["group", "shared"])
def test_one_who_cannot_succeed_is_taken_along_without_a_question(together):
    party = [{"name": "Ana", "athletics": -20}, {"name": "Bo", "athletics": 20}]
    assert heights(cliff("auto", climber=party, together=together)) == [90, 90]


def test_the_table_is_asked_for_a_groups_rolls_together():
    state = cliff(climber=["Ana", {"name": "Bo", "climb_speed": 10}, "Cy", "Di", "Ed"], together="group").state
    with pytest.raises(RollNeeded) as asked:
        apply(state, Climb(3), table_dice=True)
    assert [one.creature.name for one in asked.value.together] == ["Ana", "Cy", "Di", "Ed"]
    for totals, height in (([12, 3, 3, 12], 90), ([3, 12, 3, 3], 0)):
        step = apply(state, Climb(3), asked.value.answered_together(totals), table_dice=True)
        assert {climber.height for climber in step.state.climbers} == {height}


def test_a_rest_is_weighed_with_the_sections_own_skill_and_checks():
    def rests(**keys):
        ana = {"name": "Ana", "strength": 30, "agility": 95, "constitution": 60, "str_cdf": 8, "con_cdf": 8}
        return (
            "rest"
            in view_of(Game(rules="artifact", climber=[ana], section=[{"length": 40, **keys}]).state).prompt.phrase
        )

    assert (rests(), rests(skill="agility"), rests(checks=1)) == (True, False, False)


def test_one_who_is_held_fast_is_left_behind():
    assert heights(cliff("condition Bo Restrained", "climb Ana 12 3", together="group")) == [90, 0, 90]


@pytest.mark.parametrize("rules", ["combined", "5e"])
@pytest.mark.parametrize("keys", [{"together": "group"}, {"together": "shared"}, {}], ids=str)
def test_a_miss_that_can_be_no_fall_is_not_called_one(rules, keys):
    party = [{"name": name, "height": 10 if keys else 0} for name in ("Ana", "Bo")]
    game = Game(rules=rules, roll_each="move", climber=party, section=[{"length": 90, "dc": 20, **keys}])
    assert set(game["Ana"]["outcomes"]) == {"success", "failure"}
    assert sum(game["Ana"]["outcomes"].values()) == pytest.approx(1)
    game.do("climb Ana 5 5" if keys.get("together") == "group" else "climb Ana 5")
    assert {roll.outcome for entry in game.log for roll in entry.rolls} == {"failure"}


@pytest.mark.parametrize(("height", "outcome"), [(0, "failure"), (10, "fall")])
def test_a_rerolled_miss_is_called_a_fall_only_if_it_was_one(height, outcome):
    state = cliff(climber=[{"name": "Ana", "height": height}], house={"roll_each": "move"}).state
    log = apply(state, Climb(0), [3, ROLL_AGAIN, 20]).log
    assert [roll.outcome for entry in log for roll in entry.rolls] == [outcome, "success"]


@pytest.mark.parametrize(("keys", "is_warned"), [({"together": "shared"}, False), ({}, True)])
def test_a_deadly_fall_is_a_warning_only_where_a_roll_can_bring_it(keys, is_warned):
    ana = {"name": "Ana", "hp": 9, "height": 300}
    game = Game(rules="pf2e", climber=[ana], section=[{"length": 400, "checks": 4, **keys}])
    notes = [(note.text, note.tone) for note in view_of(game.state).creature(0).notes]
    assert notes[:-1] == [("40% to fall, then 100% to die", "danger")] * is_warned
    assert notes[-1] == ("a fall: 150 damage, to the ground", "muted")
