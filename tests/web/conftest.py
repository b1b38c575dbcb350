import os
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.games import scene
from support.saves import play_lines
from support.systems import PATIENCE
from support.web import PHONE, browser_path, chromium, serving
from topout.climb.session import Session

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser():
    if browser_path() is None:
        missing = "The players' page was not tested: install Chromium, or name a browser in TOPOUT_BROWSER."
        (pytest.fail if os.environ.get("TOPOUT_REQUIRE_BROWSER") else pytest.skip)(missing)
    with chromium() as launched:
        yield launched


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def climb(cleanup):
    return lambda *lines, **keys: play_lines(cleanup.enter_context(closing(Session.begin(scene(**keys), 1))), *lines)


@contextmanager
def _opening_pages(browser, cleanup):
    """Whatever else a test checks, the script must not fail, break its policy, or ask any other address."""
    problems = []

    def open_(address=None, viewport=PHONE, reduced_motion="reduce", prepare=None, **options):
        """`prepare` is given the page before anything is loaded into it."""
        address = address or cleanup.enter_context(serving()).addresses[0]
        page = cleanup.enter_context(browser.new_page(viewport=viewport, reduced_motion=reduced_motion, **options))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda said: said.text.startswith("Failed to load") or problems.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(address) or problems.append(asked.url))
        if prepare:
            prepare(page)
        page.goto(address)
        return page

    yield open_
    assert problems == []


@pytest.fixture
def open_page(browser, cleanup):
    with _opening_pages(browser, cleanup) as open_:
        yield open_


@pytest.fixture(scope="module")
def open_lasting_page(browser):
    """For a page that serves many tests in a file. Loading it costs more than most of them do."""
    with ExitStack() as cleanup, _opening_pages(browser, cleanup) as open_:
        yield open_


@pytest.fixture(scope="module")
def lasting_server():
    """It shows the climb that its `save_path` is set to."""
    with serving(Path("no climb yet")) as server:
        yield server
