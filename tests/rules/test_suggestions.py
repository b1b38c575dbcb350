from copy import deepcopy
from functools import cache

import pytest

from topout_rules import apply, play, read_scene, start
from topout_rules.forecast import quick_figures, suggest
from topout_rules.stored import decode_command, encode_command

TWO = [{"name": "Ana", "hp": 15}, {"name": "Bo", "hp": 15}]
TOUGH = [{"name": "Ana"}, {"name": "Bo"}]
ARCHER = {"name": "Old Tom", "height": 20, "attack": 6, "damage": "2d6", "ranged": True}
FILES = {
    "wet": {"section": [{"length": 25, "conditions": ["wet"]}], "climber": TOUGH},
    "cliff": {"rules": "artifact", "section": [{"length": 40}], "climber": TOUGH},
    "roof": {"rules": "unbound", "section": [{"length": 9}, {"length": 6, "tn": 23}], "climber": TOUGH},
    "crumbling": {"section": [{"length": 12}], "climber": TOUGH, "defences": ["loose"]},
    "deadly": {"rules": "unbound", "section": [{"length": 30}], "climber": TWO, "foe": [ARCHER]},
    "long": {"rules": "5e", "section": [{"length": 500, "holds": "large"}], "climber": TOUGH, "foe": [ARCHER]},
    "falls": {"rules": "pf2e", "section": [{"length": 40, "angle": 75, "conditions": ["wet"]}], "climber": TOUGH},
}


def file_of(name):
    return deepcopy({"title": name, "defences": []} | FILES[name])


@cache
def suggestions_for(name):
    return suggest(read_scene(file_of(name)))


@cache
def suggestions_for_open_defences():
    return suggest(read_scene({"rules": "artifact", "section": [{"length": 40}], "climber": [*TOUGH, {"name": "Cy"}]}))


def edited(tables, edits):
    for edit in edits:
        if edit.inserts:
            tables[edit.kind].insert(edit.index, edit.values)
        elif edit.index is not None:
            tables[edit.kind][edit.index] |= edit.values
        else:
            (tables if edit.kind == "scene" else tables.setdefault(edit.kind, {})).update(edit.values)
    return tables


@pytest.mark.parametrize("name", FILES)
def test_the_commands_of_each_suggestion_give_about_its_rounds(name):
    assert 1 <= len(suggestions_for(name)) <= 3
    for suggestion in suggestions_for(name):
        state = start(read_scene(file_of(name)), 1).state
        for line in suggestion.commands:
            state = play(state, line).state
        verdict = quick_figures(state, seed=2)
        assert verdict.troubles == ()
        assert verdict.rounds.median == pytest.approx(suggestion.rounds, abs=1)
        assert suggestion.rounds <= 10


@pytest.mark.parametrize("name", FILES)
def test_the_edits_to_the_file_make_the_same_scene_as_the_command(name):
    scene = read_scene(file_of(name))
    for suggestion in suggestions_for(name):
        in_play = apply(start(scene, 1).state, decode_command(encode_command(suggestion.command))).state
        assert start(read_scene(edited(file_of(name), suggestion.edits(scene))), 1).state == in_play


def test_one_small_change_is_offered_where_one_is_enough():
    assert ("rope top",) in [suggestion.commands for suggestion in suggestions_for("wet")]
    assert "Give the wall better holds (the rock is less of a test)." in [one.text for one in suggestions_for("wet")]


def test_a_game_has_levers_of_its_own():
    assert any(one.commands[-1].startswith("set house sp_metres") for one in suggestions_for("cliff"))


def test_a_wall_that_may_crumble_gets_three_and_each_copes_with_that():
    found = suggestions_for_open_defences()
    assert len(found) == 3
    assert all({"rope top", "defence loose off"} & set(one.commands) for one in found)


def test_no_leader_is_sent_up_a_rope_that_is_already_there():
    assert not any({"rope top", "set scene lead yes"} <= set(one.commands) for one in suggestions_for_open_defences())


def test_a_good_scene_gets_none():
    assert suggest(read_scene(file_of("wet") | {"rope": "top"})) == []


def test_a_wall_that_nothing_would_mend_gets_none():
    assert suggest(read_scene({"rules": "5e", "section": [{"length": 30_000}], "climber": TWO}), 1, ["drags"]) == []


def test_in_play_it_can_be_the_party_that_needs_the_change():
    state = start(read_scene(file_of("wet") | {"rope": "top"}), 1).state
    assert suggest(play(state, "set Bo hands_free no uses_rope no athletics 9").state, most=1)[0].commands == (
        'set climber "Bo" hands_free yes',
    )


def test_a_climb_that_is_over_gets_none():
    state = start(read_scene(file_of("deadly")), 1).state
    assert suggest(play(play(state, "struck Ana 99").state, "struck Bo 99").state) == []
