import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings

from support.driver import topout
from support.games import scene
from support.pilot import running
from support.saves import assert_holds, saved
from support.strategies import scenes, scripts
from support.systems import needs_links
from topout.climb.session import Session
from topout.storage import recent_saves
from topout.ui.screens.start.screen import StartScreen
from topout_rules import Refusal

DATA = Path(__file__).parents[1] / "data"


def everything(session):
    return session.state, session.save.log(session.now.log_end)


@given(scenes, scripts)
@settings(max_examples=60)
def test_a_refusal_changes_nothing_and_undo_then_redo_is_the_identity(played, script):
    with closing(Session.unsaved(played, 1)) as session:
        for line in script:
            before = everything(session)
            try:
                session.do(line)
            except Refusal:
                assert everything(session) == before
                assert session.save.current() == session.now
                continue
            if (after := everything(session)) == before:
                continue
            session.do("undo")
            assert everything(session) == before
            session.do("redo")
            assert everything(session) == after


def test_undo_and_redo_survive_a_restart_and_bring_the_same_roll():
    path = saved("next", "next", "next", "undo")
    with closing(Session.resume(path)) as session:
        session.do("redo")
        third = everything(session)
        for line in ("undo", "undo", "next", "next"):
            session.do(line)
        assert everything(session) == third
        assert not session.travel(1)


def test_hidden_flags_and_names_survive_saving():
    path = saved('rename Ana "Zoë [the] 山"', foe=[{"name": "Imp", "hidden": True}])
    with closing(Session.resume(path)) as session:
        assert session.state.climbers[0].name == "Zoë [the] 山"
        assert session.state.foes[0].hidden is True


def test_a_new_climb_of_the_same_scene_leaves_the_paused_one_alone():
    with closing(Session.begin(scene(), 1)) as first:
        first.do("next")
    paused = first.path.read_bytes()
    with closing(Session.begin(scene(), 1)) as second:
        assert second.now.number == 0
        assert second.path != first.path
        assert recent_saves.latest() == second.path
    assert first.path.read_bytes() == paused


def test_a_title_is_never_a_path():
    with closing(Session.begin(scene(title="../../etc/x"), 1)) as session:
        assert session.path.parent.name == "saves"
        assert session.path.name[10:] == "-etc-x.topout"


@needs_links
def test_a_second_writer_is_refused_even_through_a_link():
    path = saved()
    Path("link").symlink_to(path)
    with closing(Session.resume(path)), pytest.raises(Refusal, match="open in another Topout"):
        Session.resume(Path("link"))
    Session.resume(path).close()


def newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def another_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE step (x)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "damaged or cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:8192]), "damaged or cut short"),
        (lambda path: path.write_bytes(b""), "not a Topout save"),
        (lambda path: path.write_text("title = 'a scene'\n" * 50), "not a Topout save"),
        (another_database, "not a Topout save"),
        (newer, "from a newer Topout"),
    ],
)
async def test_a_bad_save_gets_a_message_is_left_untouched_and_the_start_screen_opens(spoil, message):
    path = saved(*["next"] * 30)
    spoil(path)
    before = path.read_bytes()
    for command in ("resume", "replay", "export", "watch"):
        result = topout(command, path)
        assert result.exit_code == 1
        assert message in result.stderr
        assert result.stderr.count("\n") == 1
    async with running(StartScreen) as start:
        await start.type("<pagedown><enter>")
        assert message in start.notice
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_a_frozen_save_opens_whole_and_plays_on(name):
    path = Path(shutil.copy(DATA / f"{name}.topout", "old.topout"))
    exported, stored = json.loads(topout("export", path, "--format", "json").stdout), DATA / f"{name}.json"
    assert_holds(exported, json.loads(stored.read_text("utf-8")))
    with closing(Session.resume(path)) as session:
        assert session.travel(1)
        session.do("next")
        assert session.travel(-session.now.number)
        assert session.state.round == 1


def test_a_command_that_changes_nothing_is_no_step_and_keeps_the_redos():
    with closing(Session.resume(saved("climb 15", "undo", "rope off", "redo", "rope off"))) as session:
        assert session.now.number == 1
        assert session.state.climbers[0].height == 3
