"""A climb with no screen, played from phones through the real server."""

import subprocess
import sys
from pathlib import Path

from support.systems import PATIENCE

TESTS = Path(__file__).parents[1]


def test_phones_play_a_whole_climb_in_a_process_that_never_imports_textual():
    command = [sys.executable, "-m", "support.screenless"]
    ended = subprocess.run(command, cwd=TESTS, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert ended.stderr == ""
    *log, imported = ended.stdout.splitlines()
    assert "Bo catches Ana" in " ".join(log)
    assert log[-1].startswith("Everyone is at the top")
    assert imported == "Textual: False"
