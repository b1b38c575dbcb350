"""The forecast of events, clocks and endings."""

import pytest

from support.games import scene
from topout_rules.forecast.figures import figures_of, quick_figures
from topout_rules.forecast.playout import Batch, state_of

NIGHT = {"when": "clock Dusk", "do": ["finish Night falls"]}


def figures(runs=20, **keys):
    state = state_of(scene("5e", climber=["Ana"], **keys))
    return figures_of(state, Batch(state, False, 1, range(runs)).play())


def test_the_shares_are_those_of_the_dice():
    """Two successes before a failure, at 65% each."""
    keys = {"section": [{"length": 30, "dc": 10}], "clock": [{"name": "Dusk", "size": 1}, {"name": "Idle", "size": 1}]}
    result = figures(
        600,
        house={"roll_each": "move", "fall_margin": "none"},
        event=[{"when": "fail", "do": ["tick Dusk"]}, NIGHT],
        **keys,
    )
    assert result.clocks == {"Dusk": pytest.approx(1 - 0.65**2, abs=0.05), "Idle": 0}
    assert result.endings == {"Night falls": result.clocks["Dusk"]}
    assert result.all_reach_goal == pytest.approx(1 - result.clocks["Dusk"])
    assert 'It ends with "Night falls" in' in result.verdict


@pytest.mark.parametrize(
    ("clock", "events"),
    [
        ({"each_round": True}, []),
        ({}, [{"when": "round", "do": ["tick Dusk"]}]),
        ({}, [{"when": "round 41", "do": ["tick Dusk 40"]}]),
    ],
)
def test_a_clock_that_is_still_running_is_no_stall(clock, events):
    keys = {"section": [{"length": 30, "dc": 99}], "clock": [{"name": "Dusk", "size": 40} | clock]}
    result = figures(2, event=[*events, NIGHT], **keys)
    assert (result.stalls, result.endings, result.rounds.median) == (0, {"Night falls": 1}, 40)
    assert figures(2, event=events, **keys).stall_causes == {"no roll can succeed on Section 1": 1}


def test_the_quick_verdict_names_a_likely_ending():
    late = scene("5e", [{"length": 300, "holds": "large"}], event=[{"when": "round 3", "do": ["finish Too late."]}])
    assert quick_figures(late).summary.endswith('"Too late" in every run')
