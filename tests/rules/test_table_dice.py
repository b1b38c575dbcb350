"""With table dice, every roll of a player's that can matter is asked for, and no other."""

import pytest

from support.games import Game
from topout_rules import RollNeeded, apply, parse
from topout_rules.view.climb import view_of
from topout_rules.view.players import players_view

PAIR = [{"name": "Ana", "height": 20, "hp": 40}, {"name": "Bo", "height": 19, "hp": 40}]


def asked_in(game, line, *totals):
    """Whose rolls the line asks for when it is given these totals, and the step that it ends in."""
    (command, answers), asked = parse(game.table, line), []
    for total in totals:
        with pytest.raises(RollNeeded) as needed:
            apply(game.state, command, answers, table_dice=True)
        asked.append(f"{needed.value.who}'s {needed.value.purpose}")
        answers = needed.value.answered(total)
    return asked, apply(game.state, command, answers, table_dice=True)


def sure(rules, athletics, dc=6):
    climbers = [{"name": "Ana", "athletics": athletics, "height": 20}, {"name": "Bo", "athletics": 0, "height": 20}]
    return Game(rules=rules, roll_each="move", section=[{"length": 200, "dc": dc}], climber=climbers)


def test_the_rest_of_the_round_asks_for_each_roll():
    asked, step = asked_in(
        Game(rules="5e", roll_each="move", climber=PAIR, section=[{"length": 200}]), "auto", 20, 20, 20, 12
    )
    assert asked == ["Ana's climb", "Ana's climb", "Bo's climb", "Bo's climb"]
    assert [climber.height for climber in step.state.climbers] == [50, 34]


def test_playing_on_asks_for_each_roll():
    asked, step = asked_in(Game(rules="5e", roll_each="move", climber=PAIR, section=[{"length": 50}]), "onward", 20, 20)
    assert asked == ["Ana's climb"] * 2
    assert step.state.climbers[0].height == 50


def test_a_reaction_written_ahead_takes_no_roll_from_a_player():
    asked, step = asked_in(Game(climber=PAIR), "struck Ana 1d4 catch Bo", 4, 20)
    assert asked == ["Ana's hold check", "Bo's catch"]
    assert step.state.climbers[0].height > 0


def test_a_roll_that_cannot_fail_is_not_asked_for():
    asked, step = asked_in(sure("5e", 5), "auto", 15, 5)
    assert asked == ["Bo's climb"] * 2
    assert [climber.height for climber in step.state.climbers] == [50, 35]


def test_a_roll_that_cannot_fail_may_still_be_given_and_keeps_its_place():
    _, step = asked_in(sure("5e", 5), "auto 6 6 15 5")
    assert [climber.height for climber in step.state.climbers] == [50, 35]


def test_a_roll_that_cannot_fail_is_asked_for_only_where_its_degree_counts():
    game = sure("pf2e", 25, dc=15)
    assert asked_in(game, "climb Ana", 30)[0] == ["Ana's climb"]
    game = Game("rope top", "set Ana height top", rules="pf2e", climber=[{"name": "Ana", "athletics": 30}, "Bo"])
    assert asked_in(game, "haul Bo by Ana")[1].state.climbers[1].height > 0


def test_the_prompt_asks_for_no_such_roll_and_does_not_give_a_withheld_target_away():
    game = sure("5e", 5)
    prompt = view_of(game.state).prompt
    assert (prompt.task, prompt.takes_roll) == ("climbs, and cannot fail", False)
    game.do("set scene hide_targets yes")
    assert view_of(players_view(game.state)[0]).prompt.task == "d20 +5"
