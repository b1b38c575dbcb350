import pytest

from support.games import GAMES, Game
from topout_rules import DecisionNeeded, apply, play, players_view
from topout_rules.autoplay.commands import Onward
from topout_rules.core.questions import LET_FALL, Reaction

SURE = {"name": "Ana", "athletics": 20, "speed": 2}
"""She never slips, and climbs 3 m a round."""
SNIPER = {"name": "Sniper", "height": "top", "ranged": True, "attack": 50, "damage": "1"}


def onward(*before, climber=(SURE,), rules="unbound", **keys):
    played = Game(*before, rules=rules, climber=climber, **keys)
    played.log = []
    return played.do("onward")


def test_it_stops_when_the_first_climber_reaches_the_goal():
    played = onward(climber=[SURE | {"speed": 4}, SURE | {"name": "Bo"}])
    assert played["Ana"]["height"] == 30
    assert played["Bo"]["height"] == 12
    assert played.state.round == 5


def test_it_stops_when_a_climber_takes_damage():
    played = onward(foe=[SNIPER | {"ranged": False, "height": 8, "reach": 0.5}])
    assert played["Ana"]["damage"] == 1
    assert played["Ana"]["height"] == 8


def test_a_miss_does_not_stop_it():
    assert onward(foe=[SNIPER | {"attack": -50}])["Ana"]["height"] == 30


def test_it_stops_when_a_climber_becomes_exhausted():
    weak = {"name": "Ana", "athletics": -3, "constitution": 1, "height": 5}
    played = onward(rules="combined", climber=[weak])
    assert played["Ana"]["con_cdf"] == 2
    assert played.log[-1].headline == "Ana is exhausted"


def test_it_stops_at_a_fall_that_the_rope_catches():
    climber = {"name": "Ana", "athletics": -4, "height": 10}
    played = onward(rules="pf2e", climber=[climber], section=[{"length": 200}], rope="top")
    assert played.log[-1].headline == "The rope catches Ana"
    assert played.text.count("The rope catches") == 1


@pytest.mark.parametrize(("cue", "height"), [("round 3", 6), (10, 10)])
def test_it_stops_when_a_foe_appears(cue, height):
    played = onward(foe=[SNIPER | {"appears": cue}])
    assert played.log[-1].headline == "Sniper appears"
    assert played["Ana"]["height"] == height
    assert played["Ana"]["damage"] == 0


def test_it_ends_with_a_reminder_of_a_hidden_foe_that_it_played_past():
    played = onward(climber=[SURE, SURE | {"name": "Bo", "speed": 1}], foe=[SNIPER | {"hidden": True}])
    assert played["Ana"]["height"] == 30
    assert played.log[-1].sentence == "Still hidden, Sniper could act now."
    assert played.log[-1].secret


def test_it_stops_once_for_a_hidden_foe_that_could_act():
    played = onward(foe=[SNIPER | {"ranged": False, "height": 8, "hidden": True}])
    assert played["Ana"]["height"] == 7
    assert "Sniper could act" in played.log[-1].sentence
    assert played.log[-1].secret
    assert played.do("onward")["Ana"]["height"] == 30


def test_it_stops_once_for_somebody_who_is_stuck():
    wall = [{"length": 4, "angle": 45}, {"length": 26, "angle": "ceiling", "name": "Roof"}]
    played = onward(climber=[SURE, {"name": "Bo", "athletics": 0}], section=wall)
    assert played.log[-1].sentence.startswith("No roll can succeed for Bo on Roof")
    assert played.do("onward")["Ana"]["height"] == 30


def test_it_stops_when_nobody_can_get_any_further():
    played = onward(climber=[{"name": "Bo", "athletics": 0}], section=[{"length": 9, "angle": "ceiling"}])
    assert played.log[-1].sentence == "Nobody can get any further."
    assert played.state.round <= 2
    assert played.state.throws == 0


def test_it_answers_soon_on_a_wall_with_no_end_in_sight():
    assert onward(section=[{"length": 9000}]).state.round == 101


def test_it_changes_nothing_once_the_climb_is_over():
    played = onward(climber=[SURE | {"height": "top"}])
    assert played.log == []
    assert played.state.round == 1


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_its_one_step_ends_where_pressing_space_would(rules, seed):
    before = Game(rules=rules, seed=seed, rope="top", section=[{"length": 60}]).state
    after, stepped = play(before, "onward").state, before
    for _ in range(2000):
        if stepped == after:
            break
        stepped = play(stepped, "next").state
    assert stepped == after


def test_it_leaves_every_roll_to_the_app_even_with_table_dice():
    state = Game(rules="unbound", climber=[SURE]).state
    assert apply(state, Onward(), table_dice=True).state.climbers[0].height == 30


def test_the_quiet_part_is_one_entry_with_its_rolls_behind_it():
    log = onward().log
    assert [entry.kind for entry in log] == ["summary", "round", "goal", "goal"]
    assert log[0].sentence == "9 rounds pass. Ana gets to 27 m."
    assert log[0].text.count("against TN 12") == 27


def test_a_fall_in_its_middle_asks_the_table_and_the_answer_changes_nothing_before_it():
    climbers = [{"name": "Ana", "athletics": 9, "hp": 99}]
    state = Game(rules="5e", roll_each="move", climber=climbers, section=[{"length": 3000}], seed=3).state
    with pytest.raises(DecisionNeeded) as asked:
        apply(state, Onward(), decisions=True)
    question = asked.value
    assert question.so_far[0].kind == "summary"

    fallen = apply(state, Onward(), question.answered(LET_FALL), decisions=True)
    floated = apply(state, Onward(), question.answered(Reaction("float")), decisions=True)
    assert fallen.state == apply(state, Onward()).state
    assert fallen.state.climbers[0].damage > 0
    assert floated.state.climbers[0].damage == 0
    assert floated.log[0] == fallen.log[0] == question.so_far[0]


def told_to_the_players(played):
    return [entry.public or entry for entry in played.log if not entry.secret]


def test_its_summary_keeps_a_foes_name_and_stats_from_the_players():
    hound = {"name": "Prince Orlo", "alias": "Hound", "chases": True, "athletics": 17, "speed": 1, "attack": -50}
    played = onward(climber=[SURE | {"height": 5}], foe=[hound])
    assert "Prince Orlo" in played.log[0].sentence
    public = repr(told_to_the_players(played))
    assert "Hound" in public
    assert "Orlo" not in public
    assert "+17" not in public


def test_a_foe_that_stays_hidden_leaves_no_trace_in_it():
    alone, watched = onward(), onward(foe=[SNIPER | {"appears": "round 99"}])
    assert told_to_the_players(watched) == told_to_the_players(alone)
    assert players_view(watched.state, ())[0] == players_view(alone.state, ())[0]


def test_the_rounds_that_have_passed_are_not_credited_with_the_moves_of_the_next():
    climbers = [{"name": name, "athletics": 30} for name in ("Ana", "Bo")] + [
        {"name": "Cy", "athletics": 30, "height": 20}
    ]
    log = onward(rules="5e", climber=climbers, section=[{"length": 80}]).log
    assert [entry.sentence for entry in log[:3]] == [
        "1 round passes. Ana and Bo get to 30 ft; Cy gets to 50 ft.",
        "Round 2 begins.",
        "Ana and Bo get to 60 ft; Cy gets to 65 ft.",
    ]
