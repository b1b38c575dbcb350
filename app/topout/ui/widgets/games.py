"""The start screen's row of games, of which one is the GM's."""

from collections.abc import Sequence

from textual.reactive import var

from topout.render.panes import Size
from topout.render.text import Row, Span, width_of
from topout.ui.widgets.rows import RowsWidget
from topout_rules.core.registry import rules_called


class GameBar(RowsWidget):
    games: var[tuple[str, ...]] = var(())
    chosen = var("")

    def __init__(self, keys: str) -> None:
        """`keys` change the game."""
        super().__init__()
        self._keys = keys

    def draw(self, size: Size) -> Sequence[Row]:
        """Where the titles do not fit, the games go by their short ones, and the first give way to the chosen one."""
        if width_of(in_full := self._row(self.games, in_full=True)) <= size.width:
            return [in_full]
        first, end = 0, self.games.index(self.chosen) + 1 if self.chosen in self.games else 0
        while first + 1 < end and width_of(self._row(self.games[first:end])) > size.width:
            first += 1
        return [self._row(self.games[first:])]

    def _row(self, names: Sequence[str], in_full: bool = False) -> Row:
        row = [Span(" Game ", "muted"), Span(f"{self._keys} ", "accent bold")]
        for rules in map(rules_called, names):
            title = rules.title if in_full else rules.short_title or rules.title
            if rules.name == self.chosen:
                row.append(Span(f"[{title}]", "accent bold"))
            else:
                row.append(Span(f" {title} ", "muted", click=f"choose_game({rules.name!r})"))
        return tuple(row)

    watch_games = watch_chosen = RowsWidget.redraw
