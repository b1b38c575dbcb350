import multiprocessing
import time
from contextlib import closing

import pytest

from support.games import scene
from topout.forecast.forecaster import Advice, Adviser, Forecaster
from topout_rules.forecast import Forecasting, Plan, forecast, quick_figures, suggest, summarise

GOOD, SLOW = scene("unbound"), scene("unbound", [{"length": 80}], ["Ana"])


def last_advice(adviser):
    advice = None
    while adviser.busy:
        advice = adviser.poll() or advice
        time.sleep(0.01)
    return advice


def test_it_answers_only_the_latest_question():
    with closing(Adviser()) as adviser:
        adviser.ask(GOOD)
        adviser.ask(SLOW)
        advice = last_advice(adviser)
        assert advice.figures == quick_figures(SLOW)
        assert advice.suggestions == suggest(SLOW)[:1] != []
        adviser.ask(GOOD)
        assert last_advice(adviser).suggestions == []


def test_the_editors_adviser_gives_only_the_verdict():
    with closing(Adviser(suggests=False)) as adviser:
        adviser.ask(SLOW)
        assert last_advice(adviser) == Advice(quick_figures(SLOW), [])


def test_it_goes_on_after_its_process_is_ended():
    others = set(multiprocessing.active_children())
    with closing(Adviser()) as adviser:
        adviser.ask(SLOW)
        (worker,) = set(multiprocessing.active_children()) - others
        worker.kill()
        assert last_advice(adviser) is None
        adviser.ask(GOOD)
        assert last_advice(adviser).figures == quick_figures(GOOD)


@pytest.mark.parametrize(("seed", "at_first", "in_the_end"), [(1, True, True), (3, False, True), (6, True, False)])
def test_workers_give_the_suggestions_of_a_single_process_whatever_the_first_runs_showed(seed, at_first, in_the_end):
    nearly_drags = scene("unbound", [{"length": 70}], ["Ana"])
    progress = Forecasting(Plan(nearly_drags, 120, seed))
    progress.play_a_batch()
    assert bool(summarise(progress).troubles) == at_first
    forecaster = Forecaster(progress)
    list(forecaster.play_all())
    assert forecaster.so_far() == forecast(nearly_drags, 120, seed)
    assert bool(forecaster.so_far().suggestions) == in_the_end
