"""A note of the sharing that is going on. It outlasts the app, and goes when the GM stops sharing."""

import json
from contextlib import suppress
from pathlib import Path

import msgspec

from topout.storage.files import data_folder, make_folder, write_text
from topout_rules import Refusal


class LeftOn(msgspec.Struct, frozen=True):
    save: str
    lan: bool
    port: int | None


def read() -> LeftOn | None:
    try:
        return msgspec.convert(json.loads(_path().read_bytes()), LeftOn)
    except (OSError, ValueError, msgspec.ValidationError):
        return None


def write(sharing: LeftOn) -> None:
    with suppress(Refusal):  # Sharing goes on without it.
        make_folder(_path().parent)
        # Unlike msgspec, json takes any file's name.
        write_text(_path(), json.dumps(msgspec.structs.asdict(sharing)), overwrite=True)


def forget() -> None:
    with suppress(OSError):
        _path().unlink()


def _path() -> Path:
    return data_folder("sharing") / "left-on.json"
