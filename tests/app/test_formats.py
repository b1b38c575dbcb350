"""Saves from other builds: those of older formats open whole, and one that is not understood is refused."""

import json
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from support.driver import topout
from support.saves import assert_holds, history, history_in, play_lines, saved
from topout.climb.playback import visible_steps
from topout.climb.questions import waiting_questions
from topout.climb.session import Session
from topout.prepare import housekeeping
from topout.prepare.library import LibraryEntry
from topout.storage.save import Save
from topout.storage.save_file import SaveFollower
from topout_rules import Refusal, report
from topout_rules.stored import encode_state

FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1.topout"


@pytest.fixture
def old():
    return Path(shutil.copyfile(FORMAT_1, "old.topout"))


def query(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def test_resuming_upgrades_the_file_and_keeps_its_log_undo_and_redo(old):
    whole = history_in(old)
    current, steps = whole
    assert current < len(steps) - 1
    with closing(Session.resume(old)) as session:
        assert session.save_error == ""
        assert history(session.save) == whole
        assert session.save.attempt(current) is None
    assert query(old, "PRAGMA user_version") == [(4,)]
    assert history_in(old) == whole


def test_old_steps_can_be_set_aside_and_restored(old):
    _, steps = history_in(old)
    with closing(Session.resume(old)) as session:
        play_lines(session, "undo", "undo", "note new", "restore")
    assert history_in(old) == (len(steps) - 1, steps)


def test_reading_leaves_the_file_as_it_was(old):
    for format_ in ("md", "json", "svg"):
        assert topout("export", old, "--format", format_, "--players").exit_code == 0
    with closing(Save.open(old)) as save:
        assert save.branches() == []
        assert save.pending() is None
        assert visible_steps(save, players=True)[0] == 0
    assert old.read_bytes() == FORMAT_1.read_bytes()
    assert [path.name for path in Path().iterdir()] == ["old.topout"]


def test_a_follower_keeps_up_through_the_upgrade(old):
    with closing(SaveFollower(old)) as follower:
        follower.poll()
        with closing(play_lines(Session.resume(old), "note new")) as session:
            assert follower.poll().current() == session.now


DIE_IN_THE_UPGRADE = """
import os, sys
from pathlib import Path
from topout.storage import database
with database.writing(Path("old.topout")) as connection:
    connection.execute("PRAGMA cache_size = 0")
    connection.set_trace_callback(lambda statement: sys.argv[1] in statement and os._exit(9))
    database.upgrade(connection)
"""


@pytest.mark.parametrize("at", ["ADD COLUMN branch", "user_version = 4", "COMMIT"])
def test_an_upgrade_that_is_killed_leaves_the_old_file(old, at):
    assert subprocess.run([sys.executable, "-c", DIE_IN_THE_UPGRADE, at]).returncode == 9
    Save.open(old).close()
    assert old.read_bytes() == FORMAT_1.read_bytes()
    with closing(Session.resume(old)) as session:
        assert session.save_error == ""


def test_a_step_stores_little_of_what_has_not_changed_since_the_opening():
    ((stored,),) = query(path := saved("next", "next"), "SELECT state FROM step WHERE number = 2")
    assert len(stored) < len(zlib.compress(encode_state(history_in(path)[1][2].state))) / 2


def change_state(path, number, **fields):
    ((stored,),) = query(path, "SELECT state FROM step WHERE number = ?", number)
    with closing(Save.open(path)) as save:
        changed = json.dumps(json.loads(zlib.decompressobj(zdict=save.basis).decompress(stored)) | fields).encode()
    query(path, "UPDATE step SET state = ? WHERE number = ?", zlib.compress(changed), number)


@pytest.mark.parametrize("make", [lambda: saved("next"), lambda: Path(shutil.copyfile(FORMAT_1, "old.topout"))])
@pytest.mark.parametrize("fields", [{"rules": "gurps"}, {"round": "the first"}, {"gravity": 2}])
def test_a_save_from_another_build_is_refused_and_left_alone(make, fields):
    path = make()
    change_state(path, history_in(path)[0], **fields)
    before = path.read_bytes()
    for command in ("resume", "export"):
        assert "this Topout does not know" in topout(command, path).stderr
    assert path.read_bytes() == before


def test_an_undo_or_a_restore_to_a_step_that_cannot_be_read_changes_nothing():
    path = saved("next", "next", "undo", "note stray")
    query(path, "UPDATE aside_step SET format = 9")
    change_state(path, 1, rules="gurps")
    before = path.read_bytes()
    with closing(Session.resume(path)) as session:
        for line in ("undo", "restore"):
            with pytest.raises(Refusal, match="does not know"):
                session.do(line)
            assert session.save.current() == session.now
    assert path.read_bytes() == before


def test_the_frozen_format_2_save_keeps_its_question_its_commands_and_the_line_that_was_left():
    path = Path(shutil.copyfile(FORMAT_1.with_name("format-2.topout"), "frozen.topout"))
    with closing(Session.resume(path)) as session:
        assert str(waiting_questions(session.save, session.now)[0]) == "Ysolde is falling"
        assert all(session.save.attempt(number) for number in range(1, session.save.last_step + 1))
        session.restore()
        assert session.now.entries[0].sentence == "Note: A line that is left"


@pytest.mark.parametrize(("rules", "active", "odds"), [("5e", "Ana", 0.16), ("pf2e", "Bo", 0.3)])
def test_a_format_2_save_from_before_conditions_and_dying_had_rules_plays_on(rules, active, odds):
    """Ana is down on the rope, Bo has a condition with its effect spelled out, Cy is Prone and Di Paralyzed."""
    path = Path(shutil.copyfile(FORMAT_1.with_name(f"format-2-{rules}.topout"), "old.topout"))
    with closing(Session.resume(path)) as session:
        opened = report(session.state)
        now = report(play_lines(session, "heal Ana 1", "climb Cy 20").state)
    assert (opened["active"], opened["climbers"][0]["dead"]) == (active, False)
    assert opened["climbers"][1]["odds"] == pytest.approx(odds)
    assert not (now["climbers"][0]["down"] or now["climbers"][2]["prone"])
    assert [one["height"] for one in (*now["climbers"], *now["foes"])] == [
        30,
        45,
        57.5 if rules == "5e" else 55,
        20,
        60,
    ]


@pytest.fixture(params=["5e", "pf2e", "combined", "artifact"])
def format_3(request):
    """A save made by 0.3, and what 0.3 reported of it.

    It has ways, events of every cause, clocks, conditions, aid, an alias where the game has foes, a line of play that
    was left, and a step to redo. Ana's climb has just failed, and Cy's roll is awaited.
    """
    frozen = FORMAT_1.with_name(f"format-3-{request.param}.topout")
    return Path(shutil.copyfile(frozen, "old.topout")), json.loads(frozen.with_suffix(".json").read_text("utf-8"))


def test_a_format_3_save_opens_with_every_state_its_log_and_its_question(format_3):
    path, then = format_3
    states = [json.loads(zlib.decompress(state)) for (state,) in query(path, "SELECT state FROM step ORDER BY number")]
    with closing(Session.resume(path)) as session:
        assert_holds([json.loads(encode_state(step.state)) for step in history(session.save)[1]], states)
        now = report(session.state)
        assert_holds(now["sections"], then["report"]["sections"])
        assert_holds(now["clocks"], then["report"]["clocks"])
        assert now["active"] == then["report"]["active"]
        assert [entry.sentence for entry in session.save.log(session.now.log_end)] == then["log"]
        assert all(session.save.attempt(number) for number in range(1, session.save.last_step + 1))
        assert [str(asked) for asked in waiting_questions(session.save, session.now)] == ["Cy's climb is needed"]
    assert query(path, "PRAGMA user_version") == [(4,)]


def test_a_format_3_save_can_be_undone_redone_and_restored(format_3):
    with closing(Session.resume(format_3[0])) as session:
        opened = session.now
        assert session.travel(-opened.number)
        assert session.state.round == 1
        assert session.travel(opened.number)
        assert session.now == opened
        assert play_lines(session, "redo").now.entries[0].sentence == "Note: To be redone"
        play_lines(session, "restore")
        assert [clock["ticks"] for clock in report(session.state)["clocks"] if clock["name"] == "Dawn"] == [5]


def test_a_format_3_save_rerolls_its_last_step_and_plays_on_with_its_events(format_3):
    path, then = format_3
    with closing(Session.resume(path)) as session:
        play_lines(session, "reroll 2" if session.state.rules == "artifact" else "reroll 20")
        assert report(session.state)["climbers"][0]["height"] > then["report"]["climbers"][0]["height"]
        play_lines(session, "round none")
        assert [clock["ticks"] for clock in report(session.state)["clocks"]] == [2, 3, 4]
        assert "The watch changes." in [entry.sentence for entry in session.now.entries]
        play_lines(session, "auto", "onward")
        played = history(session.save)
    assert history_in(path) == played


def test_a_format_3_save_is_exported_untouched_and_keeps_its_alias(format_3):
    path, _ = format_3
    before = path.read_bytes()
    for format_ in ("md", "json", "svg"):
        exported = topout("export", path, "--format", format_, "--players", "--full")
        assert exported.exit_code == 0
        assert "Doppelganger" not in exported.stdout
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["format-1", "format-2", "format-3-5e"])
def test_housekeeping_keeps_a_saves_format_and_changes_only_its_title(name):
    path = Path(shutil.copyfile(FORMAT_1.with_stem(name), "old.topout"))
    climb, (current, steps) = LibraryEntry("climb", "", path), history_in(path)
    shape = ("PRAGMA user_version", "SELECT * FROM sqlite_master ORDER BY name", "SELECT * FROM entry")
    before = [query(path, statement) for statement in shape]
    housekeeping.rename(climb, "Écluse")
    copy = housekeeping.copy(climb, "Écluse", [])
    housekeeping.delete(climb, "Écluse")
    housekeeping.restore()
    for file, title in ((path, "Écluse"), (copy, "Écluse copy")):
        assert [query(file, statement) for statement in shape] == before
        assert history_in(file) == (current, [replace(one, state=replace(one.state, title=title)) for one in steps])


def test_a_line_of_play_that_was_left_takes_the_new_title_too():
    path = saved("next", "undo", "note stray")
    housekeeping.rename(LibraryEntry("climb", "", path), "Keep")
    with closing(play_lines(Session.resume(path), "restore")) as session:
        assert session.state.title == "Keep"
