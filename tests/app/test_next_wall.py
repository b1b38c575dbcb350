"""The party that leaves a saved climb, for the next wall or for a file."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from support.pilot import playing
from support.saves import saved
from topout.climb.session import Session
from topout.storage.parties import load_party, party_called
from topout_rules import rules_called
from topout_rules.scene.party import party_of, rested

CLIMBERS = [{"name": "Tabaxi", "climb_speed": 20}, {"name": "Wizard", "hp": 20}]
SPELLS = ":set Wizard floats fly_speed 60 damage 5 initiative 9 athletics 6<enter>"


@pytest.mark.parametrize(("choice", "damage"), [("just", 5), ("after", 0)])
async def test_a_tabaxi_keeps_her_climb_speed_and_a_wizard_loses_his_spells(choice, damage):
    async with playing(rules="5e", climber=CLIMBERS) as gm:
        tabaxi, wizard = (await gm.type(f"{SPELLS}W{choice}<enter><enter>")).state.climbers
    assert tabaxi.climb_speed == 20
    assert (wizard.floats, wizard.fly_speed, wizard.initiative) == (False, 0, None)
    assert (wizard.damage, wizard.sheet.athletics) == (damage, 6)


async def test_a_save_holds_the_earlier_walls_of_its_evening_as_they_were_left():
    async with playing(rules="5e", climber=CLIMBERS, title="First") as gm:
        await gm.type(":note Kept<enter>:note Undone<enter>u")
        first, paths = gm.session.now, [gm.session.path]
        paths.append((await gm.type("Wjust<enter><enter>")).session.path)
        second = gm.session.now
        last = (await gm.type("Wafter<enter><enter>")).session.path
        alone = (await gm.type("mftoll<enter><enter>")).session
        assert alone.path != last
        assert alone.save.evening() == [alone.save]
    for path in paths:
        path.unlink()
    with closing(Session.resume(last)) as session:
        assert [wall.current() for wall in session.save.evening()] == [first, second, session.now]
        assert session.save.evening()[0].last_step == first.number == 1


async def test_no_spell_is_written_into_a_saved_party():
    async with playing(rules="5e", climber=CLIMBERS) as gm:
        await gm.type(f"{SPELLS}psave<enter>Heroes<enter>")
    tabaxi, wizard = load_party(party_called("Heroes")).members
    assert tabaxi["climb_speed"] == 20
    assert wizard == {"name": "Wizard", "athletics": 6, "speed": 30, "save": 0, "hp": 20, "ac": 10}


def test_a_latecomer_keeps_what_they_joined_with():
    lines = ("next", "add climber Bird fly_speed 9", "set Bird fly_speed 0 floats", "remove Ana", "add climber Eve")
    with closing(Session.resume(saved(*lines, "undo"))) as session:
        *_, bird = session.save.party().members
    assert (bird["name"], bird["fly_speed"]) == ("Bird", 9)
    assert "floats" not in bird


@pytest.mark.parametrize("name", ["format-1.topout", "format-2.topout"])
def test_the_party_of_a_released_save_recovers_rightly(name):
    path = Path(shutil.copyfile(Path(__file__).parents[1] / "data" / name, name))
    with closing(Session.resume(path)) as session:
        opening = session.save.step(0).state
        started = rested(party_of(rules_called(opening.rules), opening.climbers))
        session.do(f"set {session.state.climbers[0].name} floats fly_speed 9 hands_free no")
        assert rested(session.save.party()).members[0] == started.members[0]
