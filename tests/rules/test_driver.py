"""Space, `auto`, `onward` and the forecast play one game, and a forecast's memory changes nothing."""

import os
from random import Random
from statistics import mean

import pytest

from support.forecasts import figures
from support.games import GAMES, Game, scene
from support.scramble import Scramble
from support.strategies import mixed_games, mixed_scene, random_scene, steps
from topout_rules import Refusal, Table, apply, play, register, start, unregister
from topout_rules.autoplay.driver import (
    FORECAST,
    ONE_COMMAND,
    ONWARD,
    REST_OF_THE_ROUND,
    Driver,
    Undecided,
    sensible_command,
)
from topout_rules.core.frozen import replace
from topout_rules.core.rollers import TableRoller
from topout_rules.engine.action import provoked
from topout_rules.forecast import Plan, known_climbs
from topout_rules.forecast.playout import Playout
from topout_rules.games.unbound.rules import Counterattack
from topout_rules.play.helping import Haul
from topout_rules.play.rounds import CloseRound
from topout_rules.play.turn import Climb, EndTurn

PARTY = [{"name": name, "hp": 14, "athletics": 3} for name in ("Ana", "Bo", "Cy")]
BRUTE = {"name": "Brute", "height": "12 m", "reach": "6 m", "attack": 3, "damage": "1d8", "hp": 30}
WALL = [{"length": "9 m", "angle": 75, "ledge": True}, {"length": "9 m", "angle": 75}]
SCENES = {"a melee foe": {"foe": [BRUTE]}, "a rope": {"foe": [BRUTE], "rope": "top"}, "a tie": {"foe": [BRUTE]}}


def opening(rules, name, seed):
    state = start(scene(rules, WALL, PARTY, **SCENES[name]), seed).state
    return play(state, "tie Ana Bo Cy").state if name == "a tie" else state


def by_space(state):
    """With the key for a Counterattack whenever the prompt offers it, as `onward` and the forecast take it."""
    table = Table(state)
    step = sensible_command(table)
    answers = provoked(table, table[step.who]) if isinstance(step, Climb) else []
    return apply(state, answers[0] if answers else step).state


def by_auto(state):
    try:
        return play(state, "auto").state
    except Refusal:
        return by_space(state)


def by_onward(state):
    return play(state, "onward").state


def ending(state, step):
    while not Table(state).finished:
        state = step(state)
    return state


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("rules", ["unbound", "combined", "5e", "pf2e"])
def test_with_the_same_dice_every_way_of_playing_on_ends_the_same(rules, name):
    for seed in range(4):
        ends = [ending(opening(rules, name, seed), step) for step in (by_space, by_auto, by_onward)]
        assert len({tuple((one.height, one.damage) for one in end.climbers) for end in ends}) == 1
        assert len({end.round for end in ends}) == 1


@pytest.mark.parametrize("name", SCENES)
def test_the_forecast_agrees_with_play(name):
    ends = [ending(opening("unbound", name, seed), by_onward) for seed in range(100)]
    expected = figures(opening("unbound", name, 0), runs=400)
    assert sum(any(one.down for one in end.climbers) for end in ends) / 100 == pytest.approx(
        expected.any_down, abs=0.12
    )
    assert sum(end.round for end in ends) / 100 == pytest.approx(expected.rounds.mean, rel=0.12)


def test_the_policy_alone_says_who_decides_on_a_counterattack():
    table = Game(rules="unbound", foe=[BRUTE | {"height": 0}]).table
    assert Driver(table, ONE_COMMAND).next_command() == Climb(0)
    assert Driver(table, ONWARD).next_command() == Driver(table, FORECAST).next_command() == Counterattack(-1, 0)
    with pytest.raises(Undecided, match="Brute may Counterattack Ana"):
        Driver(table, REST_OF_THE_ROUND).next_command()


SLEEPER = {"name": "Guard", "alias": "Shape", "height": "top", "waits": True}


@pytest.mark.parametrize("line", ["next", "auto", "onward"])
def test_playing_on_past_foes_that_wait_ends_the_scene_under_their_aliases(line):
    game = Game("set Ana height top", climber=["Ana"], foe=[SLEEPER]).do(line)
    assert game.state.ending == "The party gets past Shape."


@pytest.mark.parametrize("policy", [ONE_COMMAND, REST_OF_THE_ROUND, ONWARD, FORECAST])
def test_a_climber_at_the_goal_hauls_beside_a_foe_that_waits_and_not_in_a_fight(policy):
    game = Game("set Ana height top", rules="5e", climber=["Ana", "Bo"], foe=[SLEEPER], rope="top")
    assert Driver(game.table, policy).next_command() == Haul(1, 0)
    assert play(game.state, "next 20").state.climbers[1].height > 0
    game.do("end Bo", "set Guard waits no", "end Guard")
    assert Driver(game.table, policy).next_command() in (EndTurn(0), CloseRound())


def assert_memory_changes_nothing(state, runs, way_for_all=None):
    for number in range(runs):
        playouts = [
            Playout(replace(state, lead=number % 2 == 1), str(number), way_for_all, remembers)
            for remembers in (True, False)
        ]
        remembered, plain = (
            (one.play(12, 10**6), one.table.freeze(0), one.table.roller.rolls_made) for one in playouts
        )
        assert remembered == plain


def test_a_remembered_run_is_the_plain_run():
    for seed in range(60):
        assert_memory_changes_nothing(Plan(random_scene(Random(seed))).state, 3)


def test_a_remembered_run_is_the_plain_run_from_the_middle_of_a_mixed_scene():
    for mixed, script in mixed_games(int(os.environ.get("REMEMBERED_SCENES", "60")), 10):
        *_, last = steps(mixed, script)
        assert_memory_changes_nothing(last.state, 2)


def test_a_remembered_climb_on_a_way_does_not_stand_for_a_later_haul():
    wall = [{"length": 6, "way": [{"name": "Chimney"}, {"name": "Face"}]}, {"length": 6}]
    party = [{"name": "Ana", "height": "top", "athletics": 20}, {"name": "Bo", "athletics": 20, "speed": 2}]
    event = {"when": "height 6", "way": "Chimney", "text": "Bats."}
    assert_memory_changes_nothing(Plan(scene("unbound", wall, party, rope="top", event=[event])).state, 4)


def test_a_remembered_run_asks_whether_somebody_who_is_stuck_can_go_on():
    wall = [{"length": 4, "angle": "ceiling"}, {"length": 4, "together": "group"}]
    party = [{"name": "Ana", "height": 4}, {"name": "Bo", "strength": 1, "athletics": -20}]
    assert_memory_changes_nothing(Plan(scene("combined", wall, party)).state, 2)


def test_a_remembered_run_gives_the_dying_their_turn_at_the_goal():
    game = Game("set Ana height top", "set Ana damage 9", rules="5e", climber=[{"name": "Ana", "hp": 9}, "Bo"])
    assert game.table.is_dying(game.table[0])
    assert_memory_changes_nothing(game.state, 4)


def test_a_remembered_climb_is_rolled_on_the_way_that_all_change_to():
    easy, hard = {"name": "Stair", "angle": 30}, {"name": "Crack", "angle": "overhang"}
    wall = [{"length": 4, "way": [easy, {"name": "Ivy"}]}, {"length": 4, "way": [easy, hard]}]
    climb = scene("unbound", wall, ["Ana"], house={"roll_each": "section"})
    assert_memory_changes_nothing(Plan(climb).state, 4, "Crack")


@pytest.fixture
def played_alone(monkeypatch):
    """Each climber whose climb was played alone, and whether it was remembered."""
    tried, play_alone = [], known_climbs._played_alone

    def watched(moment, roll):
        tried.append((moment.climber, known := play_alone(moment, roll)))
        return known

    known_climbs._moment.cache_clear()
    monkeypatch.setattr(known_climbs, "_played_alone", watched)
    return tried


@pytest.mark.parametrize("rules", GAMES)
def test_most_climbs_are_remembered(rules, played_alone):
    assert_memory_changes_nothing(Plan(scene(rules, WALL)).state, 3)
    assert sum(known is not None for _, known in played_alone) > 0.7 * len(played_alone) > 0


@pytest.mark.parametrize("rules", ["unbound", "pf2e"])
def test_a_chasers_climb_is_remembered_and_still_stops_at_its_quarry(rules, played_alone):
    hound = {"name": "Hound", "chases": True, "athletics": 12, "speed": "20 m", "attack": -10}
    party = [one | {"height": "7 m"} for one in PARTY]
    assert_memory_changes_nothing(Plan(scene(rules, WALL, party, foe=[hound])).state, 4)
    assert any(climber.foe and known for climber, known in played_alone)


LOOKS_FURTHER = {
    "the round": lambda board, climber: board.round % 2,
    "the state": lambda board, climber: board.state.last is None,
    "wounds": lambda board, climber: climber.damage > 2,
    "a name": lambda board, climber: climber.name == "Bo",
    "the party": lambda board, climber: any(other.height > climber.height for other in board.climbers),
    "all creatures": lambda board, climber: len(board.creatures) > 1,
}


@pytest.mark.parametrize("looks_at", LOOKS_FURTHER)
def test_a_rule_that_looks_beyond_the_climber_is_still_forecast_rightly(looks_at):
    class Moody(Scramble):
        def distance(self, board, creature, grade):
            return 10.0 if LOOKS_FURTHER[looks_at](board, creature) else 5.0

    register(Moody())
    try:
        assert_memory_changes_nothing(Plan(scene("scramble", [{"length": 60}])).state, 10)
    finally:
        unregister("scramble")


@pytest.mark.parametrize(
    ("last_straw", "reprieve"), [("finish Time runs out.", "finish none"), ("struck Ana 99", "heal Ana")]
)
def test_no_round_opens_after_an_ending_and_none_closes_twice_if_play_goes_on(last_straw, reprieve):
    clock, event = {"name": "Time", "size": 5, "each_round": True}, {"when": "round", "once": True, "do": [last_straw]}
    game = Game("round", rules="unbound", climber=PARTY[:1], clock=[clock], event=[event])
    assert (game.table.over, game.state.round, "Round 2" in game.text) == (True, 1, False)
    game.do(reprieve, "round")
    assert (game.state.round, game.state.clocks[0].ticks, "Round 2" in game.text) == (2, 1, True)


def with_nothing_for_the_gm_to_reveal(seed):
    mixed = mixed_scene(Random(seed), GAMES[seed % len(GAMES)])
    return replace(mixed, foes=tuple(foe for foe in mixed.foes if not foe.hidden))


@pytest.mark.parametrize("seed", range(40))
def test_with_the_same_dice_the_forecasts_policy_plays_the_game_that_space_plays(seed):
    state = start(with_nothing_for_the_gm_to_reveal(seed), seed).state
    table = Table(state, TableRoller(state.seed, state.throws, []))
    driver = Driver(table, FORECAST)
    while not table.finished and table.round < 10:
        driver.take(driver.next_command())
    while not Table(state).finished and state.round < 10:
        state = by_space(state)
    by_the_forecast, by_hand = (
        (end.round, end.ending, end.clocks, [(one.height, one.damage) for one in end.climbers])
        for end in (table.freeze(0), state)
    )
    assert by_the_forecast == by_hand


@pytest.mark.parametrize(("waits", "length"), [(True, 36), (False, 17)])
def test_the_forecasts_figures_are_those_of_games_played_by_space_with_a_foe_at_the_goal(waits, length):
    guard = {"name": "Guard", "height": "top", "waits": waits, "attack": 3}
    party = [{"name": "Ana", "height": "top", "athletics": 5, "hp": 9}, {"name": "Bo", "athletics": 2, "hp": 9}]
    clock = {"name": "Patrol", "size": 2, "each_round": True}
    heist = scene("unbound", [{"length": length}], party, foe=[guard], rope="top", clock=[clock])
    ends, expected = [ending(start(heist, seed).state, by_space) for seed in range(200)], figures(heist, runs=1000)
    assert 0.1 < expected.clocks["Patrol"] < 0.9
    assert mean(end.clocks[0].is_full for end in ends) == pytest.approx(expected.clocks["Patrol"], abs=0.1)
    assert mean(any(one.down for one in end.climbers) for end in ends) == pytest.approx(expected.any_down, abs=0.1)
    assert mean(end.round for end in ends) == pytest.approx(expected.rounds.mean, rel=0.1)
