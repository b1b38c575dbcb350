"""Importing a character again: what changes in the table that they already have."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from topout.prepare.importing.creature import SKILL, Imported, Origin, Plain
from topout.prepare.importing.fitting import as_plain, field_for
from topout_rules.core.registry import rules_called
from topout_rules.fields import readers
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.key_values import spellings
from topout_rules.names import fold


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
