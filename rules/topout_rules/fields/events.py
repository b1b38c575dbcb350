"""The keys of events and clocks, as people type them."""

from collections.abc import Iterable
from typing import get_args

from topout_rules import limits
from topout_rules.core import UNDER, WHOEVER, Clock, Field, Group, Refusal, Unit, fold, shown
from topout_rules.fields import kinds, readers

GROUPS: tuple[str, ...] = get_args(Group)


def _group(value: object) -> str:
    typed = readers.text(2 * limits.NAME)(value)
    if typed[: len(UNDER)].lower() == UNDER:
        return UNDER + typed[len(UNDER) :].strip('"')
    return readers.choice((WHOEVER, *GROUPS, f"{UNDER}CLOCK"))(value)


def is_a_command(line: str) -> bool:
    """And not blank, or a comment."""
    return line.strip()[:1] not in ("", "#")


def _lines(value: object) -> tuple[str, ...]:
    lines = value.splitlines() if isinstance(value, str) else value
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise Refusal('this must be a list of commands in quotes, as in ["tick Alarm", "say A bell rings."].')
    lines = [line for line in lines if is_a_command(line)]
    if len(lines) > limits.EVENT_LINES:
        raise Refusal(f"there are {len(lines):,} lines, and the limit is {limits.EVENT_LINES}.")
    return tuple(map(readers.text(limits.LINE), lines))


WHO = Field("who", "Who", _group, 'whoever set it off, a group, or "under CLOCK"', (WHOEVER, *GROUPS), is_open=True)
"""An event's effects have this in place of a hazard's."""


def event_fields() -> list[Field]:
    """Besides its text, section and effects, which are as a hazard's. Its cause reads `when` further."""
    return [
        Field("when", "When", readers.text(2 * limits.NAME, required=True)),
        Field("name", "Name", readers.text(), "optional"),
        Field("way", "Way", readers.optional(readers.text()), "only for those on it, or none"),
        kinds.flag("once", "Once", "only the first time"),
        kinds.flag("secret", "Secret", "only you are told of it"),
        Field("do", "Do", _lines, "commands, in which @who is whoever it catches", write="\n".join, path="lines"),
    ]


def clock_fields(unit: Unit) -> list[Field]:
    return [
        Field("name", "Name", readers.text(required=True), main=True),
        kinds.count("size", "Size", "the ticks that fill it", 1, limits.TICKS, main=True),
        kinds.count("ticks", "Ticks", "so far", high=limits.TICKS),
        kinds.flag("each_round", "Each round", "it ticks as a round closes"),
        kinds.flag("hidden", "Hidden", "the players know nothing of it"),
        kinds.length("rise", "Rise", unit, "water or fire stands this much higher at each tick; 0 for none"),
    ]


def checked_clock(clock: Clock, others: Iterable[Clock]) -> Clock:
    if any(other.id != clock.id and fold(other.name) == fold(clock.name) for other in others):
        raise Refusal(f"there is already a clock called {shown(clock.name)}. Give this one another name.")
    if clock.ticks > clock.size:
        raise Refusal(f"ticks: {clock.ticks} is more than its size. Give 0 to {clock.size}.")
    return clock
