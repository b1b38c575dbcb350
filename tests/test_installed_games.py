"""Games in other packages, each a real dist-info folder on a scratch path."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import scramble
from support.pilot import Gm, running
from support.processes import topout_process
from support.systems import PATIENCE
from support.web import watching
from topout.settings import load_settings, settings_path
from topout.storage.scenes import SAMPLES, load_scene
from topout.ui.screens.start.screen import StartScreen
from topout_rules import RULE_SETS, Refusal, load_installed_games, read_scene, rules_called
from topout_rules.scene.party import sheet_of

WALL = 'section = [{length = 20}]\nclimber = [{name = "Ana", grip = 2}]\n'
SUBCLASS = "from their_scramble import Scramble\nfrom topout_rules import *\nclass Game(Scramble):\n    "
FAULTY = {
    "import not_there": "ModuleNotFoundError: No module named 'not_there'",
    "raise SystemExit(3)": "SystemExit: 3",
    "Game = 7": "it is not a RuleSet",
    "from topout_rules import RuleSet\nclass Game(RuleSet): pass": "climb_check",
    f"{SUBCLASS}name = 'odd'\n    arms_reach = property(lambda self: self.reach)": "it lacks arms_reach",
    f"{SUBCLASS}name, unit = 'odd', 'ft'": "its unit must be a Unit",
    f"{SUBCLASS}name, sheet_fields = 'odd', ('grip',)": "each of its fields must be a Field",
    f"{SUBCLASS}name, foes = 'odd', True": "its foes must be a Foes",
    f"{SUBCLASS}name = 'Odd One'": "must be one word, in lower case",
    f"{SUBCLASS}name = '5e'\nregister(Game())": 'the name "5e" is taken by Fifth edition',
}


def install(name, code, target="Game"):
    metadata = Path(f"site/their_{name}-1.0.dist-info")
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: their-{name}\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(f"[topout.games]\n{name} = their_{name}:{target}\n")
    Path(f"site/their_{name}.py").write_text(code, "utf-8")


@pytest.fixture(autouse=True)
def installed(own_folders, monkeypatch):
    """For this process, and for those that it starts."""
    install("scramble", Path(scramble.__file__).read_text("utf-8"), "Scramble")
    Path("wall.toml").write_text(f'rules = "scramble"\n{WALL}')
    monkeypatch.setenv("PYTHONPATH", str(Path("site").resolve()), prepend=os.pathsep)
    monkeypatch.syspath_prepend(Path("site").resolve())
    before = dict(RULE_SETS)
    load_installed_games.cache_clear()
    yield
    load_installed_games.cache_clear()
    for name in set(RULE_SETS) - set(before):
        del RULE_SETS[name]
    for module in [module for module in sys.modules if module.startswith("their_")]:
        del sys.modules[module]


def topout(*words, script=""):
    command = [sys.executable, "-m", "topout", *words]
    return subprocess.run(command, input=script, capture_output=True, encoding="utf-8", timeout=PATIENCE)


def test_it_plays_saves_and_is_shared_though_another_is_broken():
    install("broken", "import not_there")
    played = topout("run", "wall.toml", "-", "--json", "--save", "up.topout", script="climb Ana 11")
    assert json.loads(played.stdout)["climbers"][0]["height"] == 10
    with topout_process("share", "up.topout", "--port", "0") as process:
        address = process.stdout.readline().strip()
        with watching(address) as viewer:
            assert viewer.scene()["view"]["game"] == "scramble"
    Path("site/their_scramble.py").write_text("raise ValueError('out of chalk')")
    assert "their-scramble is left out: ValueError: out of chalk" in topout("export", "up.topout").stderr


def test_another_games_scene_is_forecast_under_it():
    Path("plain.toml").write_text(WALL)
    printed = topout("forecast", "plain.toml", "--rules", "Scramble", "--runs", "20").stdout
    assert "scramble rules" in printed
    assert "Rounds to finish" in printed


async def test_it_is_chosen_on_the_start_screen_and_forecast_by_spawned_workers():
    install("broken", "import not_there")
    async with running(StartScreen, (80, 24), Gm) as gm:
        assert 'The game "broken" of the package their-broken is left out' in gm.notice
        assert "[Scramble]" in (await gm.type("<left>")).text
        await gm.type("owall.toml<enter>%")
        await gm.until(lambda: "Rounds to finish" in gm.text)
        await gm.type("<escape><enter>11<enter>")
    async with running(StartScreen, driver=Gm) as gm:
        assert "[Scramble]" in gm.text
        assert (await gm.type("<enter>")).climber("Ana").height == 10


def test_the_settings_can_name_it_as_an_instance_and_give_its_action_a_key():
    action = "from support.leg_up import LegUp\n"
    install("lifting", f"{action}{SUBCLASS}name, actions = 'lifting', (LegUp,)\nGAME = Game()", "GAME")
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('keys.lift = "f2"\nrules = "Lifting"')
    settings = load_settings()
    assert (settings.rules, settings.keys, settings.complaints) == ("lifting", {"lift": ("f2",)}, [])


def test_it_changes_no_scene_of_another_game():
    before = [load_scene(path) for path in SAMPLES.values()]
    assert "scramble" not in RULE_SETS
    load_installed_games()
    assert [load_scene(path) for path in SAMPLES.values()] == before


def test_its_keys_are_kept_in_a_file_for_another_game():
    (ana,) = read_scene(f'rules = "5e"\n{WALL}').climbers
    del RULE_SETS["scramble"]
    load_installed_games.cache_clear()
    assert sheet_of(rules_called("5e"), ana)["grip"] == 2


@pytest.mark.parametrize("code", FAULTY, ids=FAULTY.values())
def test_one_that_is_faulty_is_named_with_its_cause_and_the_rest_work(code):
    fifth = rules_called("5e")
    install("odd", code)
    with pytest.raises(Refusal, match='The game "odd" of the package their-odd is left out') as refused:
        read_scene(f'rules = "odd"\n{WALL}')
    assert FAULTY[code] in str(refused.value)
    assert rules_called("5e") is fifth
    assert read_scene(Path("wall.toml").read_text()).rules == "scramble"


async def test_nothing_is_read_for_a_known_game_or_before_the_first_frame(monkeypatch):
    monkeypatch.setattr(StartScreen, "call_after_refresh", lambda *_: True)
    async with running(StartScreen) as gm:
        await gm.type("<enter> ")
    assert load_installed_games.cache_info().misses == 0


async def test_a_package_with_damaged_metadata_does_not_stop_the_start_screen():
    Path("site/their_scramble-1.0.dist-info/entry_points.txt").write_text("[topout.games]\nscramble\n")
    async with running(StartScreen) as gm:
        assert "metadata" in gm.notice
        assert "[Unbound Tales]" in (await gm.type("<right>")).text
