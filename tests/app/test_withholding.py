"""Targets that are withheld from the players stay so until the GM shows them."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from support.driver import topout
from support.games import scene
from support.pilot import Gm, playing, running
from support.saves import saved
from topout.climb.players import PlayersScene
from topout.climb.session import Session
from topout.settings import remember, settings_path
from topout.storage.save import Save
from topout.ui.screens.play.screen import PlayScreen

ON, OFF = "set scene hide_targets yes", "set scene hide_targets no"


def shows_targets(path):
    """What the players' terminal and page are drawn from."""
    with closing(Save.open(path)) as save:
        return bool(PlayersScene.of(save).view.prompt.requirement)


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (("climb 20", ON, "undo"), False),
        (("climb 20", ON, "undo", "undo", "redo"), False),
        (("climb 20", "undo", ON, "restore"), False),
        (("climb 20", ON, "undo", "reroll 19"), False),
        ((ON, OFF, "undo"), False),
        ((ON, "climb 20", "undo", "undo", OFF), True),
        ((ON, OFF, "climb 20", "undo"), True),
    ],
)
def test_only_the_gms_own_step_shows_them_again(lines, shown):
    path = saved(*lines)
    assert shows_targets(path) == shown
    assert ("TN 12" in topout("export", path, "--format", "svg", "--players").stdout.replace("&#160;", " ")) == shown


async def test_undo_says_that_they_are_still_withheld():
    async with playing() as gm:
        assert "are withheld" in (await gm.type(f":{ON}<enter>u")).notice


@pytest.mark.parametrize(("keys", "start"), [(f":{ON}<enter>", {}), ("", {"hide_targets": True})])
async def test_it_holds_for_the_next_wall_and_the_next_launch_until_it_is_switched_off(keys, start):
    async with playing(**start) as gm:
        await gm.type(f"{keys}Wjust<enter><enter>")
        assert gm.state.title == "The Gull Stair"
        assert not shows_targets(gm.session.path)
    async with playing() as gm:
        assert not shows_targets(gm.session.path)
        await gm.type(f":{OFF}<enter>")
    assert shows_targets(saved())


def test_a_climb_is_withheld_in_its_file_before_any_screen_opens():
    older = saved("climb 20")
    remember("hide_targets", True)
    for session in (Session.begin(scene()), Session.resume(older)):
        with closing(session):
            assert not shows_targets(session.path)
            assert session.save.last_step == session.now.number <= 1


def test_it_holds_back_through_a_save_of_the_first_format():
    path = shutil.copy(Path(__file__).parents[1] / "data" / "format-1.topout", Path("old.topout"))
    remember("hide_targets", True)
    with closing(Session.resume(path)) as session:
        while session.travel(-1):
            assert not shows_targets(path)
        assert session.now.number == 0


async def test_it_holds_for_the_next_wall_when_the_settings_cannot_be_written():
    settings_path().mkdir(parents=True)
    session = Session.begin(scene(hide_targets=True))
    async with running(lambda: PlayScreen(session), driver=Gm) as gm:
        await gm.type("Wjust<enter><enter>")
        assert gm.session is not session
        assert not shows_targets(gm.session.path)
