"""The file of each improvised wall, put by under its climb's seed until the GM asks to keep it."""

from contextlib import suppress
from pathlib import Path

from topout.storage.files import data_folder, make_folder, read_text, write_text
from topout.storage.scenes import new_scene_path, write_scene_or_party
from topout_rules import Refusal, State


def put_by(seed: int, source: str) -> None:
    make_folder(_path(seed).parent)
    write_text(_path(seed), source, overwrite=True)


def can_be_kept(state: State) -> bool:
    return _path(state.seed).is_file()


def keep(state: State) -> Path:
    """Among the saved scenes, as it was made."""
    if not can_be_kept(state):
        raise Refusal("This is no improvised wall, or it has been kept already.")
    path = new_scene_path(state.title)
    write_scene_or_party(path, read_text(_path(state.seed)))
    with suppress(OSError):
        _path(state.seed).unlink()
    return path


def _path(seed: int) -> Path:
    return data_folder("improvised") / f"{seed}.toml"
