"""Each game's page plays as it says, and the pages on scene files leave no key out."""

import re
from pathlib import Path

import pytest

from support.games import GAMES
from topout_rules import play, read_scene, rules_called, start
from topout_rules.core.log import condensed
from topout_rules.fields.catalogue import KINDS, fields_of

DOCS = Path(__file__).parents[2] / "docs"
SRD_STATEMENT = (
    'This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the Coast LLC, '
    "available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0 "
    "International License, available at https://creativecommons.org/licenses/by/4.0/legalcode."
)


def page(name):
    return (DOCS / f"{name}.md").read_text("utf-8")


def block(text, kind):
    return re.search(rf"```{kind}\n(.*?)```", text, re.DOTALL)[1]


def log_of_example(text):
    state, log = start(read_scene(block(text, "toml scene")), 1).state, []
    for line in block(text, "text commands").splitlines():
        step = play(state, line)
        state, log = step.state, [*log, *step.log]
    return state, [entry.sentence for entry in condensed(log) if not entry.secret]


@pytest.mark.parametrize("game", GAMES)
def test_the_example_plays_as_the_page_says(game):
    text = page(f"games/{game}")
    state, log = log_of_example(text)
    assert state.rules == game
    assert log == block(text, "text log").splitlines()
    assert state.throws == 0  # Every roll is typed, so that a reader gets the same result.


@pytest.mark.parametrize("game", GAMES)
def test_every_key_of_a_scene_file_is_listed(game):
    keys = {key for kind in KINDS for key in fields_of(rules_called(game), kind)}
    assert keys - set(re.findall(r"`(\w+)[` ]", page("scenes") + page("events"))) == set()


@pytest.mark.parametrize("text", [page("games/5e"), rules_called("5e").help], ids=["manual", "help"])
def test_the_srd_is_credited_in_its_own_words(text):
    assert SRD_STATEMENT in " ".join(text.split())
    assert "We have adapted" in text
