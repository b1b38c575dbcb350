"""Forecasts in other processes: a whole one on every core, and quick advice on one."""

import os
from collections import defaultdict
from collections.abc import Generator
from functools import partial
from itertools import count
from multiprocessing.connection import Connection

from msgspec import Struct
from msgspec.structs import replace

from topout.forecast.workers import Worker
from topout_rules import Refusal, Scene
from topout_rules.forecast import Forecast, Plan, Suggestion, Tally, Verdict, quick_verdict, suggest, summarise

_MOST_WORKERS = 8
# Enough that a worker never idles between two looks from a screen.
_BATCHES_AHEAD = 8


class Forecaster:
    """Hands over the figures as they come, and the suggestions last."""

    def __init__(self, plan: Plan, threads_running: bool = False) -> None:
        self.plan, self.played = plan, 0
        self._total_runs = plan.total_runs  # Worked out before any fork, so that no worker repeats it.
        self._tallies: dict[str, Tally] = defaultdict(Tally)
        self._suggestions: list[Suggestion] | None = None
        self._batch_numbers = count()
        cores = min(os.cpu_count() or 1, _MOST_WORKERS, self._total_runs)
        self._workers = [Worker(partial(_play_batches, plan), threads_running) for _ in range(cores)]
        for worker in self._workers * _BATCHES_AHEAD:
            worker.send(next(self._batch_numbers))

    @property
    def done(self) -> bool:
        return self._suggestions is not None

    def collect(self, patience: float | None = None) -> bool:
        """Take one result, waiting for it at most this many seconds. Returns whether there was one."""
        if self.done or not self._workers:
            return False
        worker = Worker.first_ready(self._workers, patience)
        if worker is None:
            return False
        try:
            result: tuple[str, Tally] | list[Suggestion] = worker.receive()
        except (EOFError, OSError):
            self.close()
            raise Refusal("The forecast stopped, because one of its processes was ended. Try it again.") from None
        if isinstance(result, list):
            self._suggestions = result
        else:
            self._count(worker, *result)
        return True

    def _count(self, worker: Worker, variant: str, tally: Tally) -> None:
        self._tallies[variant].add(tally)
        self.played += tally.runs
        if self.played < self._total_runs:
            worker.send(next(self._batch_numbers))
        elif troubles := summarise(self.plan, self._tallies).troubles:
            worker.send(troubles)
        else:
            self._suggestions = []

    def play_all(self) -> Generator[float, None, None]:
        """Wait for everything, yielding the share of the runs that is done."""
        try:
            while self.collect():
                yield self.played / self._total_runs
        finally:
            self.close()

    def so_far(self) -> Forecast | None:
        if len(self._tallies) < len(self.plan.variants):
            return None
        return replace(summarise(self.plan, self._tallies), suggestions=self._suggestions or [])

    def close(self) -> None:
        while self._workers:
            self._workers.pop().close()


def _play_batches(plan: Plan, pipe: Connection) -> None:
    """An order is a batch's number, or troubles to mend. Numbers only go up, and one past the last gets no answer."""
    batches = enumerate(plan.batches())
    while True:
        order = pipe.recv()
        if isinstance(order, tuple):
            pipe.send(suggest(plan.scene, plan.seed, order))
        elif batch := next((batch for number, batch in batches if number == order), None):
            pipe.send(batch.play())


class Advice(Struct, frozen=True):
    verdict: Verdict
    suggestions: list[Suggestion] | None
    """None while they are being looked for."""


class Adviser:
    """The quick verdict on a scene, and then its suggestions. Nothing here waits."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self.busy = False

    def ask(self, scene: Scene) -> None:
        """A scene, or a climb in progress. Any earlier question is dropped."""
        if self.busy:
            self.close()
        self._worker = self._worker or Worker(_advise, threads_running=True)
        self._worker.send(scene)
        self.busy = True

    def poll(self) -> Advice | None:
        """The newest advice since the last look, if any. If its process was ended, no more comes."""
        advice: Advice | None = None
        try:
            while self.busy and self._worker and Worker.first_ready([self._worker], 0):
                advice = self._worker.receive()
                self.busy = advice is None or advice.suggestions is None
        except (EOFError, OSError):
            self.close()
        return advice

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self.busy = None, False


def _advise(pipe: Connection) -> None:
    while True:
        scene = pipe.recv()
        verdict = quick_verdict(scene)
        if verdict.troubles:
            pipe.send(Advice(verdict, None))
        pipe.send(Advice(verdict, suggest(scene, troubles=verdict.troubles)))
