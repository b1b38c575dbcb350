"""Playing on, the warning about a slow scene, and the recap."""

import pytest

from support.pilot import playing
from topout.ui.screens.play.advice import AdviceSeeker

SLOG = {"rules": "unbound", "section": [{"length": 25, "conditions": ["wet", "slick"]}]}
STROLL = {"section": [{"length": 3, "angle": 45}], "climber": ["Ana"]}


@pytest.fixture
def advice(monkeypatch):
    monkeypatch.setattr(AdviceSeeker, "DELAY", 0)


async def test_onward_is_one_key_and_one_undo():
    async with playing(rules="unbound") as gm:
        before = gm.state
        await gm.type("A")
        assert gm.state.round > 2
        await gm.type("u")
        assert gm.state == before


async def test_a_scene_that_drags_is_called_that_unasked_and_one_key_mends_it(advice):
    async with playing((80, 24), **SLOG) as gm:
        await gm.type(" ")
        await gm.until(lambda: "M does that" in " ".join(gm.text.split()))
        assert "It drags" in gm.text
        before = gm.state
        await gm.type("M")
        assert (gm.state.wall, gm.state.rope, gm.state.house) != (before.wall, before.rope, before.house)
        assert "It drags" not in gm.text
        await gm.type("u")
        assert gm.state == before


async def test_the_warning_goes_once_the_gm_has_changed_the_wall(advice):
    async with playing(**SLOG) as gm:
        await gm.until(lambda: "It drags" in gm.text)
        await gm.type("g")
        assert "It drags" not in gm.text
        await gm.type("M")
        assert "No suggestion is waiting" in gm.notice


async def test_a_wall_that_nobody_can_climb_is_told_of_once(advice):
    async with playing(rules="artifact", defences=["loose"], section=[{"length": 20}]) as gm:
        await gm.until(lambda: "It never finishes" in gm.text)
        assert " ".join(gm.text.split()).count("needs a rope above") == 1


async def test_the_opening_says_what_the_rules_leave_out():
    async with playing(rules="artifact", foe=[{"name": "Imp"}]) as gm:
        assert "foe" in gm.notice


async def test_a_notice_does_not_hide_the_warning(advice):
    async with playing(rules="artifact", section=[{"length": 60}], foe=[{"name": "Imp"}]) as gm:
        await gm.until(lambda: "rolls;" in gm.notice)
        assert "foe" in gm.notice


async def test_the_end_shows_the_recap_and_swallows_no_key():
    async with playing(**STROLL) as gm:
        await gm.type("20<enter>  a")
        assert "out to climb" in gm.text
        assert gm.state.round == 1
        await gm.type("uU")
        assert "out to climb" in gm.text
        await gm.type("Nwell done<enter>")
        assert gm.news == "Note: well done"
        assert "out to climb" not in gm.text


async def test_the_recap_opens_at_any_time():
    async with playing() as gm:
        await gm.type("aY")
        assert "not yet over" in gm.text


async def test_one_key_opens_the_dice_behind_the_log():
    async with playing() as gm:
        await gm.type("15<enter>")
        assert "called as 15" not in gm.text
        await gm.type(".")
        assert "called as 15" in gm.text


async def test_a_question_does_not_move_the_panels_that_a_long_warning_has_pushed_up(advice):
    async with playing((80, 24), **SLOG) as gm:
        await gm.until(lambda: "M does that" in " ".join(gm.text.split()))
        before = gm.app.screen.panels.region
        await gm.type("<enter>")
        assert gm.app.screen.panels.region == before


async def test_a_suggestion_is_for_the_present_step_and_is_made_again_after_each(advice):
    async with playing(**SLOG) as gm:
        await gm.until(lambda: "M does that" in " ".join(gm.text.split()))
        await gm.type(" M")
        assert "No suggestion is waiting" in gm.notice
        assert gm.session.now.number == 1
        await gm.until(lambda: "does that" in str(gm.screen.prompt.advice))
        assert (await gm.type("M")).session.now.number == 2


async def test_the_recap_does_not_cover_the_end_of_the_log():
    async with playing(**STROLL) as gm:
        await gm.type("Nhush<enter>" * 25 + "20<enter>  a")
        assert gm.text.index("Ana climbs to the top") < gm.text.index("out to climb")
