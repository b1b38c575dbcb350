"""Five phones and a TV play a short heist, and the GM presses keys only for the foe."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.web import PHONE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The app runs in a pty.")
NAMES = ("Wren", "Hald", "Ysolde", "Pim", "Odo")
SCENE = f"""title = "A short heist"
rules = "5e"
house = {{roll_each = "move"}}
section = [{{length = 30, dc = 10}}]
climber = [{", ".join(f'{{name = "{name}", athletics = 3, hp = 40, height = 15}}' for name in NAMES)}]
foe = [{{name = "Guard", height = 0, ranged = true, damage = 1}}]
hazard = [{{name = "The bell", range = "1-100", roll = "save", dc = 12, damage = 1}}]
"""


def test_a_heist_with_a_fall_a_catch_a_sleeping_phone_and_a_restart(cleanup, open_page):
    from support.heist import Heist

    Path("heist.toml").write_text(SCENE, "utf-8")
    heist = Heist(cleanup, open_page, "heist.toml", 1, [PHONE] * 5)
    phones = heist.phones
    heist.set_asleep("Odo", True)

    assert heist.tap("Wren", "Climb up", total="4")
    expect(heist.tv.locator("#turn")).to_contain_text("Wren is falling")
    expect(phones["Pim"].locator("#controls")).to_contain_text("you may fall too")
    heist.restart()
    heist.gm.wait_for("· Odo away")
    assert heist.tap("Hald", "Roll to catch Wren", total="22")
    expect(heist.tv.locator("#entries")).to_contain_text("Hald catches Wren")

    phones["Hald"].reload()
    assert heist.tap("Hald", "Climb up", total="20")
    heist.set_asleep("Odo", False)

    # Ysolde's player goes home, and Pim's plays both. The second half of a double tap is not for the next step.
    for name, deed in (("Ysolde", "Leave"), ("Pim", "Play")):
        phones[name].get_by_role("button", name="Seats").tap()
        phones[name].get_by_role("button", name=f"{deed} Ysolde").tap()
    phones["Ysolde"] = phones["Pim"]
    phones["Pim"].get_by_label("Your own total").fill("9")
    phones["Pim"].get_by_role("button", name="Climb up").dblclick(delay=50)
    expect(phones["Pim"].get_by_label("Your own total")).to_have_value("")
    expect(phones["Pim"].get_by_role("button", name="Climb up")).to_be_enabled()
    assert heist.now()[0].climbers[2].spent == 1

    heist.play_to_the_end()
    expect(heist.tv.locator("#page")).to_contain_text("Everyone is at the top")
    assert "a foe" in heist.gm_keys
    expect(heist.tv.locator("#controls")).to_be_hidden()
