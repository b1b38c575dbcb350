"""The climb, with a word of warning if it is likely to drag, stall or kill."""

from __future__ import annotations

import asyncio
from contextlib import closing
from typing import TYPE_CHECKING

from textual import work

from topout.render.panels.prompt import key_offer
from topout.render.text import Span
from topout.storage.records import Attempt, SavedStep
from topout.ui.routes import OpenForecast
from topout.ui.screens.play.climb import ClimbScreen
from topout_rules import Refusal

if TYPE_CHECKING:
    from topout.forecast.forecaster import Advice, Adviser
    from topout_rules.forecast import Suggestion

_LAST_ROUND_ADVISED = 2


class PacedScreen(ClimbScreen):
    ADVICE_DELAY = 0.2
    """Seconds with nothing new on the screen, so that starting the adviser holds up no run of keys."""

    _suggestion: Suggestion | None = None
    """For the present step, and no other."""
    _warning: Span | None = None

    def on_mount(self) -> None:
        if self.session.state.round == 1:
            self._advise()
            self.watch(self, "step", self._drop_stale_advice, init=False)

    @work(group="advice")
    async def _advise(self) -> None:
        """Again after each step, for as long as there is something to warn of."""
        await self._until_quiet()
        with closing(await asyncio.to_thread(_new_adviser)) as adviser:
            while True:
                step = self.step
                adviser.ask(self.session.state)
                while self.step is step:
                    await asyncio.sleep(0.1)
                    if self.step is step and (advice := adviser.poll()):
                        if not advice.verdict.troubles:
                            self._stop_advising()
                            return
                        self._show_advice(advice)
                await self._until_quiet()

    async def _until_quiet(self) -> None:
        shown = None
        while shown is not self.view:
            shown = self.view
            await asyncio.sleep(self.ADVICE_DELAY)

    def _show_advice(self, advice: Advice) -> None:
        keys, verdict = self.keymap.labels, advice.verdict
        notice = [span for span in self.message_line.notice if span not in self.prompt.advice]
        self._warning = warning = Span(f"{verdict.warning.rstrip('.')}: {verdict.text}. ", "warn bold")
        self._suggestion = advice.suggestions[0] if advice.suggestions else None
        if self._suggestion:
            self.prompt.advice = (warning, Span(f"{self._suggestion.text} "), *key_offer(keys, "pace", "does that"))
        else:
            self.prompt.advice = (warning, *key_offer(keys, "forecast", "shows the forecast"))
        if notice:  # It would hide the advice until the next key.
            self.message_line.notice = (*notice, Span(" "), *self.prompt.advice)

    def _drop_stale_advice(self, before: SavedStep, step: SavedStep) -> None:
        """A GM who has changed the wall or the rope, or has played on, has made their choice."""
        then, now = before.state, step.state
        if (then.wall, then.rope, then.house) != (now.wall, now.rope, now.house) or now.round > _LAST_ROUND_ADVISED:
            self._stop_advising()
        elif self._warning:
            self.prompt.advice, self._suggestion = (self._warning,), None

    def _stop_advising(self) -> None:
        self.prompt.advice, self._suggestion, self._warning = (), None, None
        self.workers.cancel_group(self, "advice")

    def action_pace(self) -> None:
        if not self._suggestion:
            raise Refusal(f"No suggestion is waiting. {self.keymap.labels['forecast']} forecasts the climb.")
        self.apply_suggestion(self._suggestion)

    def apply_suggestion(self, suggestion: Suggestion) -> None:
        self.take(Attempt(suggestion.command, typed=suggestion.typed), prepares=True)
        self._stop_advising()
        self.say(f"The scene is changed. {self.keymap.labels['undo']} takes that back.")

    def action_forecast(self) -> None:
        self.post_message(OpenForecast(self.session.state, self.apply_suggestion))


def _new_adviser() -> Adviser:
    from topout.forecast.forecaster import Adviser  # Slow to import, so it happens in a thread and after the launch.

    return Adviser()
