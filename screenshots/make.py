"""Remake every picture in this folder from the real app. Usage: python screenshots/make.py"""

import asyncio
import os
import tempfile
from pathlib import Path

import resvg_py

from topout.draw.panes import Size, flatten
from topout.export import as_cast, as_gif
from topout.export.as_svg import svg
from topout.export.frames import Frame
from topout.session import Session
from topout.settings import Settings
from topout.storage.scenes import SAMPLES, load_scene
from topout.ui.app import Topout
from topout.ui.demo_page import DemoPage
from topout.ui.desk import Desk
from topout.ui.editor.page import EditorPage
from topout.ui.forecast_page import ForecastPage
from topout.ui.play.page import PlayPage
from topout.ui.start_page import StartPage
from topout.ui.watch_page import WatchPage

HERE = Path(__file__).parent
USUAL, DEMO = Size(120, 36), Size(112, 32)


def climb(sample, seed):
    return lambda desk: PlayPage(desk, Session.begin(load_scene(SAMPLES[sample]), seed))


# The players' screen follows the latest climb, so it comes straight after the one that it shows.
STILLS = {
    "artifact": (USUAL, "dark", climb("rock-wall", 5), "a space a space a space a space space"),
    "unbound": (USUAL, "light", climb("well-descent", 2), "a a space a x"),
    "80x24": (Size(80, 24), "dark", climb("gull-stair", 3), "a space a space space"),
    "combined": (USUAL, "dark", climb("gull-stair", 3), "a space a space a space f o enter space"),
    "players": (USUAL, "dark", lambda desk: WatchPage(desk, None), ""),
    "start": (Size(100, 24), "dark", StartPage, ""),
    "editor": (USUAL, "dark", lambda desk: EditorPage(desk, SAMPLES["gull-stair"]), "j j j j"),
    "forecast": (Size(120, 40), "dark", lambda desk: ForecastPage(desk, load_scene(SAMPLES["gull-stair"])), ""),
}


async def still(size, theme, first_page, keys):
    desk = Desk(Settings(theme=theme), size)
    desk.open(first_page(desk))
    app = Topout(desk)
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys.split())
        while getattr(desk.page, "running", False):
            await pilot.pause(0.1)
        drawing = svg(flatten(app.picture.panes(size), size), theme)
    desk.quit()
    return bytes(resvg_py.svg_to_bytes(svg_string=drawing))


def demo_frames():
    desk = Desk(Settings(), DEMO)
    desk.open(DemoPage(desk))
    while seconds := desk.wake_in:
        yield Frame(flatten(desk.picture().panes(DEMO), DEMO), seconds)
        desk.tick()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
        for name, recipe in STILLS.items():
            (HERE / f"{name}.png").write_bytes(asyncio.run(still(*recipe)))
        for name, recorder in (("demo.gif", as_gif), ("demo.cast", as_cast)):
            with (HERE / name).open("wb") as out:
                list(recorder.record(demo_frames(), DEMO, "dark", out))
