"""What holds for every command: how it ends at a refusal, an error or a signal."""

import io
import os
import signal
import sys
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import Any

import click

from topout_rules import Refusal, printable


def _exit_at_signal(number: int, _frame: object) -> None:
    if sys.platform != "win32":  # A closing terminal may send SIGHUP twice, and a second must not stop the clearing up.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    sys.exit(128 + number)


def _exit_on_signals(ctx: click.Context) -> None:
    """A kill or a closed terminal unwinds the command, so that it leaves no scratch file or worker behind.

    The full-screen app puts its own handlers in their place: see `topout.ui.input.stopping`.
    """
    # One that is ignored, as under nohup, stays ignored.
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, _exit_at_signal)
            ctx.call_on_close(partial(signal.signal, stop, signal.SIG_DFL))


class CommandGroup(click.Group):
    def __call__(self, args: Sequence[str] | None = None, **settings: Any) -> Any:
        # On Windows, click would take "wall[1].toml" for a pattern, and find wall1.toml. No shell there expands ~.
        if sys.platform == "win32" and args is None:
            args = list(map(os.path.expanduser, sys.argv[1:]))
        return self.main(args, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        if None in (sys.stdin, sys.stdout):
            raise click.ClickException("Standard input and output must be open.")
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        _exit_on_signals(ctx)
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(printable(str(refusal))) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.strerror}.") from None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def print_lines(lines: Iterable[str], to_stderr: bool = False) -> None:
    click.echo("".join(f"{printable(line)}\n" for line in lines), nl=False, err=to_stderr)


def with_progress(label: str, shares: Generator[float, None, None], hidden: bool = False) -> None:
    hidden = hidden or not sys.stderr.isatty()
    with closing(shares), click.progressbar(length=100, label=label, file=sys.stderr, hidden=hidden) as bar:
        for share in shares:
            bar.update(round(share * 100) - bar.pos)
