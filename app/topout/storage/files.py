"""Reading and writing whole files, with refusals that name the file."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from topout_rules import Refusal
from topout_rules.reading.values import printable

MEGABYTE = 1_000_000


def data_folder(name: str = "") -> Path:
    from platformdirs import user_data_path

    return user_data_path("topout", appauthor=False) / name


def typed_path(text: str) -> Path:
    """A path typed in the app, where no shell expands ~."""
    if not text.strip():
        raise Refusal("A file name is needed.")
    if printable(text) != text:
        raise Refusal("A file name cannot hold a control character.")
    return Path(os.path.expanduser(text.strip().strip("\"'")))  # noqa: PTH111 (Path's raises on a bad user)


@contextmanager
def naming(path: object) -> Iterator[None]:
    """Whatever goes wrong inside becomes one refusal that starts with the path."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror or error}.") from None
    except Refusal as refusal:
        raise refusal.at(str(path)) from None


def read_text(path: Path) -> str:
    with naming(path), path.open("rb") as file:
        return read_stream(file)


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
    if os.path.lexists(path):
        raise Refusal(f"{path}: this file is already there, and was left as it is. {advice}")


@contextmanager
def whole_file(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yields a scratch path, which takes the place of `path` only if the block succeeds."""
    if not overwrite:
        refuse_taken(path)
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".topout-{os.urandom(6).hex()}.part"
    with naming(path):
        if target.exists() and not target.is_file():
            raise Refusal("this is not an ordinary file.")
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            target.touch(exist_ok=overwrite)
            scratch.chmod(target.stat().st_mode)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str, overwrite: bool = False) -> None:
    with whole_file(path, overwrite) as scratch:
        scratch.write_text(text, "utf-8")


def make_folder(folder: Path) -> Path:
    with naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def slug(title: str) -> str:
    """A title as a file name that cannot lead anywhere else."""
    return "-".join(re.findall(r"\w+", title.lower()))[:50].strip("-") or "untitled"


def free_path(folder: Path, title: str, suffix: str) -> Path:
    paths = (folder / f"{slug(title)}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
