"""An unexpected error, wherever it is raised: the app goes on, answers keys, and says where the traceback is."""

from contextlib import asynccontextmanager

import pytest
from textual.widgets import Input, OptionList, Static

from support.games import scene
from support.pilot import Gm, playing, running
from topout.choices import Choice
from topout.climb.session import Session
from topout.storage.files import MEGABYTE, data_folder, make_folder
from topout.ui.dialogs.picker import Picker
from topout.ui.screens.play.screen import PlayScreen
from topout.ui.screens.start.screen import StartScreen
from topout_rules import Refusal


def fail(*_, **__):
    raise ZeroDivisionError("injected")


def log():
    return data_folder("errors.log")


@pytest.fixture(autouse=True)
def errors_are_expected(no_survived_errors):
    yield
    if log().is_file():
        log().unlink()


class CarriesOn(Gm):
    def raise_errors(self):
        pass

    async def is_told(self):
        await self.until(lambda: "Something went wrong" in self.text)
        assert str(log()) in "".join(self.text.replace("▌", "").split())
        assert "ZeroDivisionError: injected" in log().read_text("utf-8")

    async def plays_on(self):
        number = self.session.now.number
        await self.type("15<enter>")
        assert self.session.now.number == number + 1


@asynccontextmanager
async def climbing():
    async with running(lambda: PlayScreen(Session.begin(scene(), 1)), driver=CarriesOn) as gm:
        yield gm
        assert not gm.ended


async def test_an_error_in_a_step_leaves_the_climb_as_it_was():
    async with climbing() as gm:
        before = gm.session.now
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("topout.climb.questions.apply", fail)
            await gm.type("<space>")
            await gm.is_told()
        assert gm.session.now == gm.session.save.current() == before
        await gm.plays_on()


async def failing_worker():
    fail()


@pytest.mark.parametrize(
    "inject",
    [
        lambda gm: gm.screen.call_later(fail),
        lambda gm: gm.app.call_later(fail),
        lambda gm: gm.app.focused.call_later(fail),
        lambda gm: gm.screen.call_next(fail),
        lambda gm: gm.screen.call_after_refresh(fail),
        lambda gm: gm.app.call_between_keys(fail),
        lambda gm: gm.screen.set_timer(0.01, fail),
        lambda gm: gm.screen.set_interval(0.05, fail),
        lambda gm: gm.screen.run_worker(failing_worker()),
        lambda gm: gm.screen.run_worker(fail, thread=True),
    ],
    ids=["screen", "app", "field", "next", "refresh", "tap", "timer", "interval", "worker", "thread"],
)
async def test_every_loop_outlives_an_error(inject):
    async with climbing() as gm:
        inject(gm)
        await gm.is_told()
        await gm.type("<pageup>")
        await gm.plays_on()


async def test_one_of_textuals_own_widgets_outlives_an_error_in_a_key():
    async with climbing() as gm:
        await gm.type("T")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Input, "insert_text_at_cursor", fail)
            await gm.type("x")
            await gm.is_told()
        await gm.type("light<enter>")
        assert gm.app.settings.theme == "light"


async def test_a_panel_that_cannot_be_drawn_says_so_and_comes_back():
    async with climbing() as gm:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(gm.screen.panels.hazard_log, "draw", fail)
            await gm.plays_on()
            await gm.is_told()
            assert "This could not be drawn." in gm.text
        await gm.type("u")
        assert "This could not be drawn." not in gm.text


@pytest.mark.parametrize(("widget", "method"), [(OptionList, "render_line"), (Static, "render")])
async def test_an_error_in_every_frame_is_written_once_and_the_rest_is_drawn(monkeypatch, widget, method):
    async with climbing() as gm:
        monkeypatch.setattr(widget, method, fail)
        gm.screen.ask(Picker("Some title", [Choice("abcd efg", 1)], about="Some words"))
        await gm.settle()
        await gm.is_told()
        await gm.type("a")
        written = log().read_text("utf-8")
        await gm.type("bc")
        await gm.resize(100, 30)
        assert "abc" in gm.text
        assert log().read_text("utf-8") == written
        assert len(gm.screen.query("Toast")) <= 1
        await gm.type("<escape>")
        await gm.plays_on()


async def test_a_dialog_that_cannot_be_built_closes(monkeypatch):
    async with climbing() as gm:
        monkeypatch.setattr(Picker, "compose_body", fail)
        await gm.type("T")
        await gm.is_told()
        await gm.plays_on()


async def test_a_climb_whose_screen_cannot_be_built_leads_back_to_the_start(monkeypatch):
    monkeypatch.setattr(PlayScreen, "compose", fail)
    async with running(StartScreen, driver=CarriesOn) as gm:
        await gm.type("<enter>")
        await gm.is_told()
        assert isinstance(gm.screen, StartScreen)


async def test_an_error_on_the_way_out_does_not_stop_the_gm_quitting():
    async with running(StartScreen, driver=CarriesOn) as gm:
        gm.screen.before_leaving = fail
        await gm.type("q")
        await gm.is_told()
        await gm.type("quit<enter>")
        assert gm.app.return_code == 0


async def test_with_no_screen_to_go_on_with_the_error_ends_the_app():
    with pytest.raises(ZeroDivisionError):
        async with running(fail):
            pass


async def test_a_refusal_is_shown_wherever_it_is_raised_and_is_no_error():
    async def refuse():
        raise Refusal("not now.")

    async with playing() as gm:
        gm.screen.run_worker(refuse())
        await gm.until(lambda: gm.notice == "Not now.")
    assert not log().exists()


async def test_a_full_log_starts_afresh():
    make_folder(data_folder())
    log().write_bytes(b"x" * (MEGABYTE + 1))
    async with climbing() as gm:
        gm.screen.call_later(fail)
        await gm.is_told()
    assert log().stat().st_size < MEGABYTE / 10


async def test_a_log_that_cannot_be_written_is_no_second_error():
    make_folder(log())
    async with climbing() as gm:
        gm.screen.call_later(fail)
        await gm.until(lambda: "ZeroDivisionError('injected')" in gm.text)
        await gm.plays_on()
    log().rmdir()


async def test_any_other_test_fails_on_such_an_error():
    with pytest.raises(ZeroDivisionError):
        async with playing() as gm:
            gm.screen.call_later(fail)
            await gm.settle()
