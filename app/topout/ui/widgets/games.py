"""The start screen's row of games, of which one is the GM's."""

from collections.abc import Sequence

from textual.reactive import var

from topout.render.panes import Size
from topout.render.text import Row, Span, cells, plain
from topout.ui.widgets.rows import RowsWidget
from topout_rules.core.registry import RULE_SETS


class GameBar(RowsWidget):
    chosen = var("")

    def __init__(self, keys: str) -> None:
        """`keys` change the game."""
        super().__init__()
        self._keys = keys

    def draw(self, size: Size) -> Sequence[Row]:
        """Where the titles do not fit, the games go by their short ones."""
        in_full = self._row(in_full=True)
        return [in_full if cells(plain(in_full)) <= size.width else self._row(in_full=False)]

    def _row(self, in_full: bool) -> Row:
        row = [Span(" Game ", "muted"), Span(f"{self._keys} ", "accent bold")]
        for name, rules in RULE_SETS.items():
            title = rules.title if in_full else rules.short_title or rules.title
            if name == self.chosen:
                row.append(Span(f"[{title}]", "accent bold"))
            else:
                row.append(Span(f" {title} ", "muted", click=f"choose_game({name!r})"))
        return tuple(row)

    watch_chosen = RowsWidget.redraw
