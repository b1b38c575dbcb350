"""Every command, in the bytes that 0.2.0 wrote. A save needs them to reroll, and to ask a waiting question again."""

from pathlib import Path

import pytest
from msgspec import msgpack

from support.games import GAMES
from topout.storage.records import decode_attempt
from topout_rules import rules_called
from topout_rules.core.table import Command
from topout_rules.engine.action import actions_of
from topout_rules.games.artifact.resting import Rest
from topout_rules.games.unbound.rules import Counterattack
from topout_rules.stored import encode_command, kinds_of

FROZEN = Path(__file__).parents[1] / "data" / "format-2-commands.txt"
"""Never remade. Each line is what the command was called then, and its bytes in hex."""
STORED = [line.split() for line in FROZEN.read_text("ascii").splitlines()]


def test_all_42_commands_are_there():
    assert len({name for name, _ in STORED}) == 42


def read(stored, table_dice=False):
    attempt = {"command": bytes.fromhex(stored), "answers": [], "table_dice": table_dice, "typed": ""}
    return decode_attempt(msgpack.encode(attempt | {"decisions": True, "reroll": False}))


@pytest.mark.parametrize("stored", [stored for _, stored in STORED], ids=[name for name, _ in STORED])
def test_a_stored_command_is_read_whole(stored):
    then, command = msgpack.decode(bytes.fromhex(stored)), read(stored).command
    if then["type"] == "TakeAction":
        assert command == Rest(then["who"])
    elif then.pop("counter", False):
        assert command == Counterattack(then["foe"], then["who"])
    else:
        assert then.items() <= msgpack.decode(encode_command(command)).items()


def test_playing_on_still_asks_for_no_rolls_where_it_did_not():
    assert not read(dict(STORED)["Onward"], table_dice=True).table_dice
    assert read(dict(STORED)["Climb"], table_dice=True).table_dice


def test_no_two_commands_share_a_tag_and_every_action_has_one():
    tags = [kind.__struct_config__.tag for kind in kinds_of(Command) if kind.__module__.startswith("topout_rules")]
    assert len(set(filter(None, tags))) == len(list(filter(None, tags))) > 42
    assert all(kind.__struct_config__.tag for game in GAMES for kind in actions_of(rules_called(game)).values())
