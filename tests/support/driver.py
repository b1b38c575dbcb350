"""The app's pages, driven by keys with no terminal."""

import re

from click.testing import CliRunner

from support.games import scene
from topout.cli import main
from topout.draw.panes import Size, click_at, flatten
from topout.draw.text import cells, plain
from topout.session import Session
from topout.settings import load_settings
from topout.ui.desk import Desk
from topout.ui.play.page import PlayPage


class Driver:
    def __init__(self, first_page, size=(120, 40)):
        self.desk = Desk(load_settings(), Size(*size))
        self.desk.open(first_page(self.desk))

    def type(self, keys):
        """Characters as they stand, and named keys in angle brackets: "12<enter>"."""
        for named, character in re.findall(r"<([a-z+0-9]{2,})>|(.)", keys):
            self.desk.press(named or ("space" if character == " " else character))
        return self

    def click(self, wanted):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if wanted in line)
        x = cells(line[: line.index(wanted)])
        self.desk.press(click_at(self.desk.picture().panes(self.desk.size), self.desk.size, x, y))
        return self

    def finish_work(self):
        while self.desk.wake_in:
            self.desk.tick()
        return self

    @property
    def page(self):
        return self.desk.page

    @property
    def state(self):
        return self.page.session.state

    @property
    def rows(self):
        return flatten(self.desk.picture().panes(self.desk.size), self.desk.size)

    @property
    def text(self):
        return "\n".join(plain(row).rstrip() for row in self.rows)

    def climber(self, name):
        return next(climber for climber in self.state.climbers if climber.name == name)


def playing(size=(120, 40), seed=1, **keys):
    return Driver(lambda desk: PlayPage(desk, Session.begin(scene(**keys), seed)), size)


def topout(*words, stdin=None):
    return CliRunner().invoke(main, [str(word) for word in words], input=stdin, catch_exceptions=False)
