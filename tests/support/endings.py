"""The app in a real pty, the ways in which it can be ended from outside, and what a clean exit is."""

import os
import signal
import sys
from pathlib import Path

from support.terminal import Terminal
from topout.climb.session import Session

# The deadline would hide an app that cannot stop by itself, and no key may open a port unless a test asks for that.
_SET_UP = """
import topout.ui.input.stopping, topout.web.sharing as sharing
topout.ui.input.stopping.SECONDS_TO_STOP = 3600
real_server, sharing.COMMAND, sharing.PORT = sharing.COMMAND, ("./no-server",), 0
"""
WITH_A_SERVER = "sharing.COMMAND = real_server"
PLAY = ("play", "tower-heist", "--seed", 1, "--save", "s.topout")
CLOSED, CLOSED_WITH_NO_SIGNAL = "closed", "closed with no signal"
ENDINGS = (CLOSED, CLOSED_WITH_NO_SIGNAL, "SIGTERM", "SIGHUP", "SIGINT")


class DoomedApp(Terminal):
    def __init__(self, ending=CLOSED, words=PLAY, set_up=""):
        self._ending = ending
        self._signal = signal.Signals[ending] if ending.startswith("SIG") else signal.SIGHUP
        script = f"{_SET_UP}\n{set_up}\nfrom topout.cli import main\nmain()"
        site, pipe = Path.cwd() / "site", Path.cwd() / "alive"
        os.mkfifo(pipe)
        self._alive = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        # Every Python that the app starts holds the pipe open, so it closes only when the last has gone.
        site.mkdir()
        (site / "sitecustomize.py").write_text(f"import os; os.open({str(pipe)!r}, os.O_WRONLY)")
        env = {"PYTHONPATH": os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))}
        super().__init__([sys.executable, "-c", script, *words], env=env, prepare=self._set_signals)

    def __exit__(self, *_):
        super().__exit__()
        os.close(self._alive)

    def _set_signals(self):
        signal.signal(self._signal, signal.SIG_IGN if self._ending == CLOSED_WITH_NO_SIGNAL else signal.SIG_DFL)

    def _no_process_is_left(self, _text):
        try:
            return os.read(self._alive, 1) == b""
        except BlockingIOError:
            return False

    def end(self):
        if self._ending.startswith("SIG"):
            self.process.send_signal(self._signal)
        else:
            self.hang_up()

    def assert_clean_exit(self):
        code = self.wait_for_exit()
        self.settle(0.01)
        assert code == 128 + self._signal, self.output[-6000:].decode(errors="replace")
        assert b"Traceback" not in self.output, self.output[-6000:].decode(errors="replace")
        if self.fd is not None:
            assert self.output.rfind(b"\x1b[?1049l") >= self.output.rfind(b"\x1b[?1049h"), "still on the app's screen"
        self.wait_for(self._no_process_is_left)
        assert not list(Path().rglob("*.part"))
        for save in Path().rglob("*.topout"):
            Session.resume(save).close()
