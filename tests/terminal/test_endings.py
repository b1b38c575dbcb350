"""Each way in which the app could outlive its terminal or ignore a signal."""

import signal
from pathlib import Path

from support.endings import CLOSED, CLOSED_WITH_NO_SIGNAL, WITH_A_SERVER, DoomedApp
from topout.climb.session import Session
from topout.storage.save import Save

SIGNAL_IN_A_KEY = """
import signal
from topout.climb.session import Session
add = Session.add
def signalled(*arguments, **keywords):
    signal.raise_signal(signal.SIGTERM)
    return add(*arguments, **keywords)
Session.add = signalled
"""
FROZEN = """
import time
from topout.climb.session import Session
topout.ui.input.stopping.SECONDS_TO_STOP = 0.1
Session.add = lambda *_, **__: open("frozen", "w") and time.sleep(3600)
"""
MUCH_TO_WRITE = """
from topout.app import Topout
Topout.on_stop = lambda self: [self.bell() for _ in range(20_000)]
"""
SIGNAL_BEFORE_THE_LOOP = """
import signal
from topout.app import Topout
run = Topout.run
Topout.run = lambda self: (signal.raise_signal(signal.SIGTERM), run(self))
"""
CLOSED_BEFORE_THE_LOOP = """
import os, time
from topout.app import Topout
run = Topout.run
def late(self):
    os.write(1, b"Waiting")
    while os.isatty(0):
        time.sleep(0.01)
    run(self)
Topout.run = late
"""
COUNTING_INPUT_THREADS = """
import threading
from topout.ui.screens.play.screen import PlayScreen
def count(self):
    self.say(f"{[thread.name for thread in threading.enumerate()].count('textual-input')} reading")
PlayScreen.action_help = count
"""


def test_a_signal_in_the_middle_of_a_key_lets_it_finish():
    with DoomedApp("SIGTERM", set_up=SIGNAL_IN_A_KEY) as app:
        app.wait_for("Quit")
        app.send("Nlast words\r")
        app.assert_clean_exit()
    assert Save.snapshot(Path("s.topout")).current().number == 1


def test_an_app_that_cannot_answer_still_ends_at_a_signal():
    with DoomedApp("SIGTERM", set_up=FROZEN) as app:
        app.wait_for("Quit")
        app.send(" ")
        app.wait_for(lambda _: Path("frozen").exists())
        app.end()
        assert app.wait_for_exit() == 128 + signal.SIGTERM
    Session.resume(Path("s.topout")).close()


def test_output_to_a_closed_terminal_holds_nothing_up():
    with DoomedApp(CLOSED, set_up=MUCH_TO_WRITE) as app:
        app.wait_for("Quit")
        app.end()
        app.assert_clean_exit()


def test_a_signal_at_start_up():
    with DoomedApp("SIGTERM", set_up=SIGNAL_BEFORE_THE_LOOP) as app:
        app.assert_clean_exit()


def test_a_terminal_that_closes_at_start_up():
    with DoomedApp(CLOSED_WITH_NO_SIGNAL, set_up=CLOSED_BEFORE_THE_LOOP) as app:
        app.wait_for("Waiting")
        app.end()
        app.assert_clean_exit()


def test_sigcont_starts_no_second_input_thread():
    with DoomedApp(set_up=COUNTING_INPUT_THREADS) as app:
        app.wait_for("Quit")
        app.process.send_signal(signal.SIGCONT)
        app.wait_for(lambda _: app.output.count(b"\x1b[?1049h") == 2)
        app.send("?")
        assert "1 reading" in app.wait_for(" reading")
        app.end()
        app.assert_clean_exit()


def test_the_server_and_the_forecasts_workers_end_with_the_app_though_no_signal_reaches_them():
    with DoomedApp(CLOSED_WITH_NO_SIGNAL, set_up=WITH_A_SERVER) as app:
        app.wait_for("Quit")
        app.send("P")
        app.wait_for("http://")
        app.send("\r%")
        app.wait_for(" runs")
        app.end()
        app.assert_clean_exit()
