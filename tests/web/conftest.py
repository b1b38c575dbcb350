import os
from contextlib import ExitStack, closing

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


@pytest.fixture
def open_page(browser, cleanup):
    """Whatever else a test checks, the script must not fail, break its policy, or ask any other address."""
    problems = []

    def open_(address=None, viewport=PHONE, reduced_motion="reduce", **options):
        address = address or cleanup.enter_context(serving()).addresses[0]
        page = cleanup.enter_context(browser.new_page(viewport=viewport, reduced_motion=reduced_motion, **options))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda said: said.text.startswith("Failed to load") or problems.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(address) or problems.append(asked.url))
        page.goto(address)
        return page

    yield open_
    assert problems == []
