"""The real app with no terminal, driven through Textual's Pilot."""

import asyncio
import re
from contextlib import asynccontextmanager

from textual import events

from support.games import scene
from support.shortcuts import draw
from support.systems import PATIENCE
from topout.app import Topout
from topout.climb.session import Session
from topout.render.text import cells, plain
from topout.settings import load_settings
from topout.ui.input.keyboard import key_name
from topout.ui.screens.play.screen import PlayScreen


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def type(self, keys):
        """One burst. Characters as they stand, and named keys in angle brackets: "12<enter>"."""
        for named, character in re.findall(r"<([a-z+0-9]{2,})>|(.)", keys):
            self.app.post_message(events.Key(named or key_name(character), character or None))
        return await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        return await self.settle()

    async def click(self, wanted):
        await self.pilot.click(offset=self.place_of(wanted))
        return await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        return await self.settle()

    async def settle(self):
        """Until input has had its effects and they are drawn, or the app has ended."""
        for _ in range(3):  # A new layout resizes widgets, which then draw again.
            waiting = asyncio.ensure_future(self.app.caught_up())
            while not (waiting.done() or self.ended):
                await asyncio.wait([waiting], timeout=0.02)
            waiting.cancel()
            if self.ended or not (draw(self.app) and self._has_messages()):
                break
        self.raise_errors()
        return self

    def _has_messages(self):
        nodes = (node for screen in self.app.screen_stack for node in screen.walk_children(with_self=True))
        return any(node.message_queue_size for node in nodes)

    def raise_errors(self):
        """The app goes on after an error, but a test must not."""
        for error in self.app.error_log.errors.values():
            raise error

    async def until(self, condition):
        """For what a worker or a timer does. It looks less and less often, to leave them the processor."""
        pause = 0.005
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self.raise_errors()
                await asyncio.sleep(pause := min(pause * 1.5, 0.1))
                if not self.ended:
                    draw(self.app)
        return await self.settle()

    @property
    def ended(self):
        return self.app.return_code is not None

    @property
    def screen(self):
        return self.app.screen

    @property
    def strips(self):
        return self.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def notice(self):
        return plain(self.screen.message_line.notice)

    def place_of(self, wanted):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if wanted in line)
        return cells(line[: line.index(wanted)]), y


@asynccontextmanager
async def running(first_screen, size=(120, 40), driver=Driver):
    """`first_screen` makes the screen: `async with running(StartScreen) as gm: await gm.type("n")`."""
    app = Topout(load_settings(), first_screen)
    app.animation_level = "none"
    async with app.run_test(size=size, tooltips=True, notifications=True) as pilot:
        yield await driver(pilot).settle()


class Gm(Driver):
    @property
    def session(self):
        return next(screen.session for screen in self.app.screen_stack if hasattr(screen, "session"))

    @property
    def state(self):
        return self.session.state

    @property
    def news(self):
        """The last step's log, with its dice."""
        entries = self.session.now.entries
        return " ".join(
            [*(entry.sentence for entry in entries), *(line for entry in entries for line in entry.details)]
        )

    @property
    def prompt(self):
        return self.text.splitlines()[-2].strip()

    def climber(self, name):
        return next(climber for climber in self.state.climbers if climber.name == name)


def playing(size=(120, 40), seed=1, **keys):
    return running(lambda: PlayScreen(Session.begin(scene(**keys), seed)), size, Gm)
