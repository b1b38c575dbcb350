"""Topout's speed goals, as ratios to the two baselines and to the d20 package, all in one run."""

import json
import subprocess
import time
from statistics import median, quantiles

import d20

from benchmarks.measures import (
    BARE,
    STOCK,
    TOPOUT,
    drawn_after,
    launch,
    long_save,
    megabytes,
    scene_file,
    started,
    whole_process,
)

KEYS, LAUNCHES = 120, 9


def _row(measure, ours, theirs, unit, goal):
    verdict = "met" if ours / theirs <= goal else "MISSED"
    scale = 1 if unit == "MB" else 1000
    figures = f"{ours * scale:.1f} {unit} | {theirs * scale:.1f} {unit} | {ours / theirs:.2f}"
    print(f"| {measure} | {figures} | {goal:.2f} {verdict} |", flush=True)


def _keys(command):
    with started(command) as terminal:
        return [drawn_after(terminal, " ") for _ in range(KEYS)], megabytes(terminal)


def run(folder):
    scene = scene_file(folder, climbers=6, sections=8, metres=4000)
    play = [TOPOUT, "play", scene, "--seed", "1"]
    resume = [TOPOUT, "resume", long_save(scene, 10_000, folder / "long.topout")]
    print("| Measure | Topout | Against | Ratio | Goal |\n|---|---|---|---|---|")

    (_, bare_memory), (stock, _), (fresh, _), (late, memory) = map(_keys, (BARE, STOCK, play, resume))
    for name, times in (("Key to last byte", fresh), ("The same at 10,000 steps", late)):
        _row(f"{name}, median, against the stock tracker's", median(times), median(stock), "ms", 1 / 3)
        _row(f"{name}, 95th percentile", quantiles(times, n=20)[-1], median(stock), "ms", 1 / 2)

    # The digit after the Space shows that the step is done. The three take turns, so that noise falls on all.
    first_keys = [
        (BARE, b"Kioni 0", " ", b"Kioni 1"),
        *((ours, b"Quit", " 7", b"Enter takes") for ours in (play, resume)),
    ]
    rounds = [[launch(*first_key) for first_key in first_keys] for _ in range(LAUNCHES)]
    bare, start, resumed = map(median, zip(*rounds, strict=True))
    _row("Launch to first key answered, against the bare app", start, bare, "ms", 1.6)
    _row("Resuming 10,000 steps, against a fresh start", resumed, start, "ms", 1.2)
    _row("Memory at 10,000 steps, against the bare app", memory, bare_memory, "MB", 2)

    (script := folder / "short.txt").write_text("next\n" * 20)
    for name, words in (("--help", []), ("check", [scene]), ("run", [scene, script, "--json"])):
        _row(f"`topout {name}`, against the bare app's launch", whole_process([TOPOUT, name, *words]), bare, "ms", 1)
    _forecast(folder)


def _forecast(folder):
    climber = '[[climber]]\nname = "Climber"\nathletics = 3\nspeed = 8\n'
    (scene := folder / "plain.toml").write_text('rules = "unbound"\n[[section]]\nlength = 40\n' + climber * 5)
    command = [TOPOUT, "forecast", scene, "--runs", "4000", "--json"]
    checks = round(json.loads(subprocess.check_output(command))["checks"] * 4000)
    began = time.perf_counter()
    for _ in range(checks):
        d20.roll("2d10+3")
    rolling = time.perf_counter() - began
    _row(f"A forecast of 4,000 runs, against {checks:,} rolls by `d20`", whole_process(command, 3), rolling, "ms", 0.5)
