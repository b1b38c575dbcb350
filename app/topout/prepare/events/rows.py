"""Clocks and events in plain words: as rows of the editor's list, and as the rows of an event's own dialog."""

from typing import Literal

from msgspec import Struct

from topout.prepare.events.forms import BLANK, line_in_words
from topout.prepare.events.writing import with_names_following
from topout.prepare.parts import ListedKind, NewPlace, PartKind, Revision, Values, Version, form_fields
from topout.prepare.summaries import clock_of, effect_of, when_of
from topout.render import ListRow
from topout.storage import Draft
from topout_rules import Clock, Event, capitalised, cause_of, label_of, replace, texts_of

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
        Item("cause"): ListRow("The event", "When", when_of(now.scene, replace(event, secret=False))),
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


_USUAL_SIZE = 4


class Clocks(ListedKind):
    name = "clock"
    heading = "Clocks"
    has_unique_names = True

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return {i: ListRow(self.heading, one.name, clock_of(now.scene, one)) for i, one in enumerate(self.things(now))}

    def blank_texts(self, now: Version, given: Values) -> dict[str, str]:
        return texts_of(Clock("", _USUAL_SIZE), form_fields(now.rules, "clock"))

    def added(self, now: Version, values: Values) -> Revision:
        return super().added(now, {**values, "size": values.get("size", _USUAL_SIZE)})

    def followed(self, now: Version, draft: Draft, new_place: NewPlace) -> Draft:
        return with_names_following(now, draft, {"clock": new_place})


class Events(ListedKind):
    """Each is changed through an `EventEditor`, and not by one form."""

    name = "event"
    heading = "Events"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return {
            index: ListRow(self.heading, label_of(event, index + 1), event_in_brief(now, event))
            for index, event in enumerate(self.things(now))
        }


class More(PartKind):
    """The one row behind which a simple scene keeps all that it does not use."""

    name = "more"
    heading = "Choices and stakes"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return self.row_to_add("an event, a way or a pattern") if now.has_wall else {}
