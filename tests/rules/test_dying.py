"""Death saves, dying and wounded, and what the table is told before a death."""

import pytest

from support.games import IN_FEET, Game, scene
from topout_rules import DecisionNeeded, Refusal, RollNeeded, apply, parse
from topout_rules.forecast import forecast
from topout_rules.scene.party import party_leaving, rested
from topout_rules.view.climb import view_of

ARCHER = {"name": "Orc", "ranged": True, "height": 40, "attack": 5, "damage": "2"}


def game(rules, *lines, ana=(), **keys):
    party = [{"name": "Ana", "hp": 20} | dict(ana), {"name": "Bo"}]
    return Game(*lines, rules=rules, section=[{"length": 90}], climber=party, **keys)


def rolls(*totals):
    return [line for total in totals for line in ("round", f"next Ana {total}")]


@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        ((10, 9), {"death_saves": [1, 1], "stable": False}),
        ((10, 9, 12, 19), {"death_saves": [0, 0], "stable": True, "down": True}),
        ((9, 2, 3), {"dead": True}),
        ((1, 20), {"death_saves": [0, 0], "damage": 19, "down": False, "prone": True}),
    ],
)
def test_death_saves(totals, expected):
    assert expected.items() <= game("5e", "struck Ana 20", *rolls(*totals))["Ana"].items()


def test_a_20_leaves_the_whole_turn():
    assert game("5e", "struck Ana 20", *rolls(20)).active == "Ana"


def test_damage_at_0_hp_ends_being_stable_and_a_critical_hit_is_two_failures():
    played = game("5e", "struck Ana 20", "stabilise Ana", "attack Orc Ana 20+5", foe=[ARCHER])
    assert (played["Ana"]["stable"], played["Ana"]["death_saves"]) == (False, [0, 2])
    assert played.do("heal Ana 1")["Ana"]["death_saves"] == [0, 0]


@pytest.mark.parametrize(("rules", "deadly"), [("5e", 45), ("pf2e", 40)])
def test_one_great_blow_kills(rules, deadly):
    for damage in (deadly - 1, deadly):
        assert game(rules, f"struck Ana {damage}", ana={"temp_hp": 5})["Ana"]["dead"] == (damage == deadly)


def test_exhaustion_6_kills_even_somebody_with_no_hp_and_they_fall():
    hazard = [{"name": "Cold", "range": "1", "exhaustion": 2}]
    for line in ("set Bo exhaustion 6", "hazard Cold"):
        played = game("5e", "set Bo exhaustion 4 height 30", line, hazard=hazard)
        assert (played["Bo"]["dead"], played["Bo"]["down"], played["Bo"]["height"]) == (True, True, 0)
    assert played.do("set Bo dead false")["Bo"]["exhaustion"] == 5


@pytest.mark.parametrize(
    ("totals", "expected"), [((10,), (2, 0)), ((1,), (3, 0)), ((10, 20), (0, 1)), ((10, 12), (1, 0)), ((10, 2), (4, 0))]
)
def test_recovery_checks(totals, expected):
    ana = game("pf2e", "struck Ana 20", *rolls(*totals))["Ana"]
    assert (ana["dying"], ana["wounded"], ana["dead"]) == (*expected, expected[0] == 4)


@pytest.mark.parametrize("line", ["attack Orc Ana 25", "check Ana on reflex 15 for 2 half 3"])
def test_a_critical_hit_or_a_critically_failed_save_is_dying_2(line):
    assert game("pf2e", line, ana={"damage": 18}, foe=[ARCHER])["Ana"]["dying"] == 2


@pytest.mark.parametrize("rules", IN_FEET)
def test_the_dying_keep_their_place_and_their_roll_is_a_players(rules):
    played = game(rules, "struck Ana 20", ana={"height": 30}, rope="top")
    assert played.active == "Ana"
    with pytest.raises(RollNeeded):
        apply(played.state, *parse(played.table, "next"), table_dice=True)
    before = played["Ana"]
    assert played.do("round")["Ana"] == before


@pytest.mark.parametrize("rules", IN_FEET)
def test_the_dead_stay_dead_until_the_gm_overrules_it(rules):
    played = game(rules, "struck Ana 99", "struck Bo 3", "recover all")
    for line in ("heal Ana 5", "recover Ana", "stabilise Ana"):
        with pytest.raises(Refusal, match="Ana is dead"):
            played.do(line)
    next_wall = rested(party_leaving(played.state, played.state.climbers))
    assert Game(rules=rules, climber=next_wall.members)["Ana"]["dead"]
    played.do("set Ana dead false", "round")
    assert (played["Ana"]["dead"], played["Ana"]["down"], played.active) == (False, True, "Bo")


@pytest.mark.parametrize("rules", IN_FEET)
def test_the_dying_go_on_to_the_next_wall_as_they_are_or_recover(rules):
    played = game(rules, "struck Ana 20", *rolls(9), "set Bo height 20", "letgo Bo")
    party = party_leaving(played.state, played.state.climbers)
    key = "death_saves" if rules == "5e" else "dying"
    as_they_are = Game(rules=rules, climber=party.members)
    assert (as_they_are["Ana"][key], as_they_are["Bo"]["prone"]) == (played["Ana"][key], False)
    assert key not in rested(party).members[0]


def test_a_falls_question_gives_the_chance_that_it_kills():
    played = game("5e", ana={"height": 20, "hp": 5})
    with pytest.raises(DecisionNeeded) as asked:
        apply(played.state, *parse(played.table, "letgo Ana"), decisions=True)
    assert "17% chance that it kills" in asked.value.choice.stakes
    assert "kills" not in asked.value.choice.stakes_without_odds
    assert played["Ana"]["fall"]["kills"] == pytest.approx(6 / 36)


def test_and_the_chance_that_it_kills_a_passenger():
    played = game("pf2e", "set Bo height 20", "carry Ana by Bo", "set Ana dying 3", ana={"height": 20})
    with pytest.raises(DecisionNeeded) as asked:
        apply(played.state, *parse(played.table, "letgo Bo"), decisions=True)
    assert asked.value.choice.stakes.endswith("100% chance that it kills Ana")


def test_a_roll_that_may_kill_is_announced_and_never_made_in_passing():
    played = game("5e", "struck Ana 20", *rolls(5), "move Ana 2", "round", "auto")
    assert played["Ana"]["death_saves"] == [0, 1]
    assert view_of(played.state).prompt.requirement == "Needs 10 (55%; 5% to die)"


@pytest.mark.parametrize("rules", IN_FEET)
def test_the_scene_stays_open_while_somebody_is_dying(rules):
    played = game(rules, "set Bo height top", "struck Ana 20")
    assert played.table.finished
    assert not view_of(played.state).finished
    assert view_of(played.do("stabilise Ana").state).finished


def test_the_forecast_rolls_the_dying_to_the_end_with_no_healing():
    result = forecast(scene("5e", climber=[{"name": "Ana", "hp": 9, "damage": 9}]), 600)
    assert result.any_dead == pytest.approx(0.405, abs=0.05)
    assert any("no healing" in line for line in result.assumptions)
    assert forecast(scene("unbound", climber=[{"name": "Ana", "hp": 9, "damage": 9}]), 4).any_dead == 0
