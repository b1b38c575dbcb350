"""Three encounters, played from first key to last as a GM would, with no overruling."""

import pytest

from support.pilot import Gm, running
from topout.climb.session import Session
from topout.storage.scenes import SAMPLES, load_scene
from topout.ui.screens.play.screen import PlayScreen

pytestmark = pytest.mark.parametrize("size", [(80, 24), (160, 50)])


def sample(name, size):
    return running(lambda: PlayScreen(Session.unsaved(load_scene(SAMPLES[name]), 3)), size, Gm)


def prose(gm):
    """The words in the boxes beside the wall, however they are wrapped. The recap is one of those."""
    return " ".join(word for line in gm.text.splitlines() for word in line.partition("││")[2].rstrip("│").split())


async def test_the_rogue_leads_kills_the_gargoyle_while_clinging_and_drops_a_rope(size):
    async with sample("tower-heist", size) as gm:
        await gm.type("15cceee 15ceee 15ceee")
        assert "Gargoyle attacks Wren" in gm.prompt
        await gm.type("  ")
        assert "Gargoyle is close: enter to attack." in gm.text
        await gm.type("<enter>a18<enter>21<enter>")
        assert "Gargoyle is down" in gm.news
        assert gm.screen.view.creature(gm.climber("Wren").id).position == "climbing"
        await gm.type("ceee ")
        assert "Wren is at the top: o fixes the rope there." in gm.text
        await gm.type("o<enter>AAAAAA")
        assert "Wren brings down the Gargoyle" in prose(gm)
        assert [climber.height for climber in gm.state.climbers] == [100] * 4


async def test_of_three_pursuers_one_is_cut_down_and_one_shoved_off(size):
    async with sample("aqueduct-chase", size) as gm:
        await gm.type("aa aa o<enter>jj<enter>a125<enter>14<enter>")
        assert "Cultist 2 falls 5 ft" in gm.news
        await gm.type("<enter>xshoves the Zealot<enter>jjjj<enter>L")
        assert "Zealot comes off the wall. Zealot falls" in gm.news
        await gm.type("A" * 12)
        assert "Cultist 2 is knocked off by Belisar" in prose(gm)
        assert "Belisar shoves the Zealot" in prose(gm)
        assert [climber.height for climber in gm.state.climbers] == [90] * 4


async def test_the_fighter_is_caught_and_then_lowered(size):
    async with sample("drowned-mine", size) as gm:
        await gm.type("  jck6<enter>")
        assert "HALD IS FALLING" in gm.text
        await gm.type("18c")
        assert "Wren catches Hald" in gm.news
        await gm.type("15ce:round none<enter>15ccceee:round none<enter>e<enter>h")
        assert "Wren lowers Hald to 30 ft" in gm.news
        await gm.type("A" * 6)
        assert "Hald slips with 20 ft to fall, but Wren makes the catch" in prose(gm)
        assert [climber.height for climber in gm.state.climbers] == [0] * 3
