"""What a failed climb does, as a scene or a game says it."""

from typing import Literal

from msgspec import Struct

from topout_rules.core.dice import Dice


class Failure(Struct, frozen=True, gc=False, tag="Failure", omit_defaults=True, forbid_unknown_fields=True):
    """One entry of `fail`."""

    does: Literal["stay", "fall", "slip", "arrive"] = "stay"
    length: float = 0.0
    """Of a slip."""
    by: int | None = None
    """The least miss that it is for."""
    on: int | None = None
    """The highest die that it is for, whatever the total."""
    damage: Dice | None = None
    """After a fall, it takes the place of the fall's own."""

    def fits(self, has_failed: bool, miss: int | None, die: int | None) -> bool:
        if self.by is not None and (miss is None or miss < self.by):
            return False
        return has_failed if self.on is None else die is not None and die <= self.on


Failures = tuple[Failure, ...]
"""The last that fits counts. If none does, the climber stays."""
