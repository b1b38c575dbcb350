"""Making an imported creature fit a game: its keys, units and limits, and defaults for what is missing."""

from msgspec.structs import replace

from topout.prepare.importing.creature import FOREIGN, SKILL, Imported, Origin, Plain, Sourced, assumed
from topout_rules import Field, Kind, Refusal, RuleSet, refusing_at, rules_called
from topout_rules.fields import as_toml, blank_creature, fields_of, kinds, numbers, spellings, tidy

_LEAST_SPEED = 0.1


def field_for(rules: RuleSet, kind: Kind, key: str) -> Field:
    if key.startswith(SKILL):
        return kinds.bonus(key, key.removeprefix(SKILL).replace("_", " ").capitalize())
    return fields_of(rules, kind)[key]


def fitted(creature: Imported, rules: RuleSet) -> Imported:
    """Its table is valid under these rules, and has every stat that a climb needs."""
    if creature.kind == "foe" and not rules.foes:
        raise Refusal(f"{creature.name} is a monster, and the {rules.name} rules have no foes.")
    if creature.rules != rules.name:
        creature = _converted(creature, rules)
    fields = fields_of(rules, creature.kind).items()
    needed = (key for key, field in fields if (field.main or key in ("athletics", "speed")) and key != "height")
    values = dict.fromkeys(needed, Sourced(None)) | creature.values
    checked = {key: _checked(field_for(rules, creature.kind, key), value, creature) for key, value in values.items()}
    return replace(creature, values=dict(sorted(checked.items(), key=lambda item: item[0].startswith(SKILL))))


def corrected(creature: Imported, key: str, typed: str) -> Imported:
    """With what the GM typed for one key. It is refused as in any form."""
    field = field_for(rules_called(creature.rules), creature.kind, key)
    return replace(creature, values=creature.values | {key: Sourced(as_plain(field, typed), Origin.CORRECTED)})


def as_plain(field: Field, value: object) -> Plain:
    """As a scene file would hold it."""
    read = field.read(value)
    plain = None if read is None else as_toml(field, read)
    assert isinstance(plain, Plain)
    return plain


def _checked(field: Field, value: Sourced, creature: Imported) -> Sourced:
    if value.value is None:
        default = field.value_in(blank_creature(rules_called(creature.rules), creature.kind))
        why = value.why or (
            "It is not given." if default is None else "It is not given, so this is the game's default."
        )
        return assumed(None if default is None else as_plain(field, default), why)
    if field.key == "speed" and value.value == 0:
        return assumed(_LEAST_SPEED, "It cannot walk, and this is the least speed that the rules take.")
    with refusing_at(field.label if field.key == "name" else f"{creature.name}: {field.label}"):
        plain = as_plain(field, value.value)
    # Dice stay as they were written, so that the GM can match them with the stat block.
    return value if field.read is numbers.dice else replace(value, value=plain)


def _converted(creature: Imported, rules: RuleSet) -> Imported:
    """As for a party from another game, lengths are converted and other numbers stand."""
    source, fields = rules_called(creature.rules), fields_of(rules, creature.kind)
    keys, values = spellings(fields.values()), {}

    def length(size: float) -> float:
        return tidy(rules.unit.converted(size, source.unit))

    for key, value in creature.values.items():
        if (field := fields.get(keys.get(key, ""))) is None:
            continue
        if field.is_length and isinstance(value.value, int | float):
            if value.value and source.unit != rules.unit:
                origin = Origin.ASSUMED if value.origin is Origin.ASSUMED else Origin.WORKED_OUT
                value = Sourced(length(value.value), origin, value.why or f"{value.value} {source.unit.symbol}")
        elif key != "name" and not isinstance(value.value, bool):
            value = assumed(value.value, FOREIGN)
        values[field.key] = value
    attacks = tuple(replace(attack, reach=attack.reach and length(attack.reach)) for attack in creature.attacks)
    notes = (*creature.notes, f"Its {source.name} skills, and what {rules.name} has no use for, are left out.")
    return replace(creature, rules=rules.name, values=values, attacks=attacks, notes=notes, made_for=source.name)
