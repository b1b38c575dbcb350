"""A key while 20 read the stream of the players' page, and how soon pages in Chromium show it."""

import time
from contextlib import ExitStack
from functools import partial

from benchmarks.inputs import scene_file
from benchmarks.measures import (
    QUIET,
    STOCK,
    TOPOUT,
    drawn_after,
    in_turn,
    medians_in_turn,
    started,
    wait_until_idle,
)
from benchmarks.results import (
    heading,
    key_rows,
    row,
)
from benchmarks.viewers import key_to_pages, open_pages, share
from support.web import PHONE, chromium, watching

KEYS, KEYS_TO_VIEWERS, VIEWERS = 60, 9, 20


def _streams(terminal, stock_key, address):
    def read_all():
        for viewer in viewers:
            viewer.message()

    def drawn():
        seconds = drawn_after(terminal, " ")
        read_all()
        return seconds

    def streamed():
        began = time.perf_counter()
        terminal.send(" ")
        read_all()
        seconds = time.perf_counter() - began
        terminal.settle(QUIET)
        return seconds

    with ExitStack() as streams:
        viewers = [streams.enter_context(watching(address)) for _ in range(VIEWERS)]
        read_all()
        wait_until_idle(terminal)
        keys = in_turn({"ours": drawn, "stock": stock_key}, KEYS)
        arrivals = medians_in_turn({"ours": streamed, "stock": stock_key}, KEYS_TO_VIEWERS)
    key_rows(f"A key with {VIEWERS} viewers", keys["ours"], keys["stock"])
    row(f"A key to the last of {VIEWERS} streams", arrivals["ours"], arrivals["stock"], 2)


def _browsers(count, terminal, stock_key, address):
    with chromium() as browser:
        pages = open_pages(browser, [PHONE] * count, address)
        terminal.settle(1)
        times = medians_in_turn({"ours": partial(key_to_pages, terminal, pages), "stock": stock_key}, KEYS_TO_VIEWERS)
    which = f"the last of {count} pages" if count > 1 else "one page"
    row(f"A key to {which} in Chromium", times["ours"], times["stock"], 2)


def run(folder):
    heading()
    with started(STOCK) as stock, started([TOPOUT, "play", scene_file(folder), "--seed", "1"]) as terminal:
        address = share(terminal)
        for measure in (_streams, partial(_browsers, 1), partial(_browsers, VIEWERS)):
            measure(terminal, partial(drawn_after, stock, " "), address)
