"""Textual's driver for Linux and macOS, made safe for a terminal that closes."""

import asyncio
from contextlib import suppress
from typing import Any, TextIO, cast

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from topout.ui.input.stopping import Stop, terminal_is_open


class _Output:
    """A failed write would end Textual's writing thread, and the app would then wait for ever on its full queue."""

    def __init__(self, file: TextIO) -> None:
        self._file, self.fileno = file, file.fileno

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()


class UnixDriver(LinuxDriver):
    _suspended = False

    def __init__(self, app: App[Any], **options: Any) -> None:
        self._own_app, self._event_loop = app, asyncio.get_running_loop()
        super().__init__(app, **options)
        if file := getattr(self, "_file", None):  # It is private, and the app starts without it.
            self._file = cast(Any, _Output(file))

    def run_input_thread(self) -> None:
        try:
            super().run_input_thread()
        except OSError:
            self.send_message(Stop())

    def suspend_application_mode(self) -> None:
        super().suspend_application_mode()
        self._suspended = True

    def resume_application_mode(self) -> None:
        """Textual calls this at every SIGCONT, and a closing terminal sends one.

        Unless the driver was suspended, it would start a second input thread, and the first could outlive the app.
        """
        if self._suspended:
            super().resume_application_mode()
            self._suspended = False
        elif self._event_loop.is_running():
            self._event_loop.call_soon_threadsafe(self._restart)

    def _restart(self) -> None:
        """After SIGSTOP, the shell may have changed the terminal's modes."""
        if self._own_app.is_running and terminal_is_open():
            self.suspend_application_mode()
            self.resume_application_mode()
