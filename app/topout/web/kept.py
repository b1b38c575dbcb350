"""What sharing keeps from one evening to the next: the secret in the page's address, and whether it was left on."""

import json
import os
import re
from base64 import urlsafe_b64encode
from contextlib import suppress
from pathlib import Path

import msgspec

from topout.storage.files import data_folder, make_folder, whole_file, write_text
from topout_rules import Refusal

_TOKEN_BYTES = 12
_WELL_FORMED = re.compile(r"[A-Za-z0-9_-]{16}")


def kept_token() -> str:
    """With it, the players' browsers find the page again after a restart."""
    return _stored_token() or new_token()


def was_replaced(token: str) -> bool:
    return _stored_token() not in (None, token)


def new_token() -> str:
    """It replaces the kept one."""
    token = urlsafe_b64encode(os.urandom(_TOKEN_BYTES)).decode()  # `secrets` would slow the launch.
    make_folder(data_folder("sharing")).chmod(0o700)
    with whole_file(_file("token"), overwrite=True) as scratch:
        scratch.chmod(0o600)
        scratch.write_text(token, "utf-8")
    return token


def _stored_token() -> str | None:
    with suppress(OSError, UnicodeError):
        if _WELL_FORMED.fullmatch(token := _file("token").read_text("utf-8")):
            return token
    return None


class LeftOn(msgspec.Struct, frozen=True):
    """The sharing that is going on. The note of it outlasts the app, and goes when the GM stops sharing."""

    save: str
    lan: bool
    port: int | None


def read_left_on() -> LeftOn | None:
    try:
        return msgspec.convert(json.loads(_file("left-on.json").read_bytes()), LeftOn)
    except (OSError, ValueError, msgspec.ValidationError):
        return None


def write_left_on(sharing: LeftOn | None) -> None:
    with suppress(OSError, Refusal):  # Sharing goes on without it.
        if sharing is None:
            _file("left-on.json").unlink()
        else:
            make_folder(data_folder("sharing"))
            # Unlike msgspec, json takes any file's name.
            write_text(_file("left-on.json"), json.dumps(msgspec.structs.asdict(sharing)), overwrite=True)


def _file(name: str) -> Path:
    return data_folder("sharing") / name
