"""The settings file. Whatever is wrong in it is named, and the rest still counts."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from platformdirs import user_config_path

from topout.controls import control_ids
from topout.storage import (
    make_folder,
    read_as,
    read_text,
    refusals_about,
    write_text,
)
from topout_rules import (
    Refusal,
    game_name,
    load_installed_games,
    parse_toml,
    readers,
    shown,
    standard_keys,
    standard_toml,
)


class Settings(Struct):
    theme: str = "dark"
    table_dice: bool = False
    hide_targets: bool = False
    """Targets and odds are withheld from the players in every climb that is opened."""
    players_act: bool = False
    """Players may take seats on the shared page, and act from there."""
    allow_hosts: tuple[str, ...] = ()
    """The public names of tunnels to the shared page."""
    rules: str = ""
    """The game that the GM last chose or played. Empty until they have."""
    party: str = ""
    """The file name of the saved party that they last chose."""
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Each remapped action's keys."""
    complaints: list[str] = field(default_factory=list)


def settings_path() -> Path:
    return user_config_path("topout", appauthor=False) / "settings.toml"


def load_settings(only: str = "") -> Settings:
    """Only the theme and the keys need Textual to be read."""
    settings, path = Settings(), settings_path()
    try:
        toml = toml_in(path)
    except Refusal as refusal:
        return Settings(complaints=[str(refusal)])
    for typed, value in toml.items():
        try:
            (key,) = standard_keys([(typed, value)], list(_READERS))
            if only in ("", key):
                setattr(settings, key, _READERS[key](value))
        except Refusal as refusal:
            settings.complaints.append(f"{path}: {typed}: {refusal}")
    return settings


def remember(key: str, value: object) -> None:
    """Change one setting in the file, keeping the rest of it. A broken file is left alone."""
    with editing(settings_path()) as document:
        document[next((typed for typed in document if readers.key(typed) == key), key)] = value


@contextmanager
def editing(path: Path) -> Iterator[Any]:
    """One of the GM's own files, as a document that keeps its comments. It is written as the block ends."""
    import tomlkit  # Slow to import, and the app starts without it.

    toml_in(path)  # A broken file is refused in our own words.
    document = tomlkit.parse(standard_toml(read_text(path)) if path.exists() else "")
    yield document
    make_folder(path.parent)
    write_text(path, tomlkit.dumps(document), overwrite=True)


def toml_in(path: Path) -> Mapping[str, object]:
    """A file that the GM has not made holds nothing."""
    with refusals_about(path):
        exists = path.exists()
    return read_as(parse_toml, path) if exists else {}


def host_name(pasted: object) -> str:
    """A tunnel's public name as a browser will send it, from the name or from any link to it."""
    with suppress(UnicodeError):
        host = re.split("[/?#]", re.sub("^https?://", "", str(pasted).strip().lower()))[0].encode("idna").decode()
        found = re.fullmatch(r"([\w-]+(?:\.[\w-]+)*)\.?(?::443|:([1-9]\d{0,4}))?", host)
        if found and isinstance(pasted, str) and len(host) < 254 and int(found[2] or 0) < 2**16:
            return ":".join(filter(None, found.groups()))
    raise Refusal(f"{shown(pasted)} is not a host name. Give the tunnel's public name, such as climb.example.org.")


def _theme(value: object) -> str:
    from topout.themes import THEMES

    return readers.choice(list(THEMES))(value)


def _keys(toml_table: object) -> dict[str, tuple[str, ...]]:
    from textual.keys import Keys

    if not isinstance(toml_table, dict):
        raise Refusal("this must be a table, starting with the line [keys].")
    if not set(map(readers.key, toml_table)) <= set(control_ids()):
        load_installed_games()  # It may be an action of one of those.
    named = {key.value for key in Keys} - {"escape", "ctrl+c"}
    return {
        action: tuple(_key(key, named) for key in (keys if isinstance(keys, list) else [keys]))
        for action, keys in standard_keys(toml_table.items(), control_ids()).items()
    }


def _key(value: object, named: Collection[str]) -> str:
    key = str(value)
    if len(key) == 1 and key.isprintable() and not key.isdecimal():
        return "space" if key == " " else key
    if key.lower() not in named:
        raise Refusal(f'{shown(value)} cannot be used. Give one character that is no digit, or a name like "f2".')
    return key.lower()


_READERS = {
    "theme": _theme,
    "table_dice": readers.flag,
    "hide_targets": readers.flag,
    "players_act": readers.flag,
    "allow_hosts": lambda names: tuple(dict.fromkeys(map(host_name, readers.items(names)))),
    "rules": game_name,
    "party": readers.text(250),
    "keys": _keys,
}
