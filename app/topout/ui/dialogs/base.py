"""What every dialog has."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from msgspec import Struct

from topout.draw.panes import Box, Panes, Size, framed, overlay
from topout.draw.text import Row, Span

Hints = tuple[tuple[str, str, str], ...]
"""For the footer: a key, its word, and what a click on it presses."""
CANCEL = ("esc", "Cancel", "escape")
CANCEL_KEYS = ("escape", "ctrl+c")


class Dialog(Struct, frozen=True):
    hints: ClassVar[Hints] = (("enter", "OK", "enter"), CANCEL)
    busy: ClassVar[bool] = False
    """Whether it has work to `advance` between keys."""

    def press(self, key: str) -> "Dialog | None":
        raise NotImplementedError

    def over(self, panes: Panes, size: Size) -> Panes:
        """The screen with this dialog on it."""
        raise NotImplementedError

    def paste(self, text: str) -> "Dialog | None":
        return self

    def advance(self) -> "Dialog | None":
        return self


Then = Callable[[], Dialog | None]


def modal_room(size: Size, width: int) -> Size:
    """The most that fits inside a modal of this width."""
    return Box(0, 0, min(width, size.width), size.height - (3 if size.height > 12 else 1)).inside


def modal(panes: Panes, size: Size, title: str, rows: Sequence[Row], width: int, corner: str = "") -> Panes:
    room = modal_room(size, width)
    width, height = min(size.width, room.width + 4), min(size.height - 1, min(len(rows), room.height) + 2)
    box = Box((size.width - width) // 2, min(3, (size.height - 1 - height) // 2), width, height)
    pane = framed(box, title, rows, (Span(corner, "muted"),) if corner else (), ink="accent")
    return overlay(panes, size, pane, dim=True)


def step_of(key: str, page: int = 10) -> int:
    """How far a key or the wheel moves through a list; 0 for any other key."""
    steps = {"down": 1, "tab": 1, "@wheel 1": 1, "up": -1, "shift+tab": -1, "@wheel -1": -1}
    return (steps | {"pagedown": page, "pageup": -page}).get(key, 0)
