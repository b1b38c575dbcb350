"""An import in lines of plain text."""

from collections import Counter
from collections.abc import Iterator, Sequence

from topout.prepare.importing.applying import ClimberUpdate
from topout.prepare.importing.creature import SKILL, Imported, ListedAttack, Origin, Plain, field_for
from topout.prepare.importing.monsters.stat_block import excess_warnings
from topout_rules import Field, listed, rules_called
from topout_rules.fields import written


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
    counted = [name if count == 1 else f"{name} × {count}" for name, count in Counter(names).items()]
    return listed(counted if len(counted) <= 8 else [*counted[:6], f"{len(counted) - 6} others"])
