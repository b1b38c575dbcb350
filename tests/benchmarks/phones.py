"""A tap on a phone, to the GM's screen and to every page, and the GM's keys while five phones are seated."""

import json
import re
import time
from contextlib import suppress
from functools import partial
from itertools import cycle
from threading import Thread

from benchmarks.inputs import scene_file
from benchmarks.measures import (
    QUIET,
    STOCK,
    TOPOUT,
    drawn_after,
    heading,
    in_turn,
    key_rows,
    medians_in_turn,
    row,
    started,
    wait_until_idle,
)
from support.phones import post
from support.web import PHONE, TV, chromium, request, wait_until
from topout.settings import remember

KEYS, TAPS, SEATS = 60, 15, 5
# The pages' own clocks are read, so that asking for the time takes none of it.
_NOTE_THE_TIMES = """() => {
  const note = () => (window.shownAt = Date.now() / 1000);
  new MutationObserver(note).observe(document.getElementById("creatures"), { childList: true });
  addEventListener("click", () => (window.tappedAt = Date.now() / 1000), true);
}"""


class _Phones:
    """With no browser, so that only Topout's own time is measured."""

    def __init__(self, address):
        self.address, self.seats = address, []
        Thread(target=self._listen, daemon=True).start()
        wait_until(lambda: self.seats)
        taken = (post(address, {"type": "sit", "who": seat["who"], "name": seat["name"]}) for seat in self.seats)
        self.secrets = [json.loads(body)["secret"] for _, body in taken]

    def _listen(self):
        with suppress(Exception), request(f"{self.address}events") as response:  # It ends with the app.
            for line in response:
                if line.startswith(b'data: {"seats"'):
                    self.seats = json.loads(line.removeprefix(b"data: "))["seats"]

    def tap(self):
        seat = next(seat for seat in self.seats if seat["controls"]["main"])
        tap = {"type": "tap", "secret": self.secrets[seat["who"]], "step": seat["step"], "button": "next"}
        assert post(self.address, tap)[0] == 200

    def after_saying_here(self, measure):
        post(self.address, {"type": "here", "secrets": self.secrets})
        time.sleep(QUIET)
        return measure()

    def leave(self):
        for secret in self.secrets:
            post(self.address, {"type": "leave", "secret": secret})


def _without_browsers(terminal, alone, stock_key, address):
    phones = _Phones(address)
    wait_until_idle(terminal)
    key, tap = (partial(phones.after_saying_here, partial(drawn_after, terminal, act)) for act in (" ", phones.tap))
    keys = in_turn({"ours": key, "alone": partial(drawn_after, alone, " "), "stock": stock_key}, KEYS)
    taps = medians_in_turn({"ours": tap, "stock": stock_key}, TAPS)
    phones.leave()
    key_rows("The same key with no sharing", keys["alone"], keys["stock"])
    key_rows(f"A key with {SEATS} phones seated", keys["ours"], keys["stock"])
    row("A tap to the GM's screen", taps["ours"], taps["stock"], 2)


def _in_browsers(sizes, terminal, stock_key, address):
    """One page holds every seat. Of six, the last is a TV."""

    def shown():
        phone = next(page for page in pages if page.locator("#controls .large").count())
        phone.locator("#controls .large").click()
        terminal.settle(0.5)  # Asking sooner would slow the pages.
        tapped = phone.evaluate("tappedAt")
        for page in pages:
            wait_until(partial(page.evaluate, f"window.shownAt > {tapped}"))
        return max(page.evaluate("shownAt") for page in pages) - tapped

    def switch_seats(deed):
        for number, page in zip(range(SEATS), cycle(pages)):
            if page.locator("#seat-list").is_hidden():
                page.locator("#seat-opener").click()
            page.get_by_role("button", name=f"{deed} Climber {number}").click()
            terminal.settle(0.5)

    with chromium() as browser:
        pages = [browser.new_page(viewport=size, reduced_motion="reduce") for size in sizes]
        for page in pages:
            page.goto(address)
            page.wait_for_selector(".figure")
            page.evaluate(_NOTE_THE_TIMES)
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
            terminal.send("P")
            screen = terminal.wait_for(lambda text: re.search(r"http://\S+/.{16}/", text))
            terminal.send("\r")
            stock_key, address = partial(drawn_after, stock, " "), re.search(r"http://\S+/", screen)[0]
            _without_browsers(terminal, alone, stock_key, address)
            for sizes in ([PHONE], [*[PHONE] * SEATS, TV]):
                _in_browsers(sizes, terminal, stock_key, address)
