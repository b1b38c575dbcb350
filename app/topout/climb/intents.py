"""What the GM or a player can ask of a live climb. Each is plain data."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

from topout_rules import Answer, Command, Refusal

GM: Final = "gm"
Who: TypeAlias = int | Literal["gm"]
"""A player goes by the id of their climber."""


class Warned(Refusal):
    """The intent looks like a slip, and is carried out only if it comes again and `insists`."""


class Intent(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    rolls: tuple[Answer, ...] = ()
    """The totals that were called out, in order. None leaves one to the app."""
    insists: bool = False
    """It met a `Warned`, and is meant all the same."""


class Next(Intent, frozen=True, tag="next"):
    """The obvious step, for this creature if it has a turn. The GM's plays on through whatever needs nobody."""

    creature: int | None = None


class Take(Intent, frozen=True, tag="take"):
    """One of the offers, by its id."""

    offer: str
    blank: str = ""
    """What was typed for its blank."""


class Reply(Intent, frozen=True, tag="reply"):
    """To the open question, with one of its options or with `rolls` alone."""

    question: str
    option: str = ""
    rolled_by: tuple[int, ...] = ()
    """Whose the `rolls` are, in order. One for somebody who has answered since is dropped, and goes to nobody else."""
    blank: str = ""
    """The damage, as typed, where that is asked for."""


class Cancel(Intent, frozen=True, tag="cancel"):
    """Take back the step that asked this question."""

    question: str


class Undo(Intent, frozen=True, tag="undo"):
    """While a question is open, it takes that step back."""


class Redo(Intent, frozen=True, tag="redo"):
    """The step that was last undone."""


class Restore(Intent, frozen=True, tag="restore"):
    """The steps that were set aside after an undo."""


class TypedLine(Intent, frozen=True, tag="line"):
    """A line of the command language that makes a step, which "reroll" does too."""

    line: str
    selected: int | None = None


class Perform(Intent, frozen=True):
    """A command that one of the GM's menus or forms has built. From outside the app, type its line instead."""

    command: Command
    typed: str = ""
    app_rolls: bool = False
    """No roll is asked for, even with table dice."""
    players_roll: bool = False
    """The players' rolls are asked for, even without."""
