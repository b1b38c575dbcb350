"""Everything on the screen, as one frozen value."""

from msgspec import Struct

from topout.draw.panes import Box, Panes, Size, View, bare, with_prompt
from topout.draw.text import Row, Span, width_of, wrap
from topout.ui.dialogs.base import Dialog, Hints


class Picture(Struct, frozen=True):
    view: View
    hints: Hints = ()
    notice: Row = ()
    dialog: Dialog | None = None
    theme: str = "dark"
    caption: Row = ()
    """In place of the footer's hints."""

    def panes(self, size: Size) -> Panes:
        footer = Box(0, size.height - 1, size.width, 1)
        panes = self.view.panes(Size(size.width, footer.y))
        panes["caption" if self.caption else "footer"] = bare(footer, [self.caption or _footer(self.hints, size.width)])
        if self.dialog:
            panes = self.dialog.over(panes, size)
        elif self.notice:
            lines = [(Span(" "), *line) for line in wrap(self.notice, size.width - 2)]
            panes = with_prompt(panes, size, [*lines, *panes["prompt"].rows[-1:]])
        return {name: pane for name, pane in panes.items() if pane.box.width and pane.box.height}


def _footer(hints: Hints, width: int) -> Row:
    """Where room is short, the first hints and the last three stay: those lead to all the others."""
    parts = [(Span(f" {key}", "accent bold", click), Span(f" {word} ", "muted", click)) for key, word, click in hints]
    excess = sum(map(width_of, parts)) - width
    while excess > 0 and len(parts) > 1:
        excess -= width_of(parts.pop(max(0, len(parts) - 4)))
    return tuple(span for part in parts for span in part)
