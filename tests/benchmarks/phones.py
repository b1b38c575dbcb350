"""A tap on a phone, to the GM's screen and to every page, and the GM's keys while five phones are seated."""

from functools import partial
from itertools import cycle

from benchmarks.inputs import scene_file
from benchmarks.measures import (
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
from benchmarks.viewers import Phones, open_pages, share, shown_on_all
from support.web import PHONE, TV, chromium
from topout.climb.controller import SECONDS_TO_REACT
from topout.settings import remember

KEYS, TAPS, SEATS = 60, 9, 5
_A_GOOD_LOOK = SECONDS_TO_REACT + 0.2
"""A tap is dropped if it closely follows somebody else's step."""


def _without_browsers(terminal, alone, stock_key, address):
    phones = Phones(address)
    wait_until_idle(terminal)
    key = partial(phones.after_saying_here, partial(drawn_after, terminal, " "))
    tap = partial(phones.after_saying_here, partial(drawn_after, terminal, phones.tap), _A_GOOD_LOOK)
    keys = in_turn({"ours": key, "alone": partial(drawn_after, alone, " "), "stock": stock_key}, KEYS)
    taps = medians_in_turn({"ours": tap, "stock": stock_key}, TAPS)
    phones.leave()
    key_rows("The same key with no sharing", keys["alone"], keys["stock"])
    key_rows(f"A key with {SEATS} phones seated", keys["ours"], keys["stock"])
    row("A tap to the GM's screen", taps["ours"], taps["stock"], 2)


def _in_browsers(sizes, terminal, stock_key, address):
    """One page holds every seat. Of six, the last is a TV."""

    def shown():
        terminal.read_for(_A_GOOD_LOOK)
        phone = next(page for page in pages if page.locator("#controls .large").count())
        phone.locator("#controls .large").click()
        terminal.settle(0.5)  # Asking sooner would slow the pages.
        return shown_on_all(pages, phone.evaluate("tappedAt"))

    def switch_seats(deed):
        for number, page in zip(range(SEATS), cycle(pages)):
            if page.locator("#seat-list").is_hidden():
                page.locator("#seat-opener").click()
            page.get_by_role("button", name=f"{deed} Climber {number}").click()
            terminal.settle(0.5)

    with chromium() as browser:
        pages = open_pages(browser, sizes, address)
        switch_seats("Play")
        terminal.settle(1)
        times = medians_in_turn({"ours": shown, "stock": stock_key}, TAPS)
        switch_seats("Leave")
    which = f"the last of {len(pages)} pages" if len(pages) > 1 else "one page"
    row(f"A tap to {which} in Chromium", times["ours"], times["stock"], 2)


def run(folder):
    heading()
    play = [TOPOUT, "play", scene_file(folder, "5e", climbers=SEATS), "--seed", "1"]
    with started(STOCK) as stock, started(play) as alone:
        remember("players_act", True)
        with started(play) as terminal:
            stock_key, address = partial(drawn_after, stock, " "), share(terminal)
            _without_browsers(terminal, alone, stock_key, address)
            for sizes in ([PHONE], [*[PHONE] * SEATS, TV]):
                _in_browsers(sizes, terminal, stock_key, address)
