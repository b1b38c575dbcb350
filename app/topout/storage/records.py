"""What a save holds, and each thing as the bytes that are stored."""

import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from topout.storage import old_formats
from topout.storage.database import FORMAT
from topout_rules import Answer, Command, Entry, Refusal, State, stored

_STATE_DECODERS = {1: old_formats.state_of_format_1} | dict.fromkeys(range(2, FORMAT + 1), stored.decode_state)
_ENTRY_DECODERS: dict[int, Callable[[bytes], Entry]] = {
    1: old_formats.entry_of_format_1,
    2: old_formats.entry_of_format_2_or_3,
    3: old_formats.entry_of_format_2_or_3,
    FORMAT: lambda body: msgspec.json.decode(zlib.decompress(body), type=Entry),
}


class SavedStep(msgspec.Struct, frozen=True):
    """The climb just after one step. Log entries are numbered from 1."""

    number: int
    typed: str
    """The line of the command language, if the step came from one."""
    state: State
    entries: tuple[Entry, ...]
    log_end: int


class Attempt(msgspec.Struct, frozen=True):
    """A command with its answers: all of them for a step that was taken, those so far for one that waits."""

    command: Command
    answers: tuple[Answer, ...] = ()
    table_dice: bool = False
    typed: str = ""
    decisions: bool = False
    """A fall stops to ask what the players do."""
    reroll: bool = False
    """It takes the place of the step before."""
    asked_of: tuple[int, ...] = ()
    """The climbers whose players make their own rolls even without table dice."""
    totals: tuple[tuple[int, Answer], ...] = ()
    """By climber, those that are in of the rolls which are asked for together."""


class Branch(msgspec.Struct, frozen=True):
    """A line of play that was left, and where it had got to."""

    id: int
    last_step: int
    round: int


# A format 1 file lacks the columns that have defaults here, so `SELECT *` reads both formats.
class ClimbRow(NamedTuple):
    current_step: int
    awaited_from: str
    awaited_roll: str
    """These two are format 1's, and are left empty."""
    pending: bytes | None = None
    stamp: bytes | None = None
    basis: bytes = b""
    """The opening state. As zlib's dictionary for every step's, it leaves them a fifth of the size."""


class StepRow(NamedTuple):
    number: int
    command: str
    round: int
    log_start: int
    log_end: int
    state: bytes
    format: int = 1
    attempt: bytes | None = None
    branch: int = 0


class EntryRow(NamedTuple):
    number: int
    kind: str
    who: str
    body: bytes
    format: int = 1


class _StoredAttempt(Attempt, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    command: bytes  # type: ignore[assignment]
    format: int = 2


def _compressed(json: bytes, basis: bytes) -> bytes:
    compressor = zlib.compressobj(zdict=basis)
    return compressor.compress(json) + compressor.flush()


def encode_state(state: State, basis: bytes) -> bytes:
    return _compressed(stored.encode_state(state), basis)


def decode_state(row: StepRow, basis: bytes) -> State:
    try:
        return _STATE_DECODERS[_known_format(row)](zlib.decompressobj(zdict=basis).decompress(row.state))
    except Refusal as unknown_game:
        raise msgspec.ValidationError(str(unknown_game)) from None


def with_title(title: str, basis: bytes, state: bytes) -> bytes:
    """A stored state of any format, changed in nothing else."""
    values = msgspec.json.decode(zlib.decompressobj(zdict=basis).decompress(state), type=dict[str, msgspec.Raw])
    return _compressed(msgspec.json.encode({**values, "title": title}), basis)


def encode_entry(number: int, entry: Entry) -> EntryRow:
    who = f" {' '.join(map(str, entry.who))} "
    return EntryRow(number, entry.kind, who, zlib.compress(msgspec.json.encode(entry)), FORMAT)


@lru_cache(maxsize=128)  # Each step of a replay or a page reads the end of the log again.
def decode_entry(row: EntryRow) -> Entry:
    return _ENTRY_DECODERS[_known_format(row)](row.body)


def encode_attempt(attempt: Attempt) -> bytes:
    values: dict[str, Any] = msgspec.structs.asdict(attempt) | {"command": stored.encode_command(attempt.command)}
    return msgspec.msgpack.encode(_StoredAttempt(**values, format=FORMAT))


def decode_attempt(data: bytes | None) -> Attempt | None:
    if data is None:
        return None
    values: dict[str, Any] = msgspec.structs.asdict(msgspec.msgpack.decode(data, type=_StoredAttempt))
    if values.pop("format") == 2:
        old_formats.update_attempt_of_format_2(values)
    values["command"] = stored.decode_command(values["command"])
    return Attempt(**values)


def _known_format(row: StepRow | EntryRow) -> int:
    if row.format not in _STATE_DECODERS:
        raise msgspec.ValidationError(f"a step in format {row.format}")
    return row.format
