"""Every game, those from files too, with all that can slow it: events, clocks and five phones."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from benchmarks.dialogs import to_the_last_byte
from benchmarks.inputs import EVERY_GAME, long_save, scene_file
from benchmarks.keys import FIRST_KEYS
from benchmarks.launch import bare_launch, first_step, memory, memory_after_keys
from benchmarks.measures import BARE, STOCK, TOPOUT, drawn_after, in_turn, medians_in_turn, started, wait_until_idle
from benchmarks.results import FORM, LAUNCH, MEMORY, going_on, heading, key_rows, row
from benchmarks.viewers import Phones, share
from support.folders import folder_variables
from topout.settings import remember
from topout.storage.files import make_folder

SEATS, EVENTS = 5, 10
_OPENINGS = {"a climber's form": "i", "the palette": "/", "help": "?"}


def _step(terminal):
    """Space does nothing while a phone's roll is awaited, so the GM has that rolled."""
    seconds = drawn_after(terminal, " ")
    while b"Roll all the rest" in terminal.output:
        drawn_after(terminal, "&")
    return seconds


def _in_play(game, play, stock_key):
    with started(play) as terminal:
        phones = Phones(share(terminal))
        wait_until_idle(terminal)

        def measure(act, rounds):
            return in_turn({"ours": partial(phones.after_saying_here, act), "stock": stock_key}, rounds).values()

        key_rows(f"`{game}`: a key", *measure(partial(_step, terminal), FIRST_KEYS))
        for name, key in _OPENINGS.items():
            row(f"`{game}`: {name}", *map(median, measure(partial(to_the_last_byte, terminal, key), 3)), FORM)
        phones.leave()


def _scene(folder, game):
    return scene_file(folder, game, climbers=SEATS, events=EVENTS)


def run(folder):
    heading()
    remember("players_act", True)
    for game in EVERY_GAME:
        play = [TOPOUT, "play", _scene(folder, game), "--seed", "1"]
        with going_on(f"keys and forms in {game}"), started(STOCK) as stock:
            _in_play(game, play, partial(drawn_after, stock, " "))
        with going_on(f"the launch in {game}"):
            launches = medians_in_turn({"ours": partial(first_step, play), "bare": bare_launch}, 5)
            row(f"`{game}`: launch", launches["ours"], launches["bare"], LAUNCH)


def _memory_in(home, game):
    os.environ |= folder_variables(make_folder(home))  # Or the games would share their seats.
    remember("players_act", True)
    with started([TOPOUT, "resume", long_save(_scene(home, game), 10_000, home / "long.topout")]) as terminal:
        Phones(share(terminal))
        return memory_after_keys(terminal)


def run_memory(folder):
    """Nothing is timed, so the games share the cores."""
    heading()
    bare = memory(BARE)
    with ProcessPoolExecutor() as pool:
        for game, megabytes in {game: pool.submit(_memory_in, folder / game, game) for game in EVERY_GAME}.items():
            with going_on(f"memory in {game}"):
                row(f"`{game}`: memory at 10,000 steps", megabytes.result(), bare, MEMORY, "MB")
