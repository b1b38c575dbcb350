"""A box that opens over the panels, just above the prompt. It never takes the focus, which would cost too long."""

from collections.abc import Callable

from textual.geometry import Region

from topout.render.panes import Box, Panel, Size, boxed
from topout.render.text import Row
from topout.ui.widgets.rows import SpanWidget

BoxContent = Callable[[Size], Panel]
"""Draws what fits in so much room."""
_NARROWEST, _LONGEST_LINE = 50, 96


class QuestionBox(SpanWidget):
    def __init__(self, room: Callable[[], Region], beside: Callable[[], int]) -> None:
        """`room` is all that it may cover. `beside` is the width on the left that it leaves in view if it can."""
        super().__init__()
        self._room, self._beside = room, beside

    def show(self, content: BoxContent | None, ink: str = "accent") -> None:
        """It is as tall as the screen, and slides up as far as it has rows. A change of size would cost two frames."""
        room, height = self._room(), self.screen.size.height
        left = self._beside() if room.width - self._beside() >= _NARROWEST else 0
        width, rows = room.width - left, tuple[Row, ...]()
        if content:
            panel = content(Size(max(1, min(_LONGEST_LINE, width - 4)), max(1, room.height - 3)))
            rows = boxed(Box(0, 0, width, len(panel.rows) + 2), panel, ink).rows
        self.styles.width, self.styles.height, self.styles.offset = width, height, (left, height - len(rows))
        if rows and rows != self._rows:
            self.refresh(Region(0, 0, width, len(rows)))
        self._rows = rows

    @property
    def rows_shown(self) -> int:
        return len(self._rows)
