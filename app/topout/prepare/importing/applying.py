"""Putting what was imported into a party, an editor or a climb. A character who is there already is updated."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from topout.prepare.importing.creature import SKILL, Import, Imported, Origin, Plain, as_plain, field_for
from topout.prepare.parts import Version
from topout.storage.draft import Draft
from topout.storage.parties import party_called, title_in
from topout.storage.scenes import draft_in, new_party_path, party_name, write_scene_or_party
from topout_rules import Field, Kind, Refusal, Table, Values, fold, rules_called, unused
from topout_rules.commands import AddClimber, AddFoe, Arrivals, Edit
from topout_rules.fields import fields_of, read_toml_table, readers, spellings
from topout_rules.scene import names_in, read_party, sheet_of


class NewValue(NamedTuple):
    field: Field
    old: Plain
    """None if the table did not have it."""
    new: Plain


class ClimberUpdate(NamedTuple):
    edits: dict[str, object]
    """What to write in the climber's table, with its keys spelled as they were."""
    changes: dict[str, NewValue]
    kept: dict[str, NewValue]
    """Not made, because the new value is only assumed."""


def namesake(creature: Imported, names: Iterable[object]) -> int | None:
    """The place of whoever has this very name, in any letter case."""
    return next((place for place, name in enumerate(names) if fold(str(name)) == fold(creature.name)), None)


def updated(table: Mapping[str, object], creature: Imported) -> ClimberUpdate:
    """`table` is for the creature's game. What the import does not know, such as damage or a kit, stays."""
    rules = rules_called(creature.rules)
    standard = spellings(fields_of(rules, creature.kind).values())
    skills_key = next((key for key in table if readers.key(key) == "skills"), "skills")
    skills = old_skills if isinstance(old_skills := table.get(skills_key), Mapping) else {}
    as_written = {standard.get(readers.key(key), key): key for key in table}
    as_written |= {SKILL + readers.key(key): key for key in skills}
    update, new_skills = ClimberUpdate({}, {}, {}), dict(skills)
    for key, new in creature.values.items():
        holder, edits = (skills, new_skills) if key.startswith(SKILL) else (table, update.edits)
        field, written = field_for(rules, creature.kind, key), as_written.get(key, key.removeprefix(SKILL))
        old = as_plain(field, holder[written]) if written in holder else None
        is_default = old is None and not (new.value or field.main or key.startswith(SKILL))
        if key == "name" or new.value in (None, old) or is_default:
            continue
        if new.origin is Origin.ASSUMED and old is not None:
            update.kept[key] = NewValue(field, old, new.value)
        else:
            update.changes[key], edits[written] = NewValue(field, old, new.value), new.value
    return update if new_skills == skills else update._replace(edits=update.edits | {skills_key: new_skills})


def _with_characters(draft: Draft, characters: Sequence[Imported]) -> tuple[Draft, list[ClimberUpdate | None]]:
    """Each is added, which gives None, or updates the climber of that name. The file's comments stay."""
    tables = draft.toml_tables("climber")
    updates: list[ClimberUpdate | None] = []
    for character in characters:
        if (place := namesake(character, (table.get("name", "") for table in tables))) is None:
            draft, update = draft.added("climber", character.table()), None
        else:
            draft = draft.edited("climber", place, (update := updated(tables[place], character)).edits)
        updates.append(update)
    return draft, updates


def draft_with(now: Version, creatures: Sequence[Imported]) -> Draft:
    """As with any edit, updating a climber from a party's file changes a copy in the scene."""
    characters = [creature for creature in creatures if creature.kind == "climber"]
    climbers = [climber.name for climber in now.scene.climbers]
    borrowed = climbers[: len(climbers) - now.draft.count("climber")]
    needs_a_copy = any(namesake(character, borrowed) is not None for character in characters)
    draft, _ = _with_characters(now.draft.with_party_written_out(now.scene) if needs_a_copy else now.draft, characters)
    names = [foe.name for foe in now.scene.foes]
    for foe in (creature for creature in creatures if creature.kind == "foe"):
        names.append(unused(foe.name, names))
        draft = draft.added("foe", foe.table() | {"name": names[-1]})
    return draft


def arrivals_of(table: Table, creatures: Sequence[Imported]) -> Arrivals:
    """An update sets only what changed, so wounds, conditions and places stay."""

    def read(kind: Kind, values: Mapping[str, object]) -> Values:
        return read_toml_table(fields_of(table.rules, kind), values)

    climbers = list(table.climbers)
    steps: list[AddClimber | AddFoe | Edit] = []
    for creature in creatures:
        if creature.kind == "foe":
            steps.append(AddFoe(read("foe", creature.table())))
        elif (place := namesake(creature, (climber.name for climber in climbers))) is None:
            steps.append(AddClimber(read("climber", creature.table())))
        else:
            edits = updated(sheet_of(table.rules, climbers[place]), creature).edits
            steps += [Edit(climbers[place].id, read("climber", edits))] if edits else []
    return Arrivals(tuple(steps))


def rules_of_party(name: str) -> str | None:
    """None if no saved party has this name."""
    return draft_in(path, is_party=True).rules.name if (path := party_called(party_name(name))) else None


def save_in_party(name: str, found: Import) -> tuple[Path, list[ClimberUpdate | None]]:
    """A new party, or the saved one of this name."""
    if path := party_called(name := party_name(name)):
        return path, save_in(path, found)
    draft, updates = _party_with(Draft.of_values({"title": name, "rules": found.rules}), name, found)
    write_scene_or_party(path := new_party_path(name), draft.text, overwrite=False)
    return path, updates


def save_in(path: Path, found: Import) -> list[ClimberUpdate | None]:
    """The party's other members stay."""
    draft, updates = _party_with(draft_in(path, is_party=True), title_in(path), found)
    write_scene_or_party(path, draft.text, overwrite=True)
    return updates


def _party_with(draft: Draft, name: str, found: Import) -> tuple[Draft, list[ClimberUpdate | None]]:
    if foes := [creature.name for creature in found.creatures if creature.kind == "foe"]:
        raise Refusal(f"{foes[0]} is a monster, and a party holds only climbers. Nothing was saved.")
    if draft.rules.name != found.rules:
        raise Refusal(f"{name} is a party for the {draft.rules.name} rules, not {found.rules}. Nothing was saved.")
    draft, updates = _with_characters(draft, found.creatures)
    names_in(read_party(draft.values()))  # Refuses one that would not open, as with too many climbers.
    return draft, updates
