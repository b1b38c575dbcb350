"""The installed command in a real pseudo-terminal."""

import json
import os
import random
import re
import resource
import sys
import time
from pathlib import Path

import pytest

from support.driver import topout
from support.pilot import running
from support.systems import PATIENCE
from support.terminal import TOPOUT, Terminal
from topout.climb.session import Session
from topout.storage.files import data_folder
from topout.storage.save import Save
from topout.storage.scenes import SAMPLES, load_scene
from topout.ui.screens.play.screen import PlayScreen
from topout.ui.screens.start.screen import StartScreen

LONG = 'rules = "unbound"\n[[section]]\nlength = 9000\nangle = 45\n[[climber]]\nname = "Ana"\nspeed = 2\n'
ONE_STEP = ":next\r"
"""Space would play on for many rounds of a wall that has no roll."""


def play(scene="gull-stair", save="s.topout", **options):
    terminal = Terminal([*TOPOUT, "play", scene, "--seed", 3, "--save", save], **options)
    terminal.wait_for("Quit")
    return terminal


def stored(save="s.topout"):
    return json.loads(topout("export", save, "--format", "json").stdout)


def drawn_height(terminal):
    return int(re.search(r"● Ana .*?(\d+) m ", terminal.text)[1])


def showing(expected):
    return lambda text: [line.rstrip() for line in text.splitlines()] == expected.splitlines()


def has_its_verdict(app):
    return all(screen.verdict_line.verdict for screen in app.screen_stack if hasattr(screen, "verdict_line"))


@pytest.fixture
def long_wall():
    Path("long.toml").write_text(LONG)
    return "long.toml"


def test_from_the_start_screen_to_the_end_of_the_climb_by_space_alone():
    with Terminal(TOPOUT) as terminal:
        terminal.wait_for("Choose a climb")
        terminal.send("j\r")
        terminal.wait_for("Hazard log")
        terminal.send(" " * 40)
        terminal.wait_for("The climb is over")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert json.loads(topout("export", "--format", "json").stdout)["climbers"][0]["position"] == "top"


async def test_a_burst_of_keys_acts_as_if_typed_slowly():
    keys = " 15<enter>js3<enter>i<tab>7<enter>:note a q u<enter>?<escape>Gwet<enter>ua t55n<escape>t "
    keys += "/struck<enter>2<enter>"
    keys += "s<escape> s<escape>15<enter>p<escape>Cx +1<enter>s<escape>:end<enter>padd<enter>Zoë<enter>"
    keys += "<enter>t1F33<enter>Aj<tab>e.!"
    session = Session.unsaved(load_scene(SAMPLES["gull-stair"]), 3)
    async with running(lambda: PlayScreen(session), (80, 24)) as slowly:
        for key in re.findall("<[a-z]+>|.", keys):
            await slowly.type(key)
        expected = slowly.text
    with play() as terminal:
        terminal.send(keys.replace("<enter>", "\r").replace("<tab>", "\t").replace("<escape>", "\x1b"))
        terminal.wait_for(showing(expected))
    assert Save.snapshot(Path("s.topout")).current() == session.now


def test_a_resize_a_click_a_paste_and_the_wheel():
    with play() as terminal:
        terminal.resize(20, 5)
        terminal.settle()
        terminal.resize(200, 50)
        lines = terminal.wait_for(lambda text: "Filter" in text and "● Sefa  " in text).splitlines()
        y = next(y for y, line in enumerate(lines) if "● Sefa  " in line)
        terminal.send(f"\x1b[<0;{lines[y].index('● Sefa') + 3};{y + 1}M\x1b[<0;{lines[y].index('● Sefa') + 3};{y + 1}m")
        terminal.wait_for("▶ ● Sefa")
        terminal.send("N\x1b[200~one\rq two\x1b[201~\r")
        terminal.wait_for("Note: one q two")
        terminal.send("Nmore\r" * 30 + "\x1b[<64;100;40M")
        terminal.wait_for("scrolled back")


async def test_the_terminal_shows_each_screen_whole_at_each_size(monkeypatch):
    monkeypatch.setattr("topout.ui.screens.editors.scene.VerdictLine.DELAY", 0)
    steps = ("e", (130, 36), "jjj\r", "\x1b", "c山田", (60, 15), "\r", "u\x1b", "?", (80, 24), "\x1b")
    expected = []
    async with running(StartScreen, (80, 24)) as model:
        for step in steps:
            if isinstance(step, tuple):
                await model.resize(*step)
            else:
                await model.type(step.replace("\r", "<enter>").replace("\x1b", "<escape>"))
            await model.pilot.pause(0.05)
            await model.until(lambda: has_its_verdict(model.app))
            expected.append(model.text)
    with Terminal(TOPOUT) as terminal:
        terminal.wait_for("Quit")
        for step, text in zip(steps, expected, strict=True):
            terminal.resize(*step) if isinstance(step, tuple) else terminal.send(step)
            terminal.wait_for(showing(text))


def test_word_keys_and_a_byte_that_is_no_utf_8_leave_a_note_whole():
    with play() as terminal:
        os.write(terminal.fd, b"Ntwo\x1bbone \x1bf Zo\xeb\r")
        terminal.wait_for("Note: one two Zo\ufffd")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert Save.snapshot(Path("s.topout")).current().number == 1


def play_without(broken):
    script = f"from unittest.mock import patch; from topout.cli import main; patch({broken!r}, None).start(); main()"
    return Terminal([sys.executable, "-c", script, "play", "gull-stair"])


def test_an_error_in_a_step_is_survived_and_named_again_after_quitting():
    with play_without("topout.climb.session.Session.add") as terminal:
        terminal.wait_for("Quit")
        terminal.send(" ")
        terminal.wait_for("Something went wrong in Topout")
        terminal.send("q")
        terminal.wait_for("Something went wrong while Topout ran")
        assert terminal.wait_for_exit() == 0
    assert "TypeError" in data_folder("errors.log").read_text("utf-8")
    data_folder("errors.log").unlink()


def test_a_crash_that_leaves_no_key_to_be_read_exits_with_an_error():
    with play_without("textual._xterm_parser.XTermParser.feed") as terminal:
        terminal.wait_for(lambda text: "Quit" in text or "TypeError" in text)
        terminal.send(" ")
        assert terminal.wait_for_exit() == 1


def test_no_color_draws_no_colour():
    with play(env={"NO_COLOR": "1"}) as terminal:
        terminal.send("a ")
        terminal.wait_for("Round 2")
        terminal.settle()
        assert "▶ ● Kioni" in terminal.text
        cells = [cell for line in terminal.screen.buffer.values() for cell in line.values()]
        assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}


@pytest.mark.parametrize("seed", range(6))
def test_killed_in_a_burst_the_save_reopens_at_a_whole_step_no_earlier_than_the_last_drawn(long_wall, seed):
    dice = random.Random(seed)
    with play(long_wall) as terminal:
        for _ in range(dice.randrange(3, 30)):
            terminal.send(ONE_STEP * dice.randrange(1, 12))
            terminal.read(0.02)
        time.sleep(dice.random() / 200)
        terminal.kill()
        terminal.settle(0.02)
        seen = drawn_height(terminal)
    session = Session.resume(Path("s.topout"))
    again = Session.unsaved(load_scene(Path(long_wall)), 3)
    for _ in range(session.now.number):
        again.do("next _")
    assert session.state == again.state
    assert session.now.entries == again.now.entries
    assert session.state.climbers[0].height >= seen


def test_closing_the_terminal_loses_nothing_and_frees_the_save(long_wall):
    with play(long_wall) as terminal:
        terminal.send("ccc")
        terminal.wait_for("Round 1 is done")
        terminal.hang_up()
        terminal.process.wait(PATIENCE)
    assert Session.resume(Path("s.topout")).state.climbers[0].height == 3


def test_a_climb_whose_file_is_lost_outlasts_an_end_with_no_warning(long_wall):
    with play(long_wall) as terminal:
        terminal.send("c")
        terminal.wait_for("2 actions left")
        Path("s.topout").write_bytes(b"")
        terminal.send("c")
        terminal.wait_for("emptied")
        terminal.wait_for("1 action left")
        terminal.process.kill()
        terminal.process.wait(PATIENCE)
    assert Session.resume(*Path("data/topout/saves").glob("*.topout")).now.number == 2


def test_on_a_full_disk_the_gm_is_told_plays_on_and_saves_elsewhere(long_wall):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, resource.RLIM_INFINITY))

    with play(long_wall, prepare=small_disk) as terminal:
        terminal.send(f"ccc{ONE_STEP}" * 30)
        terminal.wait_for("Round 31")
        assert "NOT SAVED" in terminal.text
        assert 1 < stored()["round"] < 31
        if hasattr(resource, "prlimit"):
            resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
            terminal.send("Sother.topout\rcq")
            assert terminal.wait_for_exit() == 0
            assert stored("other.topout")["climbers"][0]["height"] == 91


@pytest.mark.skipif(os.geteuid() == 0, reason="root can write anywhere")
def test_a_save_in_a_read_only_folder_can_still_be_played():
    Path("locked").mkdir()
    topout("run", "gull-stair", "-", "--save", "locked/s.topout", stdin="next")
    Path("locked").chmod(0o500)
    with Terminal([*TOPOUT, "resume", "locked/s.topout"]) as terminal:
        terminal.wait_for("Steps are not being saved")
        terminal.send("a ")
        terminal.wait_for("Round 2")
    Path("locked").chmod(0o700)


def test_the_players_screen_starts_first_and_outlives_the_gm():
    with Terminal([*TOPOUT, "watch", "s.topout"], (120, 36)) as players:
        players.wait_for("Waiting for the GM")
        with play() as gm:
            gm.send("19\r")
            players.wait_for("Kioni climbs to 4 m")
            with Terminal([*TOPOUT, "resume", "s.topout"]) as second:
                assert second.wait_for_exit() == 1
                assert "open in another" in second.text
        with Terminal([*TOPOUT, "resume"]) as gm:
            gm.wait_for("Quit")
            gm.send("u")
            players.wait_for("Taken back: Kioni climbs")
        assert "Wrecker" not in players.output.decode()


def test_the_forecast_runs_inside_the_app():
    with play("kionis-tree", size=(100, 40)) as terminal:
        terminal.send("%")
        terminal.wait_for(lambda text: re.search(r"Done: ([\d,]+) of \1 runs", text))
        terminal.send("+\x1b")
        terminal.wait_for("Hazard log")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert b"Traceback" not in terminal.output


def test_long_commands_show_progress_on_a_terminal():
    topout("run", "gull-stair", "-", "--save", "s.topout", stdin="next\n" * 20)
    for words in (["forecast", "kionis-tree"], ["export", "s.topout", "-o", "s.cast"]):
        with Terminal([*TOPOUT, *words]) as terminal:
            assert terminal.wait_for_exit() == 0
            terminal.settle(0.02)
            assert b"100%" in terminal.output


def test_improvising_says_that_it_is_at_work_and_keeps_the_keys_for_the_climb():
    with Terminal(TOPOUT) as terminal:
        terminal.wait_for("Improvise")
        terminal.send("i\rNtyped ahead\r")
        terminal.wait_for("Note: typed ahead")
        assert b"Making a wall" in terminal.output
