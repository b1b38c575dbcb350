"""A wall straight from the book, through Improvise's form."""

import pytest

from support.games import GAMES
from support.pilot import Gm, running
from topout.settings import load_settings
from topout.storage.files import data_folder, make_folder
from topout.ui.screens.start.screen import StartScreen

PARTY = "".join(
    f'[[climber]]\nname = "{name}"\nathletics = {n}\n' for n, name in enumerate(["Al", "Bo", "Cy", "Di", "Ed"])
)


def starting(game):
    def first_screen():
        screen = StartScreen()
        screen.library.game = game
        return screen

    return running(first_screen, (80, 24), Gm)


async def test_seven_keys_bring_the_gms_own_party_to_the_wall():
    (make_folder(data_folder("parties")) / "ours.toml").write_text(f'rules = "5e"\n{PARTY}', "utf-8")
    async with starting("5e") as gm:
        await gm.type("i20<tab>14<enter>")
        assert [(section.length, section.target) for section in gm.state.wall.sections] == [(20, 14)]
        assert (len(gm.state.climbers), gm.state.lead, load_settings().party) == (5, True, "ours.toml")
        assert "14" not in gm.state.title, "The players read it, even with targets withheld"


async def test_the_forecast_follows_what_is_typed():
    async with starting("5e") as gm:
        await gm.type("i")
        await gm.until(lambda: "will be made up" in gm.text)
        await gm.type("60<tab>1")
        await gm.until(lambda: "nobody falls" in gm.text)
        await gm.type("8")
        await gm.until(lambda: "somebody" in gm.text)
        await gm.type("x")
        await gm.until(lambda: "somebody" not in gm.text)
        assert "DC: " in (await gm.type("<enter>")).text


async def test_the_other_answers_are_kept():
    async with starting("5e") as gm:
        state = (await gm.type("i30<tab>12<tab>d<tab>a fall into water<tab>e<tab>n<enter>")).state
    assert (state.goal, state.house.roll_each, state.lead, state.rope) == ("bottom", "move", False, None)
    assert state.wall.sections[0].fail[0].damage.highest == 0


@pytest.mark.parametrize("game", GAMES)
async def test_a_height_alone_is_a_plain_wall_in_every_game(game):
    async with starting(game) as gm:
        await gm.type("i20")
        await gm.until(lambda: "About" in gm.text)
        state = (await gm.type("<enter>")).state
    assert (state.rules, state.wall.top, len(state.wall.sections), state.clocks) == (game, 20, 1, ())


@pytest.mark.parametrize(("keys", "height"), [("20<tab>14", 0), ("60<tab>15", 30)])
async def test_the_eighth_key_rolls_however_high_the_hard_move_is(keys, height):
    async with starting("5e") as gm:
        await gm.type(f"i{keys}<enter>")
        await gm.until(lambda: "Space rolls" in gm.text)
        assert max(climber.height for climber in gm.state.climbers) == height
        assert not any(climber.height for climber in (await gm.type("u")).state.climbers)
