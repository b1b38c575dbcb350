"""The Textual app. It opens the screens, and imports each only when it is asked for, to start quickly."""

import os
import sys
from collections.abc import Callable, Mapping
from time import monotonic

from textual import constants, events
from textual.actions import ActionParseResult
from textual.dom import DOMNode
from textual.worker import WorkerFailed

from topout import collector
from topout.settings import Settings, load_settings
from topout.ui.base_app import BaseApp, OpenPlay, OpenStart
from topout.ui.dialogs import Dialog
from topout.ui.errors import ErrorLog, keep_widgets_alive
from topout.ui.input.stopping import terminal_is_open, watch_for_stop
from topout.ui.screens.base import BaseScreen
from topout_rules import Refusal, printable

_SECONDS_TO_READ = 12


class Topout(BaseApp):
    TITLE = "Topout"
    CSS_PATH = ["ui/topout.tcss", "ui/prepare.tcss"]

    def __init__(self, settings: Settings, first_screen: Callable[[], BaseScreen]) -> None:
        super().__init__(settings)
        self._first_screen = first_screen
        self.refusal: Refusal | None = None
        """Why the first screen could not be opened."""
        self.error_log, self._told_until = ErrorLog(), 0.0
        keep_widgets_alive()

    def on_mount(self) -> None:
        try:
            self.push_screen(self._first_screen())
        except Refusal as refusal:
            self.refusal = refusal
            self.exit()

    def _handle_exception(self, error: Exception) -> None:
        """Textual calls this with whatever a key, a handler, a timer, a worker or drawing raised, and would exit."""
        cause = error.error if isinstance(error, WorkerFailed) else error
        screens = [screen for screen in self.screen_stack if isinstance(screen, BaseScreen | Dialog)]
        if not screens:  # There is nothing to go on with.
            super()._handle_exception(error)
        elif isinstance(cause, Refusal):
            screens[-1].refuse(cause)
        else:
            self.error_log.add(cause)
            if monotonic() > self._told_until:  # The message itself is drawn, which may fail in its turn.
                self._told_until = monotonic() + _SECONDS_TO_READ
                words = f"Something went wrong in Topout. You can go on. {self.error_log.whereabouts}"
                self.notify(printable(words), severity="error", timeout=_SECONDS_TO_READ, markup=False)
        if screens and not self.screen.children:
            self.call_between_keys(self._leave_an_empty_screen)

    def _leave_an_empty_screen(self) -> None:
        """One that failed to make its widgets can show nothing, not even why."""
        from topout.ui.screens.start.screen import StartScreen

        if self.screen.children:
            return
        if len(self.screen_stack) > 2:
            self.pop_screen()
        elif isinstance(self.screen, StartScreen):
            self.exit(return_code=1)
        else:
            self.post_message(OpenStart())

    def on_ready(self) -> None:
        if not self.is_headless:  # Or else it may be one of many in this process.
            collector.while_playing()

    async def deliver(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste | events.MouseUp) and isinstance(self.screen, BaseScreen):
            self.screen.message_line.notice = ()
        if isinstance(event, events.Key):
            self.last_paste = None
        full_screens = [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]
        if not (isinstance(event, events.Paste) and full_screens and full_screens[-1].take_paste(event)):
            await super().deliver(event)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if isinstance(default_namespace, BaseScreen):
            namespaces = namespaces or default_namespace.namespaces
        return await super().run_action(action, default_namespace, namespaces)

    async def on_open_start(self, message: OpenStart) -> None:
        from topout.ui.screens.start.screen import StartScreen

        left = self.host.controller
        self.wall_before = left.session.save.copy() if left and message.party else None
        await self._show_alone(StartScreen(message.party, message.condition))

    async def on_open_play(self, message: OpenPlay) -> None:
        from topout.ui.screens.play.screen import PlayScreen

        await self._show_alone(screen := PlayScreen(message.session))
        if message.notice and not screen.message_line.notice:
            screen.say(message.notice)

    async def _show_alone(self, screen: BaseScreen) -> None:
        with self.batch_update():
            while len(self.screen_stack) > 2:  # The lowest is Textual's own.
                await self.pop_screen()
            await self.switch_screen(screen)


def launch(first_screen: Callable[[], BaseScreen]) -> None:
    is_served = constants.DRIVER is not None  # By `textual serve`, whose own driver ends the app with its tab.
    if not (is_served or sys.stdin.isatty()):
        raise Refusal("This command needs a terminal. To play with no screen, use: topout run SCENE SCRIPT")
    app = Topout(load_settings(), first_screen)
    if not is_served:
        watch_for_stop(app.post_message)
    app.run()
    if not (
        is_served or terminal_is_open()
    ):  # A write to it would fail, even of what Python still holds in its buffer.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    if app.error_log.errors:
        app.parting_words.append(f"Something went wrong while Topout ran. {app.error_log.whereabouts}")
    for words in app.parting_words:
        print(printable(words), file=sys.stderr)
    if app.refusal:
        raise app.refusal
    # Only `exit` sets a return code of 0. A crash in Textual's input thread sets none.
    sys.exit(1 if app.return_code is None else app.return_code)
