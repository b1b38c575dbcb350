import tomllib
from pathlib import Path

import pytest

from topout_rules import Refusal, play, read_scene, report, start

FILES = sorted((Path(__file__).parents[1] / "data").glob("*cases.toml"))
CASES = [case for path in FILES for case in tomllib.loads(path.read_text("utf-8"))["case"]]


def played(scene, script):
    state = start(read_scene(scene), seed=1).state
    for line in script:
        state = play(state, line).state
    return state


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_example(case):
    if case.get("refused"):
        *earlier, last = case["script"]
        state = played(case["scene"], earlier)
        with pytest.raises(Refusal):
            play(state, last)
        return
    result = report(played(case["scene"], case["script"]))
    assert case.get("state", {}).items() <= result.items()
    assert case.get("clocks", {}).items() <= {clock["name"]: clock["ticks"] for clock in result["clocks"]}.items()
    for side in ("climbers", "foes"):
        by_name = {creature["name"]: creature for creature in result[side]}
        for name, expected in case.get(side, {}).items():
            assert {key: by_name[name][key] for key in expected} == pytest.approx(expected)
