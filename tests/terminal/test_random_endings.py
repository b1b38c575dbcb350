"""Seeded keys and resizes at awkward moments, and then an end from outside."""

import os
import random

import pytest

from support.endings import ENDINGS, PLAY, DoomedApp

CASES, SEED = int(os.environ.get("MONKEY_ENDINGS", 3)), os.environ.get("MONKEY_SEED", "")
SIZES = [(20, 5), (40, 12), (80, 24), (110, 30), (200, 60), (200, 6), (24, 50)]
# No key quits, and none is a slash or a dot, so no file name that is typed can lead out of the test's folder.
SCREEN_CHANGES = ["?", "%", "m", "i", "p", "w", "P", "\x10", "mi\r", "mn", "mns30\rcAl\r"]
OTHER_KEYS = [" ", "a", "A", "u", "j", "\r", "\t", "12", "\x1b[6~"]
PAUSES = [0, 0, 0.012, 0.012, 0.05, 0.2]
ESCAPE = "\x1b[27u"  # Unlike a bare Esc, it needs no pause after it.
THERE_AND_BACK = [("?", ESCAPE), ("Y", ESCAPE), ("\x10", ESCAPE)]


def misbehave(dice, app):
    for keys in dice.choice([[dice.choice(SCREEN_CHANGES)], [dice.choice(OTHER_KEYS)], dice.choice(THERE_AND_BACK)]):
        app.send(keys)
        app.read_for(dice.choice(PAUSES))
        if dice.random() < 0.4:
            app.resize(*dice.choice(SIZES))
            app.read_for(dice.choice(PAUSES))


@pytest.mark.parametrize("case", range(CASES))
def test_random_keys_resizes_and_an_end_from_outside_leave_nothing_behind(case):
    dice = random.Random(f"{SEED}{case}")
    with DoomedApp(ENDINGS[case % len(ENDINGS)], dice.choice([PLAY, PLAY, ()])) as app:
        app.wait_for("Quit")
        for _ in range(dice.randrange(1, 20)):
            misbehave(dice, app)
        app.end()
        app.assert_clean_exit()
