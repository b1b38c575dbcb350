"""The stopwatches, and the scenes and saves that they are pointed at."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from support.terminal import Terminal
from topout.session import Session
from topout.storage.scenes import load_scene

SIZE = (120, 40)
TOPOUT = Path(sys.executable).with_name("topout")
BARE, STOCK = (
    [sys.executable, Path(__file__).parent / f"baseline/{name}.py"] for name in ("bare_app", "stock_tracker")
)
QUIET = 0.06


def scene_file(folder, climbers, sections, metres, rules="combined"):
    """Roped, hardy climbers, so that the climb goes on for as long as it is measured."""
    angles = (60, 90, 75, 90, 45)
    text = f'rules = "{rules}"\ndefences = []\nrope = "top"\n'
    for number in range(sections):
        text += f'[[section]]\nname = "Pitch {number}"\nlength = {metres / sections}\nangle = {angles[number % 5]}\n'
    for number in range(climbers):
        text += f'[[climber]]\nname = "Climber {number}"\nathletics = 4\nspeed = 4\nconstitution = 1000\n'
    path = folder / f"{climbers}-{sections}-{metres}.toml"
    path.write_text(text)
    return path


def long_save(scene, steps, path):
    session = Session.unsaved(load_scene(scene), seed=1)
    for step in range(1, steps + 1):
        session.do("next" if step % 200 else "recover all")
    session.save.write_to(path)
    return path


def whole_process(command, repeats=5):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - began)
    return median(times)


def wait_for_bytes(terminal, wanted):
    deadline = time.monotonic() + 60
    while wanted not in terminal.output:
        assert time.monotonic() < deadline, terminal.text
        terminal.read(0.5)


def launch(command, ready, key, answer):
    """Seconds from starting a program until it has drawn its answer to a first key."""
    began = time.perf_counter()
    with Terminal(command, SIZE) as terminal:
        wait_for_bytes(terminal, ready)
        terminal.output = b""
        terminal.send(key)
        wait_for_bytes(terminal, answer)
        return time.perf_counter() - began


def started(command):
    terminal = Terminal(command, SIZE)
    wait_for_bytes(terminal, b"\x1b[?1049h")
    terminal.settle(0.7)
    return terminal


def drawn_after(terminal, act, quiet=QUIET):
    """Seconds from a key (or any other deed) to the last byte that it causes."""
    terminal.output = b""
    began = time.perf_counter()
    act() if callable(act) else terminal.send(act)
    assert terminal.read(10), f"nothing was drawn for {act!r}"
    first = time.perf_counter()
    return (terminal.settle(quiet) or first) - began


def megabytes(terminal):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(terminal.process.pid)])) / 1024
