"""States and commands as bytes, for a save. Anything that this version does not know is an error, never dropped."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from topout_rules.core import Command, RuleSet, State, replace, rules_of, shown


class _Named(msgspec.Struct):
    rules: str
    house: dict[str, msgspec.Raw]
    game: str = ""


def encode_state(state: State) -> bytes:
    return msgspec.json.encode(state)


def decode_state(data: bytes) -> State:
    """Raises `msgspec.ValidationError`, or `Refusal` for a game that is not known."""
    named: Any = msgspec.json.decode(data, type=_Named)
    state = _decoder_for(rules_of(named)).decode(data)
    # A climb from before there was a choice rolled each move, whatever its game now does.
    return state if "roll_each" in named.house else replace(state, house=replace(state.house, roll_each="move"))


@cache
def _decoder_for(rules: RuleSet) -> msgspec.json.Decoder[State]:
    generic: Any = State
    return msgspec.json.Decoder(generic[rules.sheet, rules.house])


def encode_command(command: Command) -> bytes:
    assert command.__struct_config__.tag, f"{type(command).__name__} needs a tag"
    return msgspec.msgpack.encode(command)  # Not JSON, which has no infinity for the height "top".


def decode_command(data: bytes) -> Command:
    """Raises `msgspec.ValidationError`."""
    values = msgspec.msgpack.decode(data, type=dict[str, Any])
    for kind in kinds_of(Command):
        if kind.__struct_config__.tag == (values.get("type") or None):
            return msgspec.convert(values, kind)
    raise msgspec.ValidationError(f"the command {shown(values.get('type'))}")


def kinds_of(base: type[Command]) -> Iterator[type[Command]]:
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)
