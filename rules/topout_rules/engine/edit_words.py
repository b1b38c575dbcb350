"""What an edit changes, in words."""

from collections.abc import Mapping

from topout_rules.core.conditions import value_of
from topout_rules.core.creatures import Condition, Creature
from topout_rules.core.fields import Kind, Values
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Said
from topout_rules.core.rule_set import RuleSet
from topout_rules.core.table import Table
from topout_rules.fields.catalogue import all_fields, fields_of, no_use_for
from topout_rules.fields.writing import as_typed


def changes(table: Table, kind: Kind, before: object, values: Mapping[str, object]) -> str:
    """For the GM alone. Empty if nothing changes."""
    fields, parts = all_fields(table.rules, kind), []
    for key, new in values.items():
        field = fields[key]
        if new != (old := field.value_in(before)):
            parts.append(f"{field.label} {as_typed(field, old) or 'none'} → {as_typed(field, new) or 'none'}")
    return "; ".join(parts)


def as_a_deed(table: Table, key: str, after: Creature) -> str:
    """Words to follow a climber's name, for the few changes that are things done in play. Empty for the rest."""
    match key:
        case "climb_speed" | "fly_speed":
            kind, speed = key.removesuffix("_speed"), getattr(after, key)
            return f"gains a {kind} speed of {table.length(speed)}" if speed else f"no longer has a {kind} speed"
        case "floats":
            return "will float down from any fall" if after.floats else "no longer floats"
        case "hands_free":
            return "has both hands free" if after.hands_free else "has no hand free"
        case "uses_rope":
            return "clips on to the rope" if after.uses_rope else "unclips from the rope"
        case "bonus" if after.bonus:
            return f"has {table.rules.words.influence(after.bonus)} on the next roll"
    return ""


def announce(table: Table, lead: str, kind: Kind, before: object, values: Values) -> bool:
    """Log an edit, of which the players hear only `lead`. Returns whether it changes anything."""
    if changed := changes(table, kind, before, values):
        table.record(Said(f"{lead}: {changed}.", public_text=f"{lead}."))
    return bool(changed)


def used_here(table: Table, kind: Kind, values: Values) -> Values:
    """The values that this game has a use for. The GM is told of any others."""
    own = fields_of(table.rules, kind)
    if unused := [key for key in values if key not in own]:
        table.record(Said(no_use_for(table.rules, unused), "notice", secret=True))
    return {key: value for key, value in values.items() if key in own}


def condition_name(rules: RuleSet, condition: Condition) -> str:
    """As the game spells it, and with its value if it has one."""
    rule = rules.conditions and rules.conditions.rule_for(condition.name)
    if not rule:
        return condition.name
    return f"{rule.name} {value_of(condition)}" if rule.has_value and condition.modifier else rule.name


def condition_effect(rules: RuleSet, condition: Condition) -> str:
    """What its name means in this game, and what the GM added to it."""
    known = rules.conditions
    rule = known and known.rule_for(condition.name)
    added = replace(condition, name="", modifier=0 if rule and rule.has_value else condition.modifier)
    meaning = known.meaning(condition) if known else ""
    if known and not (rule or added.modifier or added.edge or added.dice):
        meaning = "only a label, with no effect"
    return "; ".join(filter(None, (meaning, rules.words.influence(added))))
