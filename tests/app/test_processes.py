"""A killed command or worker leaves no hang, no traceback, no orphan and no scratch file."""

import multiprocessing
import signal
import time
from contextlib import closing
from pathlib import Path

import pytest

from support.games import scene
from support.processes import errors_after, topout_process
from support.saves import play_lines
from topout.climb.session import Session
from topout.forecast.forecaster import Forecaster
from topout_rules import Refusal
from topout_rules.forecast import Forecasting, Plan, forecast


def test_a_killed_worker_stops_the_forecast_with_a_message():
    others = set(multiprocessing.active_children())
    with closing(Forecaster(Forecasting(Plan(scene(), 1_000_000)))) as forecaster:
        (set(multiprocessing.active_children()) - others).pop().kill()
        with pytest.raises(Refusal, match="one of its processes was ended"):
            list(forecaster.play_all())
    assert set(multiprocessing.active_children()) == others


@pytest.mark.parametrize("cores", [1, 3])
def test_any_number_of_workers_stop_the_what_ifs_where_a_single_process_does(monkeypatch, cores):
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    climb = scene(section=[{"length": 9}], climber=["Ana"])
    forecaster = Forecaster(Forecasting(Plan(climb, seed=3)), threads_running=True)
    assert list(forecaster.play_all())[-1] == 1
    assert forecaster.so_far() == forecast(climb, seed=3)
    assert forecaster.so_far().with_rope.runs < 250


ANNOUNCED_FORECAST = """
from topout.forecast.forecaster import Forecaster, Worker
collect = Forecaster.collect
def announced(self):
    # Once they are all at work. On Windows, Python itself complains in one that is orphaned as it starts.
    for worker in self._orders:
        Worker.first_ready([worker], None)
    Forecaster.collect = collect
    print(flush=True)
    return collect(self)
Forecaster.collect = announced
"""


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_the_workers_end_quietly_with_their_parent(stop):
    with topout_process("forecast", "gull-stair", "--runs", "1000000", first=ANNOUNCED_FORECAST) as process:
        process.stdout.readline()
        # The workers share these pipes, so they close only when the last worker has gone.
        errors = errors_after(process, stop)
    assert errors == ""
    assert process.returncode != 0


@pytest.mark.parametrize("stop", [name for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)])
def test_a_stopped_export_leaves_no_file(stop):
    with closing(play_lines(Session.unsaved(scene(), 1), *[f"note {n}" for n in range(1000)])) as session:
        session.save.write_to(Path("s.topout"))
    with topout_process("export", "s.topout", "-o", "out.cast") as process:
        while process.poll() is None and not list(Path().glob("*.part")):
            time.sleep(0.005)
        errors = errors_after(process, stop)
    assert errors == ""
    assert process.returncode == 128 + signal.Signals[stop]
    assert [path.name for path in Path().iterdir()] == ["s.topout"]
