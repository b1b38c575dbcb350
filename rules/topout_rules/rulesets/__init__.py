"""The rule sets. A new game is one module with a `Style`, and one line here."""

from topout_rules.rulesets.athletics import AthleticsStyle
from topout_rules.rulesets.base import RuleSet
from topout_rules.rulesets.strength import StrengthStyle

RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet("combined", AthleticsStyle(), survival=True, combat=True),
        RuleSet("unbound", AthleticsStyle(), survival=False, combat=True),
        RuleSet("artifact", StrengthStyle(), survival=True, combat=False),
    )
}
