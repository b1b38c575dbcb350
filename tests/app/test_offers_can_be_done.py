"""Whatever is offered can be done. `OFFERS_SCENES` lengthens the test, and `OFFERS_SEED` is its first scene."""

import os
from random import Random

import pytest

from support.games import MIXED_GAMES
from support.offers import Evening
from support.phones import Party
from support.saves import history, history_in
from support.strategies import mixed_scene
from topout.climb.intents import TypedLine

FIRST, SCENES = int(os.environ.get("OFFERS_SEED", "0")), int(os.environ.get("OFFERS_SCENES", "15"))


@pytest.mark.parametrize("seed", range(FIRST, FIRST + SCENES))
def test_whatever_is_offered_can_be_done(seed, tmp_path, record_property):
    random, path = Random(seed), tmp_path / "climb.topout"
    evening = Evening(mixed_scene(random, MIXED_GAMES[seed % len(MIXED_GAMES)]), random, path)
    try:
        evening.play(60)
        assert history_in(path) == history(evening.party.session.save)
    finally:
        print(*evening.trail, sep="\n")  # pytest shows it for a failure.
        evening.party.session.close()
    record_property("counts", dict(evening.counts))
    assert evening.counts.total() > evening.counts["refused"]


def test_a_fall_that_is_rerolled_can_be_floated_though_that_takes_no_dice():
    party = Party(seated=())
    party.gm("letgo Ana")
    party.gm_replies("fall")
    party.submit(TypedLine("reroll"))
    party.gm_replies("float 0")
    assert (party.controller.question, party.session.state.climbers[0].damage) == (None, 0)
