"""A climb with no screen, played from phones through the real server."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from support.phones import Party
from support.systems import PATIENCE
from topout.web.host import Host
from topout.web.sharing import Call

ROCKS = [{"name": "Rocks", "range": "1-5", "roll": "save", "dc": 12, "damage": 3}]
TESTS = Path(__file__).parents[1]


def test_phones_play_a_whole_climb_in_a_process_that_never_imports_textual():
    command = [sys.executable, "-m", "support.screenless"]
    ended = subprocess.run(command, cwd=TESTS, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert ended.stderr == ""
    *log, imported = ended.stdout.splitlines()
    assert "Bo catches Ana" in " ".join(log)
    assert log[-1].startswith("Everyone is at the top")
    assert imported == "Textual: False"


@pytest.mark.parametrize("what", ["a tap", "rolling for those away"])
async def test_an_unexpected_error_changes_nothing_is_reported_and_a_phone_is_told(monkeypatch, what):
    party, answers, work = Party(hazard=ROCKS), [], []
    host = Host(in_turn=work.append)
    host.controller, host.phones, host.sharing.send = party.controller, party.phones, answers.append
    party.gm("hazard Rocks")
    before = party.session.now, party.session.save.pending(), party.controller.question
    if what == "a tap":
        host.sharing.on_call(Call(7, party.request("Ana", total="15")))
    else:
        party.now += 60
        work.append(host.check)
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr("topout.climb.questions.apply", lambda *_, **__: 1 / 0)
        work.pop()()
    assert (party.session.now, party.session.save.pending(), party.controller.question) == before
    assert ["went wrong" in answer.receipt.words for answer in answers] == [True] * (what == "a tap")
    party.wait(60)
    assert (party.controller.question, party.session.now.number) == (None, 1)


async def test_checks_that_wait_for_their_turn_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(Host, "CHECK_SECONDS", 0)
    waiting = []
    host = Host(waiting.append)
    host.open_climb(Party().controller)
    for _ in range(20):
        await asyncio.sleep(0)
    assert len(waiting) == 1
    waiting.pop()()
    for _ in range(20):
        await asyncio.sleep(0)
    assert len(waiting) == 1
    await host.close()
