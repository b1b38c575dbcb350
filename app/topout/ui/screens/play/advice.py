"""A word of warning above the prompt, if the climb is likely to drag, stall or kill."""

from __future__ import annotations

import asyncio
from contextlib import closing
from typing import TYPE_CHECKING

from textual import work
from textual.reactive import var
from textual.widget import Widget
from textual.worker import Worker

from topout.climb import Perform
from topout.render import Span
from topout.render.panels import key_offer
from topout.storage import SavedStep
from topout.ui.screens.base import BaseScreen
from topout.ui.screens.play.climb_prompt import ClimbPrompt
from topout.ui.screens.play.requests import Submit
from topout_rules import Refusal, capitalised

if TYPE_CHECKING:
    from topout.forecast.forecaster import Advice, Adviser
    from topout_rules.forecast import Suggestion

_LAST_ROUND_ADVISED = 2


class AdviceSeeker(Widget):
    """It draws nothing itself, and speaks through the prompt."""

    DELAY = 0.2
    """Seconds with nothing new on the screen, so that starting the adviser holds up no run of keys."""

    step: var[SavedStep | None] = var(None)

    def __init__(self, prompt: ClimbPrompt, screen: BaseScreen) -> None:
        super().__init__()
        self._prompt, self._screen = prompt, screen
        self._message_line, self._keys = screen.message_line, screen.keymap.labels
        self.suggestion: Suggestion | None = None
        """For the present step, and no other."""
        self._warning: Span | None = None
        self._worker: Worker[None] | None = None

    @work
    async def _advise(self) -> None:
        """Again after each step, for as long as there is something to warn of."""
        await self._until_quiet()
        with closing(await asyncio.to_thread(_new_adviser)) as adviser:
            while step := self.step:
                adviser.ask(step.state)
                while self.step is step:
                    await asyncio.sleep(0.1)
                    if self.step is step and (advice := adviser.poll()):
                        if not advice.figures.troubles:
                            self.stop()
                            return
                        self._show_advice(advice)
                await self._until_quiet()

    async def _until_quiet(self) -> None:
        shown = None
        while shown is not self._prompt.view:
            shown = self._prompt.view
            await asyncio.sleep(self.DELAY)

    def _show_advice(self, advice: Advice) -> None:
        keys, figures = self._keys, advice.figures
        notice = [span for span in self._message_line.notice if span not in self._prompt.advice]
        words = capitalised(figures.summary)
        if figures.rounds.median is not None:  # If it never finishes, the summary itself says why.
            words = f"{figures.warning} {words}"
        self._warning = warning = Span(f"{words}. ", "warn bold")
        self.suggestion = advice.suggestions[0] if advice.suggestions else None
        if self.suggestion:
            self._prompt.advice = (warning, Span(f"{self.suggestion.text} "), *key_offer(keys, "pace", "does that"))
        else:
            self._prompt.advice = (warning, *key_offer(keys, "forecast", "shows the forecast"))
        if notice:  # It would hide the advice until the next key.
            self._message_line.notice = (*notice, Span(" "), *self._prompt.advice)

    def watch_step(self, before: SavedStep | None, step: SavedStep | None) -> None:
        """A GM who has changed the wall or the rope, or has played on, has made their choice."""
        if not (before and step and self._worker):
            return
        then, now = before.state, step.state
        if (then.wall, then.rope, then.house) != (now.wall, now.rope, now.house) or now.round > _LAST_ROUND_ADVISED:
            self.stop()
        elif self._warning:
            self._prompt.advice, self.suggestion = (self._warning,), None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._screen.check_action("pace", ())

    def action_take(self) -> None:
        if not self.suggestion:
            raise Refusal(f"No suggestion is waiting. {self._keys['forecast']} forecasts the climb.")
        self.apply(self.suggestion)

    def apply(self, suggestion: Suggestion) -> None:
        self._prompt.follow(Submit(Perform(suggestion.command, suggestion.typed, app_rolls=True), prepares=True))
        self.stop()
        self._screen.say(f"The scene is changed. {self._keys['undo']} takes that back.")

    def start(self) -> None:
        self._worker = self._advise()

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._prompt.advice, self.suggestion, self._warning, self._worker = (), None, None, None


def _new_adviser() -> Adviser:
    from topout.forecast.forecaster import Adviser  # Slow to import, so it happens in a thread and after the launch.

    return Adviser()
