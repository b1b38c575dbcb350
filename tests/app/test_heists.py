"""A whole tower heist at the keyboard, with a fireball, a web, a shove and a rogue dying on the rope."""

from pathlib import Path

import pytest

from support.pilot import Gm, playing, running
from topout.climb.playback import recaps_of
from topout.climb.session import Session
from topout.ui.screens.play.screen import PlayScreen
from topout_rules import read_scene

SIZES = [(80, 24), (150, 42)]


def heist(rules, size):
    scene = read_scene((Path(__file__).parents[1] / "data" / f"heist-{rules}.toml").read_text("utf-8"))
    return running(lambda: PlayScreen(Session.begin(scene, 1)), size, Gm)


def story(gm):
    return " ".join(recaps_of([gm.session.save])[0].paragraphs)


@pytest.mark.parametrize("size", SIZES)
async def test_under_5e(size):
    async with heist("5e", size) as gm:
        await gm.type("aa c:check Wren Hald on dexterity 14 for 8d6 half 24 9 18<enter>")
        assert "The rope catches Wren at 45 ft" in gm.news
        await gm.type(":act Ysolde casts Web<enter>jjjCres")
        assert "cannot move; disadvantage on attacks" in gm.text
        await gm.type("<enter>")
        assert "Restrained" in gm.text
        await gm.type(":climb Ysolde<enter>:climb Hald<enter>:climb Hald<enter>:round<enter>")
        assert "Wren: death save" in gm.prompt
        await gm.type("3<enter>")
        assert "dying ✗" in gm.text
        await gm.type("<enter>2v2")
        assert "Hald shoves Mage off" in gm.news
        await gm.type(" ")
        assert "but a foe is in reach" in gm.news
        await gm.type(":round<enter>")
        assert "5% to die" in gm.prompt
        await gm.type("12<enter> 118<enter>")
        assert "Hald's damage" in gm.text
        await gm.type("23/2<enter>")
        assert "The climb is over" not in gm.text
        await gm.type(":haul Wren by Ysolde 19<enter>:heal Wren 4<enter>")
        assert "The climb is over" in gm.prompt
        assert "Hald shoves the Mage over a drop of" in story(gm)
        assert "goes down, only to come round later" in story(gm)


@pytest.mark.parametrize("size", SIZES)
async def test_under_pathfinder(size):
    async with heist("pf2e", size) as gm:
        await gm.type("aa Cfri 2<enter>:condition Hald immobilized 1 round<enter>")
        assert "Immobilize" in gm.text
        await gm.type(":check Wren Ysolde on reflex 19 for 6d6 half 13 1+10 20<enter>")
        assert "10% to die" in gm.prompt
        await gm.type("7<enter>")
        assert "dying 3" in gm.text
        await gm.type(":round<enter>4<enter>")
        assert "Wren dies" in gm.news
        await gm.type("20+9<enter>20+9<enter><enter>2v2")
        assert "Hald shoves Mage off" in gm.news
        await gm.type(":leap Ysolde top<enter> 118<enter>18<enter>")
        assert "The climb is over, with 1 climber dead" in gm.news
        assert "Ysolde brings down the Guard" in story(gm)
        assert "goes down, never to get up" in story(gm)
        assert "Wren is dead." in story(gm)


async def test_everybodys_conditions_are_in_view_at_80_columns_and_one_key_clears_one():
    party = [{"name": "Ana", "conditions": ["Frightened 2", "Clumsy 1", "Grabbed"]}, {"name": "Bo", "wounded": 1}]
    async with playing((80, 24), rules="pf2e", climber=party) as gm:
        assert all(word in gm.text for word in ("Grab…", "Frig…2", "Clum…1", "Wounded 1", "Status"))
        await gm.type("C3")
        assert [condition.name for condition in gm.climber("Ana").conditions] == ["Frightened", "Clumsy"]


async def test_tab_completes_a_name_and_a_mistake_can_be_mended():
    async with playing(rules="5e") as gm:
        await gm.type("Cpoi<tab>3<enter>")
        assert "Poisoned has no value in this game" in gm.notice
        await gm.type(" rounds<enter>")
        assert [(one.name, one.rounds) for one in gm.climber("Ana").conditions] == [("Poisoned", 3)]


async def test_a_slash_after_a_number_halves_damage_and_z_ends_a_fight():
    party, guard = [{"name": "Ana", "height": "top"}], [{"name": "Orc", "height": "top", "damage": "2d6"}]
    async with playing(rules="5e", climber=party, foe=guard) as gm:
        await gm.type("e15,9/2<enter>")
        assert gm.climber("Ana").damage == 4
        await gm.type("ZThey flee.<enter>")
        assert "They flee." in story(gm)
