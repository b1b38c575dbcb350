"""Reading and writing whole files, with refusals that name the file."""

import errno
import io
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import BinaryIO, TypeVar

from platformdirs import user_data_path

from topout_rules import Refusal, printable

MEGABYTE = 1_000_000
SAVE_SUFFIX = ".topout"
T = TypeVar("T")
_TRIES, _SECONDS_BETWEEN_TRIES = 50, 0.007
_DATABASE_HEADER = b"SQLite format 3\0"
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
_WINDOWS_MARK = re.compile(r'[<>:"|?*]')


def data_folder(name: str = "") -> Path:
    return user_data_path("topout", appauthor=False) / name


def typed_path(text: str, windows: bool = sys.platform == "win32") -> Path:
    """A path typed in the app, or dropped on its terminal, where no shell expands ~ or takes off quoting."""
    if printable(text) != text:
        raise Refusal("A file name cannot hold a control character.")
    name = text.strip()
    if len(name) > 1 and name[0] == name[-1] and name[0] in "\"'":
        name = name[1:-1].replace("'\\''", "'")
    elif not windows:
        name = re.sub(r"\\(\W)", r"\1", name)
    if not name:
        raise Refusal("A file name is needed.")
    _refuse_reserved(name, windows)
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises on a bad user)


def _refuse_reserved(path: str | Path, windows: bool = sys.platform == "win32") -> None:
    """Windows would not always fail: it takes "Act 1: up.md" for a hidden stream of a file called "Act 1"."""
    if not windows:
        return
    name = PureWindowsPath(path).name
    if _WINDOWS_DEVICE.fullmatch(name.partition(".")[0].rstrip()):
        raise Refusal(f"{path}: Windows keeps this name for a device. Choose another.")
    if mark := _WINDOWS_MARK.search(name):
        raise Refusal(f"{path}: Windows allows no {mark[0]} in a file's name. Choose another.")
    if name != ".." and name.endswith((".", " ")):
        raise Refusal(f"{path}: Windows drops a dot or a space from the end of a name. Choose another.")


def names_a_file(name: str) -> bool:
    """A pipe counts. On Windows, CON and NUL are in every folder, but somebody who types one means a title."""
    try:
        _refuse_reserved(name)
    except Refusal:
        return False
    return os.path.exists(name) and not os.path.isdir(name)  # noqa: PTH110, PTH112 (these never raise)


@contextmanager
def refusals_about(path: object) -> Iterator[None]:
    """Whatever goes wrong inside becomes one refusal that starts with the path."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror or error}.") from None
    except Refusal as refusal:
        raise refusal.at(str(path)) from None


def when_free(action: Callable[[], T]) -> T:
    """Windows refuses to move or replace a file while anybody is reading it, which seldom lasts long."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            return action()
        time.sleep(_SECONDS_BETWEEN_TRIES)
    return action()


def read_text(path: Path) -> str:
    return read_as(str, path)


def read_as(parse: Callable[[str], T], path: Path) -> T:
    with refusals_about(path), path.open("rb") as file:
        return parse(read_stream(file))


def read_stream(file: BinaryIO) -> str:
    data = file.read(MEGABYTE + 1)
    if len(data) > MEGABYTE:
        raise Refusal("this is over the limit of 1 MB.")
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line} is not UTF-8 text. Save the file as UTF-8.") from None


def refuse_taken(path: Path, advice: str = "Choose another name.") -> None:
    _refuse_reserved(path)
    if os.path.lexists(path):
        raise Refusal(f"{path}: this file is already there, and was left as it is. {advice}")


def refuse_read_only(path: Path) -> None:
    # The mode is the owner's wish, even where this user could write anyway.
    if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise Refusal("this file is read-only, and was left as it is.")


def journal_of(path: Path) -> Path:
    """Where a crash leaves half a step. SQLite would undo it in any other save that later took the name."""
    return Path(f"{path}-journal")


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_DATABASE_HEADER)) == _DATABASE_HEADER


@contextmanager
def whole_file(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yields a scratch path, which takes the place of `path`, on the disk itself, only if the block succeeds.

    Even with `overwrite`, a saved climb or a read-only file is never replaced.
    """
    _refuse_reserved(path)
    if not overwrite:
        refuse_taken(path)
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".topout-{os.urandom(6).hex()}.part"
    with refusals_about(path):
        _refuse_to_replace(target)
        try:
            scratch.touch(exist_ok=False)
            yield scratch
            with scratch.open("r+b") as file:
                _sync(file.fileno())
            _put_in_place(scratch, target, overwrite)
        finally:
            with suppress(OSError):
                scratch.unlink()


def _refuse_to_replace(target: Path) -> None:
    if not target.exists():
        return
    if not target.is_file():
        raise Refusal("this is not an ordinary file.")
    if target.suffix.lower() == SAVE_SUFFIX or is_database(target):
        raise Refusal("this is a saved climb, and Topout never replaces one.")
    refuse_read_only(target)


def _put_in_place(scratch: Path, target: Path, overwrite: bool) -> None:
    if overwrite and target.exists():
        _refuse_to_replace(target)  # It may have changed during a long export.
        scratch.chmod(target.stat().st_mode)
        when_free(lambda: scratch.replace(target))
    else:
        target.touch(exist_ok=overwrite)  # Claims the name, unless another program just has.
        try:
            when_free(lambda: scratch.replace(target))
        except OSError:
            target.unlink()
            raise
    sync_folder(target.parent)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync stops at the drive's cache. Network drives offer no more than that.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Windows, and some network drives, cannot sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def write_text(path: Path, text: str, overwrite: bool = False) -> None:
    with whole_file(path, overwrite) as scratch:
        scratch.write_text(text, "utf-8")


def move_file(source: Path, target: Path) -> None:
    """To a free name on any disk. The source goes only once the target would outlast a power cut."""
    try:
        # Not shutil.move, which takes a file that Windows holds for one on another disk, and copies it.
        when_free(lambda: source.rename(target))
        sync_folder(target.parent)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _copy_to_another_disk(source, target)
        when_free(source.unlink)


def _copy_to_another_disk(source: Path, target: Path) -> None:
    if source.is_symlink():
        target.symlink_to(source.readlink())
        sync_folder(target.parent)
        return
    with whole_file(target) as scratch:
        shutil.copyfile(source, scratch)
    with suppress(OSError):  # Not every disk keeps modes and times.
        shutil.copystat(source, target)


def make_folder(folder: Path) -> Path:
    with refusals_about(folder):
        new_folders = [one for one in (folder, *folder.parents) if not one.exists()]
        folder.mkdir(parents=True, exist_ok=True)
    for new_folder in new_folders:
        sync_folder(new_folder.parent)
    return folder


def slug(title: str) -> str:
    """A title as a file name that cannot lead anywhere else, on any system."""
    name = "-".join(re.findall(r"\w+", title.lower()))[:50].strip("-") or "untitled"
    return f"{name}_" if _WINDOWS_DEVICE.fullmatch(name) else name


def numbered_paths(folder: Path, title: str, suffix: str) -> Iterator[Path]:
    """Those that no file has taken, nor a crashed save's journal."""
    paths = (folder / f"{slug(title)}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return (path for path in paths if not any(map(os.path.lexists, (path, journal_of(path)))))


def free_path(folder: Path, title: str, suffix: str, avoiding: Container[Path] = ()) -> Path:
    return next(path for path in numbered_paths(folder, title, suffix) if path not in avoiding)
