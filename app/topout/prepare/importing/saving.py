"""Putting imported characters in a party's file."""

from collections.abc import Sequence
from pathlib import Path

from topout.prepare.importing.creature import Import, Imported
from topout.prepare.importing.updating import Update, namesake, updated
from topout.storage.draft import Draft
from topout.storage.files import naming, read_text
from topout.storage.parties import new_party_path, party_name
from topout.storage.party_choice import load_party, party_called
from topout.storage.scenes import write_scene_or_party
from topout.storage.titles import title_in
from topout_rules import Refusal
from topout_rules.scene.party import names_in
from topout_rules.scene.reading import read_party


def with_characters(draft: Draft, characters: Sequence[Imported]) -> tuple[Draft, list[Update | None]]:
    """Each is added, which gives None, or updates the climber of that name. The file's comments stay."""
    tables = draft.toml_tables("climber")
    updates: list[Update | None] = []
    for character in characters:
        place = namesake(character, (str(table.get("name", "")) for table in tables))
        if place is None:
            draft = draft.added("climber", character.table())
            updates.append(None)
        else:
            update = updated(tables[place], character)
            changed = {key: value for key, value in update.table.items() if tables[place].get(key) != value}
            draft = draft.edited("climber", place, changed)
            updates.append(update)
    return draft, updates


def rules_of_party(name: str) -> str | None:
    """None if no saved party has this name."""
    path = party_called(party_name(name))
    return _draft_of(path).rules.name if path else None


def save_in_party(name: str, found: Import) -> tuple[Path, list[Update | None]]:
    """A new party, or the saved one of this name."""
    name = party_name(name)
    if path := party_called(name):
        return path, save_in(path, found)
    draft, updates = _party_with(Draft.of_values({"title": name, "rules": found.rules}), name, found)
    write_scene_or_party(path := new_party_path(name), draft.text, overwrite=False)
    return path, updates


def save_in(path: Path, found: Import) -> list[Update | None]:
    """The party's other members stay."""
    draft, updates = _party_with(_draft_of(path), title_in(path), found)
    write_scene_or_party(path, draft.text, overwrite=True)
    return updates


def _party_with(draft: Draft, name: str, found: Import) -> tuple[Draft, list[Update | None]]:
    if foes := [creature.name for creature in found.creatures if creature.kind == "foe"]:
        raise Refusal(f"{foes[0]} is a monster, and a party holds only climbers. Nothing was saved.")
    if draft.rules.name != found.rules:
        raise Refusal(f"{name} is a party for the {draft.rules.name} rules, not {found.rules}. Nothing was saved.")
    draft, updates = with_characters(draft, found.creatures)
    names_in(read_party(draft.values()))  # Refuses one that would not open, as with too many climbers.
    return draft, updates


def _draft_of(path: Path) -> Draft:
    load_party(path)  # A draft assumes a whole, valid party.
    source = read_text(path)
    with naming(path):
        return Draft.of(source)
