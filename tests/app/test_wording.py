"""The log is data first and words last, so rewording it changes nothing else."""

import sqlite3
from codecs import encode
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from support.games import GAMES, scene
from support.saves import play_lines
from support.strategies import random_scene, random_script, steps
from topout.climb.playback import recaps_of
from topout.climb.players import PlayersScene
from topout.climb.session import Session
from topout.storage.save import Save
from topout_rules import players_view
from topout_rules.core import happenings
from topout_rules.core.board import Board
from topout_rules.core.log import LoggedRoll
from topout_rules.recap import recap

DATA = Path(__file__).parents[1] / "data"


def garbled(words):
    return encode(words, "rot13")


def data_in(entries):
    return [
        (one.kind, one.who, one.facts, bool(one.headline), [replace(roll, purpose="") for roll in one.rolls])
        for one in entries
    ]


def behaviour(rules):
    """All of some random games but their words."""
    blank, seen = PlayersScene.of(Session.unsaved(scene(), 1).save), []
    for seed in range(8):
        random = Random(seed)
        played = list(steps(random_scene(random, rules), random_script(random)))
        for step in played:
            public = blank.with_news(players_view(step.state, step.log)[1])
            seen.append((step.state, data_in(step.log), data_in(public.own_cards[0].news)))
        seen.append([len(text.split()) for text in recap(played[-1].state, [step.log for step in played]).paragraphs])
    return seen


@pytest.mark.parametrize("rules", GAMES)
def test_rewording_the_log_and_every_rolls_purpose_changes_no_behaviour(rules, monkeypatch):
    plain, entry_of, attempt = behaviour(rules), happenings._entry, Board.attempt

    def reworded(*arguments):
        entry = entry_of(*arguments)
        details = tuple(map(garbled, entry.details))
        return replace(entry, sentence=garbled(entry.sentence), headline=garbled(entry.headline), details=details)

    def renamed(board, who, check, purpose, *rest, **more):
        return attempt(board, who, check, garbled(purpose), *rest, **more)

    monkeypatch.setattr(happenings, "_entry", reworded)
    monkeypatch.setattr(Board, "attempt", renamed)
    assert behaviour(rules) == plain


def test_an_entry_has_its_roll_as_data():
    session = Session.unsaved(
        scene(rules="5e", roll_each="move", climber=[{"name": "Ana", "athletics": 3}], section=[{"length": 90}]), 1
    )
    (roll,) = play_lines(session, "set section 1 dc 2", "set Ana bonus +2", "climb Ana").now.entries[0].rolls
    (face,) = roll.faces
    behind = (f"1d20: {face}; +3 Athletics", "+2 from the GM")
    assert roll == LoggedRoll(0, "Ana", "climb from 0 ft", "1d20+3", (face,), face + 5, "DC 2", "success", 1, behind)


def test_a_climber_who_is_called_as_a_rope_is_still_a_friend():
    party = [{"name": name, "height": 30, "hp": 30} for name in ("Ana", "floating")]
    session = Session.unsaved(scene(rules="5e", climber=party, section=[{"length": 90, "dc": 5}]), 1)
    (story,) = recaps_of([play_lines(session, "letgo Ana catch floating 20").save])
    assert story.paragraphs[0].endswith("but floating makes the catch.")


def test_the_words_in_an_entry_of_format_3_are_read_as_data(tmp_path):
    old = {"kind": "fall", "sentence": "The rope catches Ana at 3 m.", "who": [0], "round": 1}
    old["facts"] = [{"what": "saved", "who": 0, "name": "Ana", "by": "the rope"}]
    old["progress"] = {"name": "Ana", "verb": "", "place": "the ground"}
    (path := tmp_path / "old.topout").write_bytes((DATA / "format-3-5e.topout").read_bytes())
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE entry SET body = ? WHERE number = 1", (json.encode(old),))
    with closing(Save.open(path)) as save:
        entry = save.log(1)[0]
        shown = PlayersScene.of(save).entries
    assert (entry.facts[0].means, entry.facts[0].by, entry.progress.where) == ("rope", "", "on the ground")
    assert any(one.details for one in shown)
