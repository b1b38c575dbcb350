"""A long job, done in a thread while a bar fills."""

from collections.abc import Generator
from contextlib import closing
from itertools import takewhile

from textual import work
from textual.app import ComposeResult
from textual.widgets import ProgressBar
from textual.worker import Worker, WorkerState, get_current_worker

from topout.ui.dialogs.base import CANCEL, Dialog


class ProgressDialog(Dialog[bool]):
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

    @work(thread=True, exit_on_error=False)
    def _run_job(self) -> None:
        with closing(self._job) as job:
            for share in takewhile(lambda _: not get_current_worker().is_cancelled, job):
                self._share = share

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        """A failure is raised once this has closed, to be shown on the screen beneath."""
        if event.state is WorkerState.SUCCESS:
            self.answer(True)
        elif event.state is WorkerState.ERROR and event.worker.error:
            self.answer(None)
            raise event.worker.error
