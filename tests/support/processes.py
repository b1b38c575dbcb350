"""The command line in a process of its own, which can be sent a signal on any system."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from support.systems import PATIENCE, WINDOWS

_MAIN = 'import runpy; runpy.run_module("topout", run_name="__main__")'
# A shell starts a background job with Ctrl+C ignored, as nohup does with hang-ups, and its children inherit that.
_HEED_SIGNALS = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
"""
# Windows cannot signal one process from another, so there the process raises what a file asks for.
_RAISE_ON_REQUEST = """
import pathlib, signal, threading, time
def raise_on_request():
    while not (request := next(pathlib.Path().glob("*.signal"), None)):
        time.sleep(0.01)
    request.rmdir()
    signal.raise_signal(signal.Signals[request.stem])
threading.Thread(target=raise_on_request, daemon=True).start()
"""


@contextmanager
def topout_process(*words, first=""):
    """`first` is Python code to run before the command."""
    code = "\n".join([_HEED_SIGNALS, _RAISE_ON_REQUEST if WINDOWS else "", first, _MAIN])
    command = [sys.executable, "-c", code, *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def errors_after(process, signal_name):
    """What it prints to stderr, once it and everything that shares its pipes have ended."""
    if signal_name == "SIGKILL":
        process.kill()
    elif WINDOWS:
        Path(f"{signal_name}.signal").mkdir()
    else:
        process.send_signal(signal.Signals[signal_name])
    return process.communicate(timeout=PATIENCE)[1]
