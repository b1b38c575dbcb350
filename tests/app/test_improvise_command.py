from pathlib import Path

import pytest

from support.driver import topout
from topout.storage.parties import saved
from topout_rules import read_scene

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


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["clif"], 'Did you mean "cliff"?'),
        (["pit", "--weather", "hail"], '"hail"'),
        (["pit", "--height", "x"], "--height"),
    ],
)
def test_a_wrong_word_is_named(words, message):
    result = topout("improvise", *words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
