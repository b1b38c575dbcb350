"""An event in plain words: as one row of the editor's list, and as the rows of its own dialog."""

from typing import Literal

from msgspec import Struct

from topout.prepare.events.forms import BLANK
from topout.prepare.events.lines import line_in_words
from topout.prepare.parts import Version
from topout.prepare.summaries import effect_of, when_of
from topout.render.text import ListRow
from topout_rules.core.state import Event
from topout_rules.engine.causes import cause_of
from topout_rules.words import capitalised

_MOST_LINES, _LONGEST_LINE = 3, 48
"""In the editor's list."""


class Item(Struct, frozen=True):
    """A row of an event's dialog."""

    kind: Literal["cause", "name", "text", "effect", "line", "add"]
    index: int = 0


def event_in_brief(now: Version, event: Event) -> str:
    lines = [line_in_words(now.reading_of(line)) for line in event.lines[:_MOST_LINES]]
    parts = [
        when_of(now.scene, event),
        *([_clipped(f"read “{event.text}”")] if event.text else []),
        *(effect_of(now.rules, effect) for effect in event.effects if effect != BLANK),
        *map(_clipped, lines),
        *([f"and {len(event.lines) - len(lines)} more"] if len(event.lines) > len(lines) else []),
    ]
    return "; ".join(parts)


def _clipped(words: str) -> str:
    return (
        words if len(words) <= _LONGEST_LINE else f"{words[: _LONGEST_LINE - 2].rstrip()}…{'”' * words.endswith('”')}"
    )


def rows_of(now: Version, event: Event) -> dict[Item, ListRow]:
    """In the order in which it all happens."""
    told = "secret: only you are told of it" if event.secret else "announced" if event.name else "none"
    rows = {
        Item("cause"): ListRow("The event", "When", when_of(now.scene, event).removesuffix(", secret")),
        Item("name"): ListRow("The event", "Name", ", ".join(filter(None, (event.name, told)))),
    }
    heading = "What happens"
    if event.text:
        rows[Item("text")] = ListRow(heading, "Read", f"“{event.text}”")
    for index, effect in enumerate(event.effects):
        if effect != BLANK:
            label = "Roll" if effect.roll != "none" else "Harm" if effect.does_harm else "Who"
            rows[Item("effect", index)] = ListRow(heading, label, capitalised(effect_of(now.rules, effect)))
    if any(effect.roll != "none" for effect in event.effects):
        heading = "Then, for each who fails"
    elif event.is_aimed:
        heading = "Then, for each of them"
    elif cause_of(event).is_by_somebody and event.lines:
        heading = "Then, for whoever set it off" if event.text else "What happens, for whoever set it off"
    for index, line in enumerate(event.lines):
        rows[Item("line", index)] = ListRow(heading, f"{index + 1}.", capitalised(line_in_words(now.reading_of(line))))
    return rows | {Item("add"): ListRow(heading, "+ Add what happens", ink="muted")}
