"""Remake every picture in this folder from the real app. Usage: python screenshots/make.py"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import resvg_py

from topout.climb.session import Session
from topout.export import as_cast, as_gif
from topout.export.as_svg import svg
from topout.export.frames import Frame
from topout.render.panes import Size
from topout.render.text import Span
from topout.storage.scenes import SAMPLES, load_scene
from topout.ui.screens.demo import DemoScreen, demo_scene
from topout.ui.screens.editors.scene import EditorScreen
from topout.ui.screens.forecast import ForecastScreen
from topout.ui.screens.play.screen import PlayScreen
from topout.ui.screens.start.screen import StartScreen
from topout.ui.screens.viewing import WatchScreen

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests"))
from support.folders import folder_variables  # noqa: E402
from support.pilot import running  # noqa: E402

PARTY = ("Wren<tab>7<tab><tab>6<tab>27<tab>15", "Hald<tab>5<tab>25<tab>1<tab>36<tab>17", "Ysolde<tab>1")
SHEETS = "Name,Athletics,Speed,Dex,HP,AC\nWren,8,30,16,34,15\nHald,5,25,12,36,17\nPim,1,,14,24,13"
RACING_THE_TIDE = "<enter>".join([":end Odo", "a75", "7", "18", "18", "6", "17", "7", "18", "5", "6", ""])
BREAKING_IN = "<enter>".join(["<escape> i17", " 6p15", " i13", "  e9", "e 4", ""])
USUAL, DEMO = Size(120, 40), Size(120, 36)
MOTION_FRAMES, MOTION_FRAME = 10, 0.07


def climb(sample, seed):
    return lambda: PlayScreen(Session.begin(load_scene(SAMPLES[sample]), seed))


# The players' screen follows the latest climb, so it comes straight after the one that it shows.
STILLS = {
    "artifact": (USUAL, "dark", climb("rock-wall", 5), "a a a a  "),
    "unbound": (USUAL, "light", climb("well-descent", 2), "aa ax"),
    "80x24": (Size(80, 24), "dark", climb("gull-stair", 4), "a a  "),
    "combined": (USUAL, "dark", lambda: PlayScreen(Session.begin(demo_scene(), 3)), RACING_THE_TIDE),
    "5e": (USUAL, "dark", climb("toll-tower", 4), BREAKING_IN),
    "pf2e": (USUAL, "dark", climb("aqueduct-chase", 2), "aaaa "),
    "players": (Size(160, 44), "dark", lambda: WatchScreen(None), ""),
    "start": (Size(120, 32), "dark", StartScreen, ""),
    "party": (Size(100, 16), "dark", StartScreen, f"NTuesday<enter>{'<enter>'.join(PARTY)}"),
    "import": (
        Size(80, 24),
        "dark",
        StartScreen,
        f"<left>NFriday<enter>{'<enter>'.join(PARTY[:2])}<enter>",
        SHEETS,
    ),
    "editor": (USUAL, "dark", lambda: EditorScreen.for_file(SAMPLES["toll-tower"]), "jjjjj"),
    "forecast": (Size(120, 40), "dark", lambda: ForecastScreen(load_scene(SAMPLES["gull-stair"])), ""),
}


def rows_of(gm):
    """What Textual drew, as the rows that the exporters take."""
    return [tuple(Span(segment.text, ink_of(segment.style)) for segment in strip) for strip in gm.strips]


def ink_of(style):
    colour, background = (one.get_truecolor().hex if one else "page" for one in (style.color, style.bgcolor))
    if style.reverse:
        colour, background = background, colour
    return f"{colour} on-{background} bold" if style.bold else f"{colour} on-{background}"


async def still(size, theme, first_screen, keys, paste=""):
    async with running(first_screen, size) as gm:
        gm.app.use_theme(theme)
        await gm.type(keys)
        if paste:
            await gm.paste(paste)
        await gm.until(lambda: "Playing" not in gm.text and "working it out" not in gm.text)
        return bytes(resvg_py.svg_to_bytes(svg_string=svg(rows_of(gm), theme)))


async def demo_frames():
    """A motion is stepped through by hand, in time that is taken from its beat."""
    frames, moving = [], []
    async with running(lambda: DemoScreen(timed=False), DEMO) as viewer:
        wall, viewer.app.animation_level = viewer.screen.panels.wall, "full"
        wall.animate = lambda *_, **__: moving.append(True)
        while seconds := viewer.screen.next_beat():
            await viewer.settle()
            for frame in range(min(MOTION_FRAMES, int(seconds / MOTION_FRAME) - 1) if moving else 0):
                wall.progress = frame / MOTION_FRAMES
                frames.append(Frame(rows_of(await viewer.settle()), MOTION_FRAME))
                seconds -= MOTION_FRAME
            wall.progress, moving[:] = 1, []
            frames.append(Frame(rows_of(await viewer.settle()), seconds))
    return frames


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= folder_variables(Path(folder)) | {"COLORTERM": "truecolor"}
        for name, recipe in STILLS.items():
            (HERE / f"{name}.png").write_bytes(asyncio.run(still(*recipe)))
        film = asyncio.run(demo_frames())
        for name, recorder in (("demo.gif", as_gif), ("demo.cast", as_cast)):
            with (HERE / name).open("wb") as out:
                list(recorder.record(film, DEMO, "dark", out))
