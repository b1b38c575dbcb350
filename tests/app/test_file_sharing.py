"""What Windows does differently with files: one that is open cannot be moved, and many names are not allowed."""

import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PureWindowsPath

import pytest

from support.driver import topout
from support.games import scene
from support.parties import party_with
from support.saves import history, history_in, saved
from support.systems import PATIENCE, WINDOWS
from topout.climb.session import Session
from topout.prepare import housekeeping
from topout.prepare.library import LibraryEntry
from topout.storage import recent_saves
from topout.storage.files import data_folder, typed_path
from topout.storage.parties import find_party
from topout.storage.save_file import SaveFollower
from topout.storage.scenes import find_scene, save_party
from topout_rules import Refusal

PLAY_UNTIL_TOLD = """
import sys
from pathlib import Path
from topout.climb.session import Session
session = Session.resume(Path(sys.argv[1]))
session.do("note theirs")
print("playing", flush=True)
sys.stdin.read()
session.close()
"""
AWKWARD = ["CON", "nul", "Aux.txt", "COM1", 'Who? What: <*|">', "The end...", "Zoë à l'Écluse 山", "???"]


def climb(path):
    return LibraryEntry("climb", "Saved climbs", path)


@contextmanager
def another_topout_playing(path):
    command = [sys.executable, "-c", PLAY_UNTIL_TOLD, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().strip() == b"playing"
        yield other


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_second_topout_can_read_a_climb_but_not_change_it_until_the_first_has_gone(is_killed):
    path = saved("next", title="Tower")
    with another_topout_playing(path) as other, closing(SaveFollower(path)) as follower:
        for change in (Session.resume, lambda path: housekeeping.rename(climb(path), "Keep")):
            with pytest.raises(Refusal, match="open in another Topout"):
                change(path)
        with pytest.raises(Refusal, match="open in another Topout"):
            housekeeping.delete(climb(path), "Tower")
        assert follower.poll().current().typed == "note theirs"
        assert topout("export", path).exit_code == 0
        assert history_in(housekeeping.copy(climb(path), "Tower", []))[0] == 2
        if is_killed:
            other.kill()
    with closing(Session.resume(path)) as session:
        session.do("note ours")
        assert (session.path, history_in(path)[0]) == (path, 3)


def test_a_followed_climb_can_be_renamed_deleted_and_brought_back():
    path = saved("next")
    with closing(SaveFollower()) as follower:
        follower.poll()
        housekeeping.rename(climb(path), "Keep")
        shown = follower.poll()
        housekeeping.delete(climb(path), "Keep")
        assert follower.poll() is None
        assert shown.current().state.title == "Keep"
        housekeeping.restore()
        housekeeping.rename(climb(path), "Tower")
        assert follower.poll().current().state.title == "Tower"


@pytest.mark.parametrize("remove", [Path.unlink, lambda path: path.rename("moved.topout")])
def test_a_file_that_is_played_and_followed_can_be_removed_and_both_go_on(remove):
    with closing(Session.resume(saved("next"))) as session, closing(SaveFollower()) as follower:
        follower.poll()
        remove(session.path)
        session.do("next")
        assert history(follower.poll()) == history(session.save)


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="Only Linux lists a process's open files there.")
def test_neither_a_session_nor_a_follower_keeps_the_file_open():
    with closing(Session.resume(saved("next"))) as session, closing(SaveFollower()) as follower:
        assert follower.poll()
        assert session.path.resolve() not in [file.resolve() for file in Path("/proc/self/fd").iterdir()]


def test_a_follower_that_never_rests_is_in_nobodys_way():
    stop = threading.Event()

    def follow():
        with closing(SaveFollower()) as follower:
            while not stop.wait(0.01):
                with suppress(Refusal):
                    follower.poll()

    thread = threading.Thread(target=follow)
    thread.start()
    try:
        for number in range(5):
            with closing(Session.begin(scene(title=f"Wall {number}"), 1)) as session:
                session.do("next")
                assert session.take_notices() == []
            assert recent_saves.latest() == session.path
            housekeeping.delete(climb(session.path), "Wall")
    finally:
        stop.set()
        thread.join(PATIENCE)


@pytest.mark.parametrize("title", AWKWARD)
def test_any_title_makes_files_that_windows_allows_and_is_found_again(title):
    with closing(Session.begin(scene(title=title), 1)) as session:
        assert session.save_error == ""
    sample = LibraryEntry("sample", "Samples", find_scene("gull-stair"))
    wall = housekeeping.copy(sample, title, [])
    housekeeping.rename(LibraryEntry("scene", "Your scenes", wall), title)
    party = save_party(title, party_with(["Zoë"]))
    assert find_party(title) == party
    assert find_scene(title) == wall
    assert "Zoë" in topout("check", title, "--party", title).stdout
    housekeeping.delete(climb(housekeeping.copy(climb(session.path), title, [])), title)
    assert history_in(recent_saves.latest())[1][0].state.title == title
    for path in data_folder().rglob("*"):
        assert typed_path(path.name, windows=True).name == PureWindowsPath(path.name).name == path.name


def test_a_save_in_a_folder_with_accents_and_signs_is_resumed_and_followed():
    Path("Zoë's 100% #1 山").mkdir()
    path = saved("next", path="Zoë's 100% #1 山/Écluse.topout")
    with closing(Session.resume(recent_saves.latest())) as session, closing(SaveFollower()) as follower:
        session.do("next")
        assert history(follower.poll()) == history_in(path) == history(session.save)


@pytest.mark.parametrize("name", ["NUL", "con.topout", "act:1.topout", "who?.md", "*.toml", "end.", "'end '"])
def test_a_typed_name_that_windows_would_reject_or_change_is_refused(name):
    with pytest.raises(Refusal, match="Windows"):
        typed_path(name, windows=True)


@pytest.mark.parametrize("name", [r"C:\Zoë\a.md", r"..\a.md", r"\\nas\games\a.md", r"\\?\C:\a.md", "console.md"])
def test_other_typed_names_are_taken(name):
    assert typed_path(name, windows=True) == Path(name)


@pytest.mark.skipif(not WINDOWS, reason="Other systems allow these names.")
@pytest.mark.parametrize("name", ["NUL", "act:1.topout", "who?.topout", "end."])
def test_a_command_writes_nothing_under_such_a_name(name):
    result = topout("run", "gull-stair", "-", "--save", name, stdin="next")
    assert (result.exit_code, "Windows" in result.stderr) == (1, True)
    assert [path for path in Path().iterdir() if path.is_file()] == []
