"""Starting up, and memory, against the bare app's."""

from functools import partial

from benchmarks.inputs import long_save, scene_file
from benchmarks.measures import (
    BARE,
    TOPOUT,
    drawn_after,
    first_answer,
    medians_in_turn,
    megabytes,
    started,
    whole_process,
)
from benchmarks.results import (
    LAUNCH,
    MEMORY,
    heading,
    row,
)

LAUNCHES = 9
bare_launch = partial(first_answer, BARE, b"Kioni 0", " ", b"Kioni 1")
# The digit after the Space shows that the step is done.
first_step = partial(first_answer, ready=b"Quit", key=" 7", answer=b"Enter takes")


def memory_after_keys(terminal):
    for _ in range(20):
        drawn_after(terminal, " ")
    return megabytes(terminal.process)


def memory(command):
    with started(command) as terminal:
        return memory_after_keys(terminal)


def run(folder):
    scene = scene_file(folder)
    resume = [TOPOUT, "resume", long_save(scene, 10_000, folder / "long.topout")]
    (script := folder / "short.txt").write_text("next\n" * 20)
    commands = {"--help": [], "check": [scene], "run": [scene, script, "--json"]}
    measures = {
        "bare": bare_launch,
        "play": partial(first_step, [TOPOUT, "play", scene, "--seed", "1"]),
        "resume": partial(first_step, resume),
        **{name: partial(whole_process, name, *words) for name, words in commands.items()},
    }
    times = medians_in_turn(measures, LAUNCHES)
    heading()
    row("Launch to the first key answered", times["play"], times["bare"], LAUNCH)
    row("Resuming 10,000 steps, against a fresh start", times["resume"], times["play"], 1.2)
    for name in commands:
        row(f"`topout {name}`, the whole process", times[name], times["bare"], 1)
    row("Memory at 10,000 steps", memory(resume), memory(BARE), MEMORY, "MB")
