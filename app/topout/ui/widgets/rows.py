"""Widgets that show rows of spans and repaint only those that changed, and the single rows around a screen."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.content import Content
from textual.filter import LineFilter
from textual.geometry import Region
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from topout.controls import KeyHint
from topout.render import Box, Panel, Row, Size, Span, boxed, fit, span_at, spread, style, width_of, wrap
from topout.render.panels import footer_row
from topout_rules import RULE_SETS, RuleSet, printable

_FAILED = [(Span("This could not be drawn.", "danger"),)]


class SpanWidget(Widget):
    """Gives spans their theme's colours, their clicks and their tooltips."""

    ALLOW_SELECT = False

    _rows: Sequence[Row] = ()
    _drawn_with: tuple[int, str | None] = (0, None)

    def row_at(self, y: int) -> Row:
        return self._rows[y] if 0 <= y < len(self._rows) else ()

    @property
    def ink_theme(self) -> str | None:
        return None if self.app.no_color else self.app.theme

    def render_lines(self, crop: Region) -> list[Strip]:
        self._drawn_with = self.size.width, self.ink_theme  # These are too dear to look up for each line.
        if self.styles.gutter.totals == (0, 0):  # With no border or padding to add, Textual has no work to do.
            return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return strip_of(self.row_at(y), *self._drawn_with)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Inks are never ANSI colours, which is all that there is to filter unless NO_COLOR is set."""
        return super().get_line_filters() if self.app.no_color else ()

    async def on_click(self, event: events.Click) -> None:
        if (span := self._span_under(event)) and span.click and event.button == 1:
            await self.app.run_action(span.click, self.screen)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        span = self._span_under(event)
        self.tooltip = Content(printable(span.tooltip)) if span and span.tooltip else None

    def _span_under(self, event: events.MouseEvent) -> Span | None:
        offset = event.get_content_offset(self)
        return None if offset is None else span_at(self.row_at(offset.y), offset.x)


class RowsWidget(SpanWidget):
    """`draw` gives what it shows, and `redraw` is called when that may have changed."""

    def __init__(self, draw: Callable[[Size], Sequence[Row]] = lambda _: (), classes: str | None = None) -> None:
        """A subclass may have its own `draw` in place of this one."""
        super().__init__(classes=classes)
        self._draw_rows, self._stale, self._drawn_size = draw, True, (0, 0)

    def draw(self, size: Size) -> Sequence[Row]:
        return self._draw_rows(size)

    def redraw(self) -> None:
        """It happens once the widget is idle, so that values which change together are drawn together."""
        self._stale = True
        self.check_idle()

    def on_idle(self) -> None:
        if not (self._stale and self.size.area):
            return
        width, height = self._drawn_size = self.size
        before = [self.row_at(y) for y in range(height)]
        self._stale, self._rows = False, _FAILED  # After an error, the old rows would pass for true.
        try:
            self._rows = self.draw(Size(width, height))
        finally:
            if changed := [Region(0, y, width, 1) for y, row in enumerate(before) if row != self.row_at(y)]:
                self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual sends no Resize if a size was looked up just before the layout, or if only a border changed."""
        if not self._stale and self.size != self._drawn_size:
            self.post_message(events.Resize(self.outer_size, self.virtual_size))
        return super().render_lines(crop)

    on_resize = redraw


class PanelWidget(RowsWidget):
    """Rows in a titled border."""

    def __init__(self, panel: Callable[[Size], Panel | None], classes: str = "") -> None:
        super().__init__(classes=f"panel {classes}")
        self._panel = panel
        self._labels: tuple[str, Row, str | None] = ("", (), None)

    def draw(self, size: Size) -> Sequence[Row]:
        panel = self._panel(size) or Panel([])
        if (labels := (panel.title, panel.subtitle, self.ink_theme)) != self._labels:  # Setting one repaints it all.
            self._labels = labels
            self.border_title = Content(printable(panel.title)) if panel.title else None
            self.border_subtitle = text_of(panel.subtitle, self.ink_theme) if panel.subtitle else None
        return panel.rows

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())


@lru_cache(maxsize=1000)
def strip_of(row: Row, width: int, theme: str | None) -> Strip:
    segments = (Segment(span.text, style(theme, span.ink)) for span in fit(row, width) if span.text)
    return Strip(Segment.simplify(segments), width)


def text_of(row: Iterable[Span], theme: str | None) -> Text:
    """Spans for a stock widget or a border. They keep its background, and are never read as markup."""
    return Text.assemble(*((printable(span.text), style(theme, span.ink, on_page=False)) for span in row))


BoxContent = Callable[[Size], Panel]
"""Draws what fits in so much room."""
_NARROWEST, _LONGEST_LINE = 50, 96


class QuestionBox(SpanWidget):
    """It opens over the panels, just above the prompt. It never takes the focus, which would cost too long."""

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


def games_in_view(chosen: str) -> list[RuleSet]:
    """Of those that are files, only the chosen one."""
    return [rules for rules in RULE_SETS.values() if not rules.source or rules.name == chosen]


def game_rows(chosen: str, keys: str, list_key: str, size: Size) -> Sequence[Row]:
    """`keys` change the game. Where titles do not fit, they are short ones, and the first give way to the chosen."""

    def row(games: Sequence[RuleSet], in_full: bool = False) -> Row:
        spans = [Span(" Game ", "muted"), Span(f"{keys} ", "accent bold")]
        for rules in games:
            title = rules.title if in_full else rules.short_title or rules.title
            other = Span(f" {title} ", "muted", click=f"choose_game({rules.name!r})")
            spans.append(Span(f"[{title}]", "accent bold") if rules.name == chosen else other)
        return tuple(spans)

    games = games_in_view(chosen)
    end = next((place for place, rules in enumerate(games, 1) if rules.name == chosen), 1)
    another = (Span(f" {list_key} ", "accent bold"), Span("Another game…", "muted", click="another_game"))
    for whole in ((*row(games, in_full=True), *another), (*row(games), *another)):
        if width_of(whole) <= size.width:
            return [whole]
    first = next((first for first in range(end) if width_of(row(games[first:end])) <= size.width), end - 1)
    return [row(games[first:]), (Span("      "), *another)]
