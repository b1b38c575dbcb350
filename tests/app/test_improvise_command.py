from pathlib import Path

import pytest

from support.driver import topout
from support.games import GAMES
from topout.storage.parties import saved
from topout_rules import read_scene, rules_called

HEROES = 'rules = "5e"\nclimber = [{name = "Zoë", athletics = %d, hp = 9, skills = {stealth = 3}}, {name = "Bo"}]'


def test_it_prints_a_whole_scene_in_the_partys_game_and_saves_nothing():
    Path("heroes.toml").write_text(HEROES % 5, "utf-8")
    words = ("improvise", "Castle wall", "--height", "15 m", "--weather", "wet", "--party", "heroes.toml", "--seed", 4)
    result = topout(*words)
    scene = read_scene(result.stdout)
    assert (scene.rules, scene.wall.top, scene.title) == ("5e", 50, "Castle wall in the rain")
    assert [(climber.name, len(climber.skills)) for climber in scene.climbers] == [("Zoë", 1), ("Bo", 0)]
    assert (result.stderr, saved("scenes"), topout(*words).stdout) == ("", [], result.stdout)


def test_it_says_when_the_wall_is_too_much_and_gives_the_remedy():
    Path("heroes.toml").write_text(HEROES.replace('Bo"', 'Bo", athletics = -6, hp = 5') % -6, "utf-8")
    result = topout("improvise", "tower", "--weather", "storm", "--party", "heroes.toml", "--seed", 2)
    assert read_scene(result.stdout).house.fall_margin == 5
    assert "too much for this party" in result.stderr
    assert "A remedy: " in result.stderr


@pytest.mark.parametrize("game", GAMES)
def test_a_plain_wall_keeps_what_was_given_and_gains_nothing(game):
    result = topout("improvise", "--height", 60, "--dc", 15, "--fail", "slip 10", "--rules", game)
    scene = read_scene(result.stdout)
    [section] = scene.wall.sections
    assert (section.length, section.fail[0].length, scene.lead, scene.house) == (
        60,
        10,
        True,
        rules_called(game).house(),
    )
    assert (scene.clocks, scene.events, scene.foes, scene.notices, section.ways) == ((), (), (), (), ())
    assert section.target == (None if game == "artifact" else 15)
    assert ("15 is left out" in result.stderr) == (game == "artifact")


def test_a_dc_alone_is_fifth_edition_and_the_other_answers_are_kept():
    words = ("cave", "--height", 20, "--dc", 0, "--weather", "rain", "--down", "--no-rope", "--roll-each", "move")
    scene = read_scene(topout("improvise", *words).stdout)
    assert (scene.rules, scene.goal, scene.lead, scene.house.roll_each) == ("5e", "bottom", False, "move")
    assert (scene.terrain, scene.weather) == ("cave", "rain")
    assert [(section.target, section.conditions) for section in scene.wall.sections] == [(0, ())]


def test_a_wall_that_is_made_up_keeps_them_too():
    scene = read_scene(topout("improvise", "tower", "--rules", "5e", "--no-rope", "--fail", "stay", "--seed", 1).stdout)
    assert (scene.lead, scene.house.fail[0].does, len(scene.wall.sections) > 2) == (False, "stay", True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["clif"], 'Did you mean "cliff"?'),
        (["pit", "--weather", "hail"], '"hail"'),
        (["pit", "--height", "x"], "--height"),
        (["--dc", "hard"], "--dc"),
        (["--dc", "15", "--fail", "slip"], '--fail: "slip" does not say how far'),
    ],
)
def test_a_wrong_word_is_named(words, message):
    result = topout("improvise", *words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
