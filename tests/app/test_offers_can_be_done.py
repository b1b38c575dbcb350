"""Whatever is offered can be done. `OFFERS_SCENES` lengthens the test, and `OFFERS_SEED` is its first scene."""

import os
from random import Random

import pytest

from support.games import GAMES
from support.offers import Evening
from support.saves import history, history_in
from support.strategies import mixed_scene

FIRST, SCENES = int(os.environ.get("OFFERS_SEED", "0")), int(os.environ.get("OFFERS_SCENES", "15"))


@pytest.mark.parametrize("seed", range(FIRST, FIRST + SCENES))
def test_whatever_is_offered_can_be_done(seed, tmp_path, record_property):
    random, path = Random(seed), tmp_path / "climb.topout"
    evening = Evening(mixed_scene(random, GAMES[seed % len(GAMES)]), random, path)
    try:
        evening.play(60)
        assert history_in(path) == history(evening.party.session.save)
    finally:
        print(*evening.trail, sep="\n")  # pytest shows it for a failure.
        evening.party.session.close()
    record_property("counts", dict(evening.counts))
    assert evening.counts.total() > evening.counts["refused"]
