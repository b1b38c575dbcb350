"""Every file is written whole, synced, and never over something precious."""

import errno
import os
import stat
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from support.saves import history_in, saved
from support.systems import WINDOWS, needs_links, needs_modes
from topout.storage.database import uri_of
from topout.storage.files import make_folder, move_file, slug, typed_path, whole_file, write_text
from topout_rules import Refusal

pytestmark = pytest.mark.real_disk


def names():
    return sorted(path.name for path in Path().iterdir())


def test_a_file_is_synced_before_it_gets_its_name_and_its_folders_after(monkeypatch):
    synced = []

    def record(descriptor):
        kind = "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"
        synced.append((kind, Path("new/a.toml").exists()))

    monkeypatch.setattr(os, "fsync", record)
    write_text(make_folder(Path("new")) / "a.toml", "x")
    # Windows cannot open a folder to sync it.
    assert synced == ([("file", False)] if WINDOWS else [("folder", False), ("file", False), ("folder", True)])


def test_a_read_only_file_is_not_replaced():
    path = Path("a.toml")
    path.write_text("precious")
    path.chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        write_text(path, "new", overwrite=True)
    assert path.read_text() == "precious"


@pytest.mark.parametrize("name", ["climb.topout", "climb.toml"])
@pytest.mark.parametrize("link", [None, pytest.param("link.md", marks=needs_links)])
def test_a_save_is_not_replaced_whatever_its_name_or_the_link_to_it(name, link):
    path = saved("next", path=name)
    before = path.read_bytes()
    if link:
        Path(link).symlink_to(path)
    with pytest.raises(Refusal, match="saved climb"):
        write_text(Path(link or name), "new", overwrite=True)
    assert path.read_bytes() == before


@needs_modes
def test_a_replaced_file_keeps_its_mode():
    path = Path("a.toml")
    path.touch(0o600)
    write_text(path, "new", overwrite=True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_failed_replace_leaves_nothing_in_the_way_of_a_retry(monkeypatch, overwrite):
    def held_by_a_scanner(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", held_by_a_scanner)
    with pytest.raises(Refusal, match=r"a\.toml: Access is denied"):
        write_text(Path("a.toml"), "x", overwrite)
    assert names() == []


def refuse_renames(monkeypatch, number):
    def rename(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "rename", rename)


def test_a_file_that_is_held_is_not_copied_in_place_of_being_moved(monkeypatch):
    Path("a.toml").write_text("precious")
    monkeypatch.setattr("topout.storage.files._TRIES", 2)
    refuse_renames(monkeypatch, errno.EACCES)
    with pytest.raises(PermissionError):
        move_file(Path("a.toml"), Path("b.toml"))
    assert names() == ["a.toml"]


@needs_links
def test_a_link_moved_to_another_disk_is_still_a_link(monkeypatch):
    Path("a.toml").write_text("precious")
    Path("link").symlink_to("a.toml")
    refuse_renames(monkeypatch, errno.EXDEV)
    move_file(Path("link"), Path("moved"))
    assert (names(), Path("moved").readlink()) == (["a.toml", "moved"], Path("a.toml"))


def test_a_file_moved_to_another_disk_is_synced_there_before_it_is_removed(monkeypatch):
    source, other_disk = Path("a.toml"), make_folder(Path("usb"))
    source.write_text("precious")
    source_at_each_sync = []
    refuse_renames(monkeypatch, errno.EXDEV)
    monkeypatch.setattr(os, "fsync", lambda _: source_at_each_sync.append(source.exists()))
    move_file(source, other_disk / "a.toml")
    assert source_at_each_sync == ([True] if WINDOWS else [True, True])
    assert Path("usb/a.toml").read_text() == "precious"
    assert not source.exists()


def test_a_file_that_appears_during_the_write_is_kept():
    with pytest.raises(Refusal), whole_file(Path("a")):
        Path("a").write_text("theirs")
    assert Path("a").read_text() == "theirs"
    assert names() == ["a"]


@pytest.mark.parametrize(
    ("title", "name"), [("Con", "con_"), ("AUX!", "aux_"), ("nul", "nul_"), ("Com1", "com1_"), ("Con Man", "con-man")]
)
def test_a_title_never_becomes_a_windows_device(title, name):
    assert slug(title) == name


@pytest.mark.parametrize(
    ("typed", "windows", "meant"),
    [
        (r"/Users/gm/My\ Scenes/Bob\'s\ wall\ \(2\).toml ", False, "/Users/gm/My Scenes/Bob's wall (2).toml"),
        (r"'/home/gm/Bob'\''s wall.toml' ", False, "/home/gm/Bob's wall.toml"),
        ("'tis a wall.toml", False, "'tis a wall.toml"),
        (r'"C:\My Scenes\(old)\wall.toml"', True, r"C:\My Scenes\(old)\wall.toml"),
        (r"\\nas\games\ wall\.old.toml", True, r"\\nas\games\ wall\.old.toml"),
    ],
)
def test_a_dropped_path_is_read_as_its_terminal_wrote_it(typed, windows, meant):
    assert typed_path(typed, windows) == Path(meant)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ('""', "needed"),
        ("a\x1bb", "control"),
        (r"C:\x\NUL.md", "device"),
        ("Act 1: up.md", "no : in"),
        ("Up?", r"no \? in"),
    ],
)
def test_a_path_that_cannot_be_a_file_is_refused(typed, message):
    with pytest.raises(Refusal, match=message):
        typed_path(typed, windows=True)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a b.topout"), "file:////nas/games/a%20b.topout?mode=rw"),
        (PureWindowsPath(r"C:\games\a.topout"), "file:///C:/games/a.topout?mode=rw"),
        (PurePosixPath("/games/a?#%.topout"), "file:///games/a%3F%23%25.topout?mode=rw"),
    ],
)
def test_a_saves_uri_has_no_host(path, uri):
    assert uri_of(path) == uri


def test_a_save_may_have_any_name():
    name = "Zoë's 100% 山#.topout" if WINDOWS else "Zoë's 100% 山?#.topout"
    assert history_in(saved("next", path=name))[0] == 1
