"""Names with accents, or with characters that Windows reserves, in files and in what a command prints."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from support.driver import topout
from support.games import scene
from support.saves import saved
from support.systems import WINDOWS
from topout.climb.session import Session

NAME = "Zoë山"
TITLE = 'Él: "up" <or> a|b?*\\/'


def printed_in_cp1252(*words):
    """By a real process, whose pipes have the encoding that Windows gives them in the West."""
    command = [sys.executable, "-m", "topout", *words]
    return subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})


def test_a_pipe_gets_utf_8_whatever_the_systems_encoding():
    Path(f"{NAME}.toml").write_text(f'section = [{{length = 9}}]\nclimber = [{{name = "{NAME}"}}]', "utf-8")
    assert f"{NAME}: Athletics".encode() in printed_in_cp1252("check", f"{NAME}.toml").stdout


def test_a_name_is_no_pattern_and_an_error_spells_it_in_utf_8():
    Path(f"{NAME}1.toml").touch()
    assert f"{NAME}[1].toml".encode() in printed_in_cp1252("check", f"{NAME}[1].toml").stderr


def test_any_title_gets_a_file_and_comes_back_whole():
    with closing(Session.begin(scene(title=TITLE), 1)) as session:
        assert session.path.name.endswith("-él-up-or-a-b.topout")
    assert json.loads(topout("export", "--format", "json").stdout)["title"] == TITLE


@pytest.mark.parametrize("ending", ["md", "json", "svg", "cast"])
def test_an_export_is_utf_8_with_the_same_line_endings_everywhere(ending):
    path = saved(f"rename Ana {NAME}", f"climb {NAME} 20", path=f"{NAME}.topout")
    assert topout("export", path, "-o", f"{NAME}.{ending}").stderr == ""
    exported = Path(f"{NAME}.{ending}").read_bytes()
    assert NAME.encode() in exported
    assert b"\r" not in exported


@pytest.mark.parametrize("name", ["Act 1: up.md", "up?.md", "nul", "CON.md"])
@pytest.mark.parametrize(
    "command",
    [
        ["export", "climb.topout", "-o"],
        ["export", "climb.topout", "--force", "-o"],
        ["run", "gull-stair", "-", "--save"],
    ],
    ids=["export", "force", "save"],
)
def test_a_name_that_windows_reserves_is_refused_there_and_used_elsewhere(command, name):
    saved()
    before = set(Path().iterdir())
    result = topout(*command, name, stdin="")
    assert result.stderr.startswith(f"Error: {name}: Windows ") if WINDOWS else result.stderr == ""
    assert set(Path().iterdir()) - before == (set() if WINDOWS else {Path(name)})
