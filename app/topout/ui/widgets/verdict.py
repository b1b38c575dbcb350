"""One line on how a scene is likely to go. Another process works it out, so no key waits for it."""

import asyncio
from collections.abc import Sequence

from textual import work
from textual.reactive import var

from topout.forecast.forecaster import Adviser
from topout.render.panes import Size
from topout.render.text import Row, Span, wrap
from topout.ui.widgets.rows import RowsWidget
from topout_rules import Scene
from topout_rules.forecast import Verdict

_SECONDS_BETWEEN_LOOKS = 0.03


class VerdictLine(RowsWidget):
    DELAY = 0.03
    """Seconds in which a change is drawn, before the work on it starts."""

    scene: var[Scene | None] = var(None)
    verdict: var[Verdict | None] = var(None)
    """For this scene, and never for an earlier one."""

    def __init__(self, forecast_key: str) -> None:
        super().__init__()
        self._forecast_key, self._adviser = forecast_key, Adviser(suggests=False)

    def draw(self, size: Size) -> Sequence[Row]:
        lines = wrap([Span("Verdict: ", "bold"), *self._words()], size.width - 2)
        # It keeps its height while it waits, so that the list above it does not jump.
        if self.verdict or not self.scene:
            self.styles.height = len(lines)
        return [(Span(" "), *line) for line in lines]

    def _words(self) -> list[Span]:
        if self.verdict is None:
            return [Span("working it out…" if self.scene else "it needs a wall and a climber.", "muted")]
        if not self.verdict.troubles:
            return [Span(f"{self.verdict.text}.", "good")]
        remedy = f" {self._forecast_key} suggests what to change."
        if self.verdict.rounds is None:  # Its text has already said why.
            return [Span(f"{self.verdict.text}.", "warn bold"), Span(remedy, "muted")]
        return [Span(f"{self.verdict.text}. "), Span(self.verdict.warning, "warn bold"), Span(remedy, "muted")]

    def watch_scene(self, scene: Scene | None) -> None:
        self.verdict = None
        self.redraw()
        self._work_out(scene)

    watch_verdict = RowsWidget.redraw

    @work(exclusive=True)
    async def _work_out(self, scene: Scene | None) -> None:
        if scene is None:
            return
        await asyncio.sleep(self.DELAY)
        self._adviser.ask(scene)
        while self._adviser.busy:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if advice := self._adviser.poll():
                self.verdict = advice.verdict

    def on_unmount(self) -> None:
        self._adviser.close()
