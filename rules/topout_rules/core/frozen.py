"""`replace`, which copies a frozen struct with some fields changed."""

from typing import TYPE_CHECKING

# mypy checks the fields' names and types only for the standard library's function, which works in the same way.
if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["replace"]
