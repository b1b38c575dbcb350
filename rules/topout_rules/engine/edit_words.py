"""What an edit changes, in words."""

from collections.abc import Mapping

from topout_rules.core import Condition, Creature, Field, Kind, RuleSet, Said, Table, Values, replace, value_of
from topout_rules.fields import all_fields, as_typed, fields_of, no_use_for

_FLAGS = {
    "chases": ("now gives chase", "no longer gives chase"),
    "dead": ("is dead", "is no longer dead"),
    "each_round": ("now ticks each round", "no longer ticks each round"),
    "floats": ("will float down from any fall", "no longer floats"),
    "hands_free": ("has both hands free", "has no hand free"),
    "hidden": ("is now hidden", "is no longer hidden"),
    "hide_targets": ("targets are withheld", "targets are shown"),
    "kit": ("has a climbing kit", "no longer has a climbing kit"),
    "lead": ("the best climber takes up a rope", "nobody takes up a rope"),
    "ledge": ("now ends in a ledge", "no longer ends in a ledge"),
    "ranged": ("now attacks at range", "no longer attacks at range"),
    "small_ledge": ("stands on a small ledge", "no longer stands on a small ledge"),
    "stable": ("is stable", "is no longer stable"),
    "traverse": ("is now a traverse", "is no longer a traverse"),
    "uses_rope": ("clips on to the rope", "unclips from the rope"),
    "waits": ("now waits until struck", "no longer waits"),
}
"""The phrases for turning each on and off. Any other is told by its label."""


def changes(table: Table, kind: Kind, before: object, values: Mapping[str, object]) -> str:
    """For the GM alone. Empty if nothing changes."""
    edits = ((all_fields(table.rules, kind)[key], new) for key, new in values.items())
    return "; ".join(_change(field, old, new) for field, new in edits if new != (old := field.value_in(before)))


def _change(field: Field, old: object, new: object) -> str:
    if isinstance(new, bool):
        return _FLAGS.get(field.key, (f"{field.label} is now on", f"{field.label} is now off"))[not new]
    return f"{field.label} now {as_typed(field, new) or 'none'} (was {as_typed(field, old) or 'none'})"


def as_a_phrase(table: Table, key: str, after: Creature) -> str:
    """Words to follow a climber's name, for the few changes that are things done in play. Empty for the rest."""
    if key in ("climb_speed", "fly_speed"):
        kind, speed = key.removesuffix("_speed"), getattr(after, key)
        return f"gains a {kind} speed of {table.length(speed)}" if speed else f"no longer has a {kind} speed"
    if key == "bonus" and after.bonus:
        return f"has {table.rules.words.influence(after.bonus)}{', once' if after.bonus.on else ' on the next roll'}"
    return _FLAGS[key][not all_fields(table.rules, "climber")[key].value_in(after)] if key in _FLAGS else ""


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
