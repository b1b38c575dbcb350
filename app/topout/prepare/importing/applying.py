"""Putting what was imported into a party, an editor or a climb. A character who is there already is updated."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from topout.prepare.importing.creature import SKILL, Import, Imported, Origin, Plain
from topout.prepare.importing.fitting import as_plain, field_for
from topout.prepare.parts import Version
from topout.storage.draft import Draft
from topout.storage.files import naming, read_text
from topout.storage.parties import new_party_path, party_name
from topout.storage.party_choice import load_party, party_called
from topout.storage.scenes import write_scene_or_party
from topout.storage.titles import title_in
from topout_rules import Refusal, Table
from topout_rules.core.fields import Kind, Values
from topout_rules.core.registry import rules_called
from topout_rules.fields import readers
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.key_values import read_table, spellings
from topout_rules.names import fold, unused
from topout_rules.play.arrivals import Arrivals
from topout_rules.play.roster import AddClimber, AddFoe, Edit
from topout_rules.scene.party import names_in, sheet_of
from topout_rules.scene.reading import read_party


def draft_with(now: Version, creatures: Sequence[Imported]) -> Draft:
    """As with any edit, updating a climber from a party's file changes a copy in the scene."""
    characters = [creature for creature in creatures if creature.kind == "climber"]
    climbers = [climber.name for climber in now.scene.climbers]
    borrowed = climbers[: len(climbers) - now.draft.count("climber")]
    needs_a_copy = any(namesake(character, borrowed) is not None for character in characters)
    draft, _ = with_characters(now.draft.with_party_written_out(now.scene) if needs_a_copy else now.draft, characters)
    names = [foe.name for foe in now.scene.foes]
    for foe in (creature for creature in creatures if creature.kind == "foe"):
        names.append(unused(foe.name, names))
        draft = draft.added("foe", foe.table() | {"name": names[-1]})
    return draft


def arrivals_of(table: Table, creatures: Sequence[Imported]) -> Arrivals:
    """An update sets only what changed, so wounds, conditions and places stay."""

    def read(kind: Kind, values: Mapping[str, object]) -> Values:
        return read_table(fields_of(table.rules, kind), values)

    climbers = list(table.climbers)
    steps: list[AddClimber | AddFoe | Edit] = []
    for creature in creatures:
        if creature.kind == "foe":
            steps.append(AddFoe(read("foe", creature.table())))
        elif (place := namesake(creature, (climber.name for climber in climbers))) is None:
            steps.append(AddClimber(read("climber", creature.table())))
        else:
            sheet = sheet_of(table.rules, climbers[place])
            changed = {key: value for key, value in updated(sheet, creature).table.items() if sheet.get(key) != value}
            steps += [Edit(climbers[place].id, read("climber", changed))] if changed else []
    return Arrivals(tuple(steps))


class Change(Struct, frozen=True):
    key: str
    label: str
    old: Plain
    """None if the table did not have it."""
    new: Plain


class Update(Struct, frozen=True):
    table: dict[str, object]
    """The whole table as it is now, with its keys spelled as they were."""
    changes: tuple[Change, ...]
    kept: tuple[Change, ...]
    """Not made, because the new value is only assumed."""


def namesake(creature: Imported, names: Iterable[str]) -> int | None:
    """The place of whoever has this very name, in any letter case."""
    return next((place for place, name in enumerate(names) if fold(name) == fold(creature.name)), None)


def updated(table: Mapping[str, object], creature: Imported) -> Update:
    """`table` is for the creature's game. What the import does not know, such as damage or a kit, stays."""
    rules = rules_called(creature.rules)
    standard = spellings(fields_of(rules, creature.kind).values())
    own = dict(table)
    skills_key = next((key for key in own if readers.key(key) == "skills"), "skills")
    old_skills = own.get(skills_key)
    skills = dict(old_skills) if isinstance(old_skills, Mapping) else {}
    as_written = {standard.get(readers.key(key), key): key for key in own}
    as_written |= {SKILL + readers.key(key): key for key in skills}
    changes, kept = [], []
    for key, new in creature.values.items():
        holder, field = skills if key.startswith(SKILL) else own, field_for(rules, creature.kind, key)
        written = as_written.get(key, key.removeprefix(SKILL))
        old = as_plain(field, holder[written]) if written in holder else None
        is_default = old is None and not (new.value or field.main or key.startswith(SKILL))
        if key == "name" or new.value in (None, old) or is_default:
            continue
        if new.origin is Origin.ASSUMED and old is not None:
            kept.append(Change(key, field.label, old, new.value))
        else:
            changes.append(Change(key, field.label, old, new.value))
            holder[written] = new.value
    return Update(own | ({skills_key: skills} if skills else {}), tuple(changes), tuple(kept))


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
