"""The single rows around a screen: its title, its games, its messages and its keys."""

from collections.abc import Sequence

from textual.reactive import var

from topout.controls.control import KeyHint
from topout.render.panels.header import footer_row
from topout.render.panes import Size
from topout.render.text import Row, Span, spread, width_of, wrap
from topout.ui.widgets.rows import RowsWidget
from topout_rules import RULE_SETS, RuleSet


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


def game_rows(chosen: str, keys: str, size: Size) -> Sequence[Row]:
    """`keys` change the game. Where titles do not fit, they are short ones, and the first give way to the chosen."""

    def row(games: Sequence[RuleSet], in_full: bool = False) -> Row:
        spans = [Span(" Game ", "muted"), Span(f"{keys} ", "accent bold")]
        for rules in games:
            title = rules.title if in_full else rules.short_title or rules.title
            other = Span(f" {title} ", "muted", click=f"choose_game({rules.name!r})")
            spans.append(Span(f"[{title}]", "accent bold") if rules.name == chosen else other)
        return tuple(spans)

    games, end = list(RULE_SETS.values()), list(RULE_SETS).index(chosen) + 1 if chosen in RULE_SETS else 1
    if width_of(in_full := row(games, in_full=True)) <= size.width:
        return [in_full]
    first = next((first for first in range(end) if width_of(row(games[first:end])) <= size.width), end - 1)
    return [row(games[first:])]
