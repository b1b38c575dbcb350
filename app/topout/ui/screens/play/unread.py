"""Text that waits to be read aloud.

Only Esc puts it away, and every other key does its usual work. So a key typed ahead neither skips it nor is lost.
"""

from topout.render.panels.choices import below_text, first_page, reading_panel, to_read
from topout.render.panes import Panel, Size
from topout.storage.records import SavedStep
from topout.ui.widgets.rows import BoxContent
from topout_rules import Entry


class Unread:
    def __init__(self) -> None:
        self._texts: list[Entry] = []
        self._steps: list[int] = []
        """The number of the step that brought each."""
        self._room = Size(76, 17)
        """As it was last drawn."""

    def __bool__(self) -> bool:
        return bool(self._texts)

    def follow(self, before: SavedStep | None, step: SavedStep) -> None:
        """A step that is undone or rerolled takes its text with it."""
        is_forward = before is None or step.number > before.number
        last_kept = step.number - (2 if is_forward and any(entry.kind == "reroll" for entry in step.entries) else 0)
        kept = sum(number <= last_kept for number in self._steps)
        news = to_read(step.entries, self._texts[:kept]) if is_forward else []
        self._texts[kept:], self._steps[kept:] = news, [step.number] * len(news)

    def turn_page(self) -> None:
        self._texts = first_page(self._texts, self._room)[1]
        del self._steps[: len(self._steps) - len(self._texts)]

    def box(self, aside: BoxContent | None) -> BoxContent:
        """With anything else that is to be read beneath it."""

        def draw(size: Size) -> Panel:
            self._room, panel = size, reading_panel(self._texts, size)
            if aside is None:
                return panel
            rows, room = below_text(self._texts, size)
            return Panel([*rows, *aside(room).rows], panel.title, panel.subtitle)

        return draw
