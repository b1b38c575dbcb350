"""The games that can be played."""

from typing import Any

from topout_rules.core.rule_set import RuleSet
from topout_rules.refusal import Refusal, shown, suggestion

RULE_SETS: dict[str, RuleSet] = {}
"""By name. The first is the default."""


def register(rules: RuleSet[Any, Any]) -> None:
    RULE_SETS[rules.name] = rules


def unregister(name: str) -> None:
    del RULE_SETS[name]


def default_rules() -> RuleSet:
    return next(iter(RULE_SETS.values()))


def rules_or_default(name: str | None) -> RuleSet:
    return rules_called(name) if name else default_rules()


def rules_called(name: str) -> RuleSet:
    if name not in RULE_SETS:
        raise Refusal(f"the rules {shown(name)} are not known here. {suggestion(name, RULE_SETS)}")
    return RULE_SETS[name]
