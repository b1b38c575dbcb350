"""The GM's keys for ways, text to read aloud, checks, clocks and foes that wait."""

import re

import pytest

from support.pilot import playing

SMALL = (80, 24)
PARTY = [{"name": name, "hp": 30} for name in ("Ana", "Bo", "Cy", "Di")]
FORK = [{"length": 60, "way": [{"name": "Ivy", "dc": 14}, {"name": "Pipe", "dc": 8}]}]
TEXTS = [{"when": "height 15", "once": True, "text": "A bell rings."}, {"when": "height 30", "text": "A dog barks."}]


def fifth(**keys):
    return playing(
        SMALL, **{"rules": "5e", "roll_each": "move", "section": [{"length": 60, "dc": 2}], "climber": PARTY, **keys}
    )


@pytest.mark.parametrize(
    ("keys", "way", "height"),
    [("15<enter>i", "Ivy", 15), ("13ci", "Ivy", 0), (" 13 ", "Pipe", 15), ("13<enter><escape><enter>p", "Pipe", 15)],
)
async def test_a_typed_roll_waits_through_the_choice_of_a_way(keys, way, height):
    async with fifth(section=FORK) as gm:
        assert "Ivy 45% · Pipe 75%" in gm.text
        await gm.type(keys)
        assert (gm.climber("Ana").way, gm.climber("Ana").height) == (way, height)
        await gm.type("u")
        assert (gm.climber("Ana").way, gm.climber("Ana").height) == (None, 0)


async def test_a_way_is_added_edited_and_removed_from_the_walls_menu():
    async with fifth() as gm:
        await gm.type("w<enter>5Ivy<enter>")
        assert gm.state.wall.way_names == ("The wall", "Ivy")
        await gm.type("w<enter>521<tab>+3<enter>")
        assert [way.target for way in gm.state.wall.sections[0].ways] == [None, 5]
        await gm.type("w<enter>522")
        assert gm.state.wall.way_names == ("The wall",)


async def test_keys_typed_ahead_neither_skip_a_text_nor_are_lost():
    async with fifth(event=TEXTS) as gm:
        await gm.type("  12c")
        assert [gm.climber(name).height for name in ("Ana", "Bo")] == [30, 15]
        box = gm.text.partition("Read aloud")[2]
        assert box.index("A bell rings.") < box.index("A dog barks.")
        await gm.type("uu")
        assert "A dog barks." not in gm.text
        await gm.type("7<escape>")
        assert "Read aloud" in gm.text
        await gm.type("<escape>")
        assert "Read aloud" not in gm.text


async def test_three_save_for_half_and_their_rolls_are_asked_together():
    async with fifth() as gm:
        await gm.type("zcall<enter>124<enter>dex<enter>15<enter>11<enter>1")
        box = gm.text.partition("3 rolls")[2]
        assert [name for name in ("Ana", "Bo", "Cy", "Di") if re.search(f"{name} +d20", box)] == ["Ana", "Bo", "Di"]
        await gm.type("15 3,20<enter>")
        assert [climber.damage for climber in gm.state.climbers] == [5, 11, 0, 5]
        await gm.type("u")
        assert not any(climber.damage for climber in gm.state.climbers)


async def test_a_d100_check_asks_for_no_target_and_nobody_ticked_is_the_party():
    async with playing(SMALL, rules="artifact", climber=["Ana", "Bo"]) as gm:
        await gm.type("/call_check<enter><enter>agi<enter><enter>1,99<enter>")
        assert "Ana passes" in gm.news
        assert "Bo fails" in gm.news


async def test_an_events_text_is_in_view_while_its_saves_are_asked_for():
    event = {"when": "round", "text": "The cliff shakes.", "who": "everyone", "roll": "dexterity", "damage": "4"}
    async with fifth(event=[event]) as gm:
        await gm.type("tn")
        box = "".join(line.partition("││")[2] for line in gm.text.partition("Read aloud")[2].splitlines())
        assert box.index("The cliff shakes.") < box.index("Ana") < box.index("Di")
        await gm.type("1,20,1,20<enter>")
        assert [climber.damage for climber in gm.state.climbers] == [4, 0, 4, 0]


async def test_a_group_check_asks_for_everybodys_roll():
    async with fifth(section=[{"length": 60, "dc": 12, "together": "group"}]) as gm:
        await gm.type("t ")
        assert "4 rolls" in gm.text
        await gm.type("12,3,15,4<enter>")
        assert [climber.height for climber in gm.state.climbers] == [60] * 4


async def test_a_clock_is_added_ticked_and_hidden_with_a_typed_roll_still_waiting():
    async with fifth() as gm:
        assert "Tick a clock" not in (await gm.type("<enter>")).text
        await gm.type("<escape>wclock<enter>Alarm<enter>14<tab>k1")
        assert "Alarm ■··· 1/4 " in gm.text
        await gm.click("1/4")
        await gm.type("22")
        assert "Alarm ■··· 1/4 GM" in gm.text
        assert gm.prompt.endswith("14")


async def test_a_foe_is_woken_and_the_gm_says_something_and_ends_the_scene():
    async with fifth(foe=[{"name": "Guard", "height": 60, "waits": True}]) as gm:
        await gm.type("<enter>W")
        assert not gm.state.foes[0].foe.waits
        await gm.type("/say<enter>Who goes [there]?<enter>")
        await gm.until(lambda: "Who goes [there]?" in gm.text.partition("Read aloud")[2])
        await gm.type("ZThey run.<enter><escape>NAn aside<enter>")
        assert "The end: They run." in gm.text.splitlines()[0]


async def test_four_ways_take_one_line_above_the_prompt():
    ways = [{"name": f"The {name} crack", "dc": 15} for name in ("old", "new", "wet", "dry")]
    async with fifth(section=[{"length": 60, "checks": 2, "way": ways}]) as gm:
        assert "The old crack 40% · The new crack 40% · The wet" in gm.text
        assert gm.screen.message_line.size.height == 1


async def test_the_surface_offers_no_move_beyond_the_last_stage():
    async with playing(section=[{"length": 20, "checks": 2, "together": "shared"}], rules="5e") as gm:
        assert "moves everybody 10 ft" in gm.text
        await gm.type("20<enter>20<enter><escape>")
        assert "The climb is over" in gm.prompt
        assert "moves everybody" not in gm.text


SLEEPER = {"section": [{"length": 15, "dc": 2}], "foe": [{"name": "Guard", "height": "top", "waits": True}]}


@pytest.mark.parametrize("key", " aA")
async def test_playing_on_past_a_foe_that_still_waits_attacks_nobody_and_ends_the_scene(key):
    async with fifth(climber=PARTY[:2], **SLEEPER) as gm:
        await gm.type("   ")
        assert gm.prompt == "The party is past Guard. Space ends the scene."
        await gm.type(key)
        assert gm.state.ending == "The party gets past Guard."
        await gm.type("u<enter>a25<enter>")
        assert "rolls 25 to attack Guard, and hits." in gm.text
        await gm.type("3<enter>")
        assert gm.state.foes[0].damage == 3
        assert "Space ends the scene" not in gm.prompt


async def test_a_text_that_everybody_sets_off_waits_to_be_read_only_once():
    async with fifth(event=TEXTS) as gm:
        await gm.type("  a")
        assert gm.text.partition("Read aloud")[2].count("A dog barks.") == 1
        await gm.type("u")
        assert "A dog barks." in gm.text.partition("Read aloud")[2]


@pytest.mark.parametrize("size", [SMALL, (120, 40)])
async def test_the_latest_entry_stays_in_view_above_text_that_waits_to_be_read(size):
    async with playing(size, event=[{"when": "start", "text": "A bell rings."}]) as gm:
        await gm.type("".join(f"Nnumber {n}.<enter>" for n in range(20)))
        lines = gm.text.splitlines()
        box_top = next(y for y, line in enumerate(lines) if "Read aloud" in line)
        assert "number 19." in lines[box_top - 1]
        await gm.type("<escape>")
        assert "number 19." not in gm.text.splitlines()[box_top - 1]


async def test_enter_attacks_for_the_climber_at_the_top_whom_the_prompt_calls():
    party, archer = ["Ana", {"name": "Bo", "height": "top"}], {"name": "Archer", "ranged": True, "hp": 9, "ac": 13}
    async with fifth(climber=party, foe=[archer]) as gm:
        await gm.type("e ")
        assert "can attack. Space starts round 2." in gm.prompt
        await gm.type("<enter>a13<enter>")
        assert "Bo rolls 13 to attack Archer, and hits." in gm.text
        await gm.type("2dd<enter>4<enter>")
        assert (gm.state.foes[0].damage, gm.prompt[:15]) == (4, "Round 1 is done")


async def test_only_the_text_that_the_last_step_brings_is_above_the_recap():
    events = [{"when": "start", "text": "A dog barks."}, {"when": "height 10", "text": "A bell rings."}]
    async with playing(rules="5e", section=[{"length": 10}], climber=["Ana"], event=events) as gm:
        box = (await gm.type("20<enter>")).text.partition("Read aloud")[2]
        assert box.index("A bell rings.") < box.index("out to climb")
        assert "A dog barks." not in box


async def test_the_header_says_which_key_brings_in_the_phones():
    async with fifth() as gm:
        assert "P for phones" in gm.text.splitlines()[0]
