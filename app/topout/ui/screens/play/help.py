"""The pages of help in a climb."""

from collections.abc import Sequence

from topout.render.panels.legend import legend
from topout.ui.reference import Topic, as_markdown, credits_page, rules_page
from topout.ui.screens.play.requests import Situation
from topout_rules.language.verbs import verbs_of
from topout_rules.view.climb import view_of


def help_pages(now: Situation, keys: Sequence[Topic]) -> dict[str, str]:
    (heading, terms), *others = keys
    typed_rolls = ("digits, enter", "The same step with a player's own roll")
    usages = [(verb.usage, verb.summary) for verb in verbs_of(now.table.rules).values()]
    usages.append(("reroll [ROLL…]", "Take the last step again with new dice"))
    return {
        "Legend": legend(view_of(now.state)),
        "Keys": as_markdown([(heading, [terms[0], typed_rolls, *terms[1:]]), *others]),
        "Rules": rules_page(now.table.rules),
        "Commands": as_markdown([(f"After {now.keys['command']}", usages)]),
        "Credits": credits_page(),
    }
