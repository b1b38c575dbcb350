"""A program in a real pseudo-terminal."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress

import pyte

from support.systems import PATIENCE, longest_stillness

TOPOUT = [sys.executable, "-m", "topout"]


def _in_child(prepare):
    """The pty becomes its controlling terminal, so that closing it sends a real hang-up."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    if prepare:
        prepare()


class Terminal:
    def __init__(self, command, size=(80, 24), env=None, prepare=None):
        self.fd, theirs = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self._parsed = 0
        self.resize(*size)
        environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **(env or {})}
        for name in ("COLUMNS", "LINES"):
            environment.pop(name, None)
        self.process = subprocess.Popen(
            [str(part) for part in command],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: _in_child(prepare),
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.hang_up()

    def kill(self):
        with suppress(ProcessLookupError, PermissionError):  # It has gone, and so have its children.
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._text = None
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def read(self, patience):
        """Whatever arrives within `patience` seconds."""
        if self.fd is None:
            time.sleep(patience)
            return b""
        try:
            data = os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], patience)[0] else b""
        except OSError:  # The other end has closed, so select no longer waits.
            time.sleep(min(patience, 0.005))
            data = b""
        self.output += data
        return data

    def settle(self, quiet=0.15):
        """Read until nothing has come for a while. Returns the time of the last byte."""
        last = None
        while self.read(quiet):
            last = time.perf_counter()
        return last

    @property
    def text(self):
        if self._parsed != len(self.output) or self._text is None:
            self._stream.feed(self.output[self._parsed :])
            self._parsed = len(self.output)
            # Not screen.display, which fails in mid-frame on a wide character that is half overwritten.
            rows, columns = (self.screen.buffer[y] for y in range(self.screen.lines)), range(self.screen.columns)
            self._text = "\n".join("".join([row[x].data for x in columns]) for row in rows)
        return self._text

    def wait_for(self, wanted, patience=PATIENCE):
        """Until the screen shows this text, or satisfies this function. It gives up early on one that stands still."""
        began = changed = time.monotonic()
        while not (wanted(self.text) if callable(wanted) else wanted in self.text):
            now, before = time.monotonic(), self.text
            is_hopeful = now - began < patience and now - changed < longest_stillness()
            assert is_hopeful, f"never saw {wanted!r} on:\n{self.text}"
            self.read(0.02)
            if self.text != before:
                changed = time.monotonic()
        return self.text

    def wait_for_exit(self, patience=PATIENCE):
        def its_exit(_text):
            return self.process.poll() is not None

        self.wait_for(its_exit, patience)
        return self.process.returncode

    def read_for(self, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.read(left)
