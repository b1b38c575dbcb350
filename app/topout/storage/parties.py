"""Saved parties. A party's name is its `title`. Its file keeps the name by which scenes know it."""

from pathlib import Path

from topout.storage.draft import Draft
from topout.storage.files import data_folder, make_folder
from topout.storage.party_links import unused_paths
from topout.storage.scenes import write_scene_or_party
from topout_rules import Refusal
from topout_rules.core.registry import default_rules
from topout_rules.fields.catalogue import fields_of
from topout_rules.scene.between_walls import rested
from topout_rules.scene.party import Party


def party_name(typed: str) -> str:
    if not typed.strip():
        raise Refusal("The party needs a name.")
    return str(fields_of(default_rules(), "scene")["title"].read(typed))


def new_party_path(name: str) -> Path:
    return next(unused_paths(make_folder(data_folder("parties")), name))


def save_party(name: str, party: Party, replacing: Path | None = None) -> Path:
    """Save them unhurt and rested."""
    draft = Draft.of("").titled(party_name(name)).with_climbers(rested(party).members)
    if party.rules:
        draft = draft.edited("scene", 0, {"rules": party.rules})
    path = replacing or new_party_path(name)
    write_scene_or_party(path, draft.text, overwrite=replacing is not None)
    return path
