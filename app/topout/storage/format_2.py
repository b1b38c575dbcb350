"""Reading formats 2 and 3. Their entries have words where there is now data, and some of format 2's commands differ."""

from typing import Any

from msgspec import json, msgpack
from msgspec.structs import replace

from topout_rules.core.log import Entry, Fact, Means

_MEANS: dict[str, Means] = {"the rope": "rope", "a piton": "piton", "floating": "floating"}


def decode_entry(stored: bytes) -> Entry:
    return _with_data(json.decode(stored, type=Entry))


def _with_data(entry: Entry) -> Entry:
    progress = entry.progress
    if progress:
        on_or_at = "on" if progress.place.startswith(("the ground", "the ledge")) else "at"
        progress = replace(progress, where=f"{on_or_at} {progress.place}")
    facts = tuple(_with_cause(fact, entry) if fact.by else fact for fact in entry.facts)
    return replace(entry, progress=progress, facts=facts, public=entry.public and _with_data(entry.public))


def _with_cause(fact: Fact, entry: Entry) -> Fact:
    """`by` held a creature's name, or else the words for what stopped a fall."""
    other = next((who for who in entry.who if who != fact.who), None)
    if other is None and fact.what == "saved" and entry.kind == "fall":
        return replace(fact, by="", means=_MEANS.get(fact.by, "reaction"))
    return replace(fact, by_id=other)


def update_attempt(attempt: dict[str, Any]) -> None:
    command = msgpack.decode(attempt["command"], type=dict[str, Any])
    if command.get("type") == "TakeAction" and command.pop("name", None) == "rest":
        command["type"] = "Rest"
    elif command.pop("counter", False):
        command["type"] = "Counterattack"
        command.pop("on_its_turn", None)
    elif command.get("type") in ("RollTheRest", "Onward"):
        attempt["table_dice"] = False  # These asked for no rolls, so their answers hold none.
    attempt["command"] = msgpack.encode(command)
