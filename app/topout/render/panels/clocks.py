"""The clocks, which stand above the wall picture."""

import re
from collections.abc import Sequence

from topout.render import Row, Span, bar, cells, clip, fit, joined, width_of
from topout_rules import ClockView

_BURNS = re.compile(r"fire|flame|blaze|burn|inferno|lava|magma|pyre", re.IGNORECASE)
_LONGEST_BAR, _NAME_KEPT = 20, 10
_OPENS_THE_MENU = "prompt.ruling('clocks')"


def clock_rows(clocks: Sequence[ClockView], width: int, most: int) -> list[Row]:
    """One to a row. Where rows run out, the fullest come first and the last row holds all the rest."""
    if not clocks or most < 1:
        return []
    if len(clocks) > most:
        clocks = sorted(clocks, key=lambda clock: -clock.ticks / clock.size)
    shown, rest = (clocks, ()) if len(clocks) <= most else (clocks[: most - 1], clocks[most - 1 :])
    rows = _gauges(shown, width) if shown else []
    if rest:
        brief = joined(_span(clock, f"{clock.name} {_count(clock)}", _ink(clock)) for clock in rest)
        more = Span(f"+{len(rest)} clocks", "muted", _OPENS_THE_MENU, " ".join(map(_described, rest)))
        rows.append(brief if width_of(brief) <= width else clip([more], width))
    return rows


def is_fire(clock: ClockView) -> bool:
    """Only its name tells rising fire from rising water."""
    return bool(_BURNS.search(clock.name))


def _gauges(clocks: Sequence[ClockView], width: int) -> list[Row]:
    counts = max(len(_count(clock, clock.size)) for clock in clocks)
    longest = max(cells(clock.name) for clock in clocks)
    names = min(longest, width - counts - 1, max(_NAME_KEPT, width - counts - 12))
    room, rows = min(_LONGEST_BAR, width - names - counts - 2), list[Row]()
    for clock in clocks:
        ink = "muted" if clock.hidden else "accent"
        name = fit([_span(clock, clock.name, "muted" if clock.hidden else "bold")], names)
        gauge = bar(clock.ticks / clock.size, min(room, clock.size), ink) if room >= min(3, clock.size) else ()
        rows.append(
            clip(joined(filter(None, (name, gauge, _span(clock, _count(clock), _ink(clock)))), Span(" ")), width)
        )
    return rows


def _count(clock: ClockView, ticks: int | None = None) -> str:
    return f"{ticks or clock.ticks}/{clock.size}{' GM' if clock.hidden else ''}"


def _ink(clock: ClockView) -> str:
    return "muted" if clock.hidden else "accent bold reverse" if clock.ticks == clock.size else "accent"


def _span(clock: ClockView, text: str, ink: str) -> Span:
    return Span(text, ink, _OPENS_THE_MENU, _described(clock))


def _described(clock: ClockView) -> str:
    facts = [f"{clock.name}: {clock.text}.", "It ticks as each round closes." * clock.each_round]
    return " ".join(filter(None, [*facts, "It is hidden from the players." * clock.hidden]))
