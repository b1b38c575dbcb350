"""A long job, done in a thread while a bar fills."""

from collections.abc import Generator
from contextlib import closing
from typing import Literal

from textual import work
from textual.app import ComposeResult
from textual.widgets import ProgressBar
from textual.worker import Worker, WorkerState, get_current_worker

from topout.ui.dialogs.base import CANCEL, Dialog
from topout_rules import Refusal

JobResult = Refusal | Literal[True]


class ProgressDialog(Dialog[JobResult]):
    """The job yields the share of its work that is done. Esc closes it, so that it can clear up."""

    HINTS = (CANCEL,)

    def __init__(self, title: str, job: Generator[float, None, None]) -> None:
        super().__init__(title)
        self._job, self._share = job, 0.0

    def compose_body(self) -> ComposeResult:
        yield ProgressBar(total=1, show_eta=False)

    def on_mount(self) -> None:
        self.set_interval(0.05, lambda: self.query_one(ProgressBar).update(progress=self._share))
        self._run_job()

    @work(thread=True)
    def _run_job(self) -> JobResult | None:
        try:
            with closing(self._job) as job:
                for share in job:
                    self._share = share
                    if get_current_worker().is_cancelled:
                        return None
        except Refusal as refusal:
            return refusal
        return True

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.state in (WorkerState.SUCCESS, WorkerState.ERROR):
            self.answer(event.worker.result)
