"""The GM's screen: its panels, and the keys that play and overrule the game."""

import re
from pathlib import Path

import pytest

from support.games import GAMES
from support.pilot import Gm, playing, running
from support.saves import block_the_saves_folder, history_in
from topout.climb.session import Session
from topout.render.text import cells
from topout.storage.scenes import SAMPLES, load_scene
from topout.ui.screens.play.screen import PlayScreen
from topout_rules.fields.catalogue import fields_for

SPENT = {"name": "Ana", "height": 9, "con_cdf": 41}
LONG_NAMES = ("Annabella", "Annabelle")
HANGING = [{"name": "Ana", "height": 12}, {"name": "Bo", "height": 9}]


@pytest.mark.parametrize(
    ("sample", "size"),
    [
        ("gull-stair", (80, 24)),
        ("gull-stair", (200, 55)),
        ("rock-wall", (120, 40)),
        ("well-descent", (80, 24)),
        ("tower-heist", (80, 24)),
    ],
)
async def test_the_screen(sample, size, snapshot):
    async with running(lambda: PlayScreen(Session.unsaved(load_scene(SAMPLES[sample]), 3)), size, Gm) as gm:
        await gm.type("a ao<enter> ")
        assert gm.text == snapshot


async def test_only_what_the_rule_set_uses_is_shown():
    async with playing(rules="unbound") as gm:
        assert [word for word in ("Fatigue", "Rest", "TN 12") if word in gm.text] == ["TN 12"]
        await gm.type("r")
        assert "has no part in these rules" in gm.text
    async with playing(rules="artifact") as gm:
        assert [word for word in ("Fatigue", "TN", "smooth", "Foe") if word in gm.text] == ["Fatigue"]


async def test_the_selection_acts_out_of_order_and_then_follows_the_turn():
    async with playing() as gm:
        await gm.type("jj15<enter>")
        assert gm.climber("Cy").height == 3
        assert "▶ ● Cy" in gm.text
        await gm.type("e")
        assert "▶ ● Ana" in gm.text


async def test_the_rest_of_the_round_is_one_key_and_one_undo():
    async with playing() as gm:
        before = gm.state
        await gm.type("a")
        assert "Round 1 is done" in gm.text
        await gm.type("u")
        assert gm.state == before


async def test_struck():
    async with playing(climber=HANGING) as gm:
        await gm.type("js4 5<enter> ")
        assert gm.climber("Bo").height == 0
        assert "Bo falls 9 m to the ground" in gm.text.splitlines()[0]


async def test_the_surface_keys_change_the_tn_and_the_odds_at_once():
    async with playing(climber=[{"name": "Ana", "athletics": 3}]) as gm:
        assert "Needs 12 (72%)" in gm.text
        await gm.type("Gwet<enter>")
        assert "Needs 12 (47%)" in gm.text
        await gm.type("]g")
        assert re.search(r"(?s)‹overhang›[^\n]* 18 .*‹large›[^\n]* −3 .*‹wet›[^\n]* 1 slight .* TN 15 ", gm.text)
        await gm.click("45°")
        assert "‹45°›" in gm.text


async def test_an_exhausted_climber_is_offered_a_rescue_and_a_climb():
    async with playing((80, 24), climber=[SPENT, {"name": "Bo", "height": "top"}]) as gm:
        assert "R calls a rescue" in gm.text
        assert "c or a typed roll climbs anyway" in " ".join(gm.text.split())
        await gm.type("20R<enter>")
        assert gm.climber("Ana").height == 30


@pytest.mark.parametrize(
    ("keys", "offer", "mend"),
    [
        ({"climber": [{"name": "Ana", "hands_free": False}]}, "h frees them", "h"),
        ({"defences": ["loose"]}, "o fixes the rope", "o<enter>"),
        ({"defences": ["loose"], "rope": "top", "climber": [{"name": "Ana", "uses_rope": False}]}, "O clips in", "O"),
    ],
)
async def test_a_refused_climb_names_the_key_that_mends_it(keys, offer, mend):
    async with playing((80, 24), **keys) as gm:
        assert offer in gm.text
        await gm.type(f"{mend}15<enter>")
        assert gm.climber("Ana").height == 3


async def test_a_counterattack_is_offered_once():
    async with playing(climber=HANGING, foe=[{"name": "Imp", "height": 12}]) as gm:
        assert "Climbing provokes Imp: x rolls its Counterattack first." in gm.text
        await gm.type("5x")
        assert "is in reach" not in gm.text


async def test_the_rope_is_offered_at_the_highest_climber():
    async with playing(climber=HANGING) as gm:
        await gm.type("o<enter>")
        assert gm.state.rope == 12


RULINGS = {
    "iAnya<tab>5<enter>": "Name now Anya (was Ana); Athletics now 5 (was 2)",
    "padd<enter>Old Tom<enter>": "Old Tom joins at 0 m",
    "premove<enter>": "Ana leaves the scene",
    ">": "Ana moves to place 2",
    "K": "Ana has a climbing kit",
    "L ": "Ana lets go",
    "bfavor<enter>": "Ana has 1 favour on the next roll",
    "CDazed -1 2 rounds<enter>": "Ana is Dazed (−1 for 2 rounds)",
    "Nask about #2<enter>": "Note: ask about #2",
    "zledge now<enter>": "find small ledges",
    "z<enter>": "Hazard: the GM chose",
    "Dwater<enter>": "now has a waterfall",
    "F5Imp<tab>12 m<enter>": "Imp appears at 12 m",
    "w<enter><enter>7,5<enter>": "Length now 7.5 (was 30)",
    "wadd<enter>5<tab><tab><tab>overhang<enter>": "gains 5 m at overhang",
    "whouse<enter>4<enter>": "Seconds in a turn now 4 (was 6)",
    "/let go<enter> ": "Ana lets go",
    "/struck<enter>4 20<enter>": "Ana takes 4 damage",
}


async def test_each_ruling_is_logged_and_is_one_undo():
    async with playing(climber=HANGING) as gm:
        before = gm.state
        for keys, logged in RULINGS.items():
            await gm.type(keys)
            assert logged in gm.news, keys
            await gm.type("<escape>u")
            assert gm.state == before, keys


async def test_in_a_form_a_sign_adjusts_a_quantity_but_is_a_bonuss_own():
    async with playing(rules="5e", climber=[{"name": "Ana", "athletics": 3, "hp": 20}]) as gm:
        keys = [field.key for field in fields_for(gm.screen.rules, "climber", "play")]
        await gm.type("i<tab>-1" + "<tab>" * (keys.index("hp") - 1) + "-5<enter>")
        assert gm.climber("Ana").sheet.athletics == -1
        assert gm.climber("Ana").hp == 15


@pytest.mark.parametrize(("keys", "needs"), [("]<enter>", 20), ("]+2<enter>", 13), ("g8<enter>", 8)])
async def test_where_a_section_has_its_own_target_the_surface_keys_ask_for_the_new_one(keys, needs):
    async with playing(rules="5e", roll_each="move", section=[{"length": 30, "dc": 11}]) as gm:
        await gm.type(keys[0])
        assert "has its own DC 11" in gm.text
        await gm.type(keys[1:])
        assert f"Needs {needs} " in gm.prompt


async def test_the_surface_keys_change_the_way_that_the_climber_would_take():
    ways = [{"name": "Ivy", "dc": 14}, {"name": "Slab", "angle": 60}]
    async with playing(rules="5e", roll_each="move", section=[{"length": 30, "way": ways}]) as gm:
        await gm.type("]")
        assert "Section 1 by Slab" in gm.text
        assert "‹75°›" in gm.text
        assert "Ivy 45% · Slab 65%" in gm.text


async def test_a_game_is_asked_about_in_its_own_words():
    async with playing(rules="5e") as gm:
        await gm.type("b")
        assert '"advantage", "disadvantage"' in gm.text
        await gm.type("<escape>o")
        assert "A height in feet" in gm.text


@pytest.mark.parametrize("rules", GAMES)
async def test_at_80_columns_the_prompt_still_says_what_space_does(rules):
    hindered = {"name": "Annabella Longname", "height": 12, "conditions": ["Dazed slight"]}
    async with playing((80, 24), rules=rules, climber=[hindered]) as gm:
        assert "Space rolls" in gm.prompt


async def test_steps_set_aside_are_named_and_restored():
    async with playing() as gm:
        await gm.type("   ")
        end = gm.state
        await gm.type("uuue")
        assert "3 undone steps set aside" in gm.text
        await gm.type("B")
        assert gm.state == end


async def test_help_opens_with_a_legend_and_holds_keys_commands_rules_and_credits():
    async with playing((120, 70)) as gm:
        await gm.type("?")
        assert "Target number" in gm.text
        for part in ("What do they do?", "Stopping a fall", "rescue NAME by HELPER", "Tailkinker"):
            await gm.type("<tab>")
            assert part in gm.text


async def test_the_mouse_selects_and_presses_the_footer():
    async with playing() as gm:
        await gm.click("Cy   ")
        await gm.click("End turn")
        assert [climber.spent for climber in gm.state.climbers] == [0, 0, 6]


async def test_a_column_explains_itself_under_the_mouse():
    async with playing() as gm:
        await gm.pilot.hover(offset=gm.place_of("Fatigue"))
        await gm.until(lambda: "Exertion so far" in gm.text)


async def test_awkward_names_stay_text_and_keep_the_columns_straight():
    async with playing(climber=["Zoë", "山田太郎", "[/] [bold]x", "👩‍🚒", "e\u0301\u0301"], title="[/]") as gm:
        rows = [line for line in gm.text.splitlines() if "standing  " in line]
        assert len(rows) == 5
        assert len({cells(row[: row.index("standing")]) for row in rows}) == 1
        assert "[/] [bold]x" in gm.text
        for keys in ("ji", "<escape>jll", "p"):
            await gm.type(keys)
            assert {cells(strip.text) for strip in gm.strips} == {120}


async def test_with_nowhere_to_save_the_gm_is_told_plays_on_and_saves_elsewhere():
    Path("data").write_text("a file where the folder should be")
    async with playing() as gm:
        assert "Steps are not being saved" in gm.text
        await gm.type("15<enter>")
        assert "NOT SAVED" in gm.text
        await gm.type("q")
        assert "This climb is not saved" in gm.text
        await gm.type("<enter>safe.topout<enter>15<enter>")
        assert "NOT SAVED" not in gm.text
    assert Session.resume(Path("safe.topout")).state.climbers[0].height == 6


async def test_quitting_notices_that_the_save_is_gone():
    async with playing() as gm:
        gm.session.path.write_bytes(b"")
        session = gm.session
        await gm.type("q")
    assert history_in(session.path)[0] == 0


async def test_a_climb_that_is_not_saved_gets_a_file_with_no_key_pressed(monkeypatch):
    monkeypatch.setattr("topout.web.host.Host.CHECK_SECONDS", 1)
    in_the_way = block_the_saves_folder()
    async with playing() as gm:
        assert "NOT SAVED" in (await gm.type("15<enter>")).text
        in_the_way.unlink()
        await gm.until(lambda: "NOT SAVED" not in gm.text)
        assert "This climb goes on, whole, in" in gm.notice
        assert history_in(gm.session.path)[0] == 1


async def test_the_forecast_opens_in_mid_climb_fills_in_and_goes_back():
    async with playing() as gm:
        await gm.type("a %")
        await gm.until(lambda: "Rounds to finish" in gm.text)
        await gm.type("<escape>")
        assert "Hazard log" in gm.text


async def test_a_file_name_with_a_control_character_is_not_written():
    async with playing() as gm:
        await gm.type("S")
        await gm.paste("a\x00b")
        assert "control character" in gm.text


async def test_names_cut_short_on_the_wall_never_look_alike():
    async with playing((80, 24), climber=[{"name": name, "height": 9} for name in LONG_NAMES]) as gm:
        spans = [span for y in range(24) for span in gm.screen.panels.wall.row_at(y) if span.click]
        assert len({name for span in spans for name in re.findall(r"\w[\w …-]*", span.text)}) == len(LONG_NAMES)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("u", "nothing to undo"),
        (" U", "nothing to redo"),
        ("B", "nothing to restore"),
        ("y", '"y" does nothing here'),
        ("!", "no step to reroll"),
        ("H", "Ana is unhurt"),
        ("<right>", "Arrows never change the game"),
    ],
)
async def test_a_key_that_cannot_work_says_why(keys, why):
    async with playing() as gm:
        await gm.type(keys)
        assert why in gm.text


@pytest.mark.parametrize(("keys", "rope", "mark"), [("L ", "none", "▘●▝"), ("L", "top", "▘●▝")])
async def test_a_fall_or_a_catch_moves_on_the_wall_and_the_next_key_does_not_wait(keys, rope, mark):
    async with playing(climber=HANGING, rope=rope) as gm:
        gm.app.animation_level = "full"
        gm.screen.panels.wall.seconds = 60
        await gm.type(keys)
        assert mark in gm.text
        await gm.type("e")
        assert "▘●▝" not in gm.text


async def test_with_animations_off_a_fall_is_drawn_at_once():
    async with playing(climber=HANGING) as gm:
        gm.screen.panels.wall.seconds = 60
        await gm.type("L")
        assert "▼Ana" in gm.text
        await gm.type(" ")
        assert "▘●▝" not in gm.text


async def test_a_box_is_not_repeated_in_the_log_and_a_faller_is_falling():
    async with playing((120, 55), climber=HANGING) as gm:
        await gm.type(":letgo Ana<enter>")
        assert gm.text.count("Ana lets go.") == 1
        assert re.search("Ana +12 m .* falling", gm.text)
        assert "Ana lets go." in (await gm.type(" :say The wind drops.<enter>")).text
        assert gm.text.count("The wind drops.") == 1
        assert "Read aloud" not in (await gm.type("<escape>")).text
        assert gm.text.count("The wind drops.") == 1
