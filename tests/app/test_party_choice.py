"""One rule chooses who climbs, and a party made for other rules never plays unannounced."""

from itertools import permutations

import pytest

from support.driver import topout
from support.games import GAMES, scene
from support.parties import party_with
from support.pilot import Gm, running
from topout.prepare.editor import SceneEditor
from topout.prepare.library import Library
from topout.storage.files import data_folder, make_folder
from topout.storage.scenes import save_party
from topout.ui.screens.start.screen import StartScreen
from topout_rules.scene.party import with_party

COMMANDS = [("check",), ("run", "-"), ("forecast", "--runs", 5)]


def heroes(title, rules, athletics):
    return save_party(title, party_with([{"name": "Ana", "athletics": athletics}], rules))


def printed(command, wall, *options):
    return " ".join(topout(command[0], wall, *command[1:], *options, stdin="climb Ana").stdout.split())


@pytest.fixture
def wall():
    path = make_folder(data_folder("scenes")) / "keep.toml"
    path.write_text('title = "Zed Keep"\nrules = "5e"\nparty = "heroes"\nsection = [{length = 30}]', "utf-8")
    return path


@pytest.mark.parametrize(("made_for", "played"), list(permutations(GAMES, 2)))
def test_a_party_from_any_other_game_is_announced(made_for, played):
    assert (
        f"was made for the {made_for} rules" in with_party(scene(played), party_with(["Ana"], made_for)).notices[0].text
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_announces_a_pathfinder_party_on_a_5e_wall(command):
    heroes("Finders", "pf2e", 17)
    assert "was made for the pf2e rules" in printed(command, "tower-heist", "--party", "Finders")


@pytest.mark.parametrize("made_for", ["combined", "pf2e"])
async def test_the_numbers_kept_for_a_game_climb_wherever_the_party_is_named(wall, made_for):
    original, _ = heroes("Heroes", made_for, 1), heroes("Heroes (5e)", "5e", 9)
    for options in ((), ("--party", "Heroes")):
        assert "Athletics 9" in printed(("check",), wall, *options)
        for command in COMMANDS:
            assert "was made for" not in printed(command, wall, *options)
    assert "Athletics 1" in printed(("check",), wall, "--rules", made_for)
    library = Library()
    library.use_party(original)
    async with running(StartScreen, driver=Gm) as gm:
        played = (await gm.type("fzed keep<enter><enter>")).state
    for loaded in (played, SceneEditor.open(wall).scene, library.load(library.find(wall))):
        assert loaded.climbers[0].sheet.athletics == 9


def test_a_party_that_suits_the_game_gives_way_to_no_namesake(wall):
    heroes("Heroes", "5e", 1)
    heroes("Heroes (5e)", "5e", 9)
    assert "Athletics 1" in printed(("check",), wall)


async def test_improvising_offers_the_highlighted_party_and_asks_about_one_from_another_game():
    heroes("Fivers", "5e", 5)
    heroes("Finders", "pf2e", 17)
    async with running(StartScreen, driver=Gm) as gm:
        await gm.type("pfivers<enter><left>i<enter>")
        assert "This party was made for Fifth edition" in gm.text
        await gm.type("<escape>ffinders<enter>i<enter>")
        assert (gm.state.rules, gm.climber("Ana").sheet.athletics) == ("pf2e", 17)
