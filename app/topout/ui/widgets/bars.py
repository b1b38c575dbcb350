"""The single rows around a screen: its title, its games, its messages and its keys."""

from collections.abc import Sequence

from textual.reactive import var

from topout.controls.keymap import KeyHint
from topout.render.panels.header import footer_row
from topout.render.panes import Size
from topout.render.text import Row, Span, spread, width_of, wrap
from topout.ui.widgets.rows import RowsWidget
from topout_rules.core.registry import rules_called


class TitleBar(RowsWidget):
    title = var("")
    aside = var("")

    def __init__(self, title: str = "", aside: str = "") -> None:
        super().__init__()
        self.set_reactive(TitleBar.title, title)
        self.set_reactive(TitleBar.aside, aside)

    def draw(self, size: Size) -> Sequence[Row]:
        left = (Span(" Topout ", "accent bold reverse"), Span(f" {self.title}", "bold"))
        return [spread(left, (Span(f" {self.aside} ", "muted"),), size.width)]

    watch_title = watch_aside = RowsWidget.redraw


class MessageLine(RowsWidget):
    """A standing hint, or in its place a notice that lasts until the next key. It grows to hold either."""

    hint: var[Row] = var(())
    notice: var[Row] = var(())
    least_height = var(1, init=False)
    _hint_height = 1
    """It does not shrink while there are hints: each change of height lays out and repaints the whole screen."""

    def draw(self, size: Size) -> Sequence[Row]:
        lines = wrap(self.notice or self.hint, size.width - 2)
        if not self.notice:
            self._hint_height = max(self._hint_height, len(lines)) if self.hint else 1
        self.styles.height = height = max(self.least_height, self._hint_height, len(lines))
        return [*[()] * (height - len(lines)), *((Span(" "), *line) for line in lines)]

    def watch_least_height(self, height: int) -> None:
        self.styles.height = height
        self.redraw()

    watch_hint = watch_notice = RowsWidget.redraw


class KeyHints(RowsWidget):
    """The footer. Textual's own is a widget for each key, which takes longer to change than a key may."""

    hints: var[tuple[KeyHint, ...]] = var(())

    def __init__(self, hints: tuple[KeyHint, ...] = ()) -> None:
        super().__init__()
        self.set_reactive(KeyHints.hints, hints)

    def draw(self, size: Size) -> Sequence[Row]:
        return [footer_row(self.hints, size.width)]

    watch_hints = RowsWidget.redraw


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
