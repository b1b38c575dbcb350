"""The hazard log. It scrolls by whole entries, so that only those in view are ever read or laid out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from rich.style import Style
from textual import events, geometry
from textual.content import Content
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBar, ScrollDown, ScrollUp
from textual.selection import Selection
from textual.strip import Strip

from topout.climb.log_reader import LogReader, Passage
from topout.render.panels.log import Names, entry_rows, log_title, names_of
from topout.render.panes import Size
from topout.render.text import Row, cells, plain
from topout.storage.records import SavedStep
from topout.storage.save import EVERYTHING, LogFilter, Save
from topout.ui.widgets.rows import RowsWidget
from topout_rules import Entry
from topout_rules.fields.readers import printable
from topout_rules.view.shapes import View

_SELECTED = Style(reverse=True)


class HazardLog(RowsWidget, ScrollView, can_focus=False):
    """`scroll_y` counts saved entries: at 0 the first page is in view, and each one more brings in a later entry."""

    ALLOW_SELECT = True
    DEFAULT_CLASSES = "panel"

    view: var[View | None] = var(None)
    step: var[SavedStep | None] = var(None)
    so_far: var[tuple[Entry, ...]] = var(())
    """The entries of a step that is waiting for an answer."""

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
        self._following = True
        self._title = ""
        self._mouse_came = False
        self._thumb = (0, 0)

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
            self.scroll_to(y=self.scroll_offset.y + place - lowest, animate=False)

    def action_go_to(self, end: bool) -> None:
        self.scroll_to(y=self.max_scroll_y if end else 0, animate=False)

    def on_scroll_up(self, event: ScrollUp) -> None:
        event.prevent_default().stop()
        self.action_turn_page(-1)

    def on_scroll_down(self, event: ScrollDown) -> None:
        event.prevent_default().stop()
        self.action_turn_page(1)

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
        self._following = True
        self._fit_scrollbar()

    def watch_step(self) -> None:
        if self.step:
            unchanged = self._reader.go_to(self.step)
            self._clicked = {place for place in self._clicked if place < unchanged}
            if self._first_page is not None and unchanged <= self._first_page:
                self._first_page = None
            self.watch_so_far()

    def on_resize(self) -> None:
        self._first_page = None
        self._fit_scrollbar()

    def _fit_scrollbar(self) -> None:
        width, height = self.scrollable_content_region.size
        if not (width and height):
            return
        if self._first_page is None and (page := self._fitting(self._reader.forwards(0))):
            self._first_page = page[-1].last + 1 if page[-1].last + 1 < len(self._reader) else None
        beyond = 0 if self._first_page is None else len(self._reader) - self._first_page
        # Set in the usual way, this would lay the whole screen out again at every step.
        self.set_reactive(ScrollView.virtual_size, geometry.Size(width, height + beyond))
        if self._following:
            self.set_reactive(ScrollView.scroll_y, beyond)
            self.set_reactive(ScrollView.scroll_target_y, beyond)
        else:
            self.scroll_target_y = self.scroll_y = min(self.scroll_y, beyond)
        self._move_thumb()
        self.redraw()

    def _move_thumb(self) -> None:
        """Repainting the scrollbar costs as much as the entries do, so it waits until the thumb has changed."""
        bar, whole, height = self.vertical_scrollbar, max(1, self.virtual_size.height), self.size.height
        bar.set_reactive(ScrollBar.window_virtual_size, whole)
        bar.set_reactive(ScrollBar.position, self.scroll_y)
        thumb = (height * height // whole, round(self.scroll_y) if not self._following else -1)
        if thumb != self._thumb:
            self._thumb = thumb
            bar.refresh()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self._following = round(new_value) >= self.max_scroll_y
        self._move_thumb()
        self.redraw()

    def draw(self, size: Size) -> Sequence[Row]:
        title = log_title(self._keys, self._about, self._all_open) + ("" if self._following else ", scrolled back")
        if title != self._title:  # Setting it repaints every row.
            self._title, self.border_title = title, Content(printable(title))
        if self.text_selection:
            self.screen.clear_selection()
        rows: list[tuple[int, Row]] = []
        width = self.scrollable_content_region.width
        for passage in self._upwards():
            rows[:0] = [(passage.first, row) for row in self._rows_of(passage, width)]
            if len(rows) >= size.height:
                break
        rows = rows[-size.height :]
        self._places = [place for place, _ in rows]
        return [row for _, row in rows]

    def _upwards(self) -> Iterator[Passage]:
        """The entries in view, from the lowest."""
        if self._following:
            waiting = enumerate(self.so_far, len(self._reader))
            yield from reversed([Passage(place, place, entry) for place, entry in waiting])
        yield from self._reader.backwards(self._lowest())

    def _lowest(self) -> int:
        """The place of the last saved entry in view."""
        entries_back = 0 if self._following else self.max_scroll_y - self.scroll_offset.y
        return max(0, len(self._reader) - 1 - entries_back)

    def _rows_of(self, passage: Passage, width: int) -> list[Row]:
        return entry_rows(passage.entry, self._names, width, self._all_open != (passage.first in self._clicked))

    def _fitting(self, passages: Iterable[Passage]) -> list[Passage]:
        """As many as a page holds, and at least one."""
        width, room = self.scrollable_content_region.size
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
