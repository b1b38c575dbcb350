"""From the start screen and the editor into play."""

from pathlib import Path

import pytest

from support.parties import party_with
from support.pilot import Gm, playing, running
from topout.settings import load_settings
from topout.storage.parties import saved
from topout.storage.recovery import left_unsaved
from topout.storage.scenes import load_scene, save_party
from topout.ui.screens.start.screen import StartScreen


def starting():
    return running(StartScreen, driver=Gm)


async def test_one_enter_is_playing_and_then_one_enter_continues():
    async with starting() as gm:
        state = (await gm.type("<enter>eeee ")).state
        await gm.type("q")
    assert state.title == "The Gull Stair"
    async with starting() as gm:
        assert "Continue" in gm.text
        assert "round 2, " in gm.text
        assert (await gm.type("<enter>")).state == state


async def test_opening_a_scene_file_plays_that_file_and_not_the_autosave():
    async with playing() as gm:
        await gm.type(" q")
    Path("wall.toml").write_text('title = "Two [[lines]]"\nsection = [{length = 9}]\nclimber = [{name = "Ana"}]')
    async with starting() as gm:
        await gm.type("owa<tab><enter><enter>")
        assert gm.state.title == "Two [[lines]]"
        assert gm.session.now.number == 0


async def test_four_climbers_on_three_sections_from_nothing():
    wall = "s8<tab><tab><tab>75<enter>s12 m<enter>s4<tab><tab><tab>over<tab><right><enter>"
    party = "cAna<tab>3<tab>8<enter>cBo<enter>cZoë<tab>+1<enter>cAna<enter>"
    async with starting() as gm:
        state = (await gm.type(f"n{wall}{party}p")).state
    assert [(s.length, s.slope, s.holds) for s in state.wall.sections] == [
        (8, "75°", "small"),
        (12, "90°", "small"),
        (4, "overhang", "large"),
    ]
    assert [(c.name, c.sheet.athletics) for c in state.climbers] == [("Ana", 3), ("Bo", 2), ("Zoë", 1), ("Ana 2", 2)]
    assert load_scene(*saved("scenes")).wall == state.wall
    assert left_unsaved() == []


async def test_a_party_saved_in_a_climb_goes_up_another_wall_unhurt():
    async with playing(climber=[{"name": "Ana", "athletics": 5, "damage": 3}, "Bo"]) as gm:
        await gm.type("psave<enter>Tuesday Group<enter>q")
    async with starting() as gm:
        state = (await gm.type("p<enter><enter>")).state
    assert [(c.name, c.sheet.athletics, c.damage) for c in state.climbers] == [("Ana", 5, 0), ("Bo", 2, 0)]


@pytest.mark.parametrize(("choice", "carried"), [("just", (7, 4)), ("full", (0, 0))])
async def test_the_next_wall_carries_damage_and_exertion_unless_they_recover(choice, carried):
    async with playing(climber=[{"name": "Ana", "damage": 7, "con_cdf": 4, "height": "top"}]) as gm:
        state = (await gm.type(f"W{choice}<enter><enter>")).state
    (ana,) = state.climbers
    assert state.title == "The Gull Stair"
    assert ana.height == 0
    assert (ana.damage, ana.sheet.con_cdf) == carried


async def test_a_climb_just_left_can_be_renamed_copied_and_continued_in_one_burst():
    async with playing(title="Tower") as gm:
        await gm.type(" mrKeep<enter>y<enter>")
        assert gm.state.title == "Keep copy"


async def test_a_scene_made_in_the_app_has_no_wall_defences():
    async with starting() as gm:
        await gm.type("ns8<enter>cAna<enter>w")
    assert load_scene(*saved("scenes")).defences == ()


async def test_playing_a_scene_makes_its_game_the_gms():
    async with starting() as gm:
        await gm.type("faqueduct<enter><enter>")
    assert load_settings().rules == "pf2e"


async def test_a_large_party_is_asked_for_its_stats_ten_at_a_time():
    save_party("Horde", party_with([f"Climber {number}" for number in range(12)]))
    async with starting() as gm:
        assert "Stats for Fifth edition, 1 to 10 of 12" in (await gm.type("p<enter><left><left><enter>")).text
        assert "Climber 9, Athletics:" in (await gm.type("7<up>x<enter>")).text
        assert "11 to 12 of 12" in (await gm.type("9<enter>")).text
        climbers = (await gm.type("<down>8<enter><enter>")).state.climbers
    assert [climber.sheet.athletics for climber in climbers] == [7, *[2] * 8, 9, 2, 8]


async def test_a_party_from_another_game_is_asked_for_its_stats_once():
    save_party("Heroes", party_with([{"name": "Ana", "speed": 9}, "Bo"]))
    async with starting() as gm:
        assert "Stats for Fifth edition" in (await gm.type("p<enter><left><left><enter>")).text
        assert "Ana, Speed: " in (await gm.type("7<tab>fast<enter>")).text
        assert "Keep them in Heroes (5e)" in (await gm.type("30<down>25<enter>")).text
        climbers = (await gm.type("<enter>")).state.climbers
        await gm.type("q")
    assert [climber.sheet.athletics for climber in climbers] == [7, 2]
    assert [climber.sheet.speed for climber in climbers] == [30, 25]
    async with starting() as gm:
        assert (await gm.type("j<enter>")).climber("Bo").sheet.speed == 25


async def test_a_scene_that_names_a_party_from_another_game_asks_too():
    path = save_party("Heroes", party_with(["Ana"]))
    before = path.read_text()
    Path("wall.toml").write_text('rules = "artifact"\nparty = "heroes"\nsection = [{length = 9}]')
    async with starting() as gm:
        await gm.type("owall.toml<enter><enter>61<enter>use<enter>")
        assert gm.climber("Ana").sheet.strength == 61
    assert path.read_text() == before


async def test_a_party_carried_into_another_game_is_asked_and_keeps_its_wounds():
    async with playing(climber=[{"name": "Ana", "hp": 20, "damage": 7, "height": "top"}]) as gm:
        await gm.type("Wjust<enter><left><enter><tab>25<enter><enter>")
        assert gm.state.rules == "pf2e"
        assert gm.climber("Ana").sheet.speed == 25
        assert gm.climber("Ana").damage == 7


async def test_from_the_castle_wall_to_the_first_roll_in_ten_keys():
    save_party("Heroes", party_with(["Ana", "Bo"]))
    keys = ["i", "2", "0", "<up>", "<right>", "<up>", "c", "a", "<enter>", " "]
    async with starting() as gm:
        state = (await gm.type("".join(keys))).state
    assert len(keys) <= 10
    assert state.throws > 0
    assert state.wall.top == 20
    assert [climber.name for climber in state.climbers] == ["Ana", "Bo"]
    assert saved("scenes") == []
    assert load_settings().party == "heroes.toml"
    assert left_unsaved() == []


async def test_an_improvised_wall_needs_no_saved_party_and_is_kept_only_if_asked():
    async with starting() as gm:
        state = (await gm.type("<left>i<enter>")).state
        assert (saved("scenes"), "press w and keep it" in gm.text) == ([], True)
        assert "This wall is kept among your scenes" in (await gm.type("wkeep<enter>")).text
        assert "Keep this" not in (await gm.type("w")).text
    assert state.rules == "pf2e"
    assert len(load_scene(*saved("scenes")).climbers) == len(state.climbers) > 1


async def test_a_suggestion_for_a_saved_climb_is_one_step_of_it():
    async with playing(rules="5e", section=[{"length": 400, "holds": "large"}], climber=["Ana"]) as gm:
        await gm.type("q")
    async with starting() as gm:
        await gm.type("%")
        await gm.until(lambda: "Suggestions" in gm.text)
        assert (await gm.type("1")).session.now.number == 1


@pytest.mark.parametrize(
    ("keys", "title"),
    [("<up>wet", "Castle wall in the rain"), ("<up>gale", "in a gale"), ("<up><up> shaft<enter>", "Shaft")],
)
async def test_improvise_takes_the_weather_and_the_terrain_that_were_typed(keys, title):
    async with starting() as gm:
        assert title in (await gm.type(f"i{keys}<enter>")).state.title
