"""Reading format 2. Its states and entries only lack fields that have defaults, but some of its commands differ."""

from typing import Any

from msgspec import msgpack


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
