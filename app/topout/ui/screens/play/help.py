"""What the play screen tells a GM who is lost: the help pages, how to call an action, and why one cannot work."""

from collections.abc import Sequence

from topout.controls.control import Control, Keymap
from topout.render.panels.legend import legend
from topout.ui.reference import Topic, as_markdown, credits_page, rules_page
from topout.ui.screens.play.menus.actions import one_action
from topout.ui.screens.play.requests import Situation
from topout_rules import Refusal, RuleSet, actions_of
from topout_rules.commands import verbs_of
from topout_rules.fields import printable
from topout_rules.view import view_of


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


def keys_in_the_list(rules: RuleSet, keymap: Keymap, control: Control) -> list[str]:
    """For an action with no key of its own: the one that opens the list, and then its letter there."""
    kind = actions_of(rules).get(control.id)
    return [f"{keymap.labels['do']} {kind.letter}"] if kind and kind.letter and not keymap.names[control.id] else []


def why_not_now(now: Situation, control: Control) -> str:
    try:
        if control.is_action:
            one_action(now, control.id)
    except Refusal as refusal:
        return printable(str(refusal))
    return ""
