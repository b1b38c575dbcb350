"""The stopwatches."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

import psutil

from support.terminal import Terminal

SIZE = (120, 40)
TOPOUT = Path(sys.executable).with_name("topout")
BARE, STOCK = (
    [sys.executable, Path(__file__).parent / f"baseline/{name}.py"] for name in ("bare_app", "stock_tracker")
)
ESCAPE = "\x1b"
QUIET = 0.04
"""Seconds with nothing drawn, after which no more is expected. It is over two of Textual's frames."""
_PATIENCE = 30
_MOST_ROUNDS = int(os.environ.get("BENCHMARK_ROUNDS", 1000))


def in_turn(measures, rounds):
    """Each one's results, by name. They take turns, so that a busy spell falls on all alike."""
    results = {name: [] for name in measures}
    for _ in range(min(rounds, _MOST_ROUNDS)):
        for name, measure in measures.items():
            results[name].append(measure())
    return results


def medians_in_turn(measures, rounds):
    return {name: median(results) for name, results in in_turn(measures, rounds).items()}


def whole_process(*words):
    began = time.perf_counter()
    subprocess.run([TOPOUT, *words], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def wait_for_bytes(terminal, wanted):
    deadline = time.monotonic() + _PATIENCE
    while wanted not in terminal.output:
        assert time.monotonic() < deadline, terminal.text
        terminal.read(0.5)


def shown_after(terminal, keys, wanted):
    """Seconds from some keys until these bytes are drawn."""
    terminal.output = b""
    began = time.perf_counter()
    terminal.send(keys)
    wait_for_bytes(terminal, wanted)
    return time.perf_counter() - began


def first_answer(command, ready, key, answer):
    """Seconds from starting a program until it has drawn its answer to a first key."""
    began = time.perf_counter()
    with Terminal(command, SIZE) as terminal:
        wait_for_bytes(terminal, ready)
        shown_after(terminal, key, answer)
        return time.perf_counter() - began


def started(command):
    terminal = Terminal(command, SIZE)
    with ExitStack() as on_failure:
        wait_for_bytes(on_failure.enter_context(terminal), b"\x1b[?1049h")
        wait_until_idle(terminal)
        on_failure.pop_all()
    return terminal


def wait_until_idle(terminal):
    """Until the program and its workers have done all that they do unasked."""
    deadline = time.monotonic() + _PATIENCE
    while (terminal.settle(0.3) or any(map(_is_running, family(terminal.process)))) and time.monotonic() < deadline:
        pass


def drawn_after(terminal, act, quiet=QUIET):
    """Seconds from a key (or any other deed) to the last byte that it causes."""
    process = psutil.Process(terminal.process.pid)
    terminal.output = b""
    began = time.perf_counter()
    act() if callable(act) else terminal.send(act)
    assert terminal.read(_PATIENCE), f"nothing was drawn for {act!r}"
    last = time.perf_counter()
    while True:
        spent = process.cpu_times()
        if terminal.read(quiet):
            last = time.perf_counter()
        elif process.cpu_times() == spent and not _is_running(process):  # Or else it is at work on another frame.
            return last - began


def family(process):
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(process.pid)
        return [parent, *parent.children(recursive=True)]
    return []


def megabytes(process):
    """Resident, and so counting in full the pages that it shares with others."""
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(process.pid).memory_info().rss / 2**20
    return 0


def _is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return False
