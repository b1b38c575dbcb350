"""A party as a grid, in which one row at a time opens into fields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.reactive import var
from textual.widgets import DataTable

from topout.prepare.parts import Version
from topout.ui.widgets.fields import Readable, TextField
from topout_rules import Refusal
from topout_rules.core.fields import Field
from topout_rules.fields.writing import texts_of

_PADDING = 2
_BORDERS_AND_SCROLLBAR = 5
_NARROWEST, _NARROWEST_NAME, _WIDEST_NAME = 5, 14, 28


class SheetRow(Horizontal):
    """One field for each column. It lies over the row that it edits."""

    BINDINGS = [Binding("tab", "step(1)", show=False), Binding("shift+tab", "step(-1)", show=False)]

    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = fields
        self.cells = [TextField(validators=[Readable(field.read)]) for field in fields]
        super().__init__(*self.cells)
        self.cells[0].placeholder = fields[0].label
        self.display = False

    @property
    def column(self) -> int:
        return next((index for index, cell in enumerate(self.cells) if cell is self.screen.focused), 0)

    @property
    def texts(self) -> dict[str, str]:
        return {field.key: cell.value for field, cell in zip(self.fields, self.cells, strict=True)}

    def open(self, texts: Mapping[str, str], column: int) -> None:
        for field, cell in zip(self.fields, self.cells, strict=True):
            cell.value = texts.get(field.key, "")
            cell.remove_class("-invalid")
        self.display = True
        self._go_to(column)

    def close(self) -> None:
        self.screen.set_focus(None)
        self.display = False

    def check(self) -> None:
        """Refuses the first value that cannot be read, and puts the cursor on it."""
        for column, (field, cell) in enumerate(zip(self.fields, self.cells, strict=True)):
            try:
                field.read(cell.value)
            except Refusal as refusal:
                self._go_to(column)
                raise refusal.at(field.label) from None

    def action_step(self, step: int) -> None:
        self._go_to((self.column + step) % len(self.cells))

    def _go_to(self, column: int) -> None:
        self.screen.set_focus(self.cells[column], scroll_visible=False)
        self.cells[column].select_all()


class _Rows(DataTable[Text], can_focus=False):
    """Its screen moves the cursor, so that the keys for that can be remapped like any others."""

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        meta = event.style.meta
        if meta.get("row", -1) >= 0:
            self.post_message(PartyGrid.Clicked(meta["row"], max(0, meta["column"])))


class PartyGrid(Vertical):
    """A row for each climber, and a last one for adding another."""

    DEFAULT_CLASSES = "panel"

    version: var[Version | None] = var(None, init=False)

    @dataclass
    class Clicked(Message):
        row: int
        column: int

    def __init__(self, fields: Sequence[Field]) -> None:
        super().__init__()
        self.sheet = SheetRow(fields)
        self._rows = _Rows(cursor_type="row")

    def compose(self) -> ComposeResult:
        yield self._rows
        yield self.sheet

    def on_mount(self) -> None:
        self.watch(self._rows, "scroll_y", self._place_sheet)

    @property
    def row(self) -> int:
        return self._rows.cursor_row

    def watch_version(self) -> None:
        row = self.row
        self._rows.clear(columns=True)
        for (label, width), cell in zip(_columns(self.sheet.fields, self.size.width), self.sheet.cells, strict=True):
            self._rows.add_column(Text(label), width=width)
            cell.styles.width = width + _PADDING
        for climber in self.version.scene.climbers if self.version else ():
            texts = texts_of(climber, self.sheet.fields)
            self._rows.add_row(*(Text(texts[field.key], overflow="ellipsis") for field in self.sheet.fields))
        self._rows.add_row(Text("+ Add a climber", "dim"), *(Text() for _ in self.sheet.fields[1:]))
        self.go_to(row)

    on_resize = watch_version

    def go_to(self, row: int) -> None:
        self._rows.move_cursor(row=max(0, min(row, self._rows.row_count - 1)))
        self._place_sheet()

    def _place_sheet(self) -> None:
        self.sheet.offset = (0, self._rows.header_height + self.row - self._rows.scroll_offset.y)


def that_fit(fields: Sequence[Field], screen_width: int) -> list[Field]:
    """The main fields, and as many of the others as there is room for with their labels in full."""
    shown = [field for field in fields if field.main]
    for field in fields:
        if (
            not field.main
            and _room_for_names([*shown, field], screen_width - _BORDERS_AND_SCROLLBAR) >= _NARROWEST_NAME
        ):
            shown.append(field)
    return shown


def _columns(fields: Sequence[Field], room: int) -> list[tuple[str, int]]:
    """Each column's label and width. On a very narrow screen, the labels are cut short."""
    name, *others = fields
    name_width = _room_for_names(fields, room - 1)
    if name_width < _NARROWEST:
        return [(name.label, 2 * _NARROWEST), *((field.label, _NARROWEST) for field in others)]
    return [(name.label, min(_WIDEST_NAME, name_width)), *((field.label, _width(field)) for field in others)]


def _width(field: Field) -> int:
    return max(_NARROWEST, len(field.label))


def _room_for_names(fields: Sequence[Field], room: int) -> int:
    return room - _PADDING - sum(_width(field) + _PADDING for field in fields[1:])
