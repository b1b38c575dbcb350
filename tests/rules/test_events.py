import re

import pytest

from support.games import GAMES, Game
from support.strategies import random_games, steps
from topout_rules import Refusal, apply, parse, report
from topout_rules.core.table import Table
from topout_rules.recap import recap
from topout_rules.stored import decode_state, encode_state
from topout_rules.view.climb import view_of

COUNT = {"name": "Count", "size": 100}
TICK = {"do": ["tick Count"]}
ON_THE_WALL = [{"name": "Ana", "height": 20}, {"name": "Bo", "height": 5}]


def game(*lines, event, rules="5e", **keys):
    keys = {"section": [{"length": 60, "dc": 10}], "climber": ["Ana", "Bo"], "clock": [COUNT]} | keys
    return Game(*lines, rules=rules, roll_each="move", event=event if isinstance(event, list) else [event], **keys)


def count(played):
    return played.state.clocks[0].ticks


def aloud(played):
    return [entry.sentence for entry in played.log if entry.kind == "aloud"]


@pytest.mark.parametrize(
    ("event", "lines", "times"),
    [
        ({"when": "start"}, ["round"], 1),
        ({"when": "round 3"}, ["round"], 0),
        ({"when": "Round 3"}, ["round"] * 4, 1),
        ({"when": "round"}, ["round"] * 4, 4),
        ({"when": "round", "once": True}, ["round"] * 4, 1),
        ({"when": "round", "who": "everyone"}, ["round"], 2),
        ({"when": "height 10"}, ["climb Ana 12", "letgo Ana", "round", "climb Ana 12", "climb Bo 12"], 2),
        ({"when": "height 10", "once": True}, ["climb Ana 12", "climb Bo 12"], 1),
        ({"when": "height top"}, ["set Ana height 59", "climb Ana 12"], 1),
        ({"when": "fail"}, ["climb Ana 9", "climb Ana 9", "climb Bo 10"], 2),
        ({"when": "fail", "roll": "stealth", "dc": 12}, ["climb Ana 9 12", "climb Ana 9 11"], 1),
        ({"when": "fall"}, ["set Ana height 20", "letgo Ana", "rope top", "set Bo height 20", "letgo Bo"], 1),
    ],
)
def test_how_often_each_cause_comes(event, lines, times):
    assert count(game(*lines, event=event | TICK)) == times


def test_somebody_who_starts_beyond_a_height_has_yet_to_reach_it():
    played = game(event={"when": "height 10"} | TICK, climber=ON_THE_WALL)
    assert count(played) == 0
    assert count(played.do("set Ana height 0", "set Ana height 12")) == 1


@pytest.mark.parametrize("rules", GAMES)
def test_a_round_closes_in_order_in_every_game(rules):
    events = [{"when": when, "text": when} for when in ("round 2", "round", "clock Tide")]
    played = game("round", event=events, clock=[{"name": "Tide", "size": 1, "each_round": True}], rules=rules)
    assert [(e.round, e.sentence) for e in played.log if e.kind == "aloud"] == [
        (1, "clock Tide"),
        (1, "round"),
        (2, "round 2"),
    ]
    assert decode_state(encode_state(played.state)) == played.state


def test_unbound_has_no_hazards_but_an_events_penalty_counts():
    played = game(event={"when": "start", "who": "everyone", "penalty": "2"}, rules="unbound")
    assert played.do("climb Ana 11")["Ana"]["height"] == 0
    assert played.do("climb Ana 11")["Ana"]["height"] == 3


def test_lines_run_for_each_who_fails_and_a_success_takes_half():
    event = {"when": "round", "who": "wall", "roll": "dexterity", "damage": "2d6", "half": True}
    played = game(
        "round 15 7 14 9", event=event | {"do": ["condition @who Singed", "say @who yelps."]}, climber=ON_THE_WALL
    )
    assert [(played[name]["damage"], len(played[name]["conditions"])) for name in ("Ana", "Bo")] == [(3, 0), (9, 1)]
    assert aloud(played) == ["Bo yelps."]


def test_a_round_event_that_threatens_nobody_does_not_come():
    water = {"name": "Water", "size": 9, "each_round": True, "rise": 5}
    event = {"when": "round", "who": "under water", "text": "Glug.", "once": True}
    played = game("round", event=event, clock=[water], climber=ON_THE_WALL)
    assert aloud(played) == []
    assert aloud(played.do("round", "round")) == ["Glug."]
    view = view_of(played.state)
    assert (view.clocks[0].level, view.creature(1).notes[0].text) == (15, "under Water")


def test_events_follow_renames_and_wall_edits():
    wall = [{"length": 20, "dc": 10}, {"length": 20, "name": "Webs", "dc": 15}]
    lines = ["set section 2 dc -5", "set section Webs angle 60", "heal Ana", "tick Count"]
    events = [{"when": "down Spider", "do": lines}, {"when": "height 30", "section": 2, "text": "Half-way"}]
    played = game(event=events, section=wall, foe=[{"name": "Spider", "hp": 5}])
    played.do("rename Spider Shelob", "rename Ana Zed", "rename Bo Ana", "rename clock Count Toll", "struck Zed 3")
    played.do("rename section 2 Silk", "add section at 1 length 10", "struck Shelob 5", "set Zed height 39")
    assert [(section.target, section.angle) for section in played.state.wall.sections][1:] == [(10, 90), (10, 60)]
    assert (played["Zed"]["damage"], count(played), aloud(played)) == (0, 1, [])
    assert aloud(played.do("set Zed height 40")) == ["Half-way"]


def test_an_event_keeps_to_its_way_to_the_very_end_and_under_a_new_name():
    wall = [{"length": 15, "way": [{"name": "Ivy", "dc": 10}, {"name": "Pipe", "dc": 10}]}, {"length": 30}]
    played = game("rename way Pipe Spout", event={"when": "height 15", "way": "pipe"} | TICK, section=wall)
    assert count(played.do("way Ana Ivy", "climb Ana 12")) == 0
    assert count(played.do("way Bo Spout", "climb Bo 12")) == 1


def test_a_line_that_no_longer_applies_is_skipped_and_touches_no_namesake():
    event = {"when": "round", "do": ["set Guard waits false", "tick Count"]}
    played = game("remove Guard", "round", event=event, foe=[{"name": "Guard", "waits": True}] * 2)
    assert (played["Guard 2"]["waits"], count(played)) == (True, 1)
    assert "Guard is no longer in the scene" in played.text


def test_a_wrong_roll_refuses_the_step_and_skips_no_line():
    with pytest.raises(Refusal, match="cannot be 99"):
        game("round 99", event={"when": "round", "do": ["struck Ana 1d6"]})


def test_a_chain_ends_after_twenty_events():
    played = game(
        "letgo Ana",
        event={"when": "fall", "do": ["tick Count", "set @who height 5", "letgo @who"]},
        climber=ON_THE_WALL,
    )
    assert count(played) == 20
    assert "A chain of more than 20 events ends here" in played.text


def test_a_chain_that_branches_ends_too_and_every_line_of_a_full_scene_runs():
    again = {"when": "fall", "do": ["set @who height 5", "letgo @who"] * 10}
    assert "too much for one step" in game("letgo Ana", event=[again] * 100, climber=ON_THE_WALL).text
    assert len(aloud(game(event=[{"when": "start", "do": ["say Go."] * 20}] * 100))) == 2000


def test_a_waiting_foe_has_no_turn_and_no_counterattack_until_it_is_struck():
    foe = {"name": "Imp", "height": 20, "waits": True, "hp": 9}
    played = game(event=[], foe=[foe], climber=ON_THE_WALL, rules="unbound")
    assert "counter" not in [hint.action for hint in view_of(played.state).prompt.hints]
    assert played.do("end Ana", "end Bo").active is None
    assert played.do("struck Imp 1").active == "Imp"


def test_finish_ends_the_scene_and_play_can_go_on():
    played = game("round", event={"when": "round 2", "name": "The hatch shuts", "do": ["finish Trapped"]})
    assert (report(played.state)["finished"], view_of(played.state).ending) == (True, "Trapped")
    story, ending = recap(played.state, [played.log]).paragraphs
    assert story.endswith(" The hatch shuts!")
    assert re.match("It ends in round 2, .*: “Trapped.”", ending)
    assert played.do("climb Ana 12")["Ana"]["height"] == 15
    assert not report(played.do("finish none").state)["finished"]


@pytest.mark.parametrize("deed", [{"text": "Thunder."}, {"do": ["say Thunder."]}, {"do": ["finish Dark"]}])
def test_onward_stops_for_words_and_endings(deed):
    events = [{"when": "round"} | TICK, {"when": "round 4"} | deed]
    assert game("onward", event=events, section=[{"length": 900, "holds": "large"}]).state.round == 4


def test_onward_lets_a_clock_run_out_on_a_party_that_is_stuck():
    played = game(
        "onward", event=[], clock=[COUNT | {"size": 5, "each_round": True}], section=[{"length": 9, "dc": 99}]
    )
    assert count(played) == 5


def test_a_reroll_takes_the_event_back():
    played = game(event={"when": "fail"} | TICK)
    climb = parse(played.table, "climb Ana")[0]
    failed = apply(played.state, climb, [9]).state
    assert (failed.clocks[0].ticks, apply(played.state, climb, [12], instead_of=failed).state.clocks[0].ticks) == (1, 0)


def test_clocks_are_added_changed_and_removed_in_play():
    played = Game("add clock Alarm 4", "tick", "tick alarm +9", "tick Alarm -1")
    assert report(played.state)["clocks"] == [{"name": "Alarm", "ticks": 3, "size": 4}]
    assert played.do("set clock Alarm size 2").state.clocks[0].is_full
    with pytest.raises(Refusal, match="already a clock"):
        played.do("add clock ALARM size 2")
    assert played.do("remove clock Alarm").state.clocks == ()


@pytest.mark.parametrize("rules", GAMES)
def test_a_full_clock_sets_off_its_event_once(rules):
    played = game(
        "tick Count 100", "tick Count -1", "tick Count", event={"when": "clock count", "text": "Bong"}, rules=rules
    )
    assert aloud(played) == ["Bong"]


@pytest.mark.parametrize(("before", "change", "after"), [(5, "+2", 6), (1, "-2", 0)])
def test_a_line_that_adjusts_a_count_stops_at_its_limit(before, change, after):
    tiring = {"when": "start", "do": [f"set Ana exhaustion {change}"]}
    ana = game(event=tiring, climber=[{"name": "Ana", "exhaustion": before}]).state.climbers[0]
    assert (ana.sheet.exhaustion, ana.dead) == (after, after == 6)


IN_A_GROUP = [{"length": 60, "dc": 13, "together": "group", "checks": 2}]


@pytest.mark.parametrize(
    ("when", "lines", "times"),
    [
        ("group fail", ["climb Ana 20 4"], 0),
        ("fail", ["climb Ana 20 4"], 1),
        ("Group Fail", ["climb Ana 20 4", "round", "climb Ana 4 4"], 1),
        ("group_fail", ["climb Ana 4 4", "round", "climb Ana 4 4"], 2),
        ("group fail", ["remove Bo", "climb Ana 4"], 1),
        ("group fail", ["set Ana height 30", "descend Ana 12"], 0),
    ],
)
def test_a_failed_group_check_comes_once_for_the_group(when, lines, times):
    assert count(game(*lines, event={"when": when, **TICK}, section=IN_A_GROUP)) == times


def test_a_failed_group_check_harms_its_members_alone():
    party = ["Ana", "Bo", {"name": "Cy", "height": 30}]
    played = game("climb Ana 4 4", event={"when": "group fail", "damage": 3}, section=IN_A_GROUP, climber=party)
    assert [played[name]["damage"] for name in ("Ana", "Bo", "Cy")] == [3, 3, 0]


def test_a_named_result_comes_for_whoever_rolled_it():
    event = {"when": "result Critical F", "do": ["tick Count", "say @who scrabbles."]}
    played = game("climb Ana 19", "climb Bo 12", event=event, rules="pf2e", section=[{"length": 60, "dc": 24}])
    assert (count(played), aloud(played)) == (1, ["Bo scrabbles."])


def test_a_climb_with_no_roll_has_no_result():
    party = [{"name": "Ana", "climb_speed": 10}, "Bo"]
    assert count(game("climb Ana", "climb Bo 15", event={"when": "result success", **TICK}, climber=party)) == 1


def test_a_result_that_the_game_lacks_is_refused():
    with pytest.raises(Refusal, match='when: There is no result called "critical failure"'):
        game(event={"when": "result critical failure", **TICK})


def test_an_event_with_no_name_is_told_by_its_cause():
    assert "Event 1 comes on a failed climb." in game("climb Ana 9", event={"when": "fail", **TICK}).text


def test_each_game_lists_every_result_of_its_climbs():
    for scene, script in random_games(60):
        for step in steps(scene, script):
            listed = {outcome.name for outcome in Table(step.state).rules.results}
            rolling = (one for one in report(step.state)["climbers"] if not (one["climb_speed"] or one["fly_speed"]))
            assert all(set(climber["outcomes"] or ()) <= listed for climber in rolling)


@pytest.mark.parametrize("text", ["One,\nand on.\n\n \nTwo.\n\n", "One, and on. ¶ Two."])
def test_text_to_read_keeps_its_paragraphs(text):
    (entry,) = (entry for entry in Game(event=[{"when": "start", "text": text}]).log if entry.kind == "aloud")
    assert (entry.sentence, entry.paragraphs) == ("One, and on. Two.", ("One, and on.", "Two."))
