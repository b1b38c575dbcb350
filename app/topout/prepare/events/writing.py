"""Changing one line or one effect of an event, and leaving the rest of its text as it is."""

from typing import Any

from topout.prepare.forms import Values
from topout.storage.draft import Draft
from topout_rules.core.state import Event
from topout_rules.fields.events import is_a_command


def with_line(draft: Draft, place: int, index: int, line: str | None) -> Draft:
    """None takes the line out."""

    def change(written: list[Any]) -> None:
        if line is None:
            del written[_commands(written)[index]]
        else:
            written[_commands(written)[index]] = line

    return draft.with_list_changed("event", place, "do", change)


def with_lines_added(draft: Draft, place: int, lines: list[str]) -> Draft:
    return draft.with_list_changed("event", place, "do", lambda written: written.extend(lines))


def with_lines_swapped(draft: Draft, place: int, index: int, other: int) -> Draft:
    def swap(written: list[Any]) -> None:
        one, two = (_commands(written)[at] for at in (index, other))
        written[one], written[two] = str(written[two]), str(written[one])

    return draft.with_list_changed("event", place, "do", swap)


def _commands(written: list[Any]) -> list[int]:
    return [at for at, line in enumerate(written) if is_a_command(line)]


def with_effect(draft: Draft, place: int, event: Event, index: int, values: Values) -> Draft:
    if (inner := _inner_place(draft, place, event, index)) is None:
        return draft.edited("event", place, values, keys_of="effect")
    return draft.with_list_changed("event", place, "effect", lambda tables: draft.put("effect", values, tables[inner]))


def without_effect(draft: Draft, place: int, event: Event, index: int, keys: list[str]) -> Draft:
    if (inner := _inner_place(draft, place, event, index)) is None:
        return with_effect(draft, place, event, index, dict.fromkeys(keys))
    return draft.with_list_changed("event", place, "effect", lambda tables: tables.__delitem__(inner))


def _inner_place(draft: Draft, place: int, event: Event, index: int) -> int | None:
    """Among its [[event.effect]] tables. None for the effect that the event's own keys make, which is the first."""
    tables = draft.toml_table("event", place).get("effect", [])
    inner = index - len(event.effects) + (len(tables) if isinstance(tables, list) else 1)
    return inner if inner >= 0 else None
