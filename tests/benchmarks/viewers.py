"""Those who follow a shared climb: phones with no browser, and pages in Chromium."""

import json
import re
import time
from contextlib import suppress
from functools import partial
from threading import Thread

from benchmarks.measures import QUIET
from support.phones import post
from support.web import request, wait_until

# The pages' own clocks are read, so that asking for the time takes none of it.
_NOTE_THE_TIMES = """() => {
  const note = () => (window.shownAt = Date.now() / 1000);
  new MutationObserver(note).observe(document.getElementById("creatures"), { childList: true });
  addEventListener("click", () => (window.tappedAt = Date.now() / 1000), true);
}"""


def share(terminal):
    """Returns the page's address."""
    terminal.send("P")
    screen = terminal.wait_for(lambda text: re.search(r"http://\S+/.{16}/", text))
    terminal.send("\r")
    return re.search(r"http://\S+/", screen)[0]


def open_pages(browser, sizes, address):
    """Each has a context of its own, because one allows only six connections to a host."""
    pages = [browser.new_page(viewport=size, reduced_motion="reduce") for size in sizes]
    for page in pages:
        page.goto(address)
        page.wait_for_selector(".figure")
        page.evaluate(_NOTE_THE_TIMES)
    return pages


def shown_on_all(pages, since):
    """Seconds until the last of them had changed its document."""
    for page in pages:
        wait_until(partial(page.evaluate, f"window.shownAt > {since}"))
    return max(page.evaluate("shownAt") for page in pages) - since


def key_to_pages(terminal, pages):
    pressed = time.time()
    terminal.send(" ")
    terminal.settle(0.2 + 0.04 * len(pages))  # Asking sooner would slow the pages.
    return shown_on_all(pages, pressed)


class Phones:
    """One in every seat, with no browser, so that only Topout's own time is measured."""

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
        button, secret = seat["controls"]["main"]["id"], self.secrets[seat["who"]]
        _, receipt = post(self.address, {"type": "tap", "secret": secret, "version": seat["version"], "button": button})
        assert json.loads(receipt)["outcome"] == "done", receipt

    def after_saying_here(self, measure, pause=QUIET):
        post(self.address, {"type": "here", "secrets": self.secrets})
        time.sleep(pause)
        return measure()

    def leave(self):
        for secret in self.secrets:
            post(self.address, {"type": "leave", "secret": secret})
