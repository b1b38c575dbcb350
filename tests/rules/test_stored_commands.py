"""Every command, in the bytes that 0.2.0 wrote. A save needs them to reroll, and to ask a waiting question again."""

from pathlib import Path

import pytest
from msgspec import msgpack

from topout_rules.stored import decode_command, encode_command

FROZEN = Path(__file__).parents[1] / "data" / "format-2-commands.txt"
"""Never remade. Each line is what the command was called then, and its bytes in hex."""
STORED = [line.split() for line in FROZEN.read_text("ascii").splitlines()]


def test_all_42_commands_are_there():
    assert len({name for name, _ in STORED}) == 42


@pytest.mark.parametrize("stored", [stored for _, stored in STORED], ids=[name for name, _ in STORED])
def test_a_stored_command_is_read_whole(stored):
    data = bytes.fromhex(stored)
    assert msgpack.decode(data).items() <= msgpack.decode(encode_command(decode_command(data))).items()
