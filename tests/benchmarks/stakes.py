"""Every game with all that can slow it: events, clocks and five phones."""

from functools import partial
from statistics import median

from benchmarks.dialogs import to_the_last_byte
from benchmarks.inputs import GAMES, long_save, scene_file
from benchmarks.keys import FIRST_KEYS
from benchmarks.launch import bare_launch, first_step, memory
from benchmarks.measures import (
    BARE,
    STOCK,
    TOPOUT,
    drawn_after,
    heading,
    in_turn,
    medians_in_turn,
    row,
    slow_keys_row,
    started,
    wait_until_idle,
)
from benchmarks.viewers import Phones, share
from topout.settings import remember

SEATS, EVENTS, KEYS = 5, 10, 60
_OPENINGS = (("a question", "\r", 0.25), ("a form", "i", 2), ("the palette", "/", 2), ("help", "?", 2))


def _in_play(game, play, stock_key):
    with started(play) as terminal:
        phones = Phones(share(terminal))
        wait_until_idle(terminal)

        def measure(act, rounds):
            return in_turn({"ours": partial(phones.after_saying_here, act), "stock": stock_key}, rounds).values()

        keys, stock = measure(partial(drawn_after, terminal, " "), KEYS)
        row(f"`{game}`: a key, median", median(keys), median(stock), 0.2)
        slow_keys_row(f"`{game}`: the first {FIRST_KEYS} keys", keys[:FIRST_KEYS], stock)
        for name, key, goal in _OPENINGS:
            row(f"`{game}`: {name}", *map(median, measure(partial(to_the_last_byte, terminal, key), 5)), goal)
        phones.leave()


def run(folder):
    heading()
    remember("players_act", True)
    for game in GAMES:
        scene = scene_file(folder, game, climbers=SEATS, events=EVENTS)
        play = [TOPOUT, "play", scene, "--seed", "1"]
        with started(STOCK) as stock:
            _in_play(game, play, partial(drawn_after, stock, " "))
        launches = medians_in_turn({"ours": partial(first_step, play), "bare": bare_launch}, 5)
        row(f"`{game}`: launch", launches["ours"], launches["bare"], 1.6)
        resume = [TOPOUT, "resume", long_save(scene, 10_000, folder / f"{game}.topout")]
        row(f"`{game}`: memory at 10,000 steps", memory(resume), memory(BARE), 2, "MB")
