"""The command line."""

import gc

gc.set_threshold(100_000)  # Starting up makes many objects that last, and almost no garbage.

from topout.cli.commands import main  # noqa: E402

__all__ = ["main"]
