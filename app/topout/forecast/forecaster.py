"""Forecasts in other processes: a whole one on every core, and quick advice on one."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, redirect_stderr, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Any, NamedTuple

from msgspec import Struct

from topout_rules import Refusal, Scene, replace
from topout_rules.forecast import Figures, Forecast, Forecasting, Plan, Suggestion, quick_figures, suggest, summarise

Job = Callable[[Any], Iterable[object]]
"""It takes an order, and gives the answers to send back."""


class Worker:
    """A process with a pipe of its own. A pool's workers share a queue, which one that is killed can leave locked."""

    def __init__(self, job: Job, threads_running: bool) -> None:
        self._pipe, workers_end = multiprocessing.Pipe()
        # Forking is the quickest start, but is safe only on Linux, and only before there are threads.
        context: Any = multiprocessing.get_context(
            "fork" if sys.platform == "linux" and not threads_running else "spawn"
        )
        self._process = context.Process(target=_run, args=(job, workers_end), daemon=True)
        # Starting a worker needs the real stderr, which Textual replaces.
        with redirect_stderr(sys.__stderr__), workers_end:
            self._process.start()

    def send(self, order: object) -> None:
        with suppress(OSError):  # A worker that has died is noticed by `receive`.
            self._pipe.send(order)

    def receive(self) -> Any:
        """From a worker that is ready. Raises EOFError or OSError if it has died."""
        if not self._pipe.poll():
            raise EOFError
        if isinstance(answer := self._pipe.recv(), Refusal):
            raise answer
        return answer

    @staticmethod
    def first_ready(workers: Sequence["Worker"], patience: float | None) -> "Worker | None":
        """One that has sent something or has died, within this many seconds."""
        # On Windows, the pipe of a worker that dies as it starts never closes, so its process is watched too.
        owners: dict[Any, Worker] = {
            sign: worker for worker in workers for sign in (worker._pipe, worker._process.sentinel)
        }
        return next((owners[sign] for sign in wait(list(owners), patience)), None)

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _run(job: Job, pipe: Connection) -> None:
    # Ctrl+C is the parent's to handle, and the GM's keys come first.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            try:
                for answer in job(pipe.recv()):
                    pipe.send(answer)
            except Refusal as refusal:  # A game's formula has failed on values that only these runs have met.
                pipe.send(refusal)


def _exit_with_parent() -> None:
    """However the parent ends, and however long the job in hand."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


_MOST_WORKERS = 8
# Enough that a worker never idles between two looks from a screen.
_BATCHES_AHEAD = 4


class _Order(NamedTuple):
    """A batch to play or, with none, a search for what would mend these troubles."""

    batch: tuple[str, range] | None = None
    troubles: tuple[str, ...] = ()


class Forecaster:
    """Hands over the figures as they come, and the suggestions last."""

    def __init__(self, progress: Forecasting, threads_running: bool = False) -> None:
        self.progress = progress
        self._suggestions: dict[tuple[str, ...], list[Suggestion]] = {(): []}
        """By the troubles that they mend."""
        self._troubles: tuple[str, ...] | None = None
        """As they looked early on, and then as they are in the end."""
        cores = min(os.cpu_count() or 1, _MOST_WORKERS, progress.wanted)
        self._orders = {
            Worker(partial(_follow_order, progress.plan), threads_running): deque[_Order]() for _ in range(cores)
        }
        """Those that each worker has yet to answer."""
        self._give_orders()

    @property
    def done(self) -> bool:
        return self.progress.done and self._troubles in self._suggestions

    def collect(self, patience: float | None = None) -> bool:
        """Take one result, waiting for it at most this many seconds. Returns whether there was one."""
        if self.done or not self._orders or not (worker := Worker.first_ready(list(self._orders), patience)):
            return False
        try:
            result = worker.receive()
        except (EOFError, OSError):
            self.close()
            raise Refusal("The forecast stopped, because one of its processes was ended. Try it again.") from None
        if (order := self._orders[worker].popleft()).batch:
            self.progress.add(*order.batch, result)
        else:
            self._suggestions[order.troubles] = result
        self._give_orders()
        return True

    def _give_orders(self) -> None:
        self._seek_suggestions()
        for worker in list(self._orders) * _BATCHES_AHEAD:
            has_room = len(self._orders[worker]) < _BATCHES_AHEAD and not self._is_mending(worker)
            if has_room and (batch := self.progress.next_batch()):
                self._order(worker, _Order(batch))

    def _seek_suggestions(self) -> None:
        """A search takes one worker a long time, so it starts on the troubles that a tenth of the runs show."""
        progress = self.progress
        is_time_to_guess = self._troubles is None and progress.tallies["base"].runs * 10 >= progress.plan.runs
        if (is_time_to_guess or progress.done) and (troubles := summarise(progress).troubles) != self._troubles:
            self._troubles = troubles
            if troubles not in self._suggestions:
                self._order(min(self._orders, key=self._is_mending), _Order(troubles=troubles))

    def _is_mending(self, worker: Worker) -> bool:
        return any(order.troubles for order in self._orders[worker])

    def _order(self, worker: Worker, order: _Order) -> None:
        self._orders[worker].append(order)
        worker.send(order)

    def play_all(self) -> Generator[float, None, None]:
        """Wait for everything, yielding the share of the runs that is done."""
        with closing(self):
            while self.collect():
                yield self.progress.counted / self.progress.wanted

    def so_far(self) -> Forecast:
        """Once the scene itself has had a run."""
        forecast = summarise(self.progress)
        return replace(forecast, suggestions=self._suggestions[forecast.troubles]) if self.done else forecast

    def close(self) -> None:
        while self._orders:
            self._orders.popitem()[0].close()


def _follow_order(plan: Plan, order: _Order) -> Iterator[object]:
    yield plan.batch(*order.batch).play() if order.batch else suggest(plan.scene, plan.seed, order.troubles)


class Advice(Struct, frozen=True):
    figures: Figures
    suggestions: list[Suggestion] | None
    """None while they are being looked for."""


class Adviser:
    """The quick verdict on a scene, and then its first suggestion, if that is wanted. Nothing here waits."""

    def __init__(self, suggests: bool = True) -> None:
        self._job = partial(_advise, int(suggests))
        self._worker: Worker | None = None
        self.busy = False

    def ask(self, scene: Scene) -> None:
        """A scene, or a climb in progress. Any earlier question is dropped."""
        if self.busy:
            self.close()
        self._worker = self._worker or Worker(self._job, threads_running=True)
        self._worker.send(scene)
        self.busy = True

    def poll(self) -> Advice | None:
        """The newest advice since the last look, if any. If its process was ended, no more comes."""
        advice: Advice | None = None
        try:
            while self.busy and self._worker and Worker.first_ready([self._worker], 0):
                advice = self._worker.receive()
                self.busy = advice is None or advice.suggestions is None
        except (EOFError, OSError, Refusal):
            self.close()
        return advice

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self.busy = None, False


def _advise(most_suggestions: int, scene: Scene) -> Iterator[Advice]:
    figures = quick_figures(scene)
    if figures.troubles and most_suggestions:
        yield Advice(figures, None)
    yield Advice(figures, suggest(scene, troubles=figures.troubles, most=most_suggestions))
