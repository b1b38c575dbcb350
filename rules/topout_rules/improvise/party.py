"""A party for a GM who has none to hand."""

from topout_rules.core.rule_set import RuleSet
from topout_rules.scene.party import Party


def stock_party(rules: RuleSet) -> Party:
    """A game that brings no climbers of its own gets some with every default."""
    return Party(rules.name, rules.stock_climbers or tuple({"name": name} for name in ("Wren", "Hald", "Pim")))
