"""The widget that shows a pane, redrawing only the rows that changed."""

from functools import lru_cache

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from topout.draw.palette import style
from topout.draw.panes import Box, Pane
from topout.draw.text import Row

_NOWHERE = Pane(Box(0, 0, 0, 0), ())


class Panel(Widget):
    DEFAULT_CSS = "Panel { position: absolute; width: 0; height: 0; }"
    ALLOW_SELECT = False

    def __init__(self, name: str) -> None:
        super().__init__(id=name)
        self._pane = _NOWHERE
        self._theme: str | None = None

    def show(self, pane: Pane | None, theme: str | None) -> list[Region]:
        """Returns the parts of the screen to repaint. Textual itself repaints a panel that moves."""
        old, new, recoloured = self._pane, pane or _NOWHERE, theme != self._theme
        self._pane, self._theme = new, theme
        x, y, width, height = new.box
        if new.box != old.box:
            self.styles.offset, self.styles.width, self.styles.height = (x, y), width, height
            return []
        if recoloured:
            return [Region(*new.box)]
        return [Region(x, y + row, width, 1) for row in range(height) if new.rows[row] != old.rows[row]]

    def render_lines(self, crop: Region) -> list[Strip]:
        # Rows arrive with their borders and colours, so Textual's styling pass would only cost time.
        rows, width = self._pane.rows, self._pane.box.width
        strips = [_strip(rows[y], width, self._theme) if y < len(rows) else Strip([]) for y in crop.line_range]
        return [strip.crop_extend(crop.x, crop.right, style(self._theme, "")) for strip in strips]


@lru_cache(maxsize=600)
def _strip(row: Row, width: int, theme: str | None) -> Strip:
    segments = (Segment(span.text, style(theme, span.ink)) for span in row if span.text)
    return Strip(Segment.simplify(segments), width)
