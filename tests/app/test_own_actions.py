"""A game's own action is one class. The game is registered after the screen was imported, as an installed one is."""

import pytest

from support import scramble
from support.pilot import playing
from topout.controls.catalogue import play_controls
from topout.controls.control import Keymap
from topout.settings import settings_path
from topout_rules import RULE_SETS, register, unregister
from topout_rules.core.game_parts import Cost
from topout_rules.core.happenings import Did
from topout_rules.engine.action import HelpingAction, actions_of

PARTY = {"rules": "scramble", "climber": ["Ana", "Bo"]}


class Cheer(HelpingAction, frozen=True, tag="Cheer"):
    name, title, summary = "cheer", "Cheer on", "Shout somebody up the wall"
    letter, key, cost = "y", "X", Cost.ACTION

    def resolve(self, table, result):
        table.record(Did(table[self.helper], f"cheers {table[self.who].name} on"))


@pytest.fixture(autouse=True)
def registered():
    class Cheering(scramble.Scramble):
        actions = (Cheer,)

    register(Cheering())
    yield
    unregister("scramble")


async def test_it_has_a_command_a_place_on_the_list_a_key_a_palette_row_and_help():
    async with playing((160, 50), **PARTY) as gm:
        for keys in (":cheer Bo by Ana<enter>", "<enter>y", "X", "/shout somebody<enter>"):
            assert (await gm.type(keys)).news == "Ana cheers Bo on.", keys
            await gm.type("u")
        pages = gm.screen.help_pages()
        assert any(key == "X" and Cheer.summary in says for _, terms in pages["Keys"] for key, says in terms)
        assert any("cheer NAME by HELPER" in usage for usage, _ in pages["Commands"][0][1])


async def test_its_key_can_be_remapped_even_to_one_of_the_apps():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('[keys]\ncheer = "N"\n')
    async with playing(**PARTY) as gm:
        assert "does nothing" in (await gm.type("X")).notice
        assert (await gm.type("N")).news == "Ana cheers Bo on."
        assert gm.screen.prompt.question is None


@pytest.mark.parametrize(("key", "owner"), [("u", "undo"), ("c", "climb"), ("7", None)])
def test_it_takes_no_key_from_the_app_or_from_a_shared_action(monkeypatch, key, owner):
    monkeypatch.setattr(Cheer, "key", key)
    keymap = Keymap(play_controls(RULE_SETS["scramble"]), {})
    assert getattr(keymap.by_key.get(key), "id", None) == owner
    assert keymap.labels["cheer"] == ":cheer"


def test_two_games_can_each_have_the_same_key(monkeypatch):
    monkeypatch.setattr(Cheer, "key", key := actions_of(RULE_SETS["artifact"])["rest"].key)
    owners = [Keymap(play_controls(RULE_SETS[game]), {}).by_key[key].id for game in ("scramble", "artifact")]
    assert owners == ["cheer", "rest"]
