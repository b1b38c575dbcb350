"""The guide's keys do what it says."""

from pathlib import Path

from support.guide import follow_guide
from support.pilot import running
from topout.ui.screens.start.screen import StartScreen
from topout.web import sharing
from topout.web.sharing import COMMAND


async def test_a_reader_gets_from_the_start_screen_to_the_recap_and_the_replay(monkeypatch, no_server):
    monkeypatch.setattr(sharing, "COMMAND", COMMAND)
    monkeypatch.setattr(sharing, "PORT", 0)
    async with running(StartScreen, (110, 32)) as gm:
        assert len([picture async for picture in follow_guide(gm)]) == 6
        assert "The climb is over" in gm.text
    (recap,), (replay,) = Path().glob("*.md"), Path().glob("*.html")
    assert "Wren makes the catch" in recap.read_text("utf-8")
    assert "Wren catches Hald" in replay.read_text("utf-8")
