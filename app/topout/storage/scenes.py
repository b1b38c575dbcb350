"""Finding and reading scene files, the bundled samples and saved parties."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from topout.storage.files import data_folder, naming, read_text, slug
from topout_rules import Climber, Refusal, Scene, limits, read_scene
from topout_rules.reading.toml import parse_toml
from topout_rules.refusal import suggestion

SAMPLES = {
    name: Path(__file__).parents[1] / "samples" / f"{name}.toml"
    for name in ("gull-stair", "kionis-tree", "rock-wall", "well-descent")
}
"""The first is the default."""


def find_scene(name: str) -> Path:
    """A file or, failing that, a sample or one of the GM's saved scenes, by name."""
    if os.path.exists(name) and not os.path.isdir(name):  # noqa: PTH110, PTH112 (these never raise)
        return Path(name)
    known = {path.stem: path for path in saved("scenes")} | SAMPLES
    wanted = slug(name.replace("'", "").replace("’", ""))
    if wanted not in known or Path(name).name != name:
        raise Refusal(f"{name}: there is no such file or sample. {suggestion(wanted, known)}")
    return known[wanted]


def saved(kind: str) -> list[Path]:
    """The GM's "scenes" or "parties"."""
    return sorted(data_folder(kind).glob("*.toml"))


def load_scene(path: Path) -> Scene:
    source = read_text(path)
    with naming(path):
        return scene_in(source, path.parent)


def scene_in(source: str | Mapping[str, object], folder: Path) -> Scene:
    return read_scene(source, partial(_party_tables, folder))


def load_party(path: Path) -> tuple[Climber, ...]:
    return scene_in({"party": path.name, "section": {"length": limits.METRES}}, path.parent).climbers


def _party_tables(folder: Path, name: str) -> Mapping[str, object]:
    file = name if name.lower().endswith(".toml") else f"{name}.toml"
    parties = data_folder("parties")
    for path in (folder / file, parties / file, parties / f"{slug(name)}.toml"):
        if os.path.isfile(path):  # noqa: PTH113 (never raises)
            return parse_toml(read_text(path))
    raise Refusal(f"there is no such file beside the scene, or among the saved parties in {parties}.")
