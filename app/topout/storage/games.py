"""Where the files of games are found: beside the scene, among the GM's own, and among those that ship."""

import os
import re
from functools import partial
from pathlib import Path

from topout.storage.files import (
    data_folder,
    free_path,
    make_folder,
    names_a_file,
    read_as,
    read_text,
    write_text,
)
from topout_rules import GameFiles, Refusal, RuleSet, parse_toml, read_game, shown, unless_refused

SHIPPED = Path(__file__).parents[1] / "games"


class GameFolders:
    beside_the_scene: Path | None = None
    """The folder of the scene that was last read."""


def game_files(beside: Path | None = None) -> dict[str, Path]:
    """By name. A file of the GM's that has a shipped game's name is found, so that it can be refused."""
    folders = [SHIPPED, data_folder("games"), *([beside / "games"] if beside else [])]
    return {path.stem.lower(): path for folder in folders for path in sorted(folder.glob("*.toml"))}


def game_in(path: Path, text: str) -> RuleSet:
    """From the text of this file, whose name must suit it."""
    game = read_game(text)
    if path.parent != SHIPPED and (SHIPPED / f"{game.name}.toml").exists():
        raise Refusal(f"name: {shown(game.name)} is taken by a game that ships. Choose another, for the file too.")
    if path.absolute().parent.name == "games" and game.name != path.stem.lower():
        raise Refusal(
            f"name: a game is found by its file's name. Write {shown(path.stem.lower())}, or rename the file."
        )
    return game


def game_file_meant(typed: str) -> Path | None:
    """A file that is a game's and no scene's, or the file of a game by its name."""
    if not names_a_file(typed):
        return game_files(Path()).get(typed.lower())
    toml = unless_refused(read_as, parse_toml, Path(typed)) if os.path.isfile(typed) else None  # noqa: PTH113
    keys = set(map(str.lower, toml or ()))
    return Path(typed) if "section" not in keys and keys & {"result", "dice", "stats", "total"} else None


def copy_game(rules: RuleSet) -> Path:
    """Among the GM's own, under a name of its own."""
    path = free_path(make_folder(data_folder("games")), f"my {rules.name}", ".toml")
    lines = {"name": path.stem, "title": f"My {rules.title}"}
    text = read_text(SHIPPED / f"{rules.name}.toml")
    text = re.sub(r"(?m)^(name|title) = .*", lambda key: f'{key[1]} = "{lines[key[1]]}"', text, count=2)
    write_text(path, f"# Every key is in Topout's manual, under Adding a game. Try it with: topout check FILE\n{text}")
    return path


def _find(name: str) -> RuleSet | None:
    path = game_files(GameFolders.beside_the_scene).get(name)
    return read_as(partial(game_in, path), path) if path else None


GameFiles.find, GameFiles.names = _find, lambda: game_files(GameFolders.beside_the_scene)
