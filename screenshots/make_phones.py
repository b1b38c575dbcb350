"""Remake the pictures of a seated player's phone, at the real app. Usage: python screenshots/make_phones.py"""

import os
import sys
import tempfile
from contextlib import ExitStack, chdir
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "tests"))
from support.folders import folder_variables  # noqa: E402
from support.heist import Heist  # noqa: E402
from support.web import PHONE, chromium  # noqa: E402


def take_pictures(browser, cleanup):
    def open_page(address, viewport, **options):
        page = browser.new_page(viewport=viewport, reduced_motion="reduce", device_scale_factor=2, **options)
        page.goto(address)
        return page

    def take(name, player, button):
        page = heist.phones[player]
        page.get_by_role("button", name=button).wait_for()
        page.wait_for_timeout(1000)
        page.screenshot(path=HERE / f"{name}.png")

    heist = Heist(cleanup, open_page, "tower-heist", 3, [PHONE] * 4)
    heist.gm.send(":set Wren height 30\r:set Hald height 40\r:set Pim height 40\r:climb Wren 18\r:end Wren\r")
    heist.gm.wait_for("Hald, move + action left")
    take("phone-turn", "Hald", "Climb up")
    heist.tap("Hald", total="6")
    take("phone-catch", "Pim", "Roll to catch")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder), chromium() as browser, ExitStack() as cleanup:
        os.environ |= folder_variables(Path(folder))
        take_pictures(browser, cleanup)
