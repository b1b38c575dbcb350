"""The party editor: a grid in which a whole climber is one row."""

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.widgets import DataTable, Input

from topout.controls import PARTY_EDITOR, KeyHint
from topout.prepare.editor import PartyEditor
from topout.prepare.parts import FormSpec, Part, Version, sheet_fields
from topout.render import Span
from topout.ui.screens.editors.base import EditingScreen
from topout.ui.widgets import TextField
from topout_rules import Field, Refusal, texts_of

_PADDING = 2
_BORDERS_AND_SCROLLBAR = 5
_NARROWEST, _NARROWEST_NAME, _WIDEST_NAME = 5, 14, 28


class SheetRow(Horizontal):
    """One field for each column. It lies over the row that it edits."""

    BINDINGS = [Binding("tab", "move(1)", show=False), Binding("shift+tab", "move(-1)", show=False)]

    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = fields
        self.cells = [TextField(read=field.read) for field in fields]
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

    def action_move(self, by: int) -> None:
        self._go_to((self.column + by) % len(self.cells))

    def _go_to(self, column: int) -> None:
        self.screen.set_focus(self.cells[column], scroll_visible=False)
        self.cells[column].select_all()


class _Rows(DataTable[Text], can_focus=False):
    """Its screen moves the cursor, so that the keys for that can be remapped like any others."""

    async def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        meta = event.style.meta
        if meta.get("row", -1) >= 0:
            await self.screen.run_action(f"open_row({meta['row']}, {max(0, meta['column'])})")


class PartyGrid(Vertical):
    """A row for each climber, and a last one for adding another."""

    DEFAULT_CLASSES = "panel"

    version: var[Version | None] = var(None, init=False)

    def __init__(self, fields: Sequence[Field]) -> None:
        self._rows, self.sheet = _Rows(cursor_type="row"), SheetRow(fields)
        super().__init__(self._rows, self.sheet)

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


_PAGE = 10
_TYPING_HINTS = (
    KeyHint("enter", "Done", "finish_row"),
    KeyHint("tab", "Next field"),
    KeyHint("↑↓", "Climber"),
    KeyHint("esc", "Cancel", "back"),
)


class PartyEditorScreen(EditingScreen[PartyEditor], controls=PARTY_EDITOR):
    open_row: var[FormSpec | None] = var(None)

    def __init__(self, editor: PartyEditor) -> None:
        super().__init__(editor)
        self.grid = PartyGrid(that_fit(sheet_fields(editor.rules), self.app.size.width))

    def compose_body(self) -> ComposeResult:
        yield self.title_bar
        yield self.grid.data_bind(PartyEditorScreen.version)

    def on_mount(self) -> None:
        if not self.editor.scene.climbers:
            self.call_later(self.action_add_climber)

    def watch_version(self) -> None:
        self.title_bar.title = f"Party: {self.editor.title}, {self.editor.rules.name} rules"

    def hints(self) -> tuple[KeyHint, ...]:
        return _TYPING_HINTS if self.open_row else super().hints()

    def watch_open_row(self) -> None:
        """The hint is for the field that has the focus."""
        self.footer.hints = self.hints()
        if self.open_row:
            field = self.grid.sheet.fields[self.grid.sheet.column]
            hint = "or paste a table, or drop character sheets here" if field.key == "name" else field.hint
            self.message_line.hint = (Span(field.label, "bold"), Span(f"  {hint}", "muted"))
        else:
            save = self.keymap.labels["write"]
            self.message_line.hint = (Span(f"{save} saves the party, for every scene that names it."),)

    watch_focused = watch_open_row

    @property
    def _is_adding(self) -> bool:
        return self.grid.row == len(self.editor.scene.climbers)

    @property
    def part(self) -> Part:
        if self._is_adding:
            raise Refusal("Select a climber first.")
        return Part("climber", self.grid.row)

    def select(self, part: Part) -> None:
        self.grid.go_to(part.index or 0)

    def action_open_row(self, row: int, column: int = 0) -> None:
        self.grid.go_to(row)
        self.open_row = form = self.editor.form(Part("climber", None) if self._is_adding else self.part)
        self.grid.sheet.open(form.texts, 0 if self._is_adding else column)

    def _close(self) -> None:
        self.open_row, self.grid.sheet.display = None, False
        self.set_focus(None)

    def finish_typing(self) -> bool:
        """Close the open row, keeping what was typed. False if nothing was."""
        spec, sheet = self.open_row, self.grid.sheet
        if spec is None:
            return False
        typed = any(text != spec.texts.get(key, "") for key, text in sheet.texts.items())
        if typed:
            for field, cell in zip(sheet.fields, sheet.cells, strict=True):
                cell.check(field.label)
            spec.submit(sheet.texts)
        self._close()
        return typed

    def action_move(self, rows_down: int) -> None:
        """An open row moves too, so that one number can be changed all down the party."""
        was_open, column, row = self.open_row is not None, self.grid.sheet.column, self.grid.row
        self.finish_typing()
        self.grid.go_to(row + rows_down)
        if was_open:
            self.action_open_row(self.grid.row, column)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Most controls close the open row first, and wait if it cannot be kept."""
        if action not in ("back", "help", "move", "turn_page", "finish_row", "take_hint"):
            self.finish_typing()
        return super().check_action(action, parameters)

    @on(Input.Submitted)
    def action_finish_row(self) -> None:
        adding = self._is_adding
        if self.finish_typing() and adding:
            self.action_add_climber()

    def action_back(self) -> None:
        if self.open_row:
            self._close()
        else:
            super().action_back()

    def action_choose(self) -> None:
        self.action_open_row(self.grid.row)

    def action_add_climber(self) -> None:
        self.action_open_row(len(self.editor.scene.climbers))

    def action_edit(self) -> None:
        self.show_form(self.editor.form(self.part), folds=False)  # The usual fields are in the row already.

    def save_elsewhere(self) -> None:
        self.write(self.editor.save_as_new_party)

    def action_turn_page(self, pages: int) -> None:
        self.action_move(pages * _PAGE)
