"""The prompt: what Space will do, what to roll, and what else the GM might want."""

from collections.abc import Mapping
from itertools import chain, product

from topout.render import Row, Span, clip, joined, width_of
from topout.render.panels.marks import ink_of
from topout_rules import REMEDIES, Hint, PromptView, View

_ONE_LINE = 78
_SEE_ABOVE = Span(" rolls as above. ", "muted")


def hint_row(view: View, keys: Mapping[str, str], width: int, sentence: Row = ()) -> Row:
    """It starts with the dice, if the `sentence` below had no room for them."""
    dice = (Span(f"{view.prompt.phrase}.", "bold"),) if _SEE_ABOVE in sentence else ()
    hints = [dice, _ways(view.prompt), *(_hint(hint, keys) for hint in view.prompt.hints)]
    return clip(joined(filter(None, hints), Span("  ")), width)


def _ways(prompt: PromptView) -> Row:
    """On one line of the narrowest screen, since a second would have everything laid out again."""
    in_full, brief = (
        joined((Span(way.target, "bold"), Span(f" {words(way.chances)}" if way.chances else "")) for way in prompt.ways)
        for words in (str, lambda odds: odds.brief)
    )
    return in_full if width_of(in_full) <= _ONE_LINE else clip(brief, _ONE_LINE)


def remedy(name: str | None, keys: Mapping[str, str]) -> Row:
    """The key that mends a refusal, if one does."""
    return (Span(" "), *key_offer(keys, name, REMEDIES[name])) if name in REMEDIES and name in keys else ()


def sentence_row(view: View, keys: Mapping[str, str], width: int, typed: str = "", table_dice: bool = False) -> Row:
    """It leaves room after it for what is `typed`, and a cursor."""
    is_a_players = table_dice and view.prompt.who is not None and not view.creature(view.prompt.who).is_foe
    heads, tails = _heads(view, width), _tails(view.prompt, keys, typed, is_a_players)
    room = width - min(width // 2, 8 * (len(typed) // 8 + 1) if typed else 1)
    wordings = chain(product(heads[:2] if view.prompt.time_left else (), tails[:-1]), product(heads, tails))
    fitting = ((head, tail) for head, tail in wordings if width_of(head) + len(tail) < room)
    head, words = next(fitting, (heads[-1], tails[-1] if room > 3 * len(tails[-1]) else ""))
    return (*clip(head, room - len(words) - 1), Span(f" {words}", "muted", "next"))


def with_cursor(sentence: Row) -> Row:
    """Only one that asks for something to be typed gets it."""
    return (*sentence, Span("_" * sentence[-1].text.endswith(": "), "accent bold"))


def _heads(view: View, width: int) -> list[Row]:
    """Who does what, the fullest first."""
    prompt = view.prompt
    task = Span("which way?" if prompt.ways else f"{prompt.task}.", "bold")
    if prompt.who is None:
        return [(task,)]
    creature = view.creature(prompt.who)
    name = clip([Span(prompt.name, ink_of(creature))], max(8, width // 5))
    brief = (*name, Span(" " if creature.is_foe else ": ", "muted"), task)
    times = (f", {prompt.time_left} left: ", f", {prompt.time_left}: ") if prompt.time_left else ()
    without_dice = [(*name, _SEE_ABOVE, Span(f"{prompt.requirement}.", "bold"))] if prompt.needs else []
    return [*((*name, Span(time, "muted"), task) for time in times), brief, *without_dice]


def _tails(prompt: PromptView, keys: Mapping[str, str], typed: str, is_a_players: bool) -> list[str]:
    """What the keys do, the fullest first."""
    space = keys["next"].title()
    does = f"{space} {prompt.space}"
    in_full = f"{does} {prompt.then}" if prompt.then else does
    if prompt.ways:
        return ["Enter asks, and keeps the roll: ", "Enter: "] if typed else [f"{space} asks. "]
    if typed:
        return ["Enter takes the roll: ", "Enter: "]
    if is_a_players and prompt.takes_roll and prompt.requirement:
        return [f"Type the total, or {keys['roll']} rolls it: ", "Total: "]
    if is_a_players and prompt.requirement:
        return [f"{space} asks for the roll. "]
    if prompt.takes_roll:
        return [
            f"{in_full}, or type the total: ",
            f"{does}, or type the total: ",
            f"{does}, or type: ",
            f"{space} rolls: ",
        ]
    return [f"{in_full}. ", f"{space} plays on. " if prompt.then and not prompt.requirement else f"{does}. "]


def _hint(hint: Hint, keys: Mapping[str, str]) -> Row:
    words = [(Span(hint.text, hint.tone),)] if hint.text else []
    offer = [key_offer(keys, hint.action, hint.phrase)] if hint.action in keys else []
    return joined([*words, *offer], Span(" "))


def key_offer(keys: Mapping[str, str], action: str, phrase: str) -> Row:
    click = f"take_hint({action!r})"
    return Span(keys[action], "accent bold", click), Span(f" {phrase}.", "", click)
