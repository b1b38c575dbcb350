"""Remake the two pictures of the players' page, in Chromium. Usage: python screenshots/make_page.py"""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from topout.climb.session import Session
from topout.storage.scenes import SAMPLES, load_scene

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests"))
from support.folders import folder_variables  # noqa: E402
from support.saves import play_lines  # noqa: E402
from support.web import PHONE, TV, chromium, serving  # noqa: E402

FLOODING = ["climb Wren 18", "climb Hald 6", "climb Pim 12", "round", "climb Wren 15", "climb Hald 14", "climb Pim 16"]
FLOODING += ["round", "way Wren Moss", "climb Wren 19", "climb Hald 7", "round", "end Wren", "climb Hald 17"]
BREAKING_IN = ["climb Hald 6", "end Hald", "way Wren Ivy", "climb Wren", "climb Wren 14"]


def take_picture(browser, name, sample, lines, character=None, **screen):
    with closing(Session.begin(load_scene(SAMPLES[sample]), seed=3)) as session:
        play_lines(session, *lines)
        with serving(session.path) as server, browser.new_page(reduced_motion="reduce", **screen) as page:
            page.goto(server.addresses[0])
            page.wait_for_selector(".figure")
            if character:
                page.get_by_label("Your character").select_option(character)
            page.screenshot(path=HERE / f"{name}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        os.environ |= folder_variables(Path(folder))
        take_picture(browser, "page-tv", "flooded-shaft", FLOODING, viewport=TV, color_scheme="dark")
        take_picture(browser, "page-phone", "toll-tower", BREAKING_IN, "Pim", viewport=PHONE, device_scale_factor=2)
