"""Each key and tap does what its owner saw when they decided, or does nothing and says why.

`HANDS_SCENES` lengthens the test, and `HANDS_SEED` is its first scene.
"""

import os
from random import Random

import pytest

from support.games import GAMES
from support.hands import SlowHands
from support.pilot import Gm, running
from support.strategies import mixed_scene
from topout.climb.session import Session
from topout.ui.screens.play.screen import PlayScreen
from topout.web.host import Host

PLAYED = (*GAMES, "highest")
FIRST, SCENES = int(os.environ.get("HANDS_SEED", "0")), int(os.environ.get("HANDS_SCENES", len(PLAYED)))


@pytest.mark.parametrize("seed", range(FIRST, FIRST + SCENES))
async def test_hands_are_slow(seed, monkeypatch):
    monkeypatch.setattr(Host, "SECONDS_AFTER_A_KEY", 0)
    monkeypatch.setattr(Host, "CHECK_SECONDS", 3600)
    random = Random(seed)
    session = Session.unsaved(mixed_scene(random, PLAYED[seed % len(PLAYED)]), seed)
    async with running(lambda: PlayScreen(session), (80, 24), Gm) as gm:
        hands = SlowHands(gm, random)
        try:
            await hands.play(seconds=80)
        finally:
            print(*hands.trail, hands.counts, sep="\n")  # pytest shows it for a failure.
    assert hands.counts["tap", "done"] or hands.counts["key", False, True]
