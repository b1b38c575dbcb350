"""The order of a form's fields, and the less usual ones folded away."""

import pytest

from support.games import scene
from support.pilot import playing
from topout.climb.session import Session
from topout.prepare.parts import form_fields
from topout.ui.screens.play.menus.edits import creature_form
from topout.ui.screens.play.requests import Situation


@pytest.mark.parametrize("rules", ["unbound", "combined", "5e", "pf2e"])
def test_a_foes_form_has_one_order_in_the_editor_and_in_play(rules):
    now = Situation(Session.unsaved(scene(rules=rules, foe=[{"name": "Imp"}]), 1).state, -1, {})
    prepared = [field.key for field in form_fields(now.table.rules, "foe")]
    assert [field.key for field in creature_form(now, -1).fields][: len(prepared)] == prepared
    assert prepared[:5] == ["name", "height", "attack", "damage", "hp"]


async def test_a_long_form_shows_its_usual_fields_until_the_gm_moves_beyond_them():
    async with playing(rules="5e") as gm:
        await gm.type("i" + "<tab>" * 8)
        assert "more: Exhaustion" in gm.text
        assert "Floats" not in gm.text
        await gm.type("<tab>2")
        assert "Floats" in gm.text
        assert "more:" not in gm.text
        assert "Exhaustion now 2 (was 0)" in (await gm.type("<enter>")).news
        await gm.resize(80, 24)
        await gm.type("i<up>")
        await gm.until(lambda: "On a small ledge" in gm.text)
        await gm.type("<escape>i")
        assert "Hands free" in (await gm.click("more: ")).text
