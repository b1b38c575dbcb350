"""The top row, with the scene or a moment that nobody should miss, and the bottom row, with the keys."""

from collections.abc import Iterable, Sequence

from topout.controls import KeyHint
from topout.render import Row, Span, centred, joined, plain, restyled, spread, width_of
from topout.render.panels.log import is_catch
from topout_rules import Entry, View

_URGENCY = {"fall": "danger", "harm": "danger", "goal": "good", "ending": "accent"}
_TITLE_KEPT = 24


def header_row(view: View, news: Sequence[Entry], flags: Iterable[Span], width: int) -> Row:
    round_ = Span(f" Round {view.round} ", "accent bold reverse")
    if moments := [entry for entry in news if entry.headline]:
        return (round_, *_banner(moments, width - len(round_.text)))
    if view.ending:
        return spread((round_, Span(f" The end: {view.ending}", "accent bold")), (Span(" "), *joined(flags)), width)
    of_the_scene = (Span(fact.text, fact.tone, tooltip=fact.tip) for fact in view.facts)
    facts = [*flags, *of_the_scene, Span(view.game, "muted", tooltip="The rules in play")]
    while facts and width_of(joined(facts)) > width - _TITLE_KEPT:
        facts.pop()
    right = (Span(" "), *joined(facts), Span(" "))
    return spread((round_, Span(f" {view.title}", "bold")), right, width)


def headline_ink(moments: Iterable[Entry]) -> str:
    """That of the worst. An ending may be good or bad, so it has neither's."""
    inks = {"good" if is_catch(entry) else _URGENCY.get(entry.kind, "warn") for entry in moments}
    return next(ink for ink in ("danger", "accent", "warn", "good") if ink in inks)


def _banner(moments: Sequence[Entry], width: int) -> Row:
    headlines = [Span(entry.headline) for entry in moments]
    # When they do not all fit, the last ones say how it ended.
    while len(headlines) > 1 and width_of(joined(headlines)) > width - 2:
        del headlines[0]
    return restyled(centred([Span(plain(joined(headlines)))], width), f"{headline_ink(moments)} bold reverse")


def footer_row(hints: Iterable[KeyHint], width: int) -> Row:
    """Where room is short, the first hints and the last three stay: those lead to all the others."""
    parts = [(Span(f" {h.key}", "accent bold", h.click), Span(f" {h.word} ", "muted", h.click)) for h in hints]
    excess = sum(map(width_of, parts)) - width
    while excess > 0 and len(parts) > 1:
        excess -= width_of(parts.pop(max(0, len(parts) - 4)))
    return tuple(span for part in parts for span in part)
