"""Five phones and a TV play a whole scene in real browsers, at the real app in a terminal."""

import re
import sys
from contextlib import closing, suppress
from pathlib import Path

from playwright.sync_api import TimeoutError as NotThere, expect

from support.systems import PATIENCE
from support.terminal import Terminal
from support.web import TV, wait_until
from topout.climb.controller import SECONDS_TO_REACT
from topout.climb.questions import waiting_questions
from topout.storage.save import Save
from topout_rules import DecisionNeeded, Table

# On any free port, and with no forecast to share the processor with.
_APP = """import topout.web.sharing, topout.ui.screens.play.advice as advice
topout.web.sharing.PORT, advice.AdviceSeeker.DELAY = 0, 3600
import runpy; runpy.run_module("topout", run_name="__main__")"""
_SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
SAVE = Path("heist.topout")


class Heist:
    def __init__(self, cleanup, open_page, scene, seed, viewports):
        self.cleanup, self.gm_keys = cleanup, []
        self._launch("play", scene, "--seed", seed, "--save", SAVE)
        self.gm.send("P")
        address = re.search(r"http://\S+/", self.gm.wait_for(lambda text: re.search(r"http://\S+/.{16}/", text)))[0]
        self.gm.send("\x1b[B" * 3 + "\r")
        self.gm.wait_for("Players can take seats")
        self.gm.send("\x1b[H\r")
        self.tv, self.phones = open_page(address, TV), {}
        for climber, viewport in zip(self.now()[0].climbers, viewports, strict=True):
            self.phones[climber.name] = phone = open_page(address, viewport, has_touch=True)
            phone.get_by_role("button", name="Take a seat").tap()
            phone.get_by_role("button", name=f"Play {climber.name}").tap()
            self.gm.wait_for(f"taken {climber.name}'s seat")

    def _launch(self, *words):
        self.gm = self.cleanup.enter_context(Terminal([sys.executable, "-c", _APP, *words], (120, 40)))
        self.gm.wait_for("Round")

    def restart(self):
        self.gm.kill()
        expect(self.tv.locator("#connection")).to_contain_text("Out of date")
        self._launch("resume")
        self.gm.wait_for(lambda text: "5 watching" in text or "6 watching" in text)

    def set_asleep(self, name, is_asleep):
        self.phones[name].evaluate(_SET_HIDDEN, is_asleep)

    def now(self):
        """The table, and the open question if there is one."""
        with closing(Save.snapshot(SAVE)) as save:
            return Table(save.current().state), next(iter(waiting_questions(save, save.current())), None)

    def tap(self, name, button=None, total=""):
        """False if its step had passed, or no button is named and the large one has gone."""
        sheet = self.phones[name].locator("#controls")
        with suppress(NotThere):
            if total:
                sheet.get_by_label("Your own total").fill(total)
            target = sheet.get_by_role("button", name=button) if button else sheet.locator(".large")
            with self.phones[name].expect_response(_answers_a_tap, timeout=PATIENCE * 1000) as answer:
                target.tap(timeout=PATIENCE * 1000 if button else 5000)
            return answer.value.ok
        return False

    def press(self, why):
        before = self.now()
        self.gm_keys.append(why)
        self.gm.read_for(SECONDS_TO_REACT)  # Any sooner, and it might have been meant for the player before.
        self.gm.send(" ")
        wait_until(lambda: self.gm.read(0) is None or _mark(*self.now()) != _mark(*before))

    def play_on(self):
        """One step, by whoever is wanted. Everybody catches whom they can."""
        self.gm.settle(0)
        table, question = self.now()
        if isinstance(question, DecisionNeeded):
            helpers = [way.reaction.helper for way in question.choice.options if way.reaction.helper is not None]
            return self.tap(table[helpers[0]].name, "Roll to catch") if helpers else self.press("a fall")
        if question:
            return self.tap(question.who)
        if table.active is not None and table[table.active].foe:
            return self.press("a foe")
        first = sorted(self.phones, key=lambda name: table.active is None or name != table[table.active].name)
        ready = (name for name in first if self.phones[name].locator("#controls .large").count())
        if (name := next(ready, None)) and self.phones[name].locator("#controls .blank").is_visible():
            self.phones[name].locator("#controls .blank input").fill("1")  # An attack, which misses.
        return name and self.tap(name)

    def play_to_the_end(self):
        for _ in range(400):
            if self.now()[0].over:
                return
            self.play_on()
        raise AssertionError(self.gm.text)


def _mark(table, question):
    return table.state, question and question.earlier


def _answers_a_tap(response):
    return '"tap"' in (response.request.post_data or "")
