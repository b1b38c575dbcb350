"""Events and clocks as a scene file holds them."""

import pytest

from support.games import GAMES
from topout_rules import Refusal, play, read_scene, start
from topout_rules.scene.party import Party, with_party

SCENE = {
    "rules": "5e",
    "section": [{"length": 30, "ledge": True}, {"length": 30}],
    "climber": [{"name": "Ana"}],
    "foe": [{"name": "Guard", "waits": True}],
    "clock": [{"name": "Alarm", "size": 3}, {"name": "Water", "size": 6, "rise": 10}],
}


def scene(*events, rules=None):
    return read_scene(SCENE | {"event": [{"when": "start"} | event for event in events]}, rules=rules)


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"when": "turn 3", "text": "x"}, 'Write "round 3" or "height 3"'),
        ({"when": "failed", "text": "x"}, 'when: "failed" is no cause. Did you mean "fail"'),
        ({"when": 3, "text": "x"}, 'Write "round 3" or "height 3"'),
        ({"when": "height 90", "text": "x"}, "when: 90 ft is off the wall"),
        ({"when": "height 50", "section": 1, "text": "x"}, "50 ft is not in Section 1"),
        ({"when": "clock Alram", "text": "x"}, 'when: There is no clock called "Alram". Did you mean "Alarm"'),
        ({"when": "down Gaurd", "text": "x"}, 'Did you mean "Guard"'),
        ({"who": "under Alarm", "damage": "1"}, "who: There is no clock with a rise .* Water"),
        ({"way": "Ivy", "text": "x"}, "way: There is no way"),
        ({"txet": "x"}, 'Did you mean "text"'),
        ({}, "does nothing"),
        ({"dc": 12, "damage": "1"}, "no roll"),
        ({"do": ["say Go", "tik Alarm"]}, 'do, line 2, "tik Alarm": "tik" is not a command. Did you mean "tick"'),
        ({"do": ["set Guard wiats false"]}, 'Did you mean "waits"'),
        ({"do": ["set Ana height 90"]}, "off the wall"),
        ({"do": ["set section 3 dc 5"]}, "Give 1 to 2"),
        ({"do": ["heal @who"]}, "@who stands for nobody"),
        ({"do": ["climb Ana 15"]}, "takes no rolls"),
        ({"do": ["onward"]}, "an event cannot"),
        ({"do": ["undo"]}, "an event cannot"),
        ({"do": ["save /tmp/x"]}, "an event cannot"),
        ({"do": ["export md x"]}, "an event cannot"),
        ({"do": [3]}, "a list of commands"),
        ({"do": ["say Go"] * 21}, "the limit is 20"),
    ],
)
def test_a_mistake_gets_its_place_and_a_fix(event, message):
    with pytest.raises(Refusal, match=rf"^\[\[event\]\] 2: .*{message}"):
        scene({"text": "Fine."}, event)


def test_lines_may_count_on_what_play_will_bring():
    later = ["set Ogre hp +5", "clear Ana Wet", "set Ana exhaustion -1", "tick Doom", "set section 3 dc 5"]
    adding = ["add foe Ogre hp 9", "add clock Doom size 2", "add section length 5"]
    assert scene({"when": "down Ogre", "do": later}, {"do": adding}).notices == ()


def test_lengths_are_converted_under_other_rules():
    lines = ["set Ana height 30", "rope 60", "add section length 10 dc 10", "move Guard 5 + 5", "say 30 paces"]
    metric = scene({"when": "height 30", "text": "Ledge"}, {"do": lines}, rules="unbound")
    state, log = (step := start(metric, 1)).state, [entry.sentence for entry in step.log]
    assert (state.climbers[0].height, state.rope, state.foes[0].height) == (9.14, 21.34, 3.04)
    assert (state.wall.ledges, state.clocks[1].rise) == ((9.14,), 3.05)
    assert {"Ledge", "30 paces"} <= set(log)


@pytest.mark.parametrize("rules", GAMES)
def test_a_scene_plays_under_every_game_and_names_what_it_lacks(rules):
    event = {"when": "round", "who": "everyone", "roll": "stealth", "dc": 12, "exhaustion": 1}
    other = scene(event, {"when": "round", "do": ["check party on swim 10 for 1", "set Guard waits no"]}, rules=rules)
    notices = " ".join(notice.text for notice in other.notices)
    assert f"Swim, which is missing for Ana, and counts as {40 if rules == 'artifact' else '+0'}" in notices
    assert "Stealth" in notices
    assert ("set Guard waits no" in notices) == (rules == "artifact")
    assert sum("check" in entry.sentence for entry in play(start(other, 1).state, "round").log) == 2


def test_another_party_is_told_of_lines_that_name_the_first():
    zed = Party("5e", ({"name": "Zed", "skills": {"swim": 1}},))
    (notice,) = with_party(scene({"roll": "swim", "do": ["heal Ana"]}), zed).notices
    assert 'no climber or foe called "Ana"' in notice.text
