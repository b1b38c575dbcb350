"""The hazard log. It scrolls by whole entries, so that only those in view are ever read or laid out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import ceil

from rich.style import Style
from textual import events, on
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.scrollbar import ScrollBar, ScrollBarRender, ScrollDown, ScrollTo, ScrollUp
from textual.selection import Selection
from textual.strip import Strip

from topout.climb.playback import LogReader, Passage
from topout.render import Row, Size, cells, plain
from topout.render.panels import Names, entry_rows, log_title, names_of
from topout.storage import EVERYTHING, LogFilter, Save, SavedStep
from topout.ui.widgets.rows import RowsWidget
from topout_rules import Entry, View, printable

_SELECTED = Style(reverse=True)


class _WholeCells(ScrollBarRender):
    VERTICAL_BARS = [" "]


class _LogScrollBar(ScrollBar):
    """Repainting it costs as much as the entries do, so its thumb moves by whole cells, and seldom as the log grows."""

    renderer = _WholeCells
    _thumb = (0, 0)

    def show(self, height: int, beyond: int, back: int) -> None:
        """`beyond` entries follow the first page, and the last `back` of them are out of view."""
        self.set_reactive(ScrollBar.window_size, height)
        self.set_reactive(ScrollBar.window_virtual_size, height + beyond)
        self.set_reactive(ScrollBar.position, beyond - back)
        if (thumb := (ceil(height * height / (height + beyond)) if beyond else 0, back)) != self._thumb:
            self._thumb = thumb
            self.refresh()


class HazardLog(RowsWidget):
    """It is no `ScrollView`, whose scrollbar is repainted, a frame late, whenever a question opens or closes."""

    ALLOW_SELECT = True
    DEFAULT_CLASSES = "panel"

    view: var[View | None] = var(None)
    step: var[SavedStep | None] = var(None)
    so_far: var[tuple[Entry, ...]] = var(())
    """The entries of a step that is waiting for an answer."""
    covered_rows = var(0, init=False)
    """Of its last rows, by a box that stays while play goes on. The latest entries keep above it."""
    quoted = var("", init=False)
    """What a box is telling, which the log leaves out until the box has gone."""

    def __init__(self, save: Callable[[], Save], keys: Mapping[str, str]) -> None:
        super().__init__()
        self._save, self._keys = save, keys
        self._reader, self._about = LogReader(save), ""
        self._names: Names = {}
        self._all_open = False
        self._clicked: set[int] = set()
        """The first places of the entries that are open while the rest are shut, or the other way round."""
        self._places: list[int] = []
        """The first place of the entry on each row."""
        self._first_page: int | None = None
        """How many saved entries fill the first page, once they do."""
        self._entries_back = 0
        """How many saved entries are out of view below."""
        self._title = ""
        self._mouse_came = False
        self.bar = _LogScrollBar()

    def compose(self) -> ComposeResult:
        yield self.bar

    def on_enter(self) -> None:
        self._mouse_came = True
        self.refresh()

    def action_next_filter(self) -> None:
        """Hazards and falls; then the selected creature; then everything."""
        if self._reader.only == EVERYTHING:
            only, self._about = LogFilter(dangers=True), "hazards and falls"
        elif self._reader.only.dangers and self.view:
            only, self._about = LogFilter(climber=self.view.selected), self.view.creature(self.view.selected).name
        else:
            only, self._about = EVERYTHING, ""
        self._reader = LogReader(self._save, only)
        self.watch_step()

    def action_toggle_details(self) -> None:
        self._all_open, self._clicked = not self._all_open, set()
        self.on_resize()

    def action_turn_page(self, direction: int) -> None:
        lowest = self._lowest()
        page = self._fitting(self._reader.backwards(lowest) if direction < 0 else self._reader.forwards(lowest + 1))
        if page:
            place = page[-1].first - 1 if direction < 0 else page[-1].last
            self._scroll_back(self._entries_back + lowest - place)

    def action_go_to(self, end: bool) -> None:
        self._scroll_back(0 if end else self._beyond_first_page)

    @on(ScrollUp)
    @on(ScrollDown)
    def _follow_the_bar(self, event: ScrollUp | ScrollDown) -> None:
        event.prevent_default().stop()
        self.action_turn_page(-1 if isinstance(event, ScrollUp) else 1)

    def on_scroll_to(self, event: ScrollTo) -> None:
        event.prevent_default().stop()
        self._scroll_back(self._beyond_first_page - round(event.y or 0))

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _follow_the_wheel(self, event: events.MouseEvent) -> None:
        back = 1 if isinstance(event, events.MouseScrollUp) else -1
        self._scroll_back(self._entries_back + back * round(self.app.scroll_sensitivity_y))

    async def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self._places) and event.button == 1 and not self.text_selection:
            self._clicked ^= {self._places[offset.y]}
            self.on_resize()

    def watch_view(self) -> None:
        if self.view and (names := names_of(self.view)) != self._names:
            self._names = names
            self.redraw()

    def watch_so_far(self) -> None:
        self._scroll_back(0)

    def watch_step(self) -> None:
        if self.step:
            unchanged = self._reader.go_to(self.step)
            self._clicked = {place for place in self._clicked if place < unchanged}
            if self._first_page is not None and unchanged <= self._first_page:
                self._first_page = None
            self.watch_so_far()

    def on_resize(self) -> None:
        self._first_page = None
        self._scroll_back(self._entries_back)

    watch_covered_rows = watch_quoted = on_resize

    @property
    def _beyond_first_page(self) -> int:
        return 0 if self._first_page is None else len(self._reader) - self._first_page

    @property
    def _room(self) -> Size:
        width, height = self.size
        covered = max(0, self.covered_rows - self.styles.gutter.bottom)
        return Size(width - self.bar.thickness, max(1, height - covered) if height else 0)

    def _scroll_back(self, entries: int) -> None:
        if self._first_page is None and min(self._room) > 0 and (page := self._fitting(self._reader.forwards(0))):
            self._first_page = page[-1].last + 1 if page[-1].last + 1 < len(self._reader) else None
        self._entries_back = max(0, min(entries, self._beyond_first_page))
        self.bar.show(self.size.height, self._beyond_first_page, self._entries_back)
        self.redraw()

    def draw(self, size: Size) -> Sequence[Row]:
        title = log_title(self._keys, self._about, self._all_open) + (", scrolled back" if self._entries_back else "")
        if title != self._title:  # Setting it repaints every row.
            self._title, self.border_title = title, Content(printable(title))
        if self.text_selection:
            self.screen.clear_selection()
        rows: list[tuple[int, Row]] = []
        width, height = self._room
        for passage in self._upwards():
            rows[:0] = [(passage.first, row) for row in self._rows_of(passage, width)]
            if len(rows) >= height:
                break
        rows = rows[-height:]
        self._places = [place for place, _ in rows]
        return [row for _, row in rows]

    def _upwards(self) -> Iterator[Passage]:
        """The entries in view, from the lowest."""
        if not self._entries_back:
            waiting = enumerate(self.so_far, len(self._reader))
            yield from reversed([Passage(place, place, entry) for place, entry in waiting])
        yield from self._reader.backwards(self._lowest())

    def _lowest(self) -> int:
        """The place of the last saved entry in view."""
        return max(0, len(self._reader) - 1 - self._entries_back)

    def _rows_of(self, passage: Passage, width: int) -> list[Row]:
        entry = passage.entry
        if (entry.kind == "aloud" or passage.first >= len(self._reader)) and entry.sentence in self.quoted:
            return []
        return entry_rows(entry, self._names, width, self._all_open != (passage.first in self._clicked))

    def _fitting(self, passages: Iterable[Passage]) -> list[Passage]:
        """As many as a page holds, and at least one."""
        width, room = self._room
        page: list[Passage] = []
        for passage in passages:
            room -= len(self._rows_of(passage, width))
            if page and room < 0:
                break
            page.append(passage)
        return page

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if (selection := self.text_selection) and (span := selection.get_span(y)):
            text = plain(self.row_at(y))
            start, end = cells(text[: span[0]]), cells(text if span[1] == -1 else text[: span[1]])
            strip = Strip.join([strip.crop(0, start), strip.crop(start, end).apply_style(_SELECTED), strip.crop(end)])
        # Textual finds the text under the mouse by these offsets, which are dear enough to leave out until then.
        return strip.apply_offsets(0, y) if self._mouse_came else strip

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract("\n".join(plain(self.row_at(y)) or " " for y in range(self.size.height))), "\n"

    def selection_updated(self, selection: Selection | None) -> None:
        self.refresh()
