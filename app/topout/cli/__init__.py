"""The command line."""

from topout import collector

collector.while_starting()

from topout.cli.commands import main  # noqa: E402

__all__ = ["main"]
