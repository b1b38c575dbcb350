"""The pages of help, as Markdown. Each game gives its own rules."""

from collections.abc import Iterable, Sequence

from topout.render import cells
from topout_rules import RULE_SETS, RuleSet, as_markdown_text
from topout_rules.view import rules_help

Topic = tuple[str, Sequence[tuple[str, str]]]
"""A heading, with its terms and their meanings."""

_OUR_RULINGS = "**Our rulings** fill the gaps that a game leaves. You can overrule any result."
_SHORT_TERM = 16


def rules_page(rules: RuleSet) -> str:
    return f"{rules.help}\n\n{rules_help(rules)}"


def credits_page() -> str:
    from topout.prepare.importing.monsters import srd  # The app starts without the monsters.

    authors = dict.fromkeys(line for rules in RULE_SETS.values() for line in rules.credits)
    return "## Credits\n\n" + "".join(
        f"- {line}\n" for line in (*authors, f"**The monsters by name:** {srd.credit()}", _OUR_RULINGS)
    )


def as_markdown(topics: Iterable[Topic]) -> str:
    """A topic is one paragraph of lines. A table would be a widget for each cell, and slow to open."""
    blocks = []
    for heading, terms in topics:
        width = max((cells(term) for term, _ in terms if cells(term) <= _SHORT_TERM), default=0)
        lines = [f"`` {term:{width}}  `` {as_markdown_text(says)}" for term, says in terms]
        if lines:
            blocks += [f"## {as_markdown_text(heading)}", "\\\n".join(lines)]
    return "\n\n".join(blocks)
