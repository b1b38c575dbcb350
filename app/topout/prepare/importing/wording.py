"""An import in lines of plain text."""

from collections.abc import Iterator

from topout.prepare.importing.creature import SKILL, Attack, Imported, Origin, Plain
from topout.prepare.importing.fitting import field_for
from topout.prepare.importing.updating import Change, Update
from topout_rules.core.fields import Field
from topout_rules.core.registry import rules_called
from topout_rules.fields.writing import written


def value_text(field: Field, value: Plain) -> str:
    is_bonus = type(value) is int and not (field.is_quantity or field.is_length)
    return f"{value:+d}" if is_bonus else written(value)


def attack_text(attack: Attack) -> str:
    damage = attack.whole_damage if attack.damage else "no damage"
    return f"{attack.name} ({'ranged' if attack.ranged else 'melee'}) {attack.bonus:+d}, {damage}"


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
    for origin, listed in skills.items():
        yield f"  Skills, {origin}: {', '.join(listed)}"
    chosen = (creature.melee, creature.ranged)
    others = [attack_text(attack) for place, attack in enumerate(creature.attacks) if place not in chosen]
    if others := [*others, *(f"{each.name} ({each.save} DC {each.dc})" for each in creature.save_attacks)]:
        yield f"  Not used: {'; '.join(others)}"
    yield from (f"  {note}" for note in creature.notes)


def update_lines(creature: Imported, update: Update | None) -> Iterator[str]:
    """`update` is None for somebody new."""

    def texts(change: Change) -> tuple[str, str]:
        field = field_for(rules_called(creature.rules), creature.kind, change.key)
        return value_text(field, change.old), value_text(field, change.new)

    if update is None:
        yield f"{creature.name}: added."
        return
    changes = [f"{change.label} {' → '.join(texts(change))}" for change in update.changes]
    yield f"{creature.name}: {', '.join(changes) or 'no change'}."
    if kept := [f"{change.label} {texts(change)[0]}" for change in update.kept]:
        yield f"  Kept, as the import only assumes another: {', '.join(kept)}."
