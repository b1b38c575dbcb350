import json
import subprocess
import sys
from pathlib import Path

import pytest

from support.driver import topout
from topout.storage.files import data_folder
from topout.storage.scenes import SAMPLES, load_scene
from topout_rules.forecast import forecast

SCENE = 'rules = "unbound"\n[[section]]\nlength = 7\n[[climber]]\nname = "Zoë"\nspeed = 8\n'


def test_run_prints_the_log_and_saves_nothing():
    result = topout("run", "kionis-tree", "-", stdin="# up she goes\nclimb 19\n\nclimb 11  # too low\nundo\n")
    assert result.stdout.splitlines()[-1].startswith("R1  Kioni climbs to 4 m.")
    assert not data_folder().exists()


def test_run_prints_the_same_json_as_an_export_of_its_save():
    result = topout("run", "gull-stair", "-", "--seed", 4, "--json", "--save", "a.topout", stdin="auto\nround\n")
    assert result.stdout == topout("export", "a.topout", "--format", "json").stdout
    assert json.loads(result.stdout).items() >= {"round": 2, "active": "Kioni", "finished": False, "rope": None}.items()


def test_a_refused_script_names_its_line_and_leaves_no_save():
    result = topout("run", "kionis-tree", "-", "--save", "a.topout", stdin="climb\n\nclimb 99\n")
    assert result.exit_code == 1
    assert result.stdout == ""
    assert list(Path().iterdir()) == []
    assert result.stderr.startswith("Error: standard input, line 3: Kioni's climb")


def test_save_never_overwrites():
    Path("mine").write_text("precious")
    result = topout("run", "kionis-tree", "-", "--save", "mine", stdin="")
    assert result.exit_code == 1
    assert Path("mine").read_text() == "precious"


def test_a_byte_order_mark_and_crlf_make_no_difference():
    Path("clean.toml").write_text(SCENE, "utf-8")
    Path("notepad.toml").write_text(SCENE, "utf-8-sig", newline="\r\n")
    Path("script").write_text("climb zoë 15\n", "utf-8-sig", newline="\r\n")
    clean, notepad = (topout("run", name, "script", "--seed", 1).stdout for name in ("clean.toml", "notepad.toml"))
    assert "Zoë climbs to 4 m" in clean
    assert notepad == clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SCENE.encode("cp1252"), "x.toml: line 5 is not UTF-8 text"),
        (b"#" * 1_000_001, "x.toml: this is over the limit of 1 MB"),
        (SCENE.replace("speed", "sped").encode(), 'x.toml: [[climber]] 1 ("Zoë"): the key "sped"'),
        (b'party = "nobody.toml"\n[[section]]\nlength = 7', 'x.toml: party "nobody.toml": there is no such file'),
    ],
    ids=["encoding", "size", "key", "party"],
)
def test_check_refuses_in_one_line_that_names_the_file(content, message):
    Path("x.toml").write_bytes(content)
    result = topout("check", "x.toml")
    assert result.exit_code == 1
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


def test_a_party_comes_from_beside_its_scene():
    Path("game").mkdir()
    Path("game/party.toml").write_text('[[climber]]\nname = "Ana"\nhp = 9')
    Path("game/wall.toml").write_text('party = "party.toml"\n[[section]]\nlength = 7')
    assert (
        "Ana: Athletics 2, Speed 6 m, Constitution 40, Agility 40, HP 9, Defence 10"
        in topout("check", "game/wall.toml").stdout
    )


def test_an_unknown_scene_suggests_a_sample():
    assert 'Did you mean "gull-stair"?' in topout("check", "gulstair").stderr


def test_the_forecast_on_every_core_is_the_one_in_a_single_process():
    printed = json.loads(topout("forecast", "gull-stair", "--runs", 200, "--seed", 3, "--json").stdout)
    alone = forecast(load_scene(SAMPLES["gull-stair"]), 200, 3)
    assert printed["runs"] == 200
    assert printed["rounds"]["mean"] == alone.rounds.mean
    assert printed["any_fall"] == alone.any_fall
    assert [climber["falls"] for climber in printed["climbers"]] == [climber.falls for climber in alone.climbers]


def test_the_forecast_in_words(snapshot):
    assert topout("forecast", "gull-stair", "--runs", 200).stdout == snapshot


def test_the_forecast_in_words_does_not_wait_for_textual_to_load():
    command = [sys.executable, "-X", "importtime", "-m", "topout", "forecast", "kionis-tree", "--runs", "1"]
    imported = subprocess.run(command, capture_output=True, check=True).stderr
    assert (b"topout.render" in imported, b"textual" in imported) == (True, False)


def test_the_forecast_of_a_save_goes_on_from_where_it_stands():
    topout("run", "gull-stair", "-", "--seed", 1, "--save", "a.topout", stdin="auto\nround\n")
    assert "from round 2" in topout("forecast", "a.topout", "--runs", 10).stdout
    assert "keeps its own party" in topout("forecast", "a.topout", "--rules", "5e").stderr


def test_the_forecast_of_a_slog_gives_commands_that_a_script_can_run():
    Path("slog.toml").write_text(SCENE.replace("length = 7", "length = 120"), "utf-8")
    printed = topout("forecast", "slog.toml", "--runs", 50).stdout
    first = json.loads(topout("forecast", "slog.toml", "--runs", 50, "--json").stdout)["suggestions"][0]
    assert all(command in printed for command in first["commands"])
    assert topout("run", "slog.toml", "-", stdin="\n".join(first["commands"])).exit_code == 0


def test_the_default_sample_takes_five_to_eight_rounds_with_real_danger():
    result = forecast(load_scene(next(iter(SAMPLES.values()))), 300)
    assert 5 <= result.rounds.median <= 8
    assert 0.1 < result.any_down < 0.35
    assert result.stalls < 0.02


def test_a_screen_needs_a_terminal_and_starts_no_climb_without_one():
    assert "needs a terminal" in topout("play", "gull-stair").stderr
    assert "no saved climb yet" in topout("resume").stderr


def test_a_recap_is_written_without_waiting_for_textual():
    topout("run", "gull-stair", "-", "--save", "climb.topout", stdin="next\n")
    command = [sys.executable, "-X", "importtime", "-m", "topout", "export", "climb.topout"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "textual" not in imports
