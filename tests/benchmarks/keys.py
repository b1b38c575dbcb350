"""Space, to the last byte drawn, against the stock tracker's median."""

import shutil
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from statistics import median

from benchmarks.inputs import GAMES, long_save, scene_file
from benchmarks.measures import (
    QUIET,
    SIZE,
    STOCK,
    TOPOUT,
    drawn_after,
    in_turn,
    started,
    wait_for_bytes,
    wait_until_idle,
)
from benchmarks.results import (
    heading,
    key_rows,
    slow_keys_row,
)
from support.terminal import Terminal
from topout.storage.scenes import SAMPLES

KEYS, FIRST_KEYS, SYNC_MS = 100, 40, 20


def _while_advice_is_sought(scene, stock):
    """The first seconds of a climb that drags, in which a worker starts, forecasts it and looks for a remedy."""
    with Terminal([TOPOUT, "play", scene, "--seed", "1"], SIZE) as terminal:
        wait_for_bytes(terminal, b"Quit")
        terminal.settle(QUIET)
        keys = cycle(" u")  # The advice is dropped after two rounds.
        times = []
        for _ in range(KEYS // 2):
            terminal.read_for(0.35)  # Advice waits for a pause, and is sought again after each step.
            times.append(drawn_after(terminal, next(keys)))
    key_rows("While advice is sought", times, [drawn_after(stock, " ") for _ in range(KEYS // 4)])


def _first_keys(sample, stock):
    """A real scene's, in which questions, messages and the log's scrollbar come and go."""
    with started([TOPOUT, "play", sample, "--seed", "1"]) as terminal:
        spaces = {"ours": partial(drawn_after, terminal, " "), "stock": partial(drawn_after, stock, " ")}
        times = in_turn(spaces, FIRST_KEYS)
    slow_keys_row(f"The first {FIRST_KEYS} of `{sample}`", times["ours"], times["stock"])


def _on_a_slow_disk(scene, folder):
    """strace holds up each sync. It also counts them."""
    calls, syncs = folder / "syncs.txt", "fsync,fdatasync"
    slowed = ["strace", "--seccomp-bpf", "-fo", calls, f"-etrace={syncs}", f"-einject={syncs}:delay_exit={SYNC_MS}ms"]
    with started([*slowed, TOPOUT, "play", scene, "--seed", "1"]) as terminal:
        before = calls.read_text().count("sync(")
        seconds = median(drawn_after(terminal, " ") for _ in range(FIRST_KEYS))
        count = (calls.read_text().count("sync(") - before) / FIRST_KEYS
    print(f"\nWith each sync delayed by {SYNC_MS} ms, a key takes {seconds * 1000:.0f} ms and {count:g} syncs.")


def run(folder):
    scenes = {f"`{game}`": scene_file(folder, game) for game in GAMES}
    scenes["`5e` with 6 foes"] = scene_file(folder, "5e", foes=6)
    commands = {name: [TOPOUT, "play", scene, "--seed", "1"] for name, scene in scenes.items()}
    commands["At 10,000 steps"] = [TOPOUT, "resume", long_save(scene_file(folder), 10_000, folder / "long.topout")]
    with ExitStack() as stack:
        terminals = {name: stack.enter_context(started(words)) for name, words in {"stock": STOCK, **commands}.items()}
        for name in commands:
            terminals[name].send("nn")  # Past the rounds of advice, whose workers would slow all the other apps.
            wait_until_idle(terminals[name])
        times = in_turn({name: partial(drawn_after, terminal, " ") for name, terminal in terminals.items()}, KEYS)
        heading()
        for name in commands:
            key_rows(name, times[name], times["stock"])
        _while_advice_is_sought(scene_file(folder, metres=200), terminals["stock"])
        for sample in SAMPLES:
            _first_keys(sample, terminals["stock"])
    if shutil.which("strace"):
        _on_a_slow_disk(scene_file(folder), folder)
