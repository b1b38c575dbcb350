"""Random commands as the lines of random events: whatever they set off, a step ends, and its state can be stored."""

from random import Random

import pytest
from msgspec.structs import replace

from support.games import GAMES
from support.strategies import random_scene, random_script, steps
from topout_rules import players_view, report
from topout_rules.core.dice import Dice
from topout_rules.core.state import WHOEVER, Clock, Effect, Event, When
from topout_rules.forecast.playout import Playout
from topout_rules.scene.review import reviewed
from topout_rules.stored import decode_state, encode_state
from topout_rules.view.climb import view_of

OWN_LINES = ("tick Tide", "tick Tide -2", "remove clock Tide", "check party on save 12 for 1d6 half", "finish Over")


def eventful(random, rules):
    scene = random_scene(random, rules)
    causes = [When(kind) for kind in ("start", "closing", "fail", "fall", "group fail")]
    causes += [When("opening", 2), When("height", height=scene.wall.top / 2), When("clock", name="Tide")]
    causes += [When("down", name=scene.climbers[0].name), When("result", name="success")]
    effects = [Effect(WHOEVER), Effect(WHOEVER, "stealth"), Effect("under Tide", "save", damage=Dice(1, 6), half=True)]

    def event():
        lines = [line.replace("Ana", "@who") for line in random_script(random, 3)] + [random.choice(OWN_LINES)]
        when, secret = random.choice(causes), random.random() < 0.3
        return Event("", effects=(random.choice(effects),), when=when, lines=tuple(lines), secret=secret)

    clocks = (Clock("Tide", 3, each_round=True, rise=2.0),)
    return reviewed(replace(scene, events=tuple(event() for _ in range(4)), clocks=clocks), as_written=False)


@pytest.mark.parametrize("number", range(15))
def test_any_events(number):
    random = Random(number)
    scene = eventful(random, GAMES[number % len(GAMES)])
    for step in steps(scene, random_script(random, 20)):
        assert decode_state(encode_state(step.state)) == step.state
        public, entries = players_view(step.state, step.log)
        assert all(entry["sentence"] for entry in report(public, entries)["log"])
        assert view_of(step.state).finished == view_of(public).finished
    assert Playout(step.state, "1").play(20, 1000).rounds <= 20
