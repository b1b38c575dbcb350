"""Events and clocks in the editor, `topout check`, exports and replays."""

from pathlib import Path

import pytest

from support.driver import topout
from topout.prepare.editor import SceneEditor
from topout.prepare.parts import Part
from topout.storage.scenes import load_scene

SHAFT = """title = "Shaft"
rules = "5e"
section = [{length = 30, ledge = true}, {length = 40}]
climber = [{name = "Ana"}]
foe = [{name = "Eel", hp = 4}]
clock = [{name = "Water", size = 7, rise = 10, each_round = true}, {name = "Doom", size = 9, hidden = true}]

[[event]]
when = "height 30"
section = 1
do = ["set section 2 dc 10", "set @who height 30"]

[[event]]
when = "down Eel"
text = "It sinks."

[[event]]
when = "round"
name = "Whisper"
secret = true
text = "Something stirs."
do = ["tick Doom"]
"""


@pytest.fixture
def shaft():
    Path("shaft.toml").write_text(SHAFT)
    return Path("shaft.toml")


def test_check_sums_them_up(shaft):
    printed = topout("check", shaft).stdout
    assert "Water: 0 of 7, ticks each round, rises 10 ft a tick" in printed
    assert "Whisper: as a round closes, secret; text to read; tick Doom" in printed


def test_events_keep_to_their_rock_when_the_editor_moves_it(shaft):
    editor = SceneEditor.open(shaft)
    editor.move(Part("section", 1), 1)
    first = load_scene(editor.save()).events[0]
    assert (first.section, first.when.height, first.lines[0]) == (1, 70, "set section 1 dc 10")


def test_the_editor_converts_them_for_another_game(shaft):
    editor = SceneEditor.open(shaft)
    editor.form(Part("scene", 0)).submit({"rules": "artifact"})
    scene = load_scene(path := editor.save())
    assert (scene.wall.ledges, scene.events[0].when.height, scene.clocks[0].rise) == ((9,), 9, 3)
    assert scene.events[0].lines[1] == "set @who height 9"
    assert '# when = "down Eel"' in path.read_text()


@pytest.mark.parametrize("form", ["md", "json", "cast"])
def test_the_players_export_holds_no_secret(shaft, form):
    topout("run", shaft, "-", "--save", "shaft.topout", stdin="round\nround")
    whole, theirs = (
        topout("export", "shaft.topout", "--format", form, "--full", *more).stdout for more in ([], ["--players"])
    )
    assert "Water" in theirs
    assert all(word in whole and word not in theirs for word in ("Doom", "Whisper", "stirs"))


def test_the_players_replay_is_the_same_without_the_secrets(shaft):
    Path("twin.toml").write_text(
        SHAFT.rsplit("[[event]]", 1)[0].replace(', {name = "Doom", size = 9, hidden = true}', "")
    )
    topout("run", shaft, "-", "--save", "shaft.topout", stdin="round\ntick Doom\nround")
    topout("run", "twin.toml", "-", "--save", "twin.topout", stdin="round\nround")
    real, twin = (topout("export", f"{name}.topout", "--format", "cast", "--players") for name in ("shaft", "twin"))
    assert real.stdout.splitlines()[1:] == twin.stdout.splitlines()[1:] != []
