"""A server on loopback, a viewer of its stream, and a browser that can reach nothing else."""

import json
import os
import shutil
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

from support.systems import PATIENCE
from topout.web.server import Server

TOKEN = "sixteen-letters_"
PHONE = {"width": 390, "height": 844}
TV = {"width": 1920, "height": 1080}
_LOOPBACK_ONLY = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP climb.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# A whole Chromium loads two pages of its own for each window's address bar, which is half the cost of a test's page.
# This list replaces Playwright's, so it repeats those that keep the browser off the network.
_UNWANTED_FEATURES = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The lightest first."""


def browser_path():
    names = [os.environ.get("TOPOUT_BROWSER", ""), *_BROWSERS]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=browser_path(), args=[*_LOOPBACK_ONLY, _UNWANTED_FEATURES, "--disable-gpu"]
        )


@contextmanager
def serving(save=None, port=0, token=TOKEN, **options):
    server = Server(token, port=port, **options)
    server.save_path = save
    thread = Thread(target=server.run)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


@contextmanager
def request(address, method="GET", **headers):
    parts = urlsplit(address)
    with closing(HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE)) as connection:
        connection.request(method, parts.path, headers=headers)
        with connection.getresponse() as response:
            yield response


def status_of(address, method="GET", **headers):
    with request(address, method, **headers) as response:
        return response.status


class Viewer:
    def __init__(self, response):
        self.response = response

    def message(self):
        """The bytes of the next scene, past heartbeats and the wait for a first climb."""
        while line := self.response.readline():
            if line.startswith(b"data: {"):
                return line
        raise EOFError

    def scene(self):
        return json.loads(self.message().removeprefix(b"data: "))


@contextmanager
def watching(address):
    with request(f"{address}events") as response:
        yield Viewer(response)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)


def is_inside(inner, outer):
    spans = (("x", "width"), ("y", "height"))
    return all(outer[at] <= inner[at] and inner[at] + inner[size] <= outer[at] + outer[size] for at, size in spans)
