"""Saved parties. A party's name is its `title`. Its file keeps the name by which scenes know it."""

import os
from pathlib import Path

from topout.storage.draft import Draft
from topout.storage.files import data_folder, make_folder, naming, slug
from topout.storage.party_links import party_tables, unused_paths
from topout.storage.scenes import saved, title_in, write_scene_or_party
from topout_rules import Refusal
from topout_rules.core.rule_set import default_rules
from topout_rules.fields.tables import fields_of
from topout_rules.names import fold
from topout_rules.parsing.between_walls import rested
from topout_rules.parsing.party import Party
from topout_rules.parsing.scene import read_party
from topout_rules.refusal import suggestion


def load_party(path: Path) -> Party:
    tables = party_tables(path)
    with naming(path):
        return read_party(tables)


def find_party(name: str) -> Path:
    """A file or, failing that, a saved party, by its title or its file's name."""
    if os.path.exists(name) and not os.path.isdir(name):  # noqa: PTH110, PTH112 (these never raise)
        return Path(name)
    by_file = {known: path for path in saved("parties") for known in (path.stem, path.name)}
    if path := party_called(name) or by_file.get(name):
        return path
    raise Refusal(f"{name}: there is no such file or saved party. {suggestion(name, map(title_in, saved('parties')))}")


def party_called(name: str) -> Path | None:
    """The saved party of this name. One with no title goes by the name of its file."""
    for path in saved("parties"):
        title = title_in(path)
        if fold(title) == fold(name) or title == path.stem == slug(name):
            return path
    return None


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
