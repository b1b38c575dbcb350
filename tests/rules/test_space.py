"""Space takes the step that the prompt shows, and goes on to the next roll, choice or piece of news."""

from random import Random

import pytest

from support.games import GAMES, Game
from support.strategies import mixed_scene
from topout_rules import PlayOn, Refusal, Table, apply, play, start
from topout_rules.play import Climb
from topout_rules.stored import decode_command, encode_command
from topout_rules.view import players_view, view_of

EASY, HARD = {"length": 60, "holds": "large"}, {"length": 30, "dc": 15, "checks": 1}
FORK = {"length": 30, "way": [{"name": "Ivy", "holds": "large"}, {"name": "Pipe", "holds": "large"}]}


def game(*lines, section=(EASY, HARD), **keys):
    return Game(*lines, rules="5e", section=section, **keys)


def press(game, *rolls, **more):
    step = apply(game.state, PlayOn(called=bool(rolls), **more), rolls)
    game.state, game.log = step.state, [*game.log, *step.log]
    return [climber.height for climber in game.state.climbers]


def seen(game):
    state, log = players_view(game.state, game.log)
    return state, list(log)


def test_it_goes_through_moves_and_rounds_and_stops_before_a_roll():
    one = game()
    assert view_of(one.state).prompt.then == "and plays on"
    assert press(one) == [60, 60, 60]
    assert (one.state.round, one.active, view_of(one.state).prompt.needs) == (3, "Ana", "15")


def test_a_scripts_next_is_one_step():
    assert [climber.height for climber in game("next").state.climbers] == [15, 0, 0]


def test_a_typed_total_is_for_the_roll_that_was_shown_and_for_no_later_one():
    one = game(section=[HARD, EASY, HARD], climber=["Ana"])
    assert press(one, 15) == [90]
    with pytest.raises(Refusal, match="no roll"):
        press(game(), 15)


def test_a_check_that_cannot_fail_is_passed_and_takes_no_total():
    keys = {"section": [EASY, {**HARD, "dc": 1}, HARD], "climber": ["Ana"]}
    assert press(game(**keys)) == [90]
    with pytest.raises(Refusal, match="no roll"):
        press(game(**keys), 15)


def test_a_reroll_takes_back_all_that_followed_the_roll():
    one = game(section=[HARD, EASY, HARD], climber=["Ana"])
    before = one.state
    press(one, 15)
    assert apply(before, PlayOn(called=True), [12], instead_of=one.state).state.climbers[0].height == 0


def test_it_stops_after_news_and_before_an_events_roll():
    told = game(event=[{"when": "height 20", "text": "A bell rings."}])
    assert press(told) == [30, 0, 0]
    assert told.log[-1].sentence == "A bell rings."
    rolled = game(event=[{"when": "height 20", "roll": "stealth", "dc": 5, "do": ["say Clang."]}])
    assert press(rolled) == [15, 0, 0]
    assert rolled.state.throws == game().state.throws


def test_it_stops_before_a_hazards_die():
    one = game(hazard=[{"name": "Bats", "range": "1-10", "damage": "1"}])
    assert press(one) == [30, 30, 30]
    assert view_of(one.state).prompt.space == "rolls the hazard's d100"


def test_it_stops_at_a_fork_and_goes_on_from_the_way_that_is_chosen():
    one = game(section=[EASY, FORK, HARD], climber=["Ana"])
    assert press(one) == [60]
    assert view_of(one.state).prompt.ways
    assert press(one, climb=Climb(0, way="Pipe")) == [90]


def test_it_stops_where_a_rope_could_first_be_fixed_unless_a_leader_fixes_it():
    assert press(game(section=[EASY])) == [60, 30, 30]
    assert press(game(section=[HARD], lead=True), 15) == [30, 30, 30]


def test_it_stops_for_somebody_who_is_stuck():
    one = game(climber=["Ana", {"name": "Bo", "hands_free": False}])
    assert press(one) == [30, 0]
    assert one.active == "Bo"


def test_it_closes_no_round_after_round_in_which_nobody_can_act():
    one = game("condition Ana Paralyzed", climber=["Ana"])
    press(one)
    assert one.state.round <= 3


def test_with_a_foe_in_sight_it_stops_at_the_end_of_each_turn():
    foe = [{"name": "Imp", "height": "top", "waits": True}]
    one = game(foe=foe)
    assert view_of(one.state).prompt.then == "and plays on in this turn"
    assert [press(one) for _ in range(4)] == [[30, 0, 0], [30, 30, 0], [30, 30, 30], [30, 30, 30]]
    assert (one.state.round, one.active) == (2, "Ana")
    waiting = game(section=[HARD], lead=True, foe=foe, climber=["Ana", "Bo", {"name": "Cy", "athletics": 5}])
    press(waiting)
    assert waiting.active == "Bo"


def test_it_leaves_a_climber_their_action_beside_a_foe():
    assert press(game(foe=[{"name": "Imp", "height": 20, "waits": True}])) == [15, 0, 0]


def test_a_hidden_foe_is_not_in_sight():
    real, twin = game(foe=[{"name": "Imp", "height": "top", "hidden": True}]), game()
    assert press(real) == press(twin)
    assert seen(real) == seen(twin)


def test_a_round_waits_for_a_hidden_foe_that_could_act_and_the_players_are_told_nothing():
    real = game(foe=[{"name": "Imp", "height": 30, "hidden": True}])
    assert press(real) == [30, 30, 30]
    assert "Still hidden, Imp" in view_of(real.state).prompt.hints[0].text
    twin = game(*["next"] * 6)
    assert seen(real)[0] == seen(twin)[0]
    assert not any("Imp" in entry.text for entry in real.log)


def test_it_never_goes_on_for_somebody_at_a_phone():
    assert press(game(), at_phones=(1,)) == [30, 0, 0]
    assert press(game(), at_phones=(0,)) == [15, 0, 0]
    one = game(section=[HARD], lead=True, climber=["Ana", "Bo", "Cy", {"name": "Di", "athletics": 5}])
    press(one, at_phones=(2,))
    assert one.active == "Cy"
    group = game(section=[{**EASY, "together": "group", "checks": 3}])
    assert press(group, at_phones=(2,)) == [20, 20, 20]


def test_many_quiet_rounds_are_told_in_one_sentence():
    one = game(section=[{**EASY, "length": 300}, HARD])
    assert press(one) == [300, 300, 300]
    assert "10 rounds pass. Ana, Bo and Cy get to 300 ft." in one.text


@pytest.mark.parametrize("rules", GAMES)
def test_it_is_saved_and_read_back(rules):
    command = PlayOn(1, True, Climb(1, way="Ivy"), (0, 2))
    assert decode_command(encode_command(command)) == command
    assert apply(Game(rules=rules).state, PlayOn()).log


@pytest.mark.parametrize("seed", range(40))
def test_in_any_scene_it_is_some_nexts_of_which_only_the_first_has_rolls_and_none_is_for_a_phone(seed):
    state = start(mixed_scene(Random(seed)), seed).state
    for _ in range(25):
        if Table(state).over:
            break
        first, after = apply(state, PlayOn().first(Table(state))).state, apply(state, PlayOn()).state
        assert after.throws == first.throws
        reached = first
        for _ in range(200):
            if places(reached) == places(after):
                break
            reached = play(reached, "next").state
        assert places(reached) == places(after)
        left_alone = PlayOn(at_phones=(0,))
        before = apply(state, left_alone.first(Table(state))).state.climbers[0]
        left = apply(state, left_alone).state.climbers[0]
        assert left.spent <= before.spent
        state = after


def places(state):
    return state.round, state.rope, [one.height for one in (*state.climbers, *state.foes)]


@pytest.mark.parametrize(("fail", "heights"), [("fall for 0", [0, 15]), ("fall for 2", [0, 0])])
def test_it_goes_on_past_a_fall_only_if_it_does_no_harm(fail, heights):
    one = game("climb Ana", section=[{"length": 30, "dc": 13, "fail": fail}], climber=["Ana", "Bo"])
    assert press(one, 3) == heights
