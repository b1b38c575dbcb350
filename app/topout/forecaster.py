"""Plays a forecast's batches on every core, and hands over the figures as they come."""

import multiprocessing
import os
import signal
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import redirect_stderr

from topout_rules.forecast import Batch, Forecast, Plan, Tally, summarise

_MOST_WORKERS = 8


class Forecaster:
    def __init__(self, plan: Plan, threads_running: bool = False) -> None:
        self.plan, self.played = plan, 0
        self._tallies: dict[str, Tally] = defaultdict(Tally)
        # Forking is the quickest start, but is safe only on Linux, and only before there are threads.
        method = "fork" if sys.platform == "linux" and not threads_running else "spawn"
        # Starting a worker needs the real stderr, which Textual replaces.
        with redirect_stderr(sys.__stderr__):
            workers = min(os.cpu_count() or 1, _MOST_WORKERS)
            self._pool = multiprocessing.get_context(method).Pool(workers, _give_way)
        self._results = self._pool.imap_unordered(Batch.play, plan.batches())

    @property
    def done(self) -> bool:
        return self.played == self.plan.total_runs

    def collect(self, patience: float | None = None) -> int:
        """Take one batch, waiting for it at most this many seconds. Returns its number of runs."""
        try:
            variant, tally = self._results.next(patience)
        except (multiprocessing.TimeoutError, StopIteration):
            return 0
        self._tallies[variant].add(tally)
        self.played += tally.runs
        return tally.runs

    def play_all(self) -> Iterator[float]:
        """Wait for every batch, yielding the share that is done."""
        try:
            while self.collect():
                yield self.played / self.plan.total_runs
        finally:
            self.close()

    def so_far(self) -> Forecast | None:
        return summarise(self.plan, self._tallies) if len(self._tallies) == len(self.plan.variants) else None

    def close(self) -> None:
        self._pool.terminate()


def _give_way() -> None:
    """Ctrl+C is the parent's to handle, and the GM's keys come first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
