"""What the replay in one file holds. tests/web/test_replay.py plays it."""

from pathlib import Path

import msgspec
import pytest

from support.games import scene
from support.pilot import playing
from support.replays import replay_of, walls_in
from support.saves import play_lines
from topout.climb.players import PlayersScene
from topout.climb.session import Session
from topout.storage.scenes import SAMPLES, load_scene
from topout_rules import Table

LURKER = {"name": "Lurker", "height": 3, "hidden": True}


def played(*lines, seed=1, after=None, **keys):
    return play_lines(Session.unsaved(scene(**keys), seed, after=after), *lines).save


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_played_to_its_end_is_whole_and_under_a_megabyte(sample):
    session = Session.unsaved(load_scene(SAMPLES[sample]), 1)
    while not Table(session.state).over:
        session.do("next")
    replay = replay_of(session.save)
    last = PlayersScene.at(session.save, session.now, session.state)
    assert walls_in(replay)[0][-1] == msgspec.json.decode(msgspec.json.encode(last))
    assert len(replay) < 1_000_000


def test_secret_steps_and_steps_that_were_undone_leave_no_trace():
    plain = played("climb Ana 20", "letgo Ana")
    lines = ("note A trap", "climb Bo 20", "undo", "climb Ana 20", "move foe Lurker 6", "letgo Ana", "note Ha")
    secretive = played(*lines, "set Lurker hidden no", "undo", foe=[LURKER])
    assert replay_of(plain) == replay_of(secretive)


def test_an_evening_has_each_wall_in_order_and_the_secrets_of_none():
    def evening(name, target, *secrets):
        foe, rock = {"name": name, "height": 3}, [{"length": 30, "tn": target}]
        first = played(*secrets, "climb Ana 20", f"set {name} alias Merchant", title="First", foe=[foe], section=rock)
        return replay_of(played("climb Bo 20", "set scene hide_targets yes", title="Second", after=first))

    replay = evening("Bandit", 9)
    assert replay == evening("Doppelganger", 14, "note A trap")
    assert [{one["view"]["title"] for one in wall} for wall in walls_in(replay)] == [{"First"}, {"Second"}]


def test_a_late_step_adds_no_more_than_an_early_one():
    session, sizes = play_lines(Session.unsaved(scene(), 1), "climb Ana 20"), []
    for _ in range(3):
        sizes.append(len(replay_of(play_lines(session, *["set Ana height 3", "set Ana height 6"] * 50).save)))
    assert sizes[2] - sizes[1] < 1.2 * (sizes[1] - sizes[0]) < 100_000


async def test_the_export_menu_has_only_the_players_replay():
    async with playing(title="Tor") as gm:
        await gm.type("Nsecret<enter>/export<enter>html")
        assert gm.text.count("(html)") == 1
        await gm.type("<enter><enter>")
        await gm.until(lambda: "Exported to" in gm.text)
        assert Path("tor-players.html").read_bytes() == replay_of(gm.session.save)
