"""How the app ends when the GM has not quit it: at a signal, or because its terminal has closed."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from textual.message import Message

SECONDS_TO_STOP = 10.0
_SECONDS_BETWEEN_LOOKS = 0.2
_SIGHUP = 1  # Windows has no name for it.


class Stop(Message):
    """Asks the app to exit with no questions, and with the code that a shell gives for this signal."""

    def __init__(self, signal_number: int = _SIGHUP) -> None:
        super().__init__()
        self.return_code = 128 + signal_number


def terminal_is_open() -> bool:
    return os.isatty(0)


def watch_for_stop(post: Callable[[Stop], object]) -> None:
    """A handler only notes its signal. One that raised would break off whatever Textual was in the middle of."""
    signals: SimpleQueue[int] = SimpleQueue()
    for stop in signal.Signals:
        if stop.name in ("SIGHUP", "SIGINT", "SIGTERM") and signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, lambda number, _frame: signals.put(number))
    Thread(target=_stop_in_time, args=(signals, post), name="stopping", daemon=True).start()


def _stop_in_time(signals: SimpleQueue[int], post: Callable[[Stop], object]) -> None:
    stop = _wait_for_stop(signals)
    post(stop)
    # The app may be unable to answer, as when a stalled terminal takes no output. Each step is in the save already.
    time.sleep(SECONDS_TO_STOP)
    os._exit(stop.return_code)


def _wait_for_stop(signals: SimpleQueue[int]) -> Stop:
    while terminal_is_open():  # Under nohup or sudo, it can close with no signal.
        with suppress(Empty):
            return Stop(signals.get(timeout=_SECONDS_BETWEEN_LOOKS))
    return Stop()
