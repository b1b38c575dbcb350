"""A process that works for the app, so that no key waits for it.

Each has a pipe of its own. A pool's workers share a queue, which one that is killed can leave locked.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any

Job = Callable[[Connection], None]


class Worker:
    def __init__(self, job: Job, threads_running: bool) -> None:
        """`job` is given the other end of the pipe that `send` and `receive` use."""
        self._pipe, workers_end = multiprocessing.Pipe()
        # Forking is the quickest start, but is safe only on Linux, and only before there are threads.
        if sys.platform == "linux" and not threads_running:
            process: type[BaseProcess] = multiprocessing.get_context("fork").Process
        else:
            process = multiprocessing.get_context("spawn").Process
        self._process = process(target=_run, args=(job, workers_end), daemon=True)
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
        return self._pipe.recv()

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
        job(pipe)


def _exit_with_parent() -> None:
    """However the parent ends, and however long the job in hand."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
