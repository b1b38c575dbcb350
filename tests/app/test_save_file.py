"""Whatever another program does to an open save, no climb is lost."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.games import scene
from support.saves import block_the_saves_folder, history, history_in, play_lines, saved
from support.systems import WINDOWS
from topout.climb.session import Session
from topout.storage import database, recent_saves
from topout.storage.files import free_path
from topout.storage.save import Save
from topout_rules import Refusal

pytestmark = pytest.mark.real_disk


def copy_in_place(source, target):
    before = target.stat()
    target.write_bytes(source.read_bytes())
    os.utime(target, ns=(before.st_atime_ns, before.st_mtime_ns))


def copy_by_renaming(source, target):
    Path(shutil.copy(source, "incoming")).replace(target)


def empty(path):
    path.write_bytes(b"")


def cut_short(path):
    os.truncate(path, path.stat().st_size - 4096)


def contents(path):
    return path.read_bytes() if path.exists() else None


@contextmanager
def locked(path, how="EXCLUSIVE"):
    with closing(sqlite3.connect(path)) as other:
        other.executescript(f"BEGIN {how}; SELECT * FROM climb;")
        yield


@pytest.mark.parametrize("put", [copy_in_place, copy_by_renaming])
@pytest.mark.parametrize("steps_elsewhere", [0, 1, 30])
@pytest.mark.parametrize("then", ["next", "undo"])
def test_a_copy_put_over_the_open_save_and_the_open_climb_both_survive(put, steps_elsewhere, then):
    path = saved("next")
    other = Path(shutil.copy(path, "other.topout"))
    with closing(Session.resume(other)) as elsewhere:
        play_lines(elsewhere, *["note them"] * steps_elsewhere)
    with closing(Session.resume(path)) as session:
        session.do("note ours")
        put(other, path)
        session.do(then)
        (notice,) = session.take_notices()
        assert "replaced climb.topout" in notice
        assert "climb-continued.topout" in notice
        assert session.save_error == ""
        session.do("redo")
        assert history_in(session.path) == history(session.save)
    assert path.read_bytes() == other.read_bytes()
    assert recent_saves.latest().name == "climb-continued.topout"


@pytest.mark.parametrize("put", [copy_in_place, copy_by_renaming])
def test_an_identical_copy_disturbs_nothing(put):
    path = saved("next")
    with closing(Session.resume(path)) as session:
        put(Path(shutil.copy(path, "same")), path)
        session.do("next")
        assert session.take_notices() == []
        assert history_in(path) == history(session.save)


@pytest.mark.parametrize("spoil", [empty, cut_short, Path.unlink, lambda path: path.write_text("text" * 500)])
@pytest.mark.parametrize("notice_it", [lambda session: session.do("next"), Session.check_save])
def test_a_lost_save_is_noticed_and_its_whole_history_gets_a_new_file_at_once(spoil, notice_it):
    path = saved("next", "next", "next")
    _, earlier_steps = history_in(path)
    with closing(Session.resume(path)) as session:
        spoil(path)
        left = contents(path)
        notice_it(session)
        (notice,) = session.take_notices()
        assert notice.startswith("climb.topout: ")
        assert str(session.path) in notice
        assert session.save_error == ""
        assert history_in(recent_saves.latest()) == history(session.save)
        assert history_in(session.path)[1][:4] == earlier_steps
    assert contents(path) == left


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: copy_in_place(saved(path="other.topout"), path)])
def test_a_save_found_lost_only_on_closing_gets_a_new_file(spoil):
    path = saved("next", "next")
    whole = history_in(path)
    with closing(Session.resume(path)) as session:
        spoil(path)
    assert history_in(session.path) == whole
    assert str(session.path) in session.take_notices()[0]


def test_steps_go_on_while_another_program_holds_the_lock_and_are_saved_when_it_lets_go():
    path = saved("next")
    block_the_saves_folder()
    with closing(Session.resume(path)) as session:
        with locked(path):
            play_lines(session, "next", "undo", "note a", "next")
            assert session.save_error == "climb.topout: another program has locked this save."
        session.do("restore")
        assert session.save_error == ""
        assert history_in(path) == history(session.save)


def test_a_copy_does_not_wait_for_ever_for_a_lock():
    path = saved()
    with closing(Save(database.connect(path, wait=0))) as save, locked(path), pytest.raises(Refusal, match="locked"):
        save.copy()


def test_a_read_only_save_goes_on_in_a_new_file_and_is_left_alone():
    path = saved("next")
    path.chmod(0o444)
    before = path.read_bytes()
    with closing(play_lines(Session.resume(path), "next")) as session:
        assert "read-only" in session.take_notices()[0]
        assert history_in(session.path)[0] == 2
    assert path.read_bytes() == before


@pytest.mark.parametrize("had_a_file", [False, True])
def test_a_climb_that_is_not_saved_gets_a_file_as_soon_as_one_can_be_written(had_a_file):
    in_the_way = block_the_saves_folder()
    with closing(Session.begin(scene(), 1, Path("climb.topout") if had_a_file else None)) as session:
        Path("climb.topout").unlink(missing_ok=True)
        session.do("next")
        assert session.save_error
        in_the_way.unlink()
        play_lines(session, "next", "next")
        assert session.save_error == ""
        assert [history_in(path) for path in in_the_way.glob("*.topout")] == [history(session.save)]


DIE_IN_A_WRITE = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM entry; UPDATE step SET state = zeroblob(200000);")
os._exit(0)
"""


@pytest.mark.parametrize("open_it", [Save.open, Session.resume])
def test_a_torn_write_is_rolled_back_at_the_first_try(open_it):
    path = saved("next", "next")
    whole = history_in(path)
    subprocess.run([sys.executable, "-c", DIE_IN_A_WRITE, path], check=True)
    os.truncate(path, path.stat().st_size - 100)
    assert Path("climb.topout-journal").exists()
    open_it(path).close()
    assert history_in(path) == whole


def test_a_new_save_never_takes_the_name_of_a_crashed_ones_journal():
    path = saved("next")
    subprocess.run([sys.executable, "-c", DIE_IN_A_WRITE, path], check=True)
    path.unlink()
    assert free_path(Path(), "climb", ".topout").name == "climb-2.topout"
    with closing(Session.unsaved(scene(), 1)) as session, pytest.raises(Refusal, match="journal"):
        session.save_as(path)


def test_a_commit_is_synced_to_the_last_and_a_look_at_the_file_is_not(monkeypatch):
    path = saved()
    with database.writing(path) as connection:
        assert database.pragma(connection, "synchronous") == 1
        assert database.pragma(connection, "fullfsync") == 1
    with closing(Session.resume(path)) as session:
        synced = []

        def record(descriptor):
            synced.append((os.path.samestat(os.fstat(descriptor), Path().stat()), history_in(path)[0]))

        monkeypatch.setattr(os, "fsync", record)
        session.check_save()
        assert synced == []
        session.do("next")
        # Windows cannot open a folder to sync it.
        assert synced == ([] if WINDOWS else [(True, 1)])


@pytest.mark.skipif(WINDOWS, reason="Windows cannot open a folder to sync it")
def test_on_macos_the_journals_deletion_goes_through_the_drives_cache(monkeypatch):
    with closing(Session.resume(saved())) as session, monkeypatch.context() as patch:
        flushed = []
        fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda file, how: flushed.append((os.fstat(file).st_ino, how)))
        patch.setattr("topout.storage.files.sys", SimpleNamespace(platform="darwin"))
        patch.setitem(sys.modules, "fcntl", fcntl)
        session.do("next")
    assert flushed == [(Path().stat().st_ino, 51)]
