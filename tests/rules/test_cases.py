import tomllib
from pathlib import Path

import pytest

from topout_rules import Refusal, play, read_scene, report, start

CASES = tomllib.loads((Path(__file__).parents[1] / "data/cases.toml").read_text("utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_example(case):
    state = start(read_scene(case["scene"]), seed=1).state
    *earlier, last = case["script"]
    for line in earlier:
        state = play(state, line).state
    if case.get("refused"):
        with pytest.raises(Refusal):
            play(state, last)
        return
    result = report(play(state, last).state)
    climbers = {climber["name"]: climber for climber in result["climbers"]}
    assert case.get("state", {}).items() <= result.items()
    for name, expected in case["climbers"].items():
        assert {key: climbers[name][key] for key in expected} == expected
