"""The start screen's housekeeping, and the forecast that it opens."""

import subprocess
import sys

import pytest

from support.parties import party_with
from support.pilot import running
from topout.storage.files import data_folder, make_folder
from topout.storage.parties import saved
from topout.storage.scenes import load_scene, save_party
from topout.ui.screens.start.screen import StartScreen


def add_scene(file, title):
    text = f'title = "{title}"\nsection = [{{length = 9}}]\nclimber = [{{name = "Ana"}}]'
    (make_folder(data_folder("scenes")) / f"{file}.toml").write_text(text)


async def test_finding_narrows_the_list_until_escape():
    async with running(StartScreen) as gm:
        await gm.type("fwell")
        assert "Down the Old Well" in gm.text
        assert "Gull Stair" not in gm.text
        assert (await gm.type("zz<enter>e")).notice == "Nothing matches."
        assert "Gull Stair" in (await gm.type("<escape>")).text


async def test_a_sample_is_copied_and_the_copy_renamed_deleted_and_brought_back():
    async with running(StartScreen) as gm:
        await gm.type("yr[/] Mine<enter>")
        assert load_scene(*saved("scenes")).title == "[/] Mine"
        assert (await gm.type("x")).notice == "[/] Mine is deleted. u brings it back."
        assert saved("scenes") == []
        await gm.type("u")
    assert load_scene(*saved("scenes")).title == "[/] Mine"


async def test_erasing_asks_first():
    add_scene("cliff", "Cliff")
    async with running(StartScreen) as gm:
        assert "Cliff" in (await gm.type("fcliff<enter>xx<enter>")).text
        await gm.type("xerase<enter>")
        assert (await gm.type("u")).notice == "There is nothing deleted to bring back."


async def test_a_chosen_party_goes_up_any_scene_with_its_latest_numbers():
    save_party("Heroes", party_with(["Zed"]))
    async with running(StartScreen) as gm:
        assert "starts a climb with Zed." in (await gm.type("fheroes<enter><enter>")).text
        await gm.type("fheroes<enter>e<enter>Zara<enter>w<escape><escape><pageup>")
        assert "starts a climb with Zara." in gm.text


async def test_files_beyond_the_first_screenful_are_read_afterwards():
    for number in range(40):
        add_scene(f"file-{number:02}", f"Crag {number}")
    async with running(StartScreen, (80, 24)) as gm:
        await gm.type("<pagedown>" * 3)
        await gm.until(lambda: "Crag 39" in gm.text)
        assert "file-" not in gm.text


async def test_the_forecast_fills_in_stops_and_goes_back():
    async with running(StartScreen, (80, 24)) as gm:
        await gm.type("fkioni's tree<enter>%")
        await gm.until(lambda: "Done: " in gm.text)
        assert "Rounds to finish" in gm.text
        assert "Rounds to finish" not in (await gm.type("jjjj")).text
        assert "Stopped at" in (await gm.type("+x")).text
        assert "Choose a climb" in (await gm.type("<escape>")).text


async def test_the_game_is_chosen_by_the_arrows_and_leads_from_then_on():
    async with running(StartScreen) as gm:
        assert "[Fifth edition]" in (await gm.type("<left><left>")).text
    async with running(StartScreen) as gm:
        assert load_scene(gm.screen.listing.entry.path).rules == "5e"
        await gm.type("ns30<enter>cAna<enter>w")
    scene = load_scene(*saved("scenes"))
    assert scene.rules == "5e"
    assert scene.title == "Wall, 30 ft"


async def test_the_other_games_samples_fold_away_once_a_game_is_chosen():
    add_scene("cliff", "My cliff")
    async with running(StartScreen) as gm:
        assert "Kioni's tree" in gm.text
        await gm.type("<left><left>")
        assert "Kioni's tree" not in gm.text
    async with running(StartScreen) as gm:
        assert "Kioni's tree" not in gm.text
        assert "My cliff" in gm.text
        assert "Kioni's tree" in (await gm.type("ftree")).text
        assert "Enter lists the samples of the other games" in (await gm.type("<escape><pagedown>k")).text
        for key in "eryx%":
            assert (await gm.type(key)).notice == "Enter lists these samples. Then choose one."
        await gm.type("<enter>")
        assert "Kioni's tree" in gm.text
        assert "more samples" not in gm.text
        assert gm.screen.listing.entry.kind == "sample"


async def test_the_party_is_remembered_until_it_is_deleted():
    save_party("Heroes", party_with(["Zed"]))
    async with running(StartScreen) as gm:
        await gm.type("p<enter>")
    async with running(StartScreen) as gm:
        assert "starts a climb with Zed." in gm.text
        assert "Party: Heroes" not in (await gm.type("fheroes<enter>x<escape><pageup>")).text
    async with running(StartScreen) as gm:
        assert "starts a climb with Kioni" in gm.text


async def test_a_sample_says_what_kind_of_scene_it_is():
    async with running(StartScreen) as gm:
        assert " A break-in. The drainpipe is easy and loud" in (await gm.type("ftoll<enter>")).text


def test_the_start_screen_opens_without_the_editors_or_the_forecast():
    slow = [
        "tomlkit",
        "topout.ui.screens.editors.scene",
        "topout_rules.forecast",
        "multiprocessing",
        "textual.widgets._data_table",
    ]
    code = "import sys, topout.app, topout.ui.screens.start.screen;"
    code += f"print(*(name for name in {slow} if name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


async def test_at_80_columns_every_game_goes_by_a_name_that_its_gm_would_know():
    async with running(StartScreen, size=(80, 24)) as gm:
        assert "[Combined] Unbound Tales  The Artifact  Fifth edition  Pathfinder 2e" in gm.text


async def test_at_80_columns_the_preview_has_its_targets_and_each_scene_has_one_row():
    async with running(StartScreen, size=(80, 24)) as gm:
        assert "TN 12" in gm.text
        assert "The Astronomer's Tower  100 ft up, 5e" in gm.text


@pytest.mark.parametrize("game", ["", "<right>", "<right><right>", "<left><left>", "<left>"])
async def test_every_games_first_sample_opens_on_a_roll_that_can_fail_and_has_nothing_new(game):
    async with running(StartScreen) as gm:
        view = (await gm.type(f"{game}<enter>")).screen.view
        assert view.prompt.takes_roll
        assert not (view.clocks or any(section.ways or section.stretches for section in view.wall.sections))
