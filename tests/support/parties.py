"""Parties for tests."""

from support.games import scene
from topout_rules import rules_called
from topout_rules.scene.party import party_of


def party_with(climbers, rules="combined"):
    """Each climber is a name or a table."""
    return party_of(rules_called(rules), scene(climber=climbers, rules=rules).climbers)
