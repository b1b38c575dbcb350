"""Changing one line or one effect of an event, and leaving the rest of its text as it is."""

from typing import Any

from topout.prepare.forms import Values
from topout.storage.draft import Draft
from topout_rules import Event
from topout_rules.fields import is_a_command


def with_line(draft: Draft, place: int, index: int | None, line: str | None) -> Draft:
    """With no index it is added, and with no line the one that is there is taken out."""

    def change(written: list[Any]) -> None:
        commands = [at for at, one in enumerate(written) if is_a_command(one)]
        if index is None:
            written.append(line)
        elif line is None:
            del written[commands[index]]
        else:
            written[commands[index]] = line

    return draft.with_list_changed("event", place, "do", change)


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
