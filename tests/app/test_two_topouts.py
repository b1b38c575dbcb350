"""Two real processes on one save. Each system has its own kind of lock."""

import subprocess
import sys
from contextlib import closing, contextmanager
from subprocess import PIPE

import pytest

from support.driver import topout
from support.saves import saved
from support.web import wait_until
from topout.session import Session
from topout_rules import Refusal

PLAYER = f"""
import sys
from pathlib import Path
from {Session.__module__} import Session
session = Session.resume(Path(sys.argv[1]))
for line in sys.stdin:
    session.do(line.strip())
    print(session.save_error, flush=True)
"""


@contextmanager
def another_topout(path):
    """Yields a function that plays a line there. At the end it is killed, with no chance to let go of the save."""
    with subprocess.Popen([sys.executable, "-c", PLAYER, path], stdin=PIPE, stdout=PIPE, encoding="utf-8") as process:

        def play(line):
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline() == "\n"

        try:
            yield play
        finally:
            process.kill()


def can_be_resumed(path):
    try:
        Session.resume(path).close()
    except Refusal:
        return False
    return True


def test_the_second_may_read_but_not_write_until_the_first_has_gone():
    path = saved()
    with another_topout(path) as play_there:
        play_there("climb Ana 20")
        with pytest.raises(Refusal, match="open in another Topout"):
            Session.resume(path)
        assert "Ana climbs" in topout("export", path, "--full").stdout
        play_there("climb Bo 20")
    wait_until(lambda: can_be_resumed(path))  # Windows frees a dead process's locks in its own time.
    with closing(Session.resume(path)) as session:
        assert session.now.number == 2
