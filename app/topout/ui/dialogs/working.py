"""A long job, done in slices between keys."""

from collections.abc import Generator
from time import monotonic

from msgspec.structs import replace

from topout.draw.panes import Panes, Size, with_prompt
from topout.draw.text import Span, bar
from topout.ui.dialogs.base import CANCEL, CANCEL_KEYS, Dialog, Then

_SLICE = 0.03


class Working(Dialog, frozen=True):
    hints = (CANCEL,)
    busy = True

    label: str
    job: Generator[float, None, None]
    """Yields the share of the work that is done."""
    then: Then
    share: float = 0.0

    def press(self, key: str) -> Dialog | None:
        if key not in CANCEL_KEYS:
            return self
        self.job.close()
        return None

    def advance(self) -> Dialog | None:
        until = monotonic() + _SLICE
        for share in self.job:
            if monotonic() > until:
                return replace(self, share=share)
        return self.then()

    def over(self, panes: Panes, size: Size) -> Panes:
        return with_prompt(
            panes, size, [(Span(f" {self.label} {self.share:4.0%} ", "bold"), *bar(self.share, 30, "accent"))]
        )
