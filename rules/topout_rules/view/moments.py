"""What a recap is made from, and how much of it is told singly."""

from collections.abc import Sequence
from typing import NamedTuple

from topout_rules.core.log import Fact
from topout_rules.words import counted, listed

MOST_NAMES, MOST_MOMENTS = 5, 4
"""In a list, and in a paragraph. The rest are counted."""


class Moment(NamedTuple):
    round: int
    fact: Fact
    name: str
    """What they are called now."""
    cause: str
    """The hazard or the event that brought it about, if one did."""


def some_names(names: Sequence[str], most: int = MOST_NAMES) -> str:
    if len(names) <= most + 1:
        return listed(names)
    return listed([*names[:most], counted(len(names) - most, "other")])
