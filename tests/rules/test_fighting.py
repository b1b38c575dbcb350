"""Shoves, leaps, spells, and the fight at the goal."""

import pytest

from support.games import Game
from topout_rules import Refusal, apply, players_view, report
from topout_rules.core.questions import DamageNeeded
from topout_rules.view.climb import view_of
from topout_rules.view.offers import action_for, offers_for

WITH_FOES = ("combined", "unbound", "5e", "pf2e")
PARTY = [{"name": "Ana", "height": "top", "athletics": 5, "hp": 90}, {"name": "Bo", "height": "top", "hp": 90}]
GUARD = {"name": "Guard", "height": "top", "athletics": 3, "hp": 9}


def game(rules, *lines, guard=(), **keys):
    usual = {"rules": rules, "section": [{"length": 40}], "climber": PARTY, "foe": [GUARD | dict(guard)]}
    return Game(*lines, **usual | keys)


@pytest.mark.parametrize(("rules", "holds"), [("5e", 13), ("pf2e", 15), ("unbound", 12)])
def test_what_withstands_a_shove(rules, holds):
    wall = [{"length": 40, "tn": 12}] if rules == "unbound" else [{"length": 40, "dc": 30, "conditions": ["wet"]}]
    assert game(rules, f"shove Ana Guard {holds}", section=wall)["Guard"]["height"] == 40
    assert game(rules, f"shove Ana Guard {holds - 1}", section=wall)["Guard"]["height"] == 0


def test_a_foes_shove_is_its_attack_and_the_rope_still_catches():
    played = game("5e", "end Ana", "end Bo", "shove Guard Ana 10", rope="top")
    assert (played["Ana"]["height"], played.active) == (40, None)
    assert "The rope catches Ana" in played.text


@pytest.mark.parametrize(
    ("guard", "reason"),
    [({"fly_speed": 30}, "can fly"), ({"height": 0}, "on the ground"), ({"height": 20}, "can reach")],
)
def test_who_cannot_be_shoved(guard, reason):
    with pytest.raises(Refusal, match=reason):
        game("5e", "shove Ana Guard", guard=guard)


def test_the_helpless_are_shoved_off_with_no_roll():
    assert game("pf2e", "condition Guard Paralyzed", "shove Ana Guard")["Guard"]["height"] == 0


@pytest.mark.parametrize("rules", WITH_FOES)
def test_the_scene_stays_open_until_the_foes_are_down_or_the_gm_ends_it(rules):
    played = game(rules)
    result, view = report(played.state), view_of(played.state)
    assert (result["finished"], result["fighting"], view.finished, view.prompt.opens) == (True, True, False, "hit")
    assert offers_for(played.table, 0)[0].name == "hit"
    assert played.do("hit Ana Guard 9").active is None
    assert "The fight is over" in played.text
    for over in (played, game(rules, "finish They flee."), game(rules, guard={"hidden": True})):
        assert view_of(over.state).finished
        assert not report(over.state)["fighting"]


def test_auto_plays_round_those_who_fight_and_then_ends_their_turns():
    played = game("5e", "set Bo height 0", "auto", rope="top")
    assert (played["Bo"]["height"], played.active) == (30, "Ana")
    assert played.do("auto").active == "Guard"


def test_onward_leaves_the_fight_to_the_gm_once_all_are_up():
    played = game("5e", "onward")
    assert (played.state.round, played.active, played.state.throws) == (1, "Ana", 0)


@pytest.mark.parametrize("rules", WITH_FOES)
def test_a_leap_is_an_action(rules):
    played = game(rules, "leap Ana -15")
    assert (played["Ana"]["height"], played.state.climbers[0].spent > 0) == (25, True)
    with pytest.raises(Refusal, match="off the wall"):
        played.do("leap Bo 99")


@pytest.mark.parametrize(
    ("ending", "spent"), [("", ["action", "nothing"]), ("by Bo", ["nothing", "action"]), ("free", ["nothing"] * 2)]
)
def test_a_spell_costs_its_casters_action(ending, spent):
    played = game("5e", f"fly_speed Ana 60 ft {ending}", "fly_speed Ana")
    assert [played.table.rules.turn.field.write(one.spent) for one in played.state.climbers] == spent


def test_the_artifact_has_no_foes_and_so_no_shove_and_free_spells():
    played = Game("climb_speed Ana 3", rules="artifact")
    assert played.state.climbers[0].spent == 0
    assert "shove" not in {offer.name for offer in offers_for(played.table, 0)}


def test_a_leap_needs_no_foes():
    played = Game(rules="artifact")
    assert "leap" in {offer.name for offer in offers_for(played.table, 0)}
    played.do("leap Ana +3")
    assert (played["Ana"]["height"], played.state.climbers[0].spent > 0) == (3, True)


def test_help_needs_arms_reach_in_5e_alone():
    with pytest.raises(Refusal, match="can reach 10 ft"):
        game("5e", "set Bo height 20", "aid Bo by Ana")
    assert "helps Bo" in game("pf2e", "set Bo height 20", "aid Bo by Ana 15").text


def attack(total, damage=None, *lines, rules="5e", ac=15):
    """Ana's attack from the Enter list, with what is typed for each of its questions."""
    foe = {"name": "Spy", "alias": "Imp", "height": "top", "hp": 40, "defence": ac}
    played = Game(*lines, rules=rules, climber=[{"name": "Ana", "height": "top"}], foe=[foe])
    command = action_for(played.table, "hit 0 0", total)
    return apply(played.state, command if damage is None else command.filled_in(played.table, damage))


@pytest.mark.parametrize("rules", ["combined", "unbound", "5e", "pf2e"])
def test_an_attack_asks_for_its_damage_only_if_its_total_hits(rules):
    miss = attack("14", rules=rules)
    assert miss.log[0].sentence == "Ana rolls 14 to attack Spy, and misses."
    assert (miss.state.foes[0].damage, miss.state.climbers[0].spent > 0) == (0, True)
    with pytest.raises(DamageNeeded) as asked:
        attack("15", rules=rules)
    assert asked.value.so_far[0].sentence == "Ana rolls 15 to attack Spy, and hits."
    assert attack("15", "7", rules=rules).state.foes[0].damage == 7
    assert 3 <= attack("1d4+20", "2d4+1", rules=rules).state.foes[0].damage <= 9


@pytest.mark.parametrize("rules", ["combined", "unbound", "5e", "pf2e"])
def test_an_attacks_total_with_a_doubled_digit_is_refused(rules):
    with pytest.raises(Refusal, match="122 is more than an attack's total can be"):
        attack("122", "5", rules=rules)
    assert attack("45", "5", rules=rules).state.foes[0].damage == 5


@pytest.mark.parametrize(
    ("rules", "total", "ac", "line", "hits"),
    [
        ("5e", "20", 22, "", False),
        ("5e", "20+1", 22, "", True),
        ("5e", "1+14", 15, "", False),
        ("pf2e", "15", 15, "condition Ana Frightened 1", False),
        ("pf2e", "13", 15, "condition Spy Prone", True),
    ],
)
def test_an_attack_counts_conditions_and_a_natural_that_is_typed(rules, total, ac, line, hits):
    assert attack(total, "5", *filter(None, [line]), rules=rules, ac=ac).state.foes[0].damage == 5 * hits


@pytest.mark.parametrize("rules", ["unbound", "5e", "pf2e"])
@pytest.mark.parametrize(("total", "defences"), [("25", (11, 24)), ("9", (11, 24))])
def test_an_attack_tells_the_players_no_more_than_hit_or_miss(rules, total, defences):
    def seen(ac):
        step = attack(total, "5", rules=rules, ac=ac)
        public, log = players_view(step.state, step.log)
        return public, list(log)

    assert seen(defences[0]) == seen(defences[1])
    assert f"rolls {total} to attack Imp" in seen(11)[1][0].sentence


def test_a_scripts_hit_gives_the_damage_with_no_total():
    played = Game("hit Ana Imp 5", rules="5e", climber=["Ana"], foe=[{"name": "Imp", "hp": 9, "ac": 30}])
    assert played.state.foes[0].damage == 5
