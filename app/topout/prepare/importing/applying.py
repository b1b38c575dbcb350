"""Putting what was imported into a party, an editor or a climb, and saying in plain text what that does."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from topout.prepare.importing.creature import SKILL, Import, Imported, ListedAttack, Origin, Plain, as_plain, field_for
from topout.prepare.importing.monsters.stat_block import excess_warnings
from topout.storage import Draft, draft_in, new_path, party_called, party_name, title_in, write_scene_or_party
from topout_rules import (
    AddClimber,
    AddFoe,
    Arrivals,
    Edit,
    Field,
    Kind,
    Refusal,
    Scene,
    Table,
    Values,
    fields_of,
    fold,
    member_names,
    read_party,
    read_toml_table,
    readers,
    rules_called,
    sheet_of,
    some_names,
    spellings,
    unused,
    written,
)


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


def draft_with(draft: Draft, scene: Scene, creatures: Sequence[Imported]) -> Draft:
    """As with any edit, updating a climber from a party's file changes a copy in the scene."""
    characters = [creature for creature in creatures if creature.kind == "climber"]
    climbers = [climber.name for climber in scene.climbers]
    borrowed = climbers[: len(climbers) - draft.count("climber")]
    needs_a_copy = any(namesake(character, borrowed) is not None for character in characters)
    draft, _ = _with_characters(draft.with_party_written_out(scene) if needs_a_copy else draft, characters)
    names = [foe.name for foe in scene.foes]
    for foe in (creature for creature in creatures if creature.kind == "foe"):
        names.append(unused(foe.name, names))
        draft = draft.added("foe", foe.table() | {"name": names[-1]})
    return draft


def arrivals_of(table: Table, creatures: Sequence[Imported]) -> Arrivals:
    """An update sets only what changed, so wounds, conditions and places stay."""

    def read(kind: Kind, values: Mapping[str, object]) -> Values:
        return read_toml_table(fields_of(table.rules, kind), values)

    commands: list[AddClimber | AddFoe | Edit] = []
    for creature in creatures:
        if creature.kind == "foe":
            commands.append(AddFoe(read("foe", creature.table())))
        elif (place := namesake(creature, (climber.name for climber in table.climbers))) is None:
            commands.append(AddClimber(read("climber", creature.table())))
        else:
            edits = updated(sheet_of(table.rules, table.climbers[place]), creature).edits
            commands += [Edit(table.climber_ids[place], read("climber", edits))] if edits else []
    return Arrivals(tuple(commands))


def rules_of_party(name: str) -> str | None:
    """None if no saved party has this name."""
    return draft_in(path, "party").rules.name if (path := party_called(party_name(name))) else None


def save_in_party(name: str, found: Import) -> tuple[Path, list[ClimberUpdate | None]]:
    """A new party, or the saved one of this name."""
    path = party_called(name := party_name(name)) or new_path("party", name)
    return path, save_in(path, found, None if path.exists() else name)


def save_in(path: Path, found: Import, new_name: str | None = None) -> list[ClimberUpdate | None]:
    """The party's other members stay. With a `new_name` there are none, and the file is made."""
    draft = Draft.of_values({"title": new_name, "rules": found.rules}) if new_name else draft_in(path, "party")
    if foes := [creature.name for creature in found.creatures if creature.kind == "foe"]:
        raise Refusal(f"{foes[0]} is a monster, and a party holds only climbers. Nothing was saved.")
    if (own := draft.rules.name) != found.rules:
        raise Refusal(f"{title_in(path)} is a party for the {own} rules, not {found.rules}. Nothing was saved.")
    draft, updates = _with_characters(draft, found.creatures)
    member_names(read_party(draft.values()))  # Refuses one that would not open, as with too many climbers.
    write_scene_or_party(path, draft.text, overwrite=not new_name)
    return updates


def value_text(field: Field, value: Plain) -> str:
    is_bonus = type(value) is int and not (field.is_quantity or field.is_length)
    return f"{value:+d}" if is_bonus else written(value)


def attack_text(attack: ListedAttack) -> str:
    damage = attack.whole_damage if attack.damage else "no damage"
    return f"{attack.name} ({'ranged' if attack.ranged else 'melee'}) {attack.bonus:+d}, {damage}"


def save_attack_texts(creature: Imported) -> list[str]:
    return [f"{name} ({save} DC {dc})" for name, save, dc in creature.save_attacks]


def creature_lines(creature: Imported) -> Iterator[str]:
    rules = rules_called(creature.rules)
    level = "" if creature.level is None else f"level {creature.level}"
    yield f"{creature.name} ({', '.join(filter(None, (creature.rules, creature.kind, creature.size, level)))})"
    skills: dict[Origin, list[str]] = {}
    for key, value in creature.values.items():
        field = field_for(rules, creature.kind, key)
        text = value_text(field, value.value)
        if key.startswith(SKILL):
            skills.setdefault(value.origin, []).append(f"{field.label} {text}")
        elif value.origin is Origin.ASSUMED or (key != "name" and (value.value or field.main)):
            yield f"  {field.label:<15} {text:<12} {value.origin:<11} {value.why}".rstrip()
    for origin, texts in skills.items():
        yield f"  Skills, {origin}: {', '.join(texts)}"
    chosen = (creature.melee, creature.ranged)
    others = [attack_text(attack) for place, attack in enumerate(creature.attacks) if place not in chosen]
    if others := [*others, *save_attack_texts(creature)]:
        yield f"  Not used: {'; '.join(others)}"
    yield from (f"  {note}" for note in notes_on(creature))


def update_lines(creature: Imported, update: ClimberUpdate | None) -> Iterator[str]:
    """`update` is None for somebody new."""
    if update is None:
        yield f"{creature.name}: added."
        return
    changes = (
        f"{field.label} {value_text(field, old)} → {value_text(field, new)}"
        for field, old, new in update.changes.values()
    )
    yield f"{creature.name}: {', '.join(changes) or 'no change'}."
    if kept := [f"{field.label} {value_text(field, old)}" for field, old, _ in update.kept.values()]:
        yield f"  Kept, as the import only assumes another: {', '.join(kept)}."


def warnings_of(creature: Imported) -> list[str]:
    """What the GM must not miss."""
    game = creature.made_for and rules_called(creature.made_for).title
    foreign = [f"It was made for {game}. Its numbers stand as they are, and may not suit this game."] if game else []
    return [*foreign, *excess_warnings(creature)]


def notes_on(creature: Imported) -> list[str]:
    return [*warnings_of(creature), *creature.notes]


def summary(done: Sequence[tuple[Imported, ClimberUpdate | None]]) -> str:
    """For the message line. A lone foe may have come with no preview, so all that was assumed of it is named."""
    added = [creature.name for creature, update in done if update is None]
    if len(done) == 1 and (foe := done[0][0]).kind == "foe":
        return _foe_summary(foe)
    changed = [creature.name for creature, update in done if update and update.changes]
    news = [f"{verb} {_some_of(names)}." for verb, names in (("Added", added), ("Updated", changed)) if names]
    return " ".join(news) or "Nothing has changed."


def _foe_summary(foe: Imported) -> str:
    fields = [field_for(rules_called(foe.rules), "foe", key) for key in foe.assumed if not key.startswith(SKILL)]
    # Of another game's monster nearly every number is assumed, and its warning says so.
    fields = [field for field in fields if not foe.made_for or field.is_length or field.key == "chases"]
    guesses = ", ".join(f"{field.label} {value_text(field, foe.values[field.key].value)}" for field in fields)
    return " ".join([f"Added {foe.name}.", *([f"Assumed: {guesses}."] if guesses else []), *warnings_of(foe)])


def _some_of(names: Sequence[str]) -> str:
    return some_names([name if count == 1 else f"{name} × {count}" for name, count in Counter(names).items()], 7)
