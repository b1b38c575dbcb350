"""The GM's saved scenes and parties, and what each calls itself."""

from pathlib import Path

from topout.storage.files import data_folder, read_text
from topout_rules import Refusal
from topout_rules.scene.toml import parse_toml


def saved(kind: str) -> list[Path]:
    """The GM's "scenes" or "parties"."""
    return sorted(data_folder(kind).glob("*.toml"))


def title_in(path: Path) -> str:
    """The title that a scene or party file gives itself, or else the file's name."""
    return _text_in(path, "title") or path.stem


def rules_in(path: Path) -> str:
    """The rules that a scene or party file names, if any. This is far quicker than loading it."""
    return _text_in(path, "rules").lower()


def _text_in(path: Path, key: str) -> str:
    try:
        toml = {typed.lower(): value for typed, value in parse_toml(read_text(path)).items()}
    except Refusal:
        return ""
    return " ".join(str(toml.get(key, "")).split())
