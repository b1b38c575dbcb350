"""What every screen and dialog needs, to follow the terminal's size and to open quickly."""

from typing import TypeVar

from textual import events, on
from textual.screen import Screen

T = TypeVar("T")


class ResizingScreen(Screen[T]):
    @on(events.Resize)
    def _drop_old_size(self, event: events.Resize) -> None:
        """Textual answers a Resize with a layout, and a layout at a new size with a Resize.

        With two sizes in the queue, each would bring the other back for ever. So only the present size counts.
        """
        if event.size != self.app.size:
            event.prevent_default()

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        """A screen is never put aside to be pushed again, so it was styled just now, as it was mounted."""
        event.refresh_styles = False
